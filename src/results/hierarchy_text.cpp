#include "results/hierarchy_text.hpp"

#include <fmt/format.h>

#include "hierarchy/tree.hpp"
#include "io/tables/label_writers.hpp"
#include "io/tables/newick.hpp"

namespace strata {

void write_membership(Output& output, const NodeNames& nodes, const Hierarchy& hierarchy,
                      const Context& context) {
  const auto name = [&](Node node, std::size_t level) -> std::string_view {
    return hierarchy.clusters[hierarchy.ancestor(hierarchy.leaves.labels[node], level)].name;
  };
  write_membership(output, nodes, hierarchy.depth(), name, context);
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
