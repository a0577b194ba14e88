// The phases of the Leiden algorithm, for callers that run it at many resolutions or from a start of their
// own.
#pragma once

#include "community/network.hpp"
#include "core/random.hpp"

namespace strata {

/// Moves each node to the neighbouring cluster, or the new one, that gains most modularity, until a round
/// gains little. A cluster may end in pieces. A node that is not alone moves only to gain more weight than
/// `toll`.
Partition move_nodes(const Network& network, Partition clusters, double resolution, Random& random,
                     const Context& context, double toll = 0);

/// Leiden's refinement, in its greedy form: connected pieces of the clusters, grown from single nodes.
Partition grow_pieces(const Network& network, const Partition& clusters, double resolution, Random& random,
                      const Context& context);

/// One iteration of Leiden from `clusters`. The result's clusters are connected.
Partition leiden_iteration(Network network, Partition clusters, double resolution, Random& random,
                           const Context& context);

/// The many small, connected clusters that Leiden's first phase, local moving, makes of single nodes.
Partition finest_clusters(const Graph& graph, Seed seed, const Context& context);

}  // namespace strata
