// Resolution alone cannot be the height. The inside of a large leaf joins at a lower resolution than two
// small clusters do, so no level would be a horizontal cut. Each level therefore has a band of heights.
#include "hierarchy/tree.hpp"

#include <algorithm>
#include <cmath>

#include "community/paris.hpp"
#include "core/parallel.hpp"
#include "core/partitions.hpp"
#include "graph/derived.hpp"

namespace strata {
namespace {

// It lies strictly inside its band, so that a cut at a whole height is a level.
double height_of(std::size_t band, double resolution) {
  const double steps =
      std::clamp(std::round(height_steps / (1 + std::log2(1 + resolution))), 1.0, height_steps - 1);
  return (static_cast<double>(band) * height_steps + steps) / height_steps;
}

// Turns joins among some items into those of the nodes that stand for them.
void place_in_band(std::span<Join> joins, std::span<const Node> nodes, std::size_t band) {
  for (Join& join : joins) join = {nodes[join.a], nodes[join.b], height_of(band, join.height)};
}

// Small leaves are taken together, in batches that fit the cache.
Partition leaf_batches(const Hierarchy& hierarchy) {
  Partition batches{std::vector<Label>(hierarchy.clusters.size()), 0};
  std::uint64_t filled = most_tight_edges;
  for (std::size_t i = 0; i < hierarchy.clusters.size(); ++i) {
    const Cluster& leaf = hierarchy.clusters[i];
    if (leaf.children > 0) continue;
    const std::uint64_t cost = leaf.summary.size + leaf.summary.order;
    if (filled + cost > most_tight_edges) {
      ++batches.count;
      filled = 0;
    }
    filled += cost;
    batches.labels[i] = batches.count - 1;
  }
  return composed(hierarchy.leaves, batches);
}

std::vector<Join> joins_in_leaves(const Network& whole, const Hierarchy& hierarchy, double edge_weight,
                                  const Context& context) {
  const Partition batches = leaf_batches(hierarchy);
  const Grouping grouping(batches);
  const auto graphs =
      induced_subgraphs(whole.graph, batches, Partition::singletons(batches.count).labels, context);
  std::vector<std::vector<Join>> parts(batches.count);
  Progress progress(context, "dendrogram", whole.order());
  parallel_jobs(context, graph_sizes(graphs), [&](std::size_t batch, const Context& own) {
    const auto members = grouping.members(static_cast<Label>(batch));
    Buffer<Volume> volumes(members.size());
    std::vector<Label> leaves(members.size());
    for (std::size_t i = 0; i < members.size(); ++i) {
      volumes[i] = whole.volumes[members[i]];
      leaves[i] = hierarchy.leaves.labels[members[i]];
    }
    const Label first = std::ranges::min(leaves);
    for (Label& leaf : leaves) leaf -= first;
    parts[batch] = paris_joins({graphs[batch], std::move(volumes), whole.total},
                               Partition::of(std::move(leaves)), edge_weight, own);
    place_in_band(parts[batch], members, 0);
    progress.advance(members.size());
  });
  std::vector<Join> joins;
  joins.reserve(whole.order());
  for (std::vector<Join>& part : parts) std::ranges::copy(std::exchange(part, {}), std::back_inserter(joins));
  return joins;
}

// Calls `visit(parents, nodes, band)` for each level from the last. Its clusters are the items of `parents`,
// and `nodes` has a member of each.
template <class Visit>
void climb_levels(const Hierarchy& hierarchy, const Partition& last_level, Visit visit) {
  std::vector<Node> nodes(last_level.count);
  for (Node node = 0; node < last_level.labels.size(); ++node) nodes[last_level.labels[node]] = node;
  for (std::size_t level = hierarchy.depth(); level > 0; --level) {
    Partition parents{{}, 0};
    std::vector<Node> above;
    std::vector<Label> numbers(hierarchy.clusters.size(), unassigned);
    for (const Node node : nodes) {
      Label& number = numbers[hierarchy.ancestor(hierarchy.leaves.labels[node], level - 1)];
      if (number == unassigned) {
        number = parents.count++;
        above.push_back(node);
      }
      parents.labels.push_back(number);
    }
    visit(parents, nodes, hierarchy.depth() - level + 1);
    nodes = std::move(above);
  }
}

// For a hierarchy that has no joins: each cluster's parts join at once, in the middle of their band.
std::vector<Join> joins_of_levels(const Hierarchy& hierarchy) {
  std::vector<Join> joins;
  const auto join_all = [&](const Partition& groups, std::span<const Node> nodes, std::size_t band) {
    const Grouping grouping(groups);
    for (Label group = 0; group < groups.count; ++group) {
      const auto members = grouping.members(group);
      for (const Node member : members.subspan(1))
        joins.push_back({nodes[members[0]], nodes[member], height_of(band, 1)});
    }
  };
  const Partition leaves = hierarchy.partition_at(hierarchy.depth());
  join_all(leaves, Partition::singletons(static_cast<Label>(leaves.labels.size())).labels, 0);
  climb_levels(hierarchy, leaves, join_all);
  return joins;
}

}  // namespace

std::vector<Join> join_by_resolution(const Graph& graph, const Hierarchy& hierarchy, const Context& context) {
  const double edge_weight = mean_weight(graph);
  Network network = network_of(graph, context);
  std::vector<Join> joins = joins_in_leaves(network, hierarchy, edge_weight, context);
  const Partition leaves = hierarchy.partition_at(hierarchy.depth());
  network = contract(network, leaves, context);
  climb_levels(hierarchy, leaves,
               [&](const Partition& parents, std::span<const Node> nodes, std::size_t band) {
                 std::vector<Join> level = paris_joins(network, parents, edge_weight, context);
                 place_in_band(level, nodes, band);
                 joins.insert(joins.end(), level.begin(), level.end());
                 network = contract(network, parents, context);
               });
  return joins;
}

std::vector<double> cluster_heights(const Hierarchy& hierarchy) {
  std::vector<double> heights(hierarchy.clusters.size(), 0);
  const std::vector<Join> stand_ins =
      hierarchy.joins.empty() ? joins_of_levels(hierarchy) : std::vector<Join>();
  for (const Join& join : hierarchy.joins.empty() ? stand_ins : hierarchy.joins) {
    const std::size_t level =
        hierarchy.depth() - std::min(hierarchy.depth(), static_cast<std::size_t>(join.height));
    double& height = heights[hierarchy.ancestor(hierarchy.leaves.labels[join.a], level)];
    height = std::max(height, join.height);
  }
  // A cluster with one child has no join of its own.
  for (std::size_t i = heights.size(); i-- > 1;) {
    double& above = heights[hierarchy.clusters[i].parent];
    above = std::max(above, heights[i]);
  }
  return heights;
}

Dendrogram Hierarchy::dendrogram() const {
  validate(*this);
  std::vector<Join> sorted = joins.empty() ? joins_of_levels(*this) : joins;
  std::ranges::stable_sort(sorted, {}, &Join::height);
  return tree_of_joins(leaves.labels.size(), sorted);
}

}  // namespace strata
