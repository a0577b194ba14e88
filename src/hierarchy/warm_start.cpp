// A result does not hold its graph. But it has each cluster's edge count and conductance, and the lowest
// merges of its tree, each between two single nodes, are a sample of the edges. Together they tell how many
// of a cluster's edges came or went.
#include "hierarchy/warm_start.hpp"

#include <algorithm>
#include <cmath>

#include "core/parallel.hpp"
#include "hierarchy/ancestry.hpp"
#include "hierarchy/lineage.hpp"
#include "score/groups.hpp"

namespace strata {
namespace {

struct EdgeCounts {
  double inside = 0;
  double sampled = 0;
  double surviving = 0;
};

bool are_linked(const Graph& graph, Node a, Node b) {
  return a != unassigned && b != unassigned &&
         (std::ranges::binary_search(graph.out().neighbours(a), b) ||
          std::ranges::binary_search(graph.out().neighbours(b), a));
}

void count_sample(const Graph& graph, const EarlierResult& earlier, std::span<EdgeCounts> counts) {
  const Hierarchy& hierarchy = earlier.hierarchy;
  std::vector<Node> today(hierarchy.leaves.labels.size(), unassigned);
  for (Node node = 0; node < graph.order(); ++node) {
    if (earlier.nodes[node] != unassigned) today[earlier.nodes[node]] = node;
  }
  std::vector<bool> joined(today.size(), false);
  for (const Join& join : hierarchy.joins) {
    const Label leaf = hierarchy.leaves.labels[join.a];
    const ClusterSummary& summary = hierarchy.clusters[leaf].summary;
    // Only in a connected leaf is every such merge an edge.
    if (!joined[join.a] && !joined[join.b] && join.height < 1 && summary.lcc_order == summary.order) {
      ++counts[leaf].sampled;
      counts[leaf].surviving += are_linked(graph, today[join.a], today[join.b]) ? 1 : 0;
    }
    joined[join.a] = joined[join.b] = true;
  }
}

// The sums of each earlier cluster in today's graph, and last those of the new nodes. An edge counts for the
// lowest cluster that has both its ends.
std::vector<Group> count_edges(const Graph& graph, const EarlierResult& earlier, std::span<EdgeCounts> counts,
                               const Context& context) {
  const std::vector<Cluster>& clusters = earlier.hierarchy.clusters;
  const Ancestry ancestry(earlier.hierarchy);
  Partition leaves = earlier_labels(earlier, earlier.hierarchy.depth());
  std::ranges::replace(leaves.labels, unassigned, leaves.count);
  std::vector<Group> groups(clusters.size() + 1);
  std::uint64_t done = 0;
  graph.for_each_edge([&](Node source, Node target, double weight) {
    if (++done % (1 << 20) == 0) context.check_cancelled();
    const auto [a, b] = std::minmax(leaves.labels[source], leaves.labels[target]);
    groups[a].volume.out += weight;
    groups[b].volume.in += weight;
    const Label common = b < clusters.size() ? ancestry.common(a, b) : 0;
    groups[common].inner += weight;
    ++counts[common].inside;
  });
  for (std::size_t i = groups.size(); i-- > 1;) {
    const std::size_t parent = i < clusters.size() ? clusters[i].parent : 0;
    groups[parent] += groups[i];
    EdgeCounts& above = counts[parent];
    above = {above.inside + counts[i].inside, above.sampled + counts[i].sampled,
             above.surviving + counts[i].surviving};
  }
  return groups;
}

std::vector<double> shares_changed(const Graph& graph, const EarlierResult& earlier, const Context& context) {
  const std::vector<Cluster>& clusters = earlier.hierarchy.clusters;
  std::vector<EdgeCounts> counts(clusters.size() + 1);
  count_sample(graph, earlier, counts);
  const std::vector<Group> groups = count_edges(graph, earlier, counts, context);
  std::vector<double> changes(clusters.size());
  for (std::size_t i = 0; i < clusters.size(); ++i) {
    const auto [now, sampled, surviving] = counts[i];
    const auto before = static_cast<double>(clusters[i].summary.size);
    const double kept = before * (sampled > 0 ? surviving / sampled : 1);
    changes[i] = (before - kept + std::abs(now - kept)) / std::max(1.0, before + now - std::min(now, kept));
    if (const auto& then = clusters[i].conductance)
      changes[i] += std::abs(conductance_of(groups[i], groups[0].volume).value_or(*then) - *then);
  }
  return changes;
}

bool had_no_structure(const Cluster& cluster) {
  return cluster.stop == Stop::no_structure ||
         (cluster.blocks == 1 && cluster.verdict.method == Proposer::size);
}

}  // namespace

WarmStart::WarmStart(const Graph& graph, const EarlierResult& earlier, const SearchConstants& constants,
                     const Context& context)
    : earlier_(earlier),
      clusters_(earlier.hierarchy.clusters),
      constants_(constants),
      weighted_(graph.weighted()),
      changes_(shares_changed(graph, earlier, context)) {}

// The earlier clusters of one level that lie mostly among some nodes.
struct WarmStart::Remains {
  std::vector<Label> clusters;  // Rising.
  Partition blocks;             // Of those nodes, by the places in `clusters`.
  double nodes = 0;             // That are assigned.

  [[nodiscard]] double jaccard(const Cluster& other) const {
    return nodes / (static_cast<double>(blocks.labels.size() + other.summary.order) - nodes);
  }
};

WarmStart::Remains WarmStart::remains_at(std::size_t level, std::span<const Node> members,
                                         LinkTable& counts) const {
  Remains remains{{}, {std::vector<Label>(members.size(), unassigned), 0}};
  counts.prepare(std::min(members.size(), clusters_.size()));
  for (std::size_t i = 0; i < members.size(); ++i) {
    if (const Node node = earlier_.nodes[members[i]]; node != unassigned)
      counts.add(remains.blocks.labels[i] = static_cast<Label>(
                     earlier_.hierarchy.ancestor(earlier_.hierarchy.leaves.labels[node], level)),
                 1);
  }
  counts.drain([&](Label cluster, double count) {
    if (2 * count <= static_cast<double>(clusters_[cluster].summary.order)) return;
    remains.clusters.push_back(cluster);
    remains.nodes += count;
  });
  std::ranges::sort(remains.clusters);
  remains.blocks.count = static_cast<Label>(remains.clusters.size());
  for (Label& label : remains.blocks.labels) {
    const auto place = std::ranges::lower_bound(remains.clusters, label);
    label = place != remains.clusters.end() && *place == label
                ? static_cast<Label>(place - remains.clusters.begin())
                : unassigned;
  }
  return remains;
}

double WarmStart::change_of(std::size_t cluster, double jaccard) const {
  return std::max(changes_[cluster], 1 - jaccard);
}

std::optional<EarlierSplit> WarmStart::earlier_split(Remains remains) const {
  const auto sizes = remains.blocks.sizes();
  const auto nodes = static_cast<double>(remains.blocks.labels.size());
  const Cluster& parent =
      clusters_[clusters_[remains.clusters[std::ranges::max_element(sizes) - sizes.begin()]].parent];
  // Those are not held together by their own edges.
  if (const Proposer method = parent.verdict.method;
      method == Proposer::outward || method == Proposer::balance || method == Proposer::size)
    return std::nullopt;
  // The earlier evidence holds only for much the same nodes.
  const bool same_nodes =
      std::abs(nodes / static_cast<double>(parent.summary.order) - 1) <= constants_.stale_change;
  EarlierSplit split{
      std::move(remains.blocks),
      {},
      parent.verdict.evidence,
      !same_nodes || parent.verdict.method == Proposer::components || parent.nats > constants_.decisive_nats};
  double change = 1 - remains.nodes / nodes;
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    const Label block = remains.clusters[i];
    const double jaccard =
        static_cast<double>(sizes[i]) / static_cast<double>(clusters_[block].summary.order);
    const double own = change_of(block, jaccard);
    change += static_cast<double>(sizes[i]) / nodes * own;
    const Wear slow = clusters_[block].drift + own > constants_.stale_change ? Wear::drifted : Wear::steady;
    split.wear.push_back(own > constants_.stale_change ? Wear::shaken : slow);
  }
  constexpr double rounding = 1e-12;
  split.is_unchanged = change < rounding && nodes == static_cast<double>(parent.summary.lcc_order) &&
                       changes_[&parent - clusters_.data()] < rounding;
  return change > constants_.fresh_change ? std::nullopt : std::optional(std::move(split));
}

void WarmStart::prepare(std::span<const Node> members, Cluster& cluster, ClusterWork& work,
                        LinkTable& counts) const {
  const bool open = work.inherited.empty() && work.split.blocks.count == 0;
  for (std::size_t level = cluster.level; level <= std::max(cluster.level, earlier_.hierarchy.depth());
       ++level) {
    Remains remains = remains_at(level, members, counts);
    if (remains.blocks.count == 1) {
      const Cluster& before = clusters_[remains.clusters[0]];
      const double drift =
          before.drift + change_of(remains.clusters[0], level == 0 ? 1 : remains.jaccard(before));
      const bool stale = drift > constants_.stale_change;
      if (level == cluster.level) cluster.drift = stale ? 0 : drift;
      if (had_no_structure(before)) {
        // A result says nothing of the weights inside a leaf, so any of them may have changed.
        if (open && !stale && !weighted_) work.split.blocks = Partition::whole(members.size());
        return;
      }
    }
    if (!open) return;
    if (remains.blocks.count > 1 && level > cluster.level) {
      work.start = earlier_split(std::move(remains));
      if (cluster.level > 0) work.inherited.resize(level - cluster.level - 1, {{{}, 1}});
      return;
    }
  }
}

void WarmStart::prepare(Level& level, Hierarchy& hierarchy, const Context& context) const {
  const Grouping grouping(level.parts.largest);
  parallel_ranges(context, level.nodes.count, level.nodes.count / 64 + 1, [&](Label begin, Label end) {
    LinkTable counts;
    for (Label label = begin; label < end; ++label)
      prepare(grouping.members(label), hierarchy.clusters[level.first + label], level.work[label], counts);
  });
}

}  // namespace strata
