#include "strata/graph/components.hpp"

#include "core/disjoint_sets.hpp"

namespace strata {

ClusterComponents cluster_components(const Graph& graph, const Partition& clusters) {
  const Node order = graph.order();
  const auto& labels = clusters.labels;
  const bool every_arc = graph.directed();
  DisjointSets sets(order);
  std::vector<Node> inner_edges(order, 0);
  for (Node node = 0; node < order; ++node) {
    if (labels[node] == unassigned) continue;
    Node set = node;
    for (const Node other : graph.out().neighbours(node)) {
      if (!every_arc && other > node) break;
      if (labels[other] != labels[node]) continue;
      ++inner_edges[node];
      set = sets.join(set, other);
    }
  }

  Partition components{std::vector<Label>(order), order};
  for (Node node = 0; node < order; ++node) {
    components.labels[node] = labels[node] == unassigned ? unassigned : sets.find(node);
  }
  ClusterComponents result{ordered_by_size(std::move(components)), clusters,
                           std::vector<ClusterSummary>(clusters.count)};

  std::vector<Label> largest(clusters.count, unassigned);
  for (Node node = 0; node < order; ++node) {
    if (labels[node] == unassigned) continue;
    largest[labels[node]] = std::min(largest[labels[node]], result.components.labels[node]);
  }
  for (Node node = 0; node < order; ++node) {
    if (labels[node] == unassigned) continue;
    ClusterSummary& summary = result.summaries[labels[node]];
    ++summary.order;
    summary.size += inner_edges[node];
    if (result.components.labels[node] == largest[labels[node]]) {
      ++summary.lcc_order;
      summary.lcc_size += inner_edges[node];
    } else {
      result.largest.labels[node] = unassigned;
    }
  }
  return result;
}

}  // namespace strata
