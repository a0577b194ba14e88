// Edge betweenness: the number of shortest paths along each edge, where a pair of nodes shares 1 among its
// paths.
//
// Brandes, "A faster algorithm for betweenness centrality", 2001.
// Geisberger, Sanders and Schultes, "Better approximation of betweenness centrality", 2008.
#pragma once

#include <optional>
#include <vector>

#include "strata/core/context.hpp"
#include "strata/core/random.hpp"
#include "strata/graph/graph.hpp"

namespace strata {

struct BetweennessOptions {
  /// Approximate: follow the paths from only so many nodes of each biconnected part. The estimate is
  /// unbiased, and its error falls as the root of this number.
  std::optional<std::size_t> samples{};
  Seed seed = default_seed;
};

/// A value for each edge, in the order of `Graph::for_each_edge`. A pair counts once, or in a directed graph
/// once for each direction. A path's length is its number of edges; weights are strengths, and divide the
/// result. O(n m) time, or O(samples m), and O(n + m) memory a thread.
std::vector<double> edge_betweenness(const Graph& graph, const BetweennessOptions& options,
                                     const Context& context);

}  // namespace strata
