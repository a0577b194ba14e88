// How differently some graphs are built: the kernel statistic between their aligned embeddings.
//
// The published recipe compares plain adjacency embeddings as they are, so size and noise count as
// differences. The standard one calls two graphs alike if one model could have made both, with a density that
// stays the same as the graph grows, or falls as fast as keeps the degrees the same, or anything between.
//
// Tang, Athreya, Sussman, Lyzinski and Priebe, "A nonparametric two-sample hypothesis testing problem for
// random graphs", 2017.
#pragma once

#include <optional>
#include <span>

#include "strata/core/context.hpp"
#include "strata/core/matrix.hpp"
#include "strata/core/random.hpp"
#include "strata/graph/components.hpp"
#include "strata/split/recipe.hpp"

namespace strata {

struct DissimilarityOptions {
  Recipe recipe = Recipe::standard;
  std::optional<std::size_t> dimension{};  ///< Those compared; by default, as many as the largest elbow.
  std::size_t min_size = 20;               ///< For `comparable_clusters`.
  std::size_t max_clusters = 100;          ///< For `comparable_clusters`.
};

struct Dissimilarity {
  Matrix<double> matrix;  ///< Symmetric, between 0 and 2, with a zero diagonal.
  std::size_t dimension = 0;
  double bandwidth = 0;
};

/// Of the `candidates`, in their order, the largest `max_clusters` that have a component of `min_size` nodes.
std::vector<Label> comparable_clusters(std::span<const ClusterSummary> summaries,
                                       std::vector<Label> candidates, const DissimilarityOptions& options);

/// The graphs should be connected, and each must have an edge. After the embeddings, a pair costs the same
/// however large the graphs: it is compared on at most 2,000 nodes of each. `has_signal` may say of each
/// that it is known to have none, or likely to have one, which spares a solve and changes nothing.
Dissimilarity dissimilarity(std::span<const Graph> graphs, const DissimilarityOptions& options, Seed seed,
                            const Context& context, std::span<const std::optional<bool>> has_signal = {});

struct Density {
  explicit Density(const Graph& graph);

  /// The part of `value` / `other.value` that the graphs' sizes, and two standard errors of chance, can
  /// explain.
  [[nodiscard]] double explained_ratio(const Density& other) const;

  double value = 0;     ///< The weight of a pair of nodes, on average.
  double partners = 0;  ///< The nodes that one could link to.
  double variance = 0;  ///< Of the logarithm of the value, were the nodes drawn again.
};

}  // namespace strata
