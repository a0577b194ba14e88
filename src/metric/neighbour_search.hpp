// The two searches for neighbours, and what they share.
#pragma once

#include <algorithm>

#include "core/parallel.hpp"
#include "strata/metric/neighbours.hpp"

namespace strata {

/// Puts a neighbour in its place in a sorted row, unless it is there already or is too far. Says whether it
/// did.
inline bool offer_neighbour(std::span<Neighbour> row, const Neighbour& offered) {
  if (!(offered < row.back())) return false;
  const auto place = std::ranges::lower_bound(row, offered);
  if (*place == offered) return false;
  std::move_backward(place, row.end() - 1, row.end());
  *place = offered;
  return true;
}

/// A run of the points in the order of a tree's leaves.
struct PointRange {
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] std::size_t size() const { return end - begin; }
};

/// A balanced binary tree. Vertex v has the children 2v and 2v + 1, and the leaves are the second half.
struct PointTree {
  std::vector<Node> order;
  std::vector<PointRange> ranges;

  [[nodiscard]] std::size_t leaves() const { return ranges.size() / 2; }
  [[nodiscard]] std::span<const Node> members(std::size_t vertex) const {
    return std::span(order).subspan(ranges[vertex].begin, ranges[vertex].size());
  }
};

/// Halves the points at the median of a key, until no leaf has more than `leaf_size`. `set_keys(vertex,
/// members)` gives each member its key, in the place of a distance.
PointTree halve_points(std::size_t points, std::size_t leaf_size,
                       const std::function<void(std::size_t, std::span<Neighbour>)>& set_keys,
                       const Context& context);

/// Both improve rows that begin infinitely far. They take squares for `Norm::l2`, and so never get that.
void search_kd_tree(const Matrix<double>& points, Norm norm, Matrix<Neighbour>& nearest,
                    const Context& context);
void descend_neighbours(const Matrix<double>& points, Norm norm, Seed seed, Matrix<Neighbour>& nearest,
                        const Context& context);

}  // namespace strata
