// How differently some graphs are built: the kernel statistic between their aligned embeddings.
//
// Tang, Athreya, Sussman, Lyzinski and Priebe, "A nonparametric two-sample hypothesis testing problem for
// random graphs", 2017.
#pragma once

#include <optional>
#include <span>

#include "strata/graph/components.hpp"
#include "strata/hierarchy/align.hpp"

namespace strata {

struct DissimilarityOptions {
  std::size_t window = 16;  ///< The dimensions of each embedding, in which its elbow is sought.
  std::optional<std::size_t> dimension{};  ///< Those compared; by default, as many as the largest elbow.
  std::size_t min_size = 20;               ///< For `comparable_clusters`.
  std::size_t max_clusters = 100;          ///< For `comparable_clusters`.
};

/// The comparison as it was published for Friendster.
inline DissimilarityOptions published_comparison() {
  return {.window = 100};
}

struct Dissimilarity {
  Matrix<double> matrix;  ///< Symmetric, between 0 and 2, with a zero diagonal.
  std::size_t dimension = 0;
  double bandwidth = 0;
};

/// Of the `candidates`, in their order, the largest `max_clusters` that have `min_size` nodes and an edge.
std::vector<Label> comparable_clusters(std::span<const ClusterSummary> summaries,
                                       std::vector<Label> candidates, const DissimilarityOptions& options);

/// The graphs should be connected, and each must have an edge. After the embeddings, a pair costs the same
/// however large the graphs: it is compared on at most 2,000 nodes of each.
Dissimilarity dissimilarity(std::span<const Graph> graphs, const DissimilarityOptions& options, Seed seed,
                            const Context& context);

/// The same statistic between clouds of two or more points each. Leaves `dimension` at that of the axes.
Dissimilarity cloud_dissimilarity(std::vector<Points> clouds, const Axes& axes, Seed seed,
                                  const Context& context);

}  // namespace strata
