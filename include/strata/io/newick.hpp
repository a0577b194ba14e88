// Trees in Newick's notation.
#pragma once

#include <string>

#include "strata/core/dendrogram.hpp"
#include "strata/hierarchy/hierarchy.hpp"
#include "strata/io/node_names.hpp"

namespace strata {

/// The name, in quotes if it holds anything that Newick gives a meaning, such as an underscore.
std::string newick_name(std::string_view name);

/// A tree of one piece, whose branch lengths are differences of height. No recursion, so no depth is too
/// great.
std::string to_newick(const Dendrogram& tree, const NodeNames& leaves);

/// Every vertex has its cluster's name, and every branch has length 1.
std::string to_newick(const Hierarchy& hierarchy);

}  // namespace strata
