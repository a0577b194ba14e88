#include "results/hierarchy_text.hpp"

#include <fmt/format.h>

#include "hierarchy/tree.hpp"
#include "io/tables/label_writers.hpp"
#include "io/tables/newick.hpp"
#include "io/text/tsv.hpp"

namespace strata {

void write_membership(Output& output, const NodeNames& nodes, const Hierarchy& hierarchy,
                      const Context& context) {
  // The nodes of a leaf have the same cells, so those are made once.
  std::vector<std::string> cells(hierarchy.clusters.size());
  for (std::size_t i = 1; i < cells.size(); ++i)
    cells[i] = cells[hierarchy.clusters[i].parent] + Tsv().cell(hierarchy.clusters[i].name).text();
  for (std::size_t i = 1; i < cells.size(); ++i) {
    const Cluster& cluster = hierarchy.clusters[i];
    const std::size_t repeats = cluster.children == 0 ? hierarchy.depth() - cluster.level : 0;
    const std::string own = repeats > 0 ? Tsv().cell(cluster.name).text() : "";
    for (std::size_t level = 0; level < repeats; ++level) cells[i] += own;
  }
  output.write(membership_header(hierarchy.depth()));
  write_rows(output, nodes.size(), context, [&](std::size_t node, Tsv& tsv) {
    tsv.cell(nodes[node]).ready_cells(cells[hierarchy.leaves.labels[node]]).end_row();
  });
}

std::string to_newick(const Hierarchy& hierarchy) {
  const auto& clusters = hierarchy.clusters;
  const std::vector<double> heights = cluster_heights(hierarchy);
  return newick_text(
      0, [&](std::size_t vertex) { return clusters[vertex].children; },
      [&](std::size_t vertex, std::size_t i) { return clusters[vertex].first_child + i; },
      [&](std::size_t vertex, std::optional<std::size_t> parent) {
        const std::string name = newick_name(clusters[vertex].name);
        return parent ? fmt::format("{}:{:.6f}", name, heights[*parent] - heights[vertex]) : name;
      });
}

}  // namespace strata
