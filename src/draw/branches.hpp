// The branches of a dendrogram, which a heat map draws too.
#pragma once

#include <functional>

#include "draw/axes.hpp"
#include "strata/core/dendrogram.hpp"

namespace strata::draw {

/// Tips reach this far under the axis, so that leaves which merge at 0 can be seen.
inline constexpr double stalk_length = 4;

/// The part of a tree that is drawn.
struct Outline {
  std::vector<std::size_t> tips;    ///< Leaves and closed subtrees, from left to right.
  std::vector<std::size_t> opened;  ///< The vertices above them, rising.
  std::size_t hidden_roots = 0;     ///< The smallest trees of a forest, for which there was no room.
};

/// Opens the merges from `level` on, and then the largest subtrees, until there are `most_tips`. Of two
/// branches the larger is on the left.
Outline outline_of(const Dendrogram& tree, std::size_t most_tips, std::size_t level);

/// For each vertex, the label that all its leaves have, or else `unassigned`.
std::vector<Label> common_labels(const Dendrogram& tree, const Partition& leaves);

/// Tip i stands in the middle of the i-th `step` from 0. A height under the axis is drawn at its foot.
void add_branches(Figure& figure, const Dendrogram& tree, const Outline& outline, double step, const Axis& y,
                  const std::function<Colour(std::size_t vertex)>& colour);

}  // namespace strata::draw
