#include "hierarchy/spectral_split.hpp"

#include <cmath>
#include <numeric>

#include "strata/cluster/kmeans.hpp"
#include "strata/community/refine.hpp"

namespace strata {
namespace {

Split split_of(const Embedding<float>& embedding, Clustering clustering) {
  return {std::move(clustering.clusters),
          {embedding.dimension, embedding.values, embedding.residuals, std::move(clustering.tried),
           clustering.silhouette}};
}

ClusterOptions cluster_options(const Points& points, const SplitOptions& options, Seed seed) {
  return {.method = options.method,
          .k = options.k,
          .max_k = max_k_on_sphere(points.columns()),
          .sample_size = options.sample_size,
          .last_split_size = options.recipe == Recipe::standard ? options.min_size : 0,
          .seed = seed};
}

// Whether a node mostly sends or mostly receives is a matter of its degrees and not of its block. So each
// half goes on a sphere of its own, and nodes that lack a half are placed afterwards, unless they are the
// rule.
Clustering cluster_directed(const Graph& graph, const Points& embedded, const SplitOptions& options,
                            Seed seed, const Context& context) {
  const Points points = project_on_sphere(embedded, context, 2);
  std::vector<Node> complete;
  for (Node node = 0; node < graph.order(); ++node) {
    if (graph.out().degree(node) > 0 && graph.in().degree(node) > 0) complete.push_back(node);
  }
  ClusterOptions settings = cluster_options(points, options, seed);
  settings.max_k = max_k_on_sphere(points.columns() / 2);
  if (2 * complete.size() < graph.order() || options.k > complete.size())
    return cluster_points(points, settings, context);

  Clustering clustering = cluster_points(points.select_rows(complete), settings, context);
  const auto sizes = clustering.clusters.sizes();
  Points centres(sizes.size(), points.columns());
  for (std::size_t i = 0; i < complete.size(); ++i) {
    const Label label = clustering.clusters.labels[i];
    for (std::size_t c = 0; c < points.columns(); ++c)
      centres(label, c) += points(complete[i], c) / static_cast<float>(sizes[label]);
  }
  Partition all = assign_to_centres(points, centres, context).clusters;
  for (std::size_t i = 0; i < complete.size(); ++i) all.labels[complete[i]] = clustering.clusters.labels[i];
  clustering.clusters = std::move(all);
  return clustering;
}

// The share of the graph that the embedding rests on: a participation ratio of the rows' squared lengths,
// each set against the d^2 / (d + mean degree) that its degree explains. Near 1 for a block model with equal
// blocks.
double participation(const Graph& graph, const Points& points) {
  const auto arcs = static_cast<double>(graph.out().targets.size());
  const double mean = mean_weight(graph) * arcs / graph.order();
  double lengths = 0;
  double squares = 0;
  double explained = 0;
  for (Node node = 0; node < graph.order(); ++node) {
    const double degree = graph.directed() ? (graph.out().strength(node) + graph.in().strength(node)) / 2
                                           : graph.out().strength(node);
    if (degree == 0) continue;
    const auto row = points.row(node);
    const double length = std::inner_product(row.begin(), row.end(), row.begin(), 0.0);
    const double expected = degree * degree / (degree + mean);
    lengths += length;
    squares += length * length / expected;
    explained += expected;
  }
  return lengths * lengths / (squares * explained);
}

}  // namespace

Split spectral_split(const Graph& graph, const Embedding<float>& embedding, const SplitOptions& options,
                     Seed seed, const Context& context) {
  Split split =
      split_of(embedding, graph.directed()
                              ? cluster_directed(graph, embedding.points, options, seed, context)
                              : cluster_points(project_on_sphere(embedding.points, context),
                                               cluster_options(embedding.points, options, seed), context));
  split.blocks = refine_blocks(graph, std::move(split.blocks), {}, context);
  return split;
}

Split published_split(const Graph& graph, const SplitOptions& options, Seed seed, const Context& context) {
  const Embedding<float> embedding = embed(graph, {.dimension = options.dimension, .seed = seed}, context);
  return split_of(embedding, cluster_points(project_on_sphere(embedding.points, context),
                                            cluster_options(embedding.points, options, seed), context));
}

// Unequal blocks lower the participation too, but they leave a gap in the spectrum, and cliques do not.
bool is_localised(const Graph& graph, const Embedding<float>& embedding) {
  const std::size_t d = embedding.dimension;
  const bool gap =
      d >= embedding.values.size() || std::abs(embedding.values[d]) < 0.9 * std::abs(embedding.values[d - 1]);
  return participation(graph, embedding.points) < (gap ? 0.15 : 0.5);
}

}  // namespace strata
