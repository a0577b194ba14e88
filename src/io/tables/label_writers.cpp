#include "io/tables/label_writers.hpp"

#include <fmt/format.h>

#include "core/checks.hpp"
#include "io/stream/file_names.hpp"
#include "io/text/tsv.hpp"

namespace strata {

void write_labels(Output& output, const NodeNames& nodes, const Partition& clusters, const Context& context) {
  output.write("node\tcluster\n");
  write_rows(output, nodes.size(), context, [&](std::size_t node, Tsv& tsv) {
    tsv.row(nodes[node], cluster_number(clusters.labels[node]));
  });
}

void write_label_table(Output& output, const LabelTable& table, const Context& context) {
  Tsv header;
  header.cell("node");
  for (const Labelling& level : table.levels) header.cell(level.title);
  output.write(header.row().text());
  write_rows(output, table.nodes.size(), context, [&](std::size_t node, Tsv& tsv) {
    tsv.cell(table.nodes[node]);
    for (const Labelling& level : table.levels) {
      const Label label = level.clusters.labels[node];
      tsv.cell(label == unassigned ? std::string_view() : level.names[label]);
    }
    tsv.end_row();
  });
}

std::string membership_header(std::size_t levels) {
  Tsv header;
  header.cell("node");
  for (std::size_t level = 1; level <= levels; ++level) header.cell(fmt::format("level{}", level));
  return header.row().text();
}

void write_membership(Output& output, const NodeNames& nodes, std::size_t levels,
                      const std::function<std::string_view(Node, std::size_t)>& name,
                      const Context& context) {
  output.write(membership_header(levels));
  write_rows(output, nodes.size(), context, [&](std::size_t node, Tsv& tsv) {
    tsv.cell(nodes[node]);
    for (std::size_t level = 1; level <= levels; ++level) tsv.cell(name(static_cast<Node>(node), level));
    tsv.end_row();
  });
}

void write_labels(const std::string& path, const NodeNames& nodes, const Partition& clusters,
                  const Context& context) {
  require_partition(clusters, nodes.size(), "clusters");
  require_fitting_name(path, table_extensions);
  write_output(path, [&](Output& output) { write_labels(output, nodes, clusters, context); }, context);
}

}  // namespace strata
