// Bipartite graphs. With every edge as an arc from one side to the other, the null model of a directed graph
// links only the two sides, and its modularity is Barber's.
//
// Barber, "Modularity and community detection in bipartite networks", 2007.
#pragma once

#include <optional>

#include "strata/graph/graph.hpp"

namespace strata {

/// For each node, whether it is on the second side; nothing if the graph has an odd cycle. Directions are
/// ignored, and the lowest node of a component is on the first side. It stops at the first odd cycle.
std::optional<std::vector<bool>> two_sides(const Graph& graph);

/// The arcs from the first side to the second. An undirected graph must be bipartite, and a directed one must
/// be in that form already; otherwise there is nothing.
std::optional<Graph> between_sides(const Graph& graph, const Context& context);

/// The same, if the graph is to be taken so. Throws `InputError` if that is `wanted` and cannot be. By
/// default trees and grids are not: their two colours are no kinds of node.
std::optional<Graph> between_sides_if(const Graph& graph, std::optional<bool> wanted, const Context& context);

}  // namespace strata
