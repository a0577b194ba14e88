// The clusters of each level, as the overview and the report count them. Components of a few nodes are
// clusters too, but they would swamp the counts of the communities, so they are counted apart.
#pragma once

#include "strata/hierarchy/hierarchy.hpp"

namespace strata {

struct LevelCount {
  std::size_t clusters = 0;  ///< With the leaves of the levels above.
  std::uint64_t largest = 0;
  std::uint64_t median = 0;
};

struct LevelCounts {
  std::vector<LevelCount> levels{};  ///< From level 1, and `most_levels` at most.
  std::uint64_t small_components = 0;
  std::uint64_t nodes_in_those = 0;
  std::uint64_t left_over = 0;  ///< The nodes of `c0`.
  bool has_communities = false;
};

LevelCounts count_levels(const Hierarchy& hierarchy, std::size_t most_levels);

}  // namespace strata
