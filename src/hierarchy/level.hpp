// One level of the recursion: the state of its clusters, and the way down to their children.
#pragma once

#include "split/revision.hpp"
#include "split/split_graph.hpp"
#include "strata/hierarchy/detect.hpp"

namespace strata {

struct ClusterWork {
  Seed seed = default_seed;
  /// The levels that the search of an ancestor found inside the cluster, over all its members. The
  /// first may not divide it. It then waits, as its own only child, so that a level stays one resolution.
  std::vector<Tier> inherited{};
  bool compared = false;  ///< With its siblings. It is then split even if it stays a leaf, for its motif.
  Split split{};          ///< Of its largest component; without blocks until that is known.
  std::optional<EarlierSplit> start{};  ///< Likewise, from an earlier result.

  /// Whether those levels divide it, so that it needs no search of its own.
  [[nodiscard]] bool inherits() const { return !inherited.empty() && inherited.back().blocks.count > 1; }
  [[nodiscard]] bool waits() const { return !inherited.empty() && inherited.front().blocks.count == 1; }
};

/// Its clusters are numbered from 0.
struct Level {
  std::size_t number = 0;
  std::size_t first = 0;  ///< In the hierarchy.
  Partition nodes{};      ///< Nodes whose branch has ended are unassigned.
  std::vector<ClusterWork> work{};
  ClusterComponents parts{};
};

/// `c3` below the whole graph, and `c3.7` below that.
std::string child_name(const Cluster& parent, std::size_t number);

/// For each cluster that is `compared`, the child that each node of its largest component will be in, as
/// `descend` numbers them. The others get an empty partition.
std::vector<Partition> children_of_compared(const Level& level, const DetectOptions& options);

/// Adds the children of the level's clusters to the hierarchy, and gives the level that they make.
Level descend(Level level, const DetectOptions& options, Hierarchy& hierarchy);

}  // namespace strata
