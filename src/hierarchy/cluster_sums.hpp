// The sums over every cluster of a hierarchy, from one pass over the graph.
#pragma once

#include "score/groups.hpp"
#include "strata/hierarchy/hierarchy.hpp"

namespace strata {

struct ClusterSums {
  std::vector<Group> in_graph;   ///< Of all the edges.
  std::vector<Group> in_parent;  ///< Of those inside the cluster's parent.
};

ClusterSums sum_clusters(const Graph& graph, const Hierarchy& hierarchy, const Context& context);

}  // namespace strata
