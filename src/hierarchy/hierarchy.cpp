#include "strata/hierarchy/hierarchy.hpp"

#include <array>

#include <fmt/core.h>

namespace strata {

std::string_view stop_name(Stop stop) {
  constexpr std::array names{"NA", "no-structure", "no-edges", "too-small", "depth", "unassigned"};
  return names.at(static_cast<std::size_t>(stop));
}

std::size_t Hierarchy::ancestor(std::size_t cluster, std::size_t level) const {
  while (clusters[cluster].level > level) cluster = clusters[cluster].parent;
  return cluster;
}

Partition Hierarchy::level_labels(std::size_t level) const {
  Partition ancestors{std::vector<Label>(clusters.size()), leaves.count};
  for (Label i = 0; i < clusters.size(); ++i)
    ancestors.labels[i] = clusters[i].level > level ? ancestors.labels[clusters[i].parent] : i;
  return composed(leaves, ancestors);
}

std::size_t Hierarchy::recommended_level() const {
  const auto found = std::ranges::find(levels, true, &LevelSummary::recommended);
  return found == levels.end() ? 1 : 1 + (found - levels.begin());
}

std::string Hierarchy::motif_name(std::size_t parent, std::size_t motif) const {
  return fmt::format("{}m{}", parent == 0 ? "" : clusters[parent].name + ".", motif + 1);
}

MotifAnalysis analyse_motifs(const Matrix<double>& dissimilarities, std::span<const Graph> graphs,
                             std::span<const Partition> blocks, const MotifOptions& motif_options,
                             const SplitOptions& split_options, Seed seed, const Context& context) {
  MotifAnalysis analysis{group_motifs(dissimilarities, motif_options, context), {}};
  const Grouping grouping(analysis.groups.motifs);
  for (Label motif = 0; motif < analysis.groups.motifs.count; ++motif) {
    std::vector<Graph> members;
    std::vector<Partition> member_blocks;
    for (const Node member : grouping.members(motif)) {
      members.push_back(graphs[member]);
      member_blocks.push_back(blocks[member]);
    }
    analysis.models.push_back(
        estimate_motif(members, std::move(member_blocks), split_options, seed, context));
  }
  return analysis;
}

}  // namespace strata
