#include "strata/score/describe.hpp"

#include <algorithm>
#include <cmath>

#include "core/checks.hpp"
#include "graph/contraction.hpp"
#include "score/groups.hpp"

namespace strata {
namespace {

Partition with_rest(Partition clusters) {
  std::ranges::replace(clusters.labels, unassigned, clusters.count++);
  return clusters;
}

// Also counts the node's arcs inside.
NodeProfile profile_of(const Graph& graph, Node node, const Partition& clusters, LinkTable& links,
                       Node& inner_arcs) {
  const Label own = clusters.labels[node];
  inner_arcs = 0;
  prefetch_labels(clusters.labels, graph.out(), node);
  links.prepare(std::min<std::size_t>(graph.degree(node), clusters.count));
  const auto add = [&](Node other, double weight) {
    links.add(clusters.labels[other], weight);
    inner_arcs += clusters.labels[other] == own ? 1 : 0;
  };
  graph.out().for_each_arc(node, add);
  if (graph.directed()) graph.in().for_each_arc(node, add);

  NodeProfile profile{graph.out().strength(node) + (graph.directed() ? graph.in().strength(node) : 0)};
  if (profile.strength == 0) return profile;
  double alike = 0;
  double most = 0;
  links.drain([&](Label cluster, double weight) {
    alike += weight / profile.strength * (weight / profile.strength);
    if (cluster == own) {
      profile.inside = weight;
    } else if (cluster + 1 < clusters.count &&
               std::pair(weight, profile.nearest) > std::pair(most, cluster)) {
      most = weight;
      profile.nearest = cluster;
    }
  });
  if (inner_arcs == graph.degree(node)) profile.strength = profile.inside;  // The two sums round differently.
  profile.participation =
      profile.strength == profile.inside ? 0 : static_cast<float>(std::max(0.0, 1 - alike));
  profile.firmness = static_cast<float>((profile.inside - most) / profile.strength);
  return profile;
}

template <class Rank>
std::vector<Node> foremost(std::span<const Node> members, std::size_t most, Rank rank) {
  std::vector<Node> first(std::min(most, members.size()));
  std::ranges::partial_sort_copy(members, first, {}, rank, rank);
  return first;
}

ClusterProfile profile_of(std::span<const Node> members, std::span<NodeProfile> nodes,
                          std::span<const Node> inner_arcs, std::size_t most_listed) {
  ClusterProfile profile{members.size()};
  for (const Node member : members) {
    profile.edges += inner_arcs[member];
    profile.inner += nodes[member].inside / 2;
    profile.outer += nodes[member].strength - nodes[member].inside;
  }
  profile.edges /= 2;
  const double mean = 2 * profile.inner / static_cast<double>(members.size());
  double variance = 0;  // Over the square of the mean, which keeps any unit of weight in range.
  for (const Node member : members)
    variance += std::pow(nodes[member].inside / mean - 1, 2) / static_cast<double>(members.size());
  if (constexpr double rounding = 1e-20; variance > rounding) {
    for (const Node member : members)
      nodes[member].z = static_cast<float>((nodes[member].inside / mean - 1) / std::sqrt(variance));
  }
  const auto outside = [&](Node node) { return nodes[node].strength - nodes[node].inside; };
  profile.central = foremost(members, most_listed, [&](Node node) {
    return std::tuple(-nodes[node].inside, -nodes[node].strength, node);
  });
  profile.bridges =
      foremost(members, most_listed, [&](Node node) { return std::pair(-outside(node), node); });
  std::erase_if(profile.bridges, [&](Node node) { return outside(node) <= 0; });
  return profile;
}

}  // namespace

Description describe(const Graph& graph, const Partition& clusters, const DescribeOptions& options,
                     const Context& context) {
  require_partition(clusters, graph.order(), "clusters");
  context.require_memory(20.0 * graph.order() + 250.0 * clusters.count, "describing the clusters");
  const Partition all = with_rest(clusters);
  Description found{std::vector<ClusterProfile>(all.count), context.buffer<NodeProfile>(graph.order())};
  std::vector<Node> inner_arcs(graph.order());
  Progress progress(context, "describing", graph.order());
  parallel_ranges(context, graph.order(), nodes_per_task, [&](Node begin, Node end) {
    LinkTable links;
    for (Node node = begin; node < end; ++node)
      found.nodes[node] = profile_of(graph, node, all, links, inner_arcs[node]);
    progress.advance(end - begin);
  });

  const Grouping grouping(all);
  std::vector<Group> groups(all.count);
  parallel_ranges(context, all.count, all.count / 64 + 1, [&](Label begin, Label end) {
    for (Label cluster = begin; cluster < end; ++cluster) {
      ClusterProfile& one = found.clusters[cluster] =
          profile_of(grouping.members(cluster), found.nodes, inner_arcs, options.most_listed);
      one.density = density(one.nodes, one.edges, graph.direction());
      groups[cluster] = {.inner = one.inner, .volume = {one.inner + one.outer, one.inner}};
    }
  });
  const auto conductance = conductances(groups);
  found.clusters.pop_back();
  for (Label cluster = 0; cluster < clusters.count; ++cluster)
    found.clusters[cluster].conductance = conductance[cluster];
  return found;
}

void for_each_cluster_link(const Graph& graph, const Partition& clusters,
                           const std::function<void(const ClusterLink&)>& visit, const Context& context) {
  require_partition(clusters, graph.order(), "clusters");
  const Partition all = with_rest(clusters);
  const auto for_each_pair = [&](const Graph& weighed, auto take) {
    for_each_block_weight(weighed, all, context, [&](Label source, Label target, double weight) {
      if (std::max(source, target) < clusters.count &&
          (graph.directed() ? source != target : source < target))
        take(ClusterLink{source, target, static_cast<std::uint64_t>(graph.weighted() ? 0 : weight), weight});
    });
  };
  if (!graph.weighted()) {
    for_each_pair(graph, visit);
    return;
  }
  // Without the weights, the same pairs come in the same order.
  const auto bare = [](const SparseRows& rows) { return SparseRows{rows.offsets, rows.targets}; };
  Buffer<double> counts = context.buffer<double>(0);
  for_each_pair(graph.directed() ? Graph::unchecked(bare(graph.out()), bare(graph.in()))
                                 : Graph::unchecked(bare(graph.out())),
                [&](const ClusterLink& link) { counts.push_back(link.weight); });
  std::size_t next = 0;
  for_each_pair(graph, [&](ClusterLink link) {
    link.edges = static_cast<std::uint64_t>(counts[next++]);
    visit(link);
  });
}

}  // namespace strata
