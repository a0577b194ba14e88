// Some blocks, such as a side of a bipartite graph, have most of their edges outside. The subgraph that such
// a block induces says little, so it is split by whom its nodes link to in the graph around it.
#pragma once

#include "split/judge.hpp"
#include "split/spectral.hpp"

namespace strata {

/// For each block, whether it has no more inner edges than its degrees would give by chance.
std::vector<bool> outward_blocks(std::span<const Group> groups);

/// Makes connected those blocks that nearly are, unless they link outward.
Partition tidy_blocks(const Graph& graph, const Partition& blocks, const Context& context);

/// The blocks, refined for the last time, and then the level below them. An outward block is split there if
/// that saves nats.
std::vector<Partition> outward_levels(const SplitJob& job, Partition blocks, const PairJudge& judge);

}  // namespace strata
