#include "strata/linkage/cut.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/checks.hpp"
#include "core/partitions.hpp"
#include "strata/core/error.hpp"

namespace strata {
namespace {

// The higher its bound, the coarser is a cut.
std::vector<NamedCut> named_cuts(const Dendrogram& tree, std::vector<std::size_t> bounds,
                                 Partition (*cut_at)(const Dendrogram&, std::size_t)) {
  if (bounds.empty()) return {};
  std::ranges::sort(bounds, std::greater{});
  const Partition finest = cut_at(tree, bounds.back());
  const std::vector<std::size_t> finest_sizes = finest.sizes();
  std::vector<NamedCut> cuts;
  const NamedCut top{Partition::whole(tree.leaves), {"c"}};
  for (const std::size_t bound : bounds) {
    const NamedCut& above = cuts.empty() ? top : cuts.back();
    const std::vector<std::size_t> parent_sizes = above.clusters.sizes();
    std::vector<std::size_t> children(above.clusters.count, 0);
    NamedCut cut{cut_at(tree, bound), {}};
    const Grouping grouping(cut.clusters);
    for (Label cluster = 0; cluster < cut.clusters.count; ++cluster) {
      const Node member = grouping.members(cluster)[0];
      const Label parent = above.clusters.labels[member];
      const bool ended = !cuts.empty() && parent_sizes[parent] == finest_sizes[finest.labels[member]];
      cut.names.push_back(
          ended ? above.names[parent]
                : fmt::format("{}{}{}", above.names[parent], cuts.empty() ? "" : ".", ++children[parent]));
    }
    cuts.push_back(std::move(cut));
  }
  return cuts;
}

}  // namespace

std::size_t level_with_clusters(const Dendrogram& tree, std::size_t k) {
  require_tree(tree);
  if (k > tree.leaves)
    throw InputError(fmt::format("no cut gives {} clusters: the tree has only {} leaves", k, tree.leaves));
  if (k < tree.roots()) {
    throw InputError(fmt::format(
        "no cut gives k = {}: this is a forest of {} trees, as from a graph of so many components or "
        "a linkage with a threshold",
        k, tree.roots()));
  }
  return tree.leaves - k;
}

std::size_t level_at_height(const Dendrogram& tree, double height) {
  return std::ranges::find_if(tree.merges, [=](const Merge& merge) { return merge.height > height; }) -
         tree.merges.begin();
}

bool is_tied(const Dendrogram& tree, std::size_t level) {
  require_below(level, tree.merges.size() + 1, "level");
  constexpr double rounding = 1e-12;
  if (level == tree.merges.size()) return false;
  const double below = level == 0 ? 0 : tree.merges[level - 1].height;
  return std::abs(tree.merges[level].height - below) <= rounding * below;
}

LevelScores level_gaps(const Dendrogram& tree) {
  if (tree.merges.size() < 2) throw InputError("the tree has fewer than two merges, and so no gap");
  LevelScores gaps(tree.merges.size() + 1);
  double reached = tree.merges[0].height;
  bool ranks = tree.merges.size() > 2 && reached == 1;
  for (std::size_t level = 1; level < tree.merges.size(); ++level) {
    const double next = tree.merges[level].height;
    gaps[level] = next - reached;
    ranks = ranks && next - reached == 1;
    reached = std::max(reached, next);
  }
  if (ranks) {
    throw InputError(
        "the heights are ranks, as in a tree from a graph, so all gaps are equal; cut by modularity or by "
        "description length");
  }
  return gaps;
}

std::size_t best_level(const Dendrogram& tree, const LevelScores& scores, Best wanted) {
  std::optional<std::size_t> best;
  for (std::size_t level = 0; level < scores.size(); ++level) {
    if (!scores[level] || is_tied(tree, level)) continue;
    if (!best || (wanted == Best::highest ? scores[level] >= scores[*best] : scores[level] <= scores[*best]))
      best = level;
  }
  if (!best) throw InputError("there is no best cut: all that could be scored fall between equal heights");
  return *best;
}

Partition cut_by_size(const Dendrogram& tree, std::size_t most) {
  require_at_least(most, 1, "most");
  return clusters_of_joins(tree.leaves, joins_of(tree),
                           [&](std::size_t i) { return tree.merges[i].size <= most; });
}

std::vector<NamedCut> nested_cuts(const Dendrogram& tree, std::vector<std::size_t> levels) {
  return named_cuts(tree, std::move(levels), cut_after);
}

std::vector<NamedCut> nested_cuts_by_size(const Dendrogram& tree, std::vector<std::size_t> sizes) {
  return named_cuts(tree, std::move(sizes), cut_by_size);
}

}  // namespace strata
