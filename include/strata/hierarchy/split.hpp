// One step of the pipeline: from a connected graph to its blocks.
#pragma once

#include "strata/cluster/cluster_points.hpp"
#include "strata/spectral/embed.hpp"

namespace strata {

struct SplitOptions {
  /// Clustering needs far less precision than `strata embed` promises.
  EmbedOptions embed{
      .matrix = GraphMatrix::regularized, .tolerance = 0.02, .negligible = 0.1, .rewirings = 199};
  ClusterMethod method = ClusterMethod::kmeans;
  std::optional<std::size_t> k{};  ///< Overrules the stop test.
  bool temper_weights = true;
  bool stop_test = true;
  std::size_t sweeps = 10;  ///< Of `refine_blocks`.
};

/// Why a split came out as it did.
struct SplitRecord {
  std::size_t dimension = 0;
  std::vector<double> values;
  std::vector<double> residuals;
  std::vector<SilhouetteScore> tried;
  std::optional<double> silhouette;  ///< Absent if the graph was left whole.
};

struct Split {
  Partition blocks;  ///< By falling size; one block where there is nothing to find.
  SplitRecord record;
};

/// Embeds the graph, clusters the points on the sphere and refines the clusters. They are kept if the graph
/// has two signals (see `count_signals`), or if they shorten its description length.
Split split_graph(const Graph& graph, const SplitOptions& options, Seed seed, const Context& context);

}  // namespace strata
