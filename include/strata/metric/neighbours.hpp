// Each point's nearest neighbours, from which a graph can be made.
#pragma once

#include "strata/metric/distances.hpp"

namespace strata {

struct NeighbourOptions {
  std::size_t count = 15;
  /// Random projection trees, and then NN-descent (Dong, Charikar and Li, 2011). It may miss some neighbours,
  /// but takes about O(n log n) time in any dimension.
  bool approximate = false;
  Seed seed = default_seed;
};

struct Neighbour {
  double distance = 0;
  Node point = 0;

  auto operator<=>(const Neighbour&) const = default;
};

/// Row i has the neighbours of point i, the nearest first, and of equally near ones the lowest. The exact
/// search uses a k-d tree: about O(n log n) time in a few dimensions, and up to O(n^2) in many. Throws
/// `InputError` unless there are more points than neighbours.
Matrix<Neighbour> nearest_neighbours(const Space& space, const NeighbourOptions& options = {},
                                     const Context& context = {});

/// The same from any distances, each of which is looked at.
Matrix<Neighbour> nearest_neighbours(const Distances& distances, std::size_t count,
                                     const Context& context = {});

}  // namespace strata
