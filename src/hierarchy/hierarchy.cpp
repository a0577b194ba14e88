#include "strata/hierarchy/hierarchy.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/checks.hpp"
#include "core/partitions.hpp"
#include "split/split_graph.hpp"

namespace strata {

std::string_view stop_name(Stop stop) {
  constexpr std::array names{"NA",    "no-structure", "no-edges", "too-small",
                             "depth", "unassigned",   "max-size"};
  return names.at(static_cast<std::size_t>(stop));
}

std::string_view change_name(Change change) {
  constexpr std::array names{"kept", "born", "split", "merged", "renamed", "lost"};
  return names.at(static_cast<std::size_t>(change));
}

std::size_t Hierarchy::ancestor(std::size_t cluster, std::size_t level) const {
  require_below(cluster, clusters.size(), "cluster");
  while (clusters[cluster].level > level) cluster = clusters[cluster].parent;
  return cluster;
}

std::size_t Hierarchy::last_alias(std::size_t cluster) const {
  require_below(cluster, clusters.size(), "cluster");
  while (cluster > 0 && clusters[cluster].children == 1) cluster = clusters[cluster].first_child;
  return cluster;
}

Partition Hierarchy::level_labels(std::size_t level) const {
  validate(*this);
  Partition ancestors{std::vector<Label>(clusters.size()), leaves.count};
  for (Label i = 0; i < clusters.size(); ++i)
    ancestors.labels[i] = clusters[i].level > level ? ancestors.labels[clusters[i].parent] : i;
  return composed(leaves, ancestors);
}

std::vector<std::size_t> Hierarchy::clusters_at(std::size_t level) const {
  std::vector<std::size_t> present;
  for (std::size_t i = 0; i < clusters.size() && clusters[i].level <= level; ++i) {
    if (clusters[i].level == level || clusters[i].children == 0) present.push_back(i);
  }
  return present;
}

Partition Hierarchy::partition_at(std::size_t level) const {
  Partition numbers{std::vector<Label>(clusters.size()), 0};
  for (const std::size_t cluster : clusters_at(level)) numbers.labels[cluster] = numbers.count++;
  return composed(level_labels(level), numbers);
}

Partition Hierarchy::significant_labels() const {
  validate(*this);
  Partition tops = Partition::singletons(static_cast<Label>(clusters.size()));
  for (std::size_t i = 1; i < clusters.size(); ++i) {
    const Cluster& parent = clusters[clusters[i].parent];
    const bool opens = parent.verdict.evidence == Evidence::significant ||
                       parent.verdict.method == Proposer::components || parent.children == 1;
    if (const Label above = tops.labels[clusters[i].parent]; above != clusters[i].parent || !opens)
      tops.labels[i] = above;
  }
  return composed(leaves, tops);
}

std::size_t Hierarchy::recommended_level() const {
  const auto found = std::ranges::find(levels, true, &LevelSummary::recommended);
  return found == levels.end() ? 1 : 1 + (found - levels.begin());
}

std::string Hierarchy::motif_name(std::size_t parent, std::size_t motif) const {
  return fmt::format("{}m{}", parent == 0 ? "" : clusters.at(parent).name + ".", motif + 1);
}

void validate(const Hierarchy& hierarchy) {
  const auto require = [](bool sound, std::string_view fault) {
    if (!sound) throw InputError(fmt::format("`hierarchy` {}", fault));
  };
  const std::vector<Cluster>& clusters = hierarchy.clusters;
  require(!clusters.empty() && clusters.front().level == 0, "does not begin with the whole graph");
  for (std::size_t i = 0; i < clusters.size(); ++i) {
    const Cluster& one = clusters[i];
    require(i == 0 || (one.parent < i && one.level == clusters[one.parent].level + 1),
            "has a cluster that does not lie one level below an earlier one");
    require(one.children == 0 || (one.first_child > i && one.first_child < clusters.size() &&
                                  one.children <= clusters.size() - one.first_child),
            "has children that are not among its clusters");
  }
  const auto is_cluster = [&](std::size_t index) { return index < clusters.size(); };
  require(std::ranges::all_of(hierarchy.leaves.labels, is_cluster), "has a node whose leaf is no cluster");
  const std::size_t nodes = hierarchy.leaves.labels.size();
  const auto is_sound = [&](const Join& join) {
    return std::max(join.a, join.b) < nodes && join.height >= 0;
  };
  require(hierarchy.joins.empty() ||
              (hierarchy.joins.size() + 1 == nodes && std::ranges::all_of(hierarchy.joins, is_sound)),
          "has joins that do not fit its nodes");
  for (const Comparison& comparison : hierarchy.comparisons) {
    require(is_cluster(comparison.parent) && std::ranges::all_of(comparison.members, is_cluster) &&
                comparison.dissimilarity.matrix.rows() == comparison.members.size() &&
                comparison.motifs.groups.motifs.labels.size() == comparison.members.size(),
            "has a comparison that does not fit its clusters");
  }
}

}  // namespace strata
