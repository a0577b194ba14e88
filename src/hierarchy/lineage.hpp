// Which clusters of a hierarchy are those of an earlier one, and what became of the rest.
#pragma once

#include "strata/hierarchy/detect.hpp"

namespace strata {

/// Each node's earlier cluster at a level, by its index; `unassigned` for a new node.
Partition earlier_labels(const EarlierResult& earlier, std::size_t level);

/// Gives the clusters the names of the earlier ones with which they share most nodes, and the rest names that
/// were never used. Fills in
/// `changes`.
void inherit_names(Hierarchy& hierarchy, const EarlierResult& earlier);

}  // namespace strata
