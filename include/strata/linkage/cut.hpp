// Where to cut a dendrogram. A cut is a level: the number of merges below it, as `cut_after` takes it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "strata/core/dendrogram.hpp"

namespace strata {

/// The level with `k` clusters. Throws `InputError`, with the reason, if there is none.
std::size_t level_with_clusters(const Dendrogram& tree, std::size_t k);

/// The level before the first merge that is higher than `height`.
std::size_t level_at_height(const Dendrogram& tree, double height);

/// Whether the merges on both sides of a level are equally high, so that it is one of several as good.
bool is_tied(const Dendrogram& tree, std::size_t level);

/// A score for each level from 0, where it has one.
using LevelScores = std::vector<std::optional<double>>;

/// The step from the greatest height below each level to the height of the next merge. Throws `InputError` if
/// there is no step, or if the heights are ranks.
LevelScores level_gaps(const Dendrogram& tree);

enum class Best : std::uint8_t { highest, lowest };

/// The level of the best score, the coarsest of equals. Tied levels are passed over. Throws `InputError` if
/// that leaves none.
std::size_t best_level(const Dendrogram& tree, const LevelScores& scores, Best wanted = Best::highest);

/// The largest subtrees of at most so many leaves, by falling size.
Partition cut_by_size(const Dendrogram& tree, std::size_t most);

/// One column of a membership table.
struct NamedCut {
  Partition clusters;
  std::vector<std::string> names;  ///< Paths, such as `c3.7`. Siblings count from 1, by falling size.
};

/// The cuts at `levels`, from coarse to fine. A cluster that no later cut splits keeps its name.
std::vector<NamedCut> nested_cuts(const Dendrogram& tree, std::vector<std::size_t> levels);

/// The same for cuts by size.
std::vector<NamedCut> nested_cuts_by_size(const Dendrogram& tree, std::vector<std::size_t> sizes);

}  // namespace strata
