#include "strata/hierarchy/split.hpp"

#include "strata/community/refine.hpp"
#include "strata/score/quality.hpp"

namespace strata {

Split split_graph(const Graph& original, const SplitOptions& options, Seed seed, const Context& context) {
  const Graph graph = options.temper_weights ? temper_weights(original) : original;
  EmbedOptions embed_options = options.embed;
  embed_options.seed = seed;
  Embedding<float> embedding = embed(graph, embed_options, context);
  const Points points = project_on_sphere(std::exchange(embedding.points, {}));
  Clustering clustering = cluster_points(
      points,
      {.method = options.method, .k = options.k, .max_k = max_k_on_sphere(points.columns()), .seed = seed},
      context);
  Split split{
      refine_blocks(graph, std::move(clustering.clusters), options.sweeps, context),
      {embedding.dimension, embedding.values, embedding.residuals, clustering.tried, clustering.silhouette}};

  const Partition whole = Partition::whole(graph.order());
  const auto has_structure = [&] {
    const std::size_t signals = embedding.signals
                                    ? *embedding.signals
                                    : count_signals(graph, 2, {embed_options.rewirings, seed}, context);
    return signals >= 2 || description_length(graph, split.blocks) < description_length(graph, whole);
  };
  if (options.stop_test && !options.k && !has_structure()) split.blocks = whole;
  if (split.blocks.count == 1) split.record.silhouette.reset();
  return split;
}

}  // namespace strata
