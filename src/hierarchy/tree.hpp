// The dendrogram of a hierarchy, from the nodes up to the root.
#pragma once

#include "strata/hierarchy/hierarchy.hpp"

namespace strata {

/// Heights are whole numbers of millionths.
inline constexpr double height_steps = 1e6;

/// `Hierarchy::joins`: agglomeration by resolution inside each leaf, and then among each cluster's children.
std::vector<Join> join_by_resolution(const Graph& graph, const Hierarchy& hierarchy, const Context& context);

/// For each cluster, the height at which it is whole.
std::vector<double> cluster_heights(const Hierarchy& hierarchy);

}  // namespace strata
