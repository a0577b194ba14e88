// Splits the leaves that are too large, whatever the evidence.
#pragma once

#include "strata/hierarchy/hierarchy.hpp"

namespace strata {

/// Gives each leaf of more than `most` nodes children of at most so many. It comes before the levels are
/// measured.
void cap_leaves(const Graph& graph, std::size_t most, Hierarchy& hierarchy, const Context& context);

}  // namespace strata
