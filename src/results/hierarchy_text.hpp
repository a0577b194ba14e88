// A hierarchy as a table of memberships, and as a Newick tree.
#pragma once

#include "io/stream/output.hpp"
#include "io/tables/label_writers.hpp"
#include "strata/hierarchy/hierarchy.hpp"
#include "strata/io/node_names.hpp"

namespace strata {

void write_membership(Output& output, const NodeNames& nodes, const Hierarchy& hierarchy,
                      const Context& context);

/// Every vertex has its cluster's name, and lies as high as the cluster does in the dendrogram.
std::string to_newick(const Hierarchy& hierarchy);

}  // namespace strata
