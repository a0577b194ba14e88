// One level of the recursion: the work on its clusters, and the way down to their children.
#pragma once

#include "strata/hierarchy/detect.hpp"

namespace strata {

/// Its clusters are numbered from 0.
struct Level {
  std::size_t number = 0;
  std::size_t first = 0;  ///< In the hierarchy.
  Partition nodes;        ///< Nodes whose branch has ended are unassigned.
  std::vector<Seed> seeds;
  std::vector<Partition> inherited;  ///< For each cluster, the split that its parent found for it, if any.
  std::vector<bool> compared{};      ///< With its siblings, by another process; may be empty.
  ClusterComponents parts{};
  std::vector<Split> splits{};                    ///< Of the largest components.
  std::vector<std::vector<Partition>> outward{};  ///< What the blocks will inherit.
};

/// Adds the children of the level's clusters to the hierarchy, and gives the level that they make.
Level descend(const Level& level, const SplitOptions& options, Hierarchy& hierarchy);

}  // namespace strata
