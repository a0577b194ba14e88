// The stop test: how many of a graph's eigenvalues stand out from those of a random graph with its degrees.
//
// Saade, Krzakala and Zdeborova, "Spectral clustering of graphs with the Bethe Hessian", 2014.
#pragma once

#include "strata/core/context.hpp"
#include "strata/core/random.hpp"
#include "strata/graph/graph.hpp"

namespace strata {

struct SignalOptions {
  /// Where the count is unsure, the second eigenvalue must beat those of this many rewirings of the graph,
  /// which a random graph does with probability 1 / (rewirings + 1). With 0, the count stands as it is.
  std::size_t rewirings = 199;
  Seed seed = default_seed;
};

/// The number of signal dimensions of a connected graph, up to `limit`. A random graph has one (its degrees),
/// so two or more mean that there is something to find. Paths and cycles, where the test is void, give 0. A
/// directed graph is tested through its singular values. Costs about one embedding in `limit` dimensions.
std::size_t count_signals(const Graph& graph, std::size_t limit, const SignalOptions& options,
                          const Context& context);

/// The graph with its weights scaled to a mean near 1, and capped where a single edge would outweigh the
/// noise of the whole graph and take an eigenvector for itself. O(m) time for each of a few rounds.
Graph temper_weights(const Graph& graph);

}  // namespace strata
