#include "commands/plot_kinds.hpp"

#include <filesystem>

#include <fmt/format.h>

#include "cli/tree_inputs.hpp"
#include "io/tables/curves.hpp"
#include "io/tables/numeric_tables.hpp"
#include "report/figures.hpp"
#include "results/label_hierarchy.hpp"
#include "results/stored_result.hpp"
#include "strata/draw/plots.hpp"
#include "strata/linkage/cut.hpp"
#include "strata/metric/distances.hpp"

namespace strata::app {
namespace {

using draw::Figure;

std::vector<std::string> strings_of(const NodeNames& names) {
  std::vector<std::string> strings(names.size());
  for (std::size_t i = 0; i < strings.size(); ++i) strings[i] = names[i];
  return strings;
}

draw::Classes classes_of(const PlotRequest& request, const NodeNames& items, const Run& run) {
  const LabelTable table =
      read_labels(request.labels, run.naming(), run.context).on_nodes(items, request.input.path, run.context);
  const Labelling& level = table.level(request.level.value_or(1));
  draw::Classes classes{level.clusters, level.names};
  for (Label& label : classes.items.labels) {
    if (label != unassigned && level.is_left_over(label)) label = unassigned;
  }
  return classes;
}

Hierarchy labelled_hierarchy(LabelTable table, std::optional<std::size_t> last_level) {
  if (last_level) table.levels.resize(&table.level(*last_level) - table.levels.data() + 1);
  return hierarchy_of(table);
}

// In a table of several clusters, the one that was asked for, or else the whole graph.
Curve curve_of_cluster(Curves table, const PlotRequest& request) {
  if (request.cluster.empty() && table.curves.size() == 1) return std::move(table.curves.front());
  const std::string name = request.cluster.empty() ? "top" : request.cluster;
  const auto found = std::ranges::find(table.curves, name, &Curve::name);
  if (found == table.curves.end())
    throw InputError(fmt::format("{}: there are no rows of the cluster '{}'", request.input.path, name));
  return std::move(*found);
}

Figure heat_map(const PlotRequest& request, const Run& run) {
  const NamedRows matrix = read_dissimilarities(request.input.path, request.input.options.text, run.context);
  draw::Classes motifs;
  if (request.labels.empty()) {
    motifs.items = group_motifs(matrix.numbers, {.k = request.k}, run.context).motifs;
    for (Label motif = 0; motif < motifs.items.count; ++motif)
      motifs.names.push_back(fmt::format("m{}", motif + 1));
  } else {
    motifs = classes_of(request, matrix.names, run);
  }
  return draw::heat_map(matrix.numbers, strings_of(matrix.names), motifs, request.scale, run.context);
}

Figure dendrogram(const PlotRequest& request, const Run& run) {
  const NamedTree named = read_any_tree(request.input.path, request.input.options.text, run);
  draw::DendrogramOptions options{.cut_height = request.height, .most_tips = request.leaves};
  if (request.k) options.level = level_with_clusters(named.tree, *request.k);
  if (request.height) options.level = level_at_height(named.tree, *request.height);
  return draw::dendrogram_plot(named.tree, [&](Node leaf) { return named.leaves[leaf]; }, options);
}

Figure scree(const PlotRequest& request, const Run& run) {
  const bool of_clusters =
      !request.cluster.empty() || std::filesystem::path(request.input.path).filename() == "spectra.tsv";
  if (!of_clusters)
    return draw::scree_plot(read_values(request.input.path, request.input.options.text, run.context),
                            request.dimension);
  const Curve curve = curve_of_cluster(
      read_curves(request.input.path, {"cluster", "index", "value"}, request.input.options.text, run.context),
      request);
  return draw::scree_plot(curve.ys, request.dimension);
}

std::vector<draw::Position> points_of(const Curve& curve) {
  std::vector<draw::Position> points(curve.xs.size());
  for (std::size_t i = 0; i < points.size(); ++i) points[i] = {curve.xs[i], curve.ys[i]};
  return points;
}

Figure silhouettes(const PlotRequest& request, const Run& run) {
  Curves table = read_curves(request.input.path, {"cluster", "k", "silhouette"}, request.input.options.text,
                             run.context);
  const std::string score = table.quantity;
  return draw::silhouette_plot(points_of(curve_of_cluster(std::move(table), request)), request.k, score);
}

Figure trace(const PlotRequest& request, const Run& run) {
  Curves table = read_curves(request.input.path, {"chain", "step", "objective"}, request.input.options.text,
                             run.context);
  std::vector<draw::Chain> chains;
  chains.reserve(table.curves.size());
  for (Curve& curve : table.curves) chains.push_back({std::move(curve.name), points_of(curve)});
  return draw::trace_plot(std::move(chains), table.quantity);
}

Figure pairs(const PlotRequest& request, const Run& run) {
  NamedRows points = read_points(request.input.path, request.input.options.text, run.context);
  if (request.sphere) points.numbers = project_on_sphere(points.numbers, run.context).cast<double>();
  draw::PairsOptions options{.seed = run.seed};
  options.dimensions = request.dimension.value_or(options.dimensions);
  options.most_points = request.points.value_or(options.most_points);
  const std::size_t shown = std::min(options.dimensions, points.numbers.columns());
  const std::size_t dots = std::min(options.most_points, points.numbers.rows()) * shown * (shown - 1) / 2;
  run.context.require_memory(draw::bytes_per_mark * static_cast<double>(dots), "the figure");
  return draw::pairs_plot(points.numbers, points.headings,
                          request.labels.empty() ? draw::Classes() : classes_of(request, points.names, run),
                          options);
}

Figure blocks_of_matrix(const PlotRequest& request, const Run& run) {
  NamedRows matrix = read_matrix(request.input.path, request.input.options.text, run.context);
  return draw::block_plot({std::move(matrix.numbers), strings_of(matrix.names)}, request.scale);
}

Figure blocks_of_graph(const PlotRequest& request, const Run& run) {
  const NamedGraph input = request.input.read(run);
  LabelTable table = labels_on(input, request.labels, run);
  table.levels = {table.level(request.level.value_or(1))};
  Hierarchy flat = hierarchy_of(table);
  const Label count = flat.leaves.count - 1;
  if (count > draw::most_drawn_rows) {
    throw InputError(
        fmt::format("{}: {} blocks are more than the {} that can be drawn; plot adjacency shows any number",
                    table.file, count, draw::most_drawn_rows));
  }
  Partition blocks{std::move(flat.leaves.labels), count};
  for (Label& label : blocks.labels) --label;  // Cluster 0 is the whole graph.
  draw::BlockMatrix matrix{.cells = draw::block_densities(input.graph, blocks, run.context),
                           .quantity = draw::density_name(input.graph.weighted())};
  for (const Cluster& block : std::span(flat.clusters).subspan(1)) {
    matrix.names.push_back(block.name);
    matrix.shares.push_back(static_cast<double>(block.summary.order) / input.graph.order());
  }
  return draw::block_plot(matrix, request.scale);
}

Figure adjacency(const PlotRequest& request, const Run& run) {
  const NamedGraph input = request.input.read(run);
  const LabelTable table =
      request.labels.empty() ? LabelTable{{}, input.names, {}} : labels_on(input, request.labels, run);
  draw::AdjacencyOptions options{.scale = request.scale};
  options.bins = request.bins.value_or(options.bins);
  return draw::adjacency_plot(input.graph, labelled_hierarchy(table, request.level), options, run.context);
}

std::size_t chosen_cluster(const Hierarchy& hierarchy, const PlotRequest& request) {
  return request.cluster.empty() ? 0 : find_cluster(hierarchy, request.cluster);
}

Figure icicle_of(const Hierarchy& hierarchy, const PlotRequest& request) {
  draw::IcicleOptions options{chosen_cluster(hierarchy, request)};
  const std::size_t above = hierarchy.clusters[options.root].level;
  if (request.level <= above && request.level)
    throw InputError(
        fmt::format("{} is at level {}, so nothing inside it is down to --level", request.cluster, above));
  if (request.level > hierarchy.depth())
    throw InputError(
        fmt::format("there is no level {}; the last is {}", request.level.value_or(0), hierarchy.depth()));
  if (request.level) options.levels = std::min<std::size_t>(*request.level - above, 100);
  return draw::icicle_plot(hierarchy, options);
}

Figure icicle(const PlotRequest& request, const Run& run) {
  return icicle_of(
      hierarchy_of(read_labels(request.input.path, run.naming(request.input.options.text), run.context)),
      request);
}

StoredResult stored(const PlotRequest& request, const Run& run) {
  return read_detect_result(request.input.path, Members::skipped, run.context);
}

Figure stored_heat_map(const PlotRequest& request, const Run& run) {
  const Hierarchy hierarchy = stored(request, run).hierarchy;
  return cluster_heat_map(hierarchy, chosen_cluster(hierarchy, request), request.scale, run.context);
}

template <Figure (*Plot)(const Cluster&)>
Figure stored_chart(const PlotRequest& request, const Run& run) {
  const Hierarchy hierarchy = stored(request, run).hierarchy;
  return Plot(hierarchy.clusters[chosen_cluster(hierarchy, request)]);
}

Figure stored_blocks(const PlotRequest& request, const Run& run) {
  if (request.motif.empty()) throw OptionError("plot blocks of a result needs --motif, such as m1 or c3.m2");
  const StoredResult result = stored(request, run);
  return draw::block_plot(motif_blocks(result.hierarchy, request.motif, result.facts.weighted),
                          request.scale);
}

Figure stored_icicle(const PlotRequest& request, const Run& run) {
  return icicle_of(stored(request, run).hierarchy, request);
}

}  // namespace

std::vector<PlotKind> plot_kinds() {
  using enum PlotKind::Source;
  return {{"heatmap", file, {"--labels", "--level", "--k", "--scale"}, heat_map},
          {"heatmap", folder, {"--cluster", "--scale"}, stored_heat_map},
          {"dendrogram", file, {"--k", "--height", "--leaves"}, dendrogram},
          {"dendrogram", folder, {"--k", "--height", "--leaves"}, dendrogram},
          {"scree", file, {"--cluster", "--dim"}, scree},
          {"scree", folder, {"--cluster"}, stored_chart<cluster_scree>},
          {"silhouette", file, {"--cluster", "--k"}, silhouettes},
          {"silhouette", folder, {"--cluster"}, stored_chart<cluster_silhouettes>},
          {"pairs", file, {"--labels", "--level", "--dim", "--points", "--sphere"}, pairs},
          {"blocks", file, {"--scale"}, blocks_of_matrix},
          {"blocks", graph, {"--labels", "--level", "--scale"}, blocks_of_graph},
          {"blocks", folder, {"--motif", "--scale"}, stored_blocks},
          {"adjacency", graph, {"--labels", "--level", "--bins", "--scale"}, adjacency},
          {"icicle", file, {"--cluster", "--level"}, icicle},
          {"icicle", folder, {"--cluster", "--level"}, stored_icicle},
          {"trace", file, {}, trace}};
}

}  // namespace strata::app
