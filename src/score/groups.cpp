#include "score/groups.hpp"

#include "core/partitions.hpp"
#include "graph/label_passes.hpp"

namespace strata {
namespace {

// `counts(a, b)` says whether an edge between those two blocks does.
template <class Labels, class Counts>
Group node_sums(const Graph& graph, Node node, const Labels& labels, Counts counts) {
  Group sums{.units = 1};
  prefetch_labels(labels, graph.out(), node);
  const auto own = labels[node];
  if (graph.weighted()) {
    graph.out().for_each_arc(node, [&](Node other, double weight) {
      const double counted = weight * static_cast<int>(counts(own, labels[other]));
      sums.inner += weight * static_cast<int>(labels[other] == own);
      sums.edges += counted;
      sums.squares += counted * counted;
    });
  } else {
    const auto others = graph.out().neighbours(node);
    sums.inner = std::ranges::count_if(others, [&](Node other) { return labels[other] == own; });
    sums.edges = sums.squares =
        std::ranges::count_if(others, [&](Node other) { return counts(own, labels[other]); });
  }
  for (double* sum : {&sums.inner, &sums.edges, &sums.squares}) *sum /= graph.arcs_per_edge();
  sums.volume = {sums.edges, graph.directed() ? 0 : sums.edges};
  if (graph.directed()) {
    graph.in().for_each_arc(
        node, [&](Node other, double weight) { sums.volume.in += counts(own, labels[other]) ? weight : 0; });
  }
  sums.self_pairs = sums.volume.out * sums.volume.in;
  sums.senders = sums.edges > 0 ? 1 : 0;
  return sums;
}

// The nodes' sums are made side by side, a wave at a time, and added in order.
template <class Counts>
std::vector<Group> sum_in_waves(const Graph& graph, const Partition& blocks, Counts counts,
                                const Context& context) {
  constexpr std::size_t wave = 1 << 14;
  std::vector<Group> groups(blocks.count);
  std::vector<Group> nodes(std::min<std::size_t>(wave, graph.order()));
  with_narrow_labels(blocks, [&](const auto& labels) {
    for (std::size_t first = 0; first < graph.order(); first += wave) {
      const std::size_t count = std::min(wave, graph.order() - first);
      parallel_ranges(context, count, wave / 32, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) nodes[i] = node_sums(graph, first + i, labels, counts);
      });
      for (std::size_t i = 0; i < count; ++i) groups[labels[first + i]] += nodes[i];
    }
  });
  return groups;
}

}  // namespace

Group& Group::operator+=(const Group& other) {
  units += other.units;
  inner += other.inner;
  edges += other.edges;
  squares += other.squares;
  volume += other.volume;
  self_pairs += other.self_pairs;
  senders += other.senders;
  return *this;
}

std::vector<Group> sum_groups(const Graph& graph, const Partition& blocks, const Context& context,
                              const Partition* parents) {
  if (parents == nullptr) return sum_in_waves(graph, blocks, [](Label, Label) { return true; }, context);
  const std::vector<Label> parent_of = clusters_of_parts(blocks, *parents).labels;
  return sum_in_waves(graph, blocks, [&](Label a, Label b) { return parent_of[a] == parent_of[b]; }, context);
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
