#include "score/groups.hpp"

#include "graph/label_passes.hpp"

namespace strata {
namespace {

template <class Labels>
Group node_sums(const Graph& graph, Node node, const Labels& labels) {
  Group sums;
  prefetch_labels(labels, graph.out(), node);
  const auto own = labels[node];
  if (graph.weighted()) {
    graph.out().for_each_arc(node, [&](Node other, double weight) {
      sums.inner += weight * static_cast<int>(labels[other] == own);
      sums.edges += weight;
      sums.squares += weight * weight;
    });
  } else {
    Node inner = 0;
    for (const Node other : graph.out().neighbours(node)) inner += labels[other] == own ? 1 : 0;
    sums.inner = inner;
    sums.edges = sums.squares = static_cast<double>(graph.out().degree(node));
  }
  return group_of_node(sums.inner, sums.edges, sums.squares,
                       graph.directed() ? std::optional(graph.in().strength(node)) : std::nullopt);
}

}  // namespace

// The nodes' sums are made side by side, a wave at a time, and added in order.
std::vector<Group> sum_groups(const Graph& graph, const Partition& blocks, const Context& context) {
  constexpr std::size_t wave = 1 << 14;
  std::vector<Group> groups(blocks.count);
  if (context.threads == 1 && graph.order() <= wave) {
    for (Node node = 0; node < graph.order(); ++node)
      groups[blocks.labels[node]] += node_sums(graph, node, blocks.labels);
    return groups;
  }
  std::vector<Group> nodes(std::min<std::size_t>(wave, graph.order()));
  with_narrow_labels(blocks, [&](const auto& labels) {
    for (std::size_t first = 0; first < graph.order(); first += wave) {
      const std::size_t count = std::min(wave, graph.order() - first);
      parallel_ranges(context, count, wave / 32, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) nodes[i] = node_sums(graph, first + i, labels);
      });
      for (std::size_t i = 0; i < count; ++i) groups[labels[first + i]] += nodes[i];
    }
  });
  return groups;
}

std::vector<Group> merged_groups(std::span<const Group> units, const Partition& clusters,
                                 const Graph& coarse) {
  std::vector<Group> groups(clusters.count);
  for (Node unit = 0; unit < units.size(); ++unit) groups[clusters.labels[unit]] += units[unit];
  for (Label cluster = 0; cluster < clusters.count; ++cluster) {
    Group& group = groups[cluster];
    group.inner = (group.volume.out + group.volume.in - coarse.out().strength(cluster)) / 2;
  }
  return groups;
}

Group total_of(std::span<const Group> groups) {
  Group all;
  for (const Group& group : groups) all += group;
  return all;
}

double modularity(std::span<const Group> groups) {
  const double total = total_of(groups).edges;
  double sum = 0;
  for (const Group& group : groups) {
    if (total > 0) sum += group.inner / total - group.volume.out / total * (group.volume.in / total);
  }
  return sum;
}

std::optional<double> conductance_of(const Group& group, const Volume& total) {
  const auto [out, in] = group.volume;
  // In this order, a group with every edge leaves exactly nothing outside.
  const double smaller = std::min(out + in, (total.out - out) + (total.in - in));
  return smaller > 0 ? std::optional(std::max(0.0, out + in - 2 * group.inner) / smaller) : std::nullopt;
}

std::vector<std::optional<double>> conductances(std::span<const Group> groups) {
  const Volume total = total_of(groups).volume;
  std::vector<std::optional<double>> result(groups.size());
  for (std::size_t i = 0; i < groups.size(); ++i) result[i] = conductance_of(groups[i], total);
  return result;
}

}  // namespace strata
