// The subgraphs that clusters induce.
#pragma once

#include <span>
#include <vector>

#include "strata/core/context.hpp"
#include "strata/graph/graph.hpp"

namespace strata {

/// The subgraph of each of the `wanted` clusters. Node i of a subgraph is `Grouping(clusters).members(c)[i]`.
/// O(n) time, plus the degrees of the wanted nodes. They share buffers, which may lie on disk.
std::vector<Graph> induced_subgraphs(const Graph& graph, const Partition& clusters,
                                     std::span<const Label> wanted, const Context& context);

/// The largest connected component, among the nodes that `part` assigns to cluster 0.
Graph largest_component(const Graph& graph, const Partition& part, const Context& context);

}  // namespace strata
