// Which clusters come back when the graph is a little different.
//
// Hennig, "Cluster-wise assessment of cluster stability", 2007.
#pragma once

#include "strata/hierarchy/detect.hpp"

namespace strata {

struct ClusterStability {
  double recovered =
      0;  ///< The share of the reruns in which its best match had a Jaccard index of 0.75 or more.
  double jaccard = 0;  ///< The mean index of its best match.
};

struct Stability {
  std::size_t reruns = 0;
  std::vector<ClusterStability> clusters;  ///< As the hierarchy orders them.
};

/// Runs `detect` again on `reruns` random draws of 90% of the edges, each with a new seed. A cluster's match
/// may lie at any level of a rerun.
Stability measure_stability(const Graph& graph, const Hierarchy& hierarchy, const DetectOptions& options,
                            std::size_t reruns, const Context& context, Journal* journal = nullptr);

}  // namespace strata
