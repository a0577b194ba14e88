#include "report/pictures.hpp"

#include <fmt/format.h>

#include "core/parallel.hpp"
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
  // They are made side by side. A cost is in about the time of one node of the report.
  std::vector<std::string> names;
  std::vector<std::uint64_t> costs;
  std::vector<std::function<std::string(const Context&)>> makers;
  const auto add = [&](std::string_view name, const auto& make, std::uint64_t cost = 1000) {
    names.push_back(figure_file(name));
    costs.push_back(cost);
    makers.emplace_back([make](const Context& own) { return draw::render(make(own), {}, own); });
  };
  add("icicle", [&](const Context&) { return draw::icicle_plot(hierarchy, {}); });
  add(
      "adjacency", [&](const Context& own) { return draw::adjacency_plot(input.graph, hierarchy, {}, own); },
      50'000 + input.graph.size() / 100);
  const Cluster& top = hierarchy.clusters.front();
  if (!top.record.values.empty()) add("scree", [&](const Context&) { return cluster_scree(top); });
  if (!top.record.tried.empty()) add("silhouette", [&](const Context&) { return cluster_silhouettes(top); });

  const auto comparisons = std::span(hierarchy.comparisons);
  for (const Comparison& comparison : comparisons.first(std::min(comparisons.size(), most_heat_maps))) {
    if (comparison.members.size() > 1) {
      add("heatmap-" + hierarchy.clusters[comparison.parent].name,
          [&](const Context& own) { return cluster_heat_map(hierarchy, comparison.parent, {}, own); });
    }
    if (comparison.parent != 0) continue;
    for (std::size_t i = 0; i < std::min(comparison.motifs.models.size(), most_motifs); ++i) {
      const std::string motif = hierarchy.motif_name(0, i);
      if (comparison.motifs.models[i].rho.size() < 2) continue;
      add("blocks-" + motif, [&, motif](const Context&) {
        return draw::block_plot(motif_blocks(hierarchy, motif, input.graph.weighted()), {});
      });
    }
  }

  names.emplace_back(report_name);
  costs.push_back(5000 + sketch.nodes.size());
  makers.emplace_back([&](const Context& own) {
    return report_html({hierarchy, input.names, run.stability, facts_of(input.graph, run), &sketch}, {}, own);
  });

  std::vector<std::string> texts(names.size());
  parallel_jobs(context, costs, [&](std::size_t i, const Context& own) { texts[i] = makers[i](own); });
  for (std::size_t i = 0; i < names.size(); ++i)
    folder.add(names[i], [&](Output& output) { output.write(texts[i]); });
}

}  // namespace strata
