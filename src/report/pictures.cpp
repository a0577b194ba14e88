#include "report/pictures.hpp"

#include <fmt/format.h>

#include "hierarchy/resumable.hpp"
#include "report/figures.hpp"
#include "strata/core/version.hpp"
#include "strata/draw/figure.hpp"
#include "strata/draw/plots.hpp"
#include "strata/report/report.hpp"

namespace strata {
namespace {

constexpr std::size_t most_heat_maps = 17;  // That of level 1, and those inside its 16 largest clusters.
constexpr std::size_t most_motifs = 8;

std::string figure_file(std::string_view name) {
  return fmt::format("figures/{}.svg", name);
}

RunFacts facts_of(const Graph& graph, const RunRecord& run) {
  const DetectOptions& options = run.options;
  return {std::string(version),
          std::string(recipe_name(options.recipe)),
          options.seed,
          graph.directed(),
          graph.weighted(),
          options.dimension,
          options.k,
          least_split_size(options),
          options.compare_depth,
          options.max_size,
          run.input};
}

}  // namespace

std::set<std::string> picture_files() {
  return {std::string(report_name), figure_file("icicle"), figure_file("adjacency")};
}

void add_pictures(ResultFolder& folder, const NamedGraph& input, const Hierarchy& hierarchy,
                  const GraphSketch& sketch, const RunRecord& run, const Context& context) {
  const auto add = [&](std::string_view name, const draw::Figure& figure) {
    folder.add(figure_file(name), [&](Output& output) { output.write(draw::render(figure, {}, context)); });
  };
  add("icicle", draw::icicle_plot(hierarchy, {}));
  add("adjacency", draw::adjacency_plot(input.graph, hierarchy, {}, context));
  const Cluster& top = hierarchy.clusters.front();
  if (!top.record.values.empty()) add("scree", cluster_scree(top));
  if (!top.record.tried.empty()) add("silhouette", cluster_silhouettes(top));

  const auto comparisons = std::span(hierarchy.comparisons);
  for (const Comparison& comparison : comparisons.first(std::min(comparisons.size(), most_heat_maps))) {
    if (comparison.members.size() > 1) {
      add("heatmap-" + hierarchy.clusters[comparison.parent].name,
          cluster_heat_map(hierarchy, comparison.parent, {}, context));
    }
    if (comparison.parent != 0) continue;
    for (std::size_t i = 0; i < std::min(comparison.motifs.models.size(), most_motifs); ++i) {
      const std::string motif = hierarchy.motif_name(0, i);
      if (comparison.motifs.models[i].rho.size() > 1)
        add("blocks-" + motif, draw::block_plot(motif_blocks(hierarchy, motif, input.graph.weighted()), {}));
    }
  }

  folder.add(std::string(report_name), [&](Output& output) {
    output.write(report_html({hierarchy, input.names, run.stability, facts_of(input.graph, run), &sketch}, {},
                             context));
  });
}

}  // namespace strata
