#include "strata/graph/subgraph.hpp"

#include <algorithm>

#include "strata/core/parallel.hpp"
#include "strata/graph/components.hpp"

namespace strata {
namespace {

SparseRows induced_rows(const SparseRows& rows, const Partition& clusters, const Grouping& grouping,
                        Label cluster) {
  const auto members = grouping.members(cluster);
  const auto inside = [&](Node node) { return clusters.labels[node] == cluster; };
  SparseRows induced;
  induced.offsets.reserve(members.size() + 1);
  for (const Node node : members) {
    induced.offsets.push_back(induced.offsets.back() + std::ranges::count_if(rows.neighbours(node), inside));
  }

  // Every arc is written and only the inner ones advance, which spares a branch that cannot be predicted.
  const bool weighted = !rows.weights.empty();
  const ArcIndex arcs = induced.offsets.back();
  induced.targets.resize(arcs + 1);
  induced.weights.resize(weighted ? arcs + 1 : 0);
  ArcIndex next = 0;
  for (const Node node : members) {
    rows.for_each_arc(node, [&](Node target, double weight) {
      induced.targets[next] = target;
      if (weighted) induced.weights[next] = weight;
      next += inside(target) ? 1 : 0;
    });
  }
  induced.targets.pop_back();
  if (weighted) induced.weights.pop_back();
  for (Node& target : induced.targets) target = grouping.position(target);
  return induced;
}

}  // namespace

std::vector<Graph> induced_subgraphs(const Graph& graph, const Partition& clusters,
                                     std::span<const Label> wanted, const Context& context) {
  const Grouping grouping(clusters);
  std::vector<Graph> subgraphs(wanted.size(), graph);
  parallel_for(context, wanted.size(), [&](std::size_t i) {
    if (grouping.members(wanted[i]).size() == graph.order()) return;
    const auto induce = [&](const SparseRows& rows) {
      return induced_rows(rows, clusters, grouping, wanted[i]);
    };
    subgraphs[i] =
        graph.directed() ? Graph(induce(graph.out()), induce(graph.in())) : Graph(induce(graph.out()));
  });
  return subgraphs;
}

Graph largest_component(const Graph& graph, const Partition& part, const Context& context) {
  return induced_subgraphs(graph, cluster_components(graph, part).largest, std::vector<Label>{0}, context)
      .front();
}

}  // namespace strata
