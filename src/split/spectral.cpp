#include "split/spectral.hpp"

namespace strata {
namespace {

Split split_of(const Spectrum& spectrum, Clustering clustering) {
  return {std::move(clustering.clusters),
          {Proposer::spectral},
          {spectrum.dimension, spectrum.values, spectrum.residuals, std::move(clustering.tried),
           clustering.silhouette}};
}

ClusterOptions cluster_options(const PointSet& points, const SplitOptions& options, Seed seed) {
  return {.method = options.method, .k = options.k, .max_k = max_k_on_sphere(points.columns()), .seed = seed};
}

// Whether a node mostly sends or mostly receives is a matter of its degrees and not of its block. So each
// half goes on a sphere of its own, and nodes that lack a half are placed afterwards, unless they are the
// rule.
Clustering cluster_directed(const Graph& graph, const PointSet& points, const SplitOptions& options,
                            Seed seed, const Context& context) {
  std::vector<Node> complete;
  for (Node node = 0; node < graph.order(); ++node) {
    if (graph.out().degree(node) > 0 && graph.in().degree(node) > 0) complete.push_back(node);
  }
  ClusterOptions settings = cluster_options(points, options, seed);
  settings.max_k = max_k_on_sphere(points.columns() / 2);
  if (2 * complete.size() < graph.order() || options.k > complete.size())
    return cluster_points(points, settings, context);

  const PointSubset subset(points, complete);
  Clustering clustering = cluster_points(subset, settings, context);
  const auto sizes = clustering.clusters.sizes();
  const Sample sample = stratified_sample(clustering.clusters, 16 * settings.sample_size, seed);
  const Points sampled = subset.select(sample.rows);
  Points centres(sizes.size(), points.columns());
  for (std::size_t i = 0; i < sample.rows.size(); ++i) {
    const Label label = clustering.clusters.labels[sample.rows[i]];
    for (std::size_t c = 0; c < points.columns(); ++c)
      centres(label, c) += sample.weights[i] * sampled(i, c) / static_cast<float>(sizes[label]);
  }
  Partition all = points.nearest(centres, context).clusters;
  for (std::size_t i = 0; i < complete.size(); ++i) all.labels[complete[i]] = clustering.clusters.labels[i];
  clustering.clusters = std::move(all);
  return clustering;
}

EmbedOptions tested_embedding(const SplitJob& job) {
  EmbedOptions settings = rough_embedding(job.options.dimension, job.seed);
  if (job.graph.weighted()) settings.certainty = Certainty::tested;
  return settings;
}

// The stop test is a solve of its own, and the embedding of a graph with communities mostly proves as much. A
// whole graph is likely to have some, so it is embedded first. The result is the same.
bool embeds_before_testing(const SplitJob& job) {
  return !job.options.share && !job.engine.distributes(job.graph) && job.graph.order() >= large_order &&
         !job.options.dimension && !job.graph.weighted() && !has_saturated_hubs(job.graph);
}

}  // namespace

Split cluster_embedding(const SplitJob& job, const EmbeddedGraph& embedding) {
  const auto& [graph, options, seed, context, engine] = job;
  const Spectrum& spectrum = embedding.spectrum();
  auto points = embedding.on_sphere(graph.directed() ? 2 : 1, context);
  Split split = split_of(
      spectrum, graph.directed() ? cluster_directed(graph, *points, options, seed, context)
                                 : cluster_points(*points, cluster_options(*points, options, seed), context));
  points.reset();
  split.blocks = engine.refine(graph, std::move(split.blocks), {}, context);
  return split;
}

Split spectral_split(const SplitJob& job) {
  const auto& [graph, options, seed, context, engine] = job;
  if (options.k) return cluster_embedding(job, *engine.embed(graph, tested_embedding(job), context));

  auto embedding = embeds_before_testing(job) ? engine.embed(graph, tested_embedding(job), context) : nullptr;
  const bool proved = embedding && embedding->spectrum().proved && embedding->spectrum().signals >= 2;
  const StopTest test = proved ? StopTest{true, true} : stop_test(graph, context, engine.value_solver());
  Split split{Partition::whole(graph.order())};
  if (test.passed) {
    if (!embedding) embedding = engine.embed(graph, tested_embedding(job), context);
    split = cluster_embedding(job, *embedding);
    split.verdict.evidence = Evidence::significant;
  }
  split.record.has_signal = test.counted;
  return split;
}

Split propose_by_embedding(const SplitJob& job, std::size_t window) {
  const auto& [graph, options, seed, context, engine] = job;
  // A whole graph is likely to have a signal, and its scree plot is wanted in any case.
  if (options.share && count_signals(graph, 2, Certainty::count_only, context) < 2)
    return {Partition::whole(graph.order()), {}, {.has_signal = false}};
  EmbedOptions settings = rough_embedding(std::nullopt, seed);
  settings.window = settings.widest_window = window;
  const auto embedding = engine.embed(graph, settings, context);
  Split split = cluster_embedding(job, *embedding);
  split.record.has_signal = options.share || embedding->spectrum().signals >= 2;
  return split;
}

Split published_split(const SplitJob& job) {
  const auto& [graph, options, seed, context, engine] = job;
  const auto embedding = engine.embed(graph, {.dimension = options.dimension, .seed = seed}, context);
  const auto points = embedding->on_sphere(1, context);
  return split_of(embedding->spectrum(),
                  cluster_points(*points, cluster_options(*points, options, seed), context));
}

}  // namespace strata
