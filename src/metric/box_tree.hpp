// A k-d tree (Friedman, Bentley and Finkel, 1977): the points are halved along their widest coordinate, and
// each vertex has the box around its own.
#pragma once

#include <functional>

#include "metric/double_tiles.hpp"
#include "strata/metric/neighbours.hpp"

namespace strata {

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

/// Whether a search of such a tree is quicker than a look at every point.
inline bool suits_box_tree(const Matrix<double>& points) {
  return points.columns() < 20 && points.rows() >= std::size_t{256} << points.columns();
}

class BoxTree : public PointTree {
 public:
  BoxTree(const Matrix<double>& points, std::size_t leaf_size, const Context& context);

  /// Shrinks a leaf's box to the points of these rows. Without any it is empty, and infinitely far from all.
  void fit_leaf(std::size_t vertex, const Matrix<double>& points, std::span<const Node> rows);
  void fit_to_children(std::size_t vertex);

  /// Never more than the distance from a point to any under the vertex. `Norm::l2` gives the square.
  [[nodiscard]] double gap(Norm norm, std::span<const double> point, std::size_t vertex) const {
    return gap_between(norm, point, point, lows_.row(vertex), highs_.row(vertex));
  }
  [[nodiscard]] double gap(Norm norm, std::size_t one, std::size_t other) const {
    return gap_between(norm, lows_.row(one), highs_.row(one), lows_.row(other), highs_.row(other));
  }

  /// Calls `scan(leaf)` on the leaves, the nearer side first, but for those under a vertex whose
  /// `bound(vertex)` is no longer below `best`. The scans may lower that.
  template <class Bound, class Value, class Scan>
  void search(Bound bound, const Value& best, Scan scan, std::size_t vertex = 1) const {
    if (vertex >= leaves()) {
      scan(vertex);
      return;
    }
    const auto [nearer, further] = std::minmax(
        {std::pair(bound(2 * vertex), 2 * vertex), std::pair(bound(2 * vertex + 1), 2 * vertex + 1)});
    if (nearer.first < best) search(bound, best, scan, nearer.second);
    if (further.first < best) search(bound, best, scan, further.second);
  }

 private:
  Matrix<double> lows_;  // The corners of each vertex's box.
  Matrix<double> highs_;
};

}  // namespace strata
