// What `detect` hands to the processes that share its work.
#pragma once

#include "hierarchy/level.hpp"
#include "strata/hierarchy/branches.hpp"

namespace strata {

/// The clusters of level 1 in which there is work to do.
std::vector<Branch> open_branches(const Level& level, const Hierarchy& hierarchy);

}  // namespace strata
