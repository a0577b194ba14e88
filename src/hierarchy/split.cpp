#include "strata/hierarchy/split.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "strata/cluster/kmeans.hpp"
#include "strata/community/multilevel.hpp"
#include "strata/community/refine.hpp"
#include "strata/graph/rewire.hpp"
#include "strata/score/quality.hpp"

namespace strata {
namespace {

constexpr double decisive = 3;  // Nats: odds of twenty to one.

Split split_of(const Embedding<float>& embedding, Clustering clustering) {
  return {std::move(clustering.clusters),
          {embedding.dimension, embedding.values, embedding.residuals, std::move(clustering.tried),
           clustering.silhouette}};
}

ClusterOptions cluster_options(const Points& points, const SplitOptions& options, Seed seed) {
  return {.method = options.method,
          .k = options.k,
          .max_k = max_k_on_sphere(points.columns()),
          .last_split_size = options.recipe == Recipe::standard ? options.min_size : 0,
          .seed = seed};
}

// Whether a node mostly sends or mostly receives is a matter of its degrees and not of its block. So each
// half goes on a sphere of its own, and nodes that lack a half are placed afterwards, unless they are the
// rule.
Clustering cluster_directed(const Graph& graph, const Points& embedded, const SplitOptions& options,
                            Seed seed, const Context& context) {
  const auto reshaped = [](const Points& points, std::size_t rows) {
    return Points(rows, points.cells().size() / rows, {points.cells().begin(), points.cells().end()});
  };
  const Points points = reshaped(project_on_sphere(reshaped(embedded, 2 * embedded.rows())), embedded.rows());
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

Split spectral_split(const Graph& graph, const Embedding<float>& embedding, const SplitOptions& options,
                     Seed seed, const Context& context) {
  Split split =
      split_of(embedding, graph.directed()
                              ? cluster_directed(graph, embedding.points, options, seed, context)
                              : cluster_points(project_on_sphere(embedding.points),
                                               cluster_options(embedding.points, options, seed), context));
  split.blocks = refine_blocks(graph, std::move(split.blocks), {}, context);
  return split;
}

double nats_saved(const Graph& graph, const Partition& blocks) {
  return description_length(graph, Partition::whole(graph.order())) - description_length(graph, blocks);
}

// Among saturated hubs a split saves nats even in a random graph, so it must save well more than it does
// there.
bool shortens_description(const Graph& graph, const Split& split, const SplitOptions& options, Seed seed,
                          const Context& context) {
  constexpr int rewirings = 5;
  const double saved = nats_saved(graph, split.blocks);
  bool shortens = saved > decisive;
  for (int i = 0; i < rewirings && shortens && has_saturated_hubs(graph); ++i) {
    const Graph noise = rewire(graph, Random::derive(seed, i), context);
    const Split trial = spectral_split(
        noise, embed(noise, rough_embedding(split.record.dimension, seed), context), options, seed, context);
    const double by_chance = nats_saved(noise, trial.blocks);
    shortens = saved > by_chance + std::max(by_chance, 10 * decisive);
  }
  return shortens;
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

// Unequal blocks lower the participation too, but they leave a gap in the spectrum, and cliques do not.
bool is_localised(const Graph& graph, const Embedding<float>& embedding) {
  const std::size_t d = embedding.dimension;
  const bool gap =
      d >= embedding.values.size() || std::abs(embedding.values[d]) < 0.9 * std::abs(embedding.values[d - 1]);
  return participation(graph, embedding.points) < (gap ? 0.15 : 0.5);
}

void try_multilevel(const Graph& graph, Split& split, Seed seed, const Context& context) {
  constexpr std::size_t most_blocks = 32;  // More would be hard to survey, and the next level can find them.
  const Partition dense =
      multilevel_clusters(graph, std::max<std::size_t>(most_blocks, split.blocks.count), seed, context);
  if (dense.count < 2 || description_length(graph, refine_blocks(graph, dense, {}, context)) >=
                             description_length(graph, split.blocks))
    return;
  split.blocks = dense;
  split.record.silhouette.reset();
}

// Senders and receivers: the one structure of a directed graph that lies in its degrees alone, where the
// singular vectors cannot see it. Rewiring would keep it, so among saturated hubs there is no telling it from
// chance.
void try_balance(const Graph& graph, Split& split, Seed seed, const Context& context) {
  if (has_saturated_hubs(graph)) return;
  Points balance(graph.order(), 1);
  for (Node node = 0; node < graph.order(); ++node) {
    const double out = graph.out().strength(node);
    balance(node, 0) = out > 0 ? static_cast<float>(out / (out + graph.in().strength(node))) : 0;
  }
  Partition blocks =
      refine_blocks(graph, cluster_points(balance, {.max_k = 3, .seed = seed}, context).clusters,
                    {EdgeModel::oriented}, context);
  if (description_length(graph, blocks) + decisive >= description_length(graph, split.blocks)) return;
  split.blocks = std::move(blocks);
  split.record.silhouette.reset();
}

// Where the blocks explain most of the variance of the degrees, a node's degree is evidence of its block,
// which degree correction throws away.
bool degrees_follow_blocks(const Graph& graph, const Partition& blocks) {
  std::vector<double> sums(blocks.count, 0);
  double squares = 0;
  for (Node node = 0; node < graph.order(); ++node) {
    const auto degree = static_cast<double>(graph.out().degree(node) + graph.in().degree(node));
    sums[blocks.labels[node]] += degree;
    squares += degree * degree;
  }
  const auto sizes = blocks.sizes();
  double between = 0;
  for (Label block = 0; block < blocks.count; ++block)
    between += sums[block] * sums[block] / static_cast<double>(sizes[block]);
  const double of_mean = std::pow(std::accumulate(sums.begin(), sums.end(), 0.0), 2) / graph.order();
  return between - of_mean > (squares - of_mean) / 2 + 1e-9 * squares;
}

Split standard_split(const Graph& graph, const SplitOptions& options, Seed seed, const Context& context) {
  // Most graphs in a hierarchy are leaves. Their dimension is 2 whatever the elbow, so they need no wide
  // window.
  const bool has_signal = options.k || count_signals(graph, 2, Certainty::tested, context) >= 2;
  EmbedOptions settings = rough_embedding(options.dimension, seed);
  if (!has_signal && !settings.dimension) settings.dimension = std::min<std::size_t>(2, graph.order());
  if (graph.weighted()) settings.certainty = Certainty::tested;
  const Embedding<float> embedding = embed(graph, settings, context);
  Split split = spectral_split(graph, embedding, options, seed, context);
  if (!has_signal) {
    if (!shortens_description(graph, split, options, seed, context))
      split.blocks = Partition::whole(graph.order());
    if (graph.directed()) try_balance(graph, split, seed, context);
  }
  if (!graph.weighted() && degrees_follow_blocks(graph, split.blocks)) {
    split.blocks = refine_blocks(graph, std::move(split.blocks), {EdgeModel::plain}, context);
  }
  if (split.blocks.count > 1 && !options.k && !options.dimension && is_localised(graph, embedding))
    try_multilevel(graph, split, seed, context);
  return split;
}

Split published_split(const Graph& graph, const SplitOptions& options, Seed seed, const Context& context) {
  const Embedding<float> embedding = embed(graph, {.dimension = options.dimension, .seed = seed}, context);
  return split_of(embedding, cluster_points(project_on_sphere(embedding.points),
                                            cluster_options(embedding.points, options, seed), context));
}

}  // namespace

Split split_graph(const Graph& graph, const SplitOptions& options, Seed seed, const Context& context) {
  Split split = options.recipe == Recipe::published
                    ? published_split(graph, options, seed, context)
                    : standard_split(temper_weights(graph), options, seed, context);
  if (split.blocks.count == 1) split.record.silhouette.reset();
  return split;
}

}  // namespace strata
