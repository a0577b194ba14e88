// Dense, connected groups by local moves on ever coarser graphs. It sees the many small groups of a graph
// full of cliques, of which a few dozen eigenvectors show only the tightest.
//
// Blondel, Guillaume, Lambiotte and Lefebvre, "Fast unfolding of communities in large networks", 2008.
// Rotta and Noack, "Multilevel local search algorithms for modularity clustering", 2011.
#pragma once

#include "strata/core/context.hpp"
#include "strata/core/random.hpp"
#include "strata/graph/graph.hpp"

namespace strata {

/// Connected clusters of high modularity, by falling size. While a connected graph has more than `most`, the
/// smallest joins the neighbour that costs least modularity. Directions are ignored. About O(m log n) time on
/// the calling thread, and O(m) memory.
Partition multilevel_clusters(const Graph& graph, std::size_t most, Seed seed, const Context& context);

/// The many small clusters of that search's first pass.
Partition finest_clusters(const Graph& graph, Seed seed, const Context& context);

}  // namespace strata
