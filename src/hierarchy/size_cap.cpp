#include "hierarchy/size_cap.hpp"

#include <map>

#include "community/paris.hpp"
#include "core/parallel.hpp"
#include "core/partitions.hpp"
#include "graph/derived.hpp"
#include "hierarchy/level.hpp"

namespace strata {
namespace {

// Around a hub, most nodes find no room beside it. Each would be a cluster, so those that hang on the same
// cluster are packed together, and so are those without an edge.
Partition with_singles_packed(const Network& network, Partition parts, std::size_t most) {
  const auto sizes = parts.sizes();
  struct Pack {
    Label label = 0;
    std::size_t size = 0;
  };
  std::map<Label, Pack> packs;
  Partition packed = parts;
  for (Node node = 0; node < network.order(); ++node) {
    if (sizes[parts.labels[node]] > 1) continue;
    std::pair<double, Label> heaviest{0, unassigned};
    network.for_each_link(node, [&](Node other, double weight) {
      if (weight > heaviest.first) heaviest = {weight, parts.labels[other]};
    });
    Pack& pack = packs[heaviest.second];
    if (pack.size++ % most == 0) pack.label = parts.labels[node];
    packed.labels[node] = pack.label;
  }
  return ordered_by_size(std::move(packed));
}

// Puts clusters that were added at the end in their places, level by level.
void restore_order(Hierarchy& hierarchy) {
  std::vector<Cluster> ordered;
  Partition places{std::vector<Label>(hierarchy.clusters.size()),
                   static_cast<Label>(hierarchy.clusters.size())};
  ordered.push_back(std::move(hierarchy.clusters.front()));
  for (std::size_t parent = 0; parent < ordered.size(); ++parent) {
    if (ordered[parent].children == 0) continue;
    const std::size_t first = std::exchange(ordered[parent].first_child, ordered.size());
    for (std::size_t i = 0; i < ordered[parent].children; ++i) {
      places.labels[first + i] = static_cast<Label>(ordered.size());
      ordered.push_back(std::move(hierarchy.clusters[first + i]));
      ordered.back().parent = parent;
    }
  }
  hierarchy.clusters = std::move(ordered);
  hierarchy.leaves = composed(std::move(hierarchy.leaves), places);
  for (Comparison& comparison : hierarchy.comparisons) {
    comparison.parent = places.labels[comparison.parent];
    for (std::size_t& member : comparison.members) member = places.labels[member];
  }
}

}  // namespace

void cap_leaves(const Graph& graph, std::size_t most, Hierarchy& hierarchy, const Context& context) {
  std::vector<Cluster>& clusters = hierarchy.clusters;
  std::vector<Label> large;
  for (Label i = 0; i < clusters.size(); ++i) {
    if (clusters[i].children == 0 && clusters[i].summary.order > most) large.push_back(i);
  }
  if (large.empty()) return;
  const auto graphs = induced_subgraphs(graph, hierarchy.leaves, large, context);
  std::vector<Partition> parts(large.size());
  std::vector<std::vector<ClusterSummary>> summaries(large.size());
  parallel_jobs(context, graph_sizes(graphs), [&](std::size_t i, const Context& own) {
    const Network network = network_of(graphs[i], own);
    parts[i] = with_singles_packed(network, paris_clusters(network, static_cast<Node>(most), own), most);
    summaries[i] = cluster_components(graphs[i], parts[i], own).summaries;
  });

  const Grouping grouping(hierarchy.leaves);
  for (std::size_t i = 0; i < large.size(); ++i) {
    const std::size_t first = clusters.size();
    const Stop stop = clusters[large[i]].stop == Stop::left_over ? Stop::left_over : Stop::max_size;
    for (Label part = 0; part < parts[i].count; ++part) {
      clusters.push_back({.name = child_name(clusters[large[i]], part + 1),
                          .level = clusters[large[i]].level + 1,
                          .summary = summaries[i][part],
                          .stop = stop});
    }
    Cluster& parent = clusters[large[i]];
    parent.first_child = first;
    parent.children = parts[i].count;
    parent.stop = Stop::none;
    parent.verdict = {Proposer::size, Evidence::none};
    const auto members = grouping.members(large[i]);
    for (std::size_t j = 0; j < members.size(); ++j)
      hierarchy.leaves.labels[members[j]] = static_cast<Label>(first + parts[i].labels[j]);
  }
  restore_order(hierarchy);
}

}  // namespace strata
