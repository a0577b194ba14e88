#include "results/level_counts.hpp"

#include <algorithm>

#include "split/split_graph.hpp"

namespace strata {

LevelCounts count_levels(const Hierarchy& hierarchy, std::size_t most_levels) {
  const std::vector<Cluster>& clusters = hierarchy.clusters;
  const Cluster& top = clusters.front();
  LevelCounts counts;
  std::vector<bool> apart(clusters.size(), false);
  for (std::size_t i = 1; i < clusters.size() && top.summary.lcc_order >= least_embedded_size; ++i) {
    const Cluster& cluster = clusters[i];
    apart[i] = apart[cluster.parent];
    if (cluster.level > 1) continue;
    if (cluster.name == "c0") {
      apart[i] = true;
      counts.left_over = cluster.summary.order;
    } else if (cluster.conductance == 0 && cluster.summary.order < least_embedded_size) {
      apart[i] = true;
      ++counts.small_components;
      counts.nodes_in_those += cluster.summary.order;
    }
  }
  counts.has_communities = std::count(apart.begin() + 1, apart.end(), false) > 1;
  for (std::size_t level = 1; level <= std::min(most_levels, hierarchy.depth()); ++level) {
    std::vector<std::uint64_t> sizes;
    for (const std::size_t i : hierarchy.clusters_at(level)) {
      if (!apart[i]) sizes.push_back(clusters[i].summary.order);
    }
    if (sizes.empty()) break;
    const auto median = sizes.begin() + std::ssize(sizes) / 2;
    std::ranges::nth_element(sizes, median, std::greater{});
    counts.levels.push_back({sizes.size(), std::ranges::max(sizes), *median});
  }
  return counts;
}

}  // namespace strata
