// The order in which clusters merge, however their distances are found.
#pragma once

#include <limits>
#include <vector>

#include "strata/linkage/linkage.hpp"

namespace strata {

struct NearCluster {
  Node cluster = 0;
  double distance = std::numeric_limits<double>::infinity();
};

/// The clusters that are still to be merged, each named by its lowest leaf. Where the method uses centres,
/// distances are squared.
class OpenClusters {
 public:
  OpenClusters() = default;
  virtual ~OpenClusters() = default;
  OpenClusters(const OpenClusters&) = delete;
  OpenClusters& operator=(const OpenClusters&) = delete;

  /// Whether a search costs less than a look at the earlier leaves.
  [[nodiscard]] virtual bool searches_quickly() const { return false; }
  virtual NearCluster nearest(Node cluster) = 0;
  virtual void merge(Node kept, Node gone, double distance) = 0;
};

/// Whether a merged cluster can be nearer to a third than both of its halves were.
constexpr bool can_invert(Linkage method) {
  return method == Linkage::centroid || method == Linkage::median;
}

/// Merges all the clusters, which begin as the `leaves`. The joins are in the order of merging only if the
/// method can invert.
std::vector<Join> agglomerate(OpenClusters& clusters, const Distances& leaves, Linkage method,
                              const Context& context);

}  // namespace strata
