// Writes tables of labels and of memberships.
#pragma once

#include "io/stream/output.hpp"
#include "strata/io/labels.hpp"

namespace strata {

/// As a table shows a cluster.
inline std::optional<Label> cluster_number(Label cluster) {
  return cluster == unassigned ? std::nullopt : std::optional(cluster + 1);
}

/// Clusters count from 1, and an unassigned node has `NA`.
void write_labels(Output& output, const NodeNames& nodes, const Partition& clusters, const Context& context);

/// `node`, and a column for each level under its title. The cell of an unassigned node is empty.
void write_label_table(Output& output, const LabelTable& table, const Context& context);

std::string membership_header(std::size_t levels);

/// `name(node, level)` gives the cells, with levels from 1.
void write_membership(Output& output, const NodeNames& nodes, std::size_t levels,
                      const std::function<std::string_view(Node, std::size_t)>& name, const Context& context);

}  // namespace strata
