// Some blocks, such as a side of a bipartite graph, have most of their edges outside. The subgraph that such
// a block induces says little, so it is split by whom its nodes link to in the graph around it.
#pragma once

#include "strata/hierarchy/split.hpp"

namespace strata {

/// For each block, a partition of its members, or an empty one. A block is split if it has fewer inner edges
/// than its degrees would give by chance, and its edges pass the stop test.
std::vector<Partition> split_outward_blocks(const Graph& graph, const Partition& blocks,
                                            const SplitOptions& options, Seed seed, const Context& context);

}  // namespace strata
