// A binary tree of merges, numbered as in SciPy's linkage matrix.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "strata/core/partition.hpp"

namespace strata {

struct Merge {
  std::size_t left = 0;
  std::size_t right = 0;
  double height = 0;
  std::size_t size = 0;  ///< The leaves below the merge.

  bool operator==(const Merge&) const = default;
};

/// Vertices 0 to `leaves` - 1 are the leaves, and merge i makes vertex `leaves` + i. A forest has fewer than
/// `leaves` - 1 merges. Level i is the clusters that the first i merges leave.
struct Dendrogram {
  std::size_t leaves = 0;
  std::vector<Merge> merges;

  [[nodiscard]] double height(std::size_t vertex) const {
    return vertex < leaves ? 0 : merges[vertex - leaves].height;
  }
  [[nodiscard]] std::size_t size(std::size_t vertex) const {
    return vertex < leaves ? 1 : merges[vertex - leaves].size;
  }
  /// The clusters after every merge: 1, unless this is a forest.
  [[nodiscard]] std::size_t roots() const { return leaves - merges.size(); }

  bool operator==(const Dendrogram&) const = default;
};

/// A merge that names each side by any one of its leaves.
struct Join {
  Node a = 0;
  Node b = 0;
  double height = 0;
};

/// Makes the joins in their order, and passes over any whose sides are one cluster already.
Dendrogram tree_of_joins(std::size_t leaves, std::span<const Join> joins);

/// The merges as joins, each side named by its lowest leaf.
std::vector<Join> joins_of(const Dendrogram& tree);

/// For each merge, the greatest height at or below it. That is its own, except after an inversion.
std::vector<double> peak_heights(const Dendrogram& tree);

/// The same clusters, with the merges in the order of their peak heights. Equal ones keep their order.
Dendrogram sorted_by_height(const Dendrogram& tree);

/// Joins the roots of a forest at twice its greatest height, or at 1 if that is 0.
Dendrogram as_one_tree(const Dendrogram& forest);

/// The clusters after the first `merges` merges, by falling size.
Partition cut_after(const Dendrogram& tree, std::size_t merges);

}  // namespace strata
