// Each edge is counted at the level where its ends part, and a node's counts are then summed from its leaf
// up. The tasks have sums of their own, which are added in order.
#include "hierarchy/cluster_sums.hpp"

#include "graph/label_passes.hpp"
#include "hierarchy/ancestry.hpp"

namespace strata {
namespace {

struct ArcSums {
  double out = 0;
  double squares = 0;
  double in = 0;
};

void add_node(const Graph& graph, Node node, std::span<const Label> leaves, const Ancestry& ancestry,
              std::vector<ArcSums>& by_level, ClusterSums& sums) {
  const Label leaf = leaves[node];
  by_level.assign(ancestry.level(leaf) + 1, {});
  const auto sums_of = [&](Node other) -> ArcSums& {
    return by_level[ancestry.level(ancestry.common(leaf, leaves[other]))];
  };
  prefetch_labels(leaves, graph.out(), node);
  graph.out().for_each_arc(node, [&](Node other, double weight) {
    ArcSums& own = sums_of(other);
    own.out += weight;
    own.squares += weight * weight;
  });
  if (graph.directed())
    graph.in().for_each_arc(node, [&](Node other, double weight) { sums_of(other).in += weight; });

  ArcSums inside = by_level.back();
  const auto group = [&](double inner) {
    return group_of_node(inner, inside.out, inside.squares,
                         graph.directed() ? std::optional(inside.in) : std::nullopt);
  };
  for (Label cluster = leaf; cluster > 0; cluster = ancestry.parent(cluster)) {
    const double inner = inside.out;
    const ArcSums& more = by_level[ancestry.level(cluster) - 1];
    inside = {inside.out + more.out, inside.squares + more.squares, inside.in + more.in};
    sums.in_parent[cluster] += group(inner);
  }
  sums.in_graph[leaf] += group(0);
}

}  // namespace

ClusterSums sum_clusters(const Graph& graph, const Hierarchy& hierarchy, const Context& context) {
  const std::size_t count = hierarchy.clusters.size();
  const Ancestry ancestry(hierarchy);
  // So many that their sums take no more room than the rows.
  const std::size_t tasks = std::clamp<std::size_t>(graph.size() / (14 * count + nodes_per_task), 2, 64);
  const std::size_t step = ceil_div(graph.order(), tasks);
  std::vector<ClusterSums> parts(ceil_div(graph.order(), step));
  parallel_ranges(context, graph.order(), step, [&](Node begin, Node end) {
    ClusterSums& own = parts[begin / step] = {std::vector<Group>(count), std::vector<Group>(count)};
    std::vector<ArcSums> by_level;
    for (Node node = begin; node < end; ++node) {
      if (node % nodes_per_task == 0) context.check_cancelled();
      add_node(graph, node, hierarchy.leaves.labels, ancestry, by_level, own);
    }
  });
  ClusterSums sums = std::move(parts.front());
  for (const ClusterSums& part : std::span(parts).subspan(1)) {
    for (std::size_t i = 0; i < count; ++i) {
      sums.in_graph[i] += part.in_graph[i];
      sums.in_parent[i] += part.in_parent[i];
    }
  }
  for (auto i = static_cast<Label>(count); i-- > 1;) {
    sums.in_graph[ancestry.parent(i)] += sums.in_graph[i];
    sums.in_graph[i].inner = sums.in_parent[i].inner;
  }
  return sums;
}

}  // namespace strata
