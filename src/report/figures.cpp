#include "report/figures.hpp"

#include <fmt/format.h>

#include "draw/text.hpp"
#include "results/motifs_file.hpp"
#include "strata/core/error.hpp"

namespace strata {
namespace {

[[noreturn]] void throw_not_embedded(const Cluster& cluster, std::string_view lacking) {
  throw InputError(fmt::format(
      "{} has no {}: {}", draw::printable(cluster.name), lacking,
      cluster.stop == Stop::none
          ? "no embedding split it; detect with Recipe::spectral embeds every cluster that it splits"
          : fmt::format("it is a leaf ({})", stop_name(cluster.stop))));
}

}  // namespace

std::size_t find_cluster(const Hierarchy& hierarchy, std::string_view name) {
  const auto found = std::ranges::find(hierarchy.clusters, name, &Cluster::name);
  if (found == hierarchy.clusters.end())
    throw InputError(fmt::format("there is no cluster '{}'", draw::printable(name)));
  return found - hierarchy.clusters.begin();
}

draw::Figure cluster_heat_map(const Hierarchy& hierarchy, std::size_t cluster,
                              std::optional<draw::Scale> scale, const Context& context) {
  const auto comparison = std::ranges::find(hierarchy.comparisons, cluster, &Comparison::parent);
  if (comparison == hierarchy.comparisons.end() || comparison->members.empty())
    throw InputError(fmt::format(
        "no clusters inside {} were compared; see DetectOptions::min_size and DetectOptions::compare_depth",
        draw::printable(hierarchy.clusters[cluster].name)));
  std::vector<std::string> names;
  names.reserve(comparison->members.size());
  for (const std::size_t member : comparison->members) names.push_back(hierarchy.clusters[member].caption());
  draw::Classes motifs{comparison->motifs.groups.motifs, {}};
  for (Label motif = 0; motif < motifs.items.count; ++motif)
    motifs.names.push_back(hierarchy.motif_name(cluster, motif));
  return draw::heat_map(comparison->dissimilarity.matrix, names, motifs, scale, context);
}

draw::Figure cluster_scree(const Cluster& cluster) {
  const SplitRecord& record = cluster.record;
  if (record.values.empty()) throw_not_embedded(cluster, "eigenvalues");
  const bool shown = record.dimension > 0 && record.dimension <= record.values.size();
  return draw::scree_plot(record.values, shown ? std::optional(record.dimension) : std::nullopt);
}

draw::Figure cluster_silhouettes(const Cluster& cluster) {
  if (cluster.record.tried.empty()) throw_not_embedded(cluster, "silhouettes");
  std::vector<draw::Position> scores;
  scores.reserve(cluster.record.tried.size());
  for (const SilhouetteScore& score : cluster.record.tried)
    scores.push_back({static_cast<double>(score.k), score.width});
  if (cluster.record.silhouette) return draw::silhouette_plot(std::move(scores), cluster.blocks);
  draw::Figure figure = draw::silhouette_plot(std::move(scores), {});
  figure.add_caption(
      cluster.blocks > 1
          ? fmt::format("The {} blocks that were kept came from another proposer, and not from these scores.",
                        cluster.blocks)
          : "This trial split was not kept.");
  return figure;
}

draw::BlockMatrix motif_blocks(const Hierarchy& hierarchy, std::string_view motif, bool weighted) {
  for (const Comparison& comparison : hierarchy.comparisons) {
    for (std::size_t i = 0; i < comparison.motifs.models.size(); ++i) {
      const MotifModel& model = comparison.motifs.models[i];
      if (hierarchy.motif_name(comparison.parent, i) != motif) continue;
      // The children of the most typical member name the blocks.
      const std::size_t typical =
          summarise_motifs(comparison.dissimilarity.matrix, comparison.motifs.groups.motifs).at(i).typical;
      const std::string prefix = hierarchy.clusters[comparison.members.at(typical)].name + ".";
      std::vector<std::string> names;
      for (auto children : children_by_block(hierarchy, comparison, static_cast<Label>(i))) {
        std::erase_if(children, [&](const std::string& child) { return !child.starts_with(prefix); });
        if (children.empty()) break;
        names.push_back(children.size() == 1 ? children[0]
                                             : fmt::format("{} +{}", children[0], children.size() - 1));
      }
      if (names.size() != model.rho.size()) names.clear();
      return {model.b, names, model.rho, draw::density_name(weighted)};
    }
  }
  throw InputError(fmt::format("there is no motif '{}'", draw::printable(motif)));
}

}  // namespace strata
