// Exact neighbours by a k-d tree (Friedman, Bentley and Finkel, 1977). The points of a leaf search together,
// so each other leaf is fetched once for them all. In many dimensions no leaf can be ruled out, and this
// becomes a plain search in blocks that fit the cache.
#include <cmath>
#include <numeric>

#include "metric/double_tiles.hpp"
#include "metric/neighbour_search.hpp"

namespace strata {
namespace {

class KdTree {
 public:
  KdTree(const Matrix<double>& points, Norm norm, const Context& context)
      : points_(points),
        norm_(norm),
        // Leaves grow with the dimension, as boxes come to rule out less.
        tree_(halve_points(
            points.rows(), std::clamp<std::size_t>(16 * points.columns(), 64, 256),
            [&](std::size_t, std::span<Neighbour> members) { key_by_widest(members); }, context)),
        lows_(tree_.ranges.size(), points.columns()),
        highs_(lows_),
        lowest_(tree_.ranges.size()),
        tiles_(tree_.leaves(), DoubleTiles(0, points.columns())) {
    parallel_for(context, tree_.leaves(), [&](std::size_t leaf) { fill_leaf(leaf); });
    for (std::size_t vertex = tree_.leaves(); vertex-- > 1;) {
      lowest_[vertex] = std::min(lowest_[2 * vertex], lowest_[2 * vertex + 1]);
      for (std::size_t c = 0; c < points.columns(); ++c) {
        lows_(vertex, c) = std::min(lows_(2 * vertex, c), lows_(2 * vertex + 1, c));
        highs_(vertex, c) = std::max(highs_(2 * vertex, c), highs_(2 * vertex + 1, c));
      }
    }
  }

  [[nodiscard]] std::size_t leaves() const { return tree_.leaves(); }

  void search_from(std::size_t leaf, Matrix<Neighbour>& nearest, const Context& context) const {
    const std::size_t own = leaves() + leaf;
    std::vector<double> distances;
    std::vector<std::pair<Neighbour, std::size_t>> open{{{0, 0}, 1}};
    Neighbour farthest = nearest(tree_.members(own).front(), 0);
    const auto scan = [&](std::size_t vertex) {
      context.check_cancelled();
      farthest = {};
      for (const Node point : tree_.members(own)) {
        const auto row = nearest.row(point);
        if (least_from(points_.row(point), points_.row(point), vertex) < row.back())
          offer_leaf(point, vertex, row, distances);
        farthest = std::max(farthest, row.back());
      }
    };
    scan(own);
    while (!open.empty()) {
      const auto [least, vertex] = open.back();
      open.pop_back();
      if (!(least < farthest) || vertex == own) continue;
      if (vertex >= leaves()) {
        scan(vertex);
        continue;
      }
      for (const std::size_t child : {2 * vertex, 2 * vertex + 1})
        open.emplace_back(least_from(lows_.row(own), highs_.row(own), child), child);
      if (open.back() > open[open.size() - 2]) std::swap(open.back(), open[open.size() - 2]);
    }
  }

 private:
  // The variance is judged on a sample.
  void key_by_widest(std::span<Neighbour> members) const {
    const std::size_t step = members.size() / 64 + 1;
    std::vector<double> spreads(points_.columns(), 0);
    for (std::size_t i = step; i < members.size(); i += step) {
      const auto a = points_.row(members[i].point);
      const auto b = points_.row(members[(i + members.size() / 2) % members.size()].point);
      for (std::size_t c = 0; c < spreads.size(); ++c) spreads[c] += (a[c] - b[c]) * (a[c] - b[c]);
    }
    const std::size_t widest = std::ranges::max_element(spreads) - spreads.begin();
    for (Neighbour& member : members) member.distance = points_(member.point, widest);
  }

  void fill_leaf(std::size_t leaf) {
    const std::size_t vertex = leaves() + leaf;
    const auto members = tree_.members(vertex);
    tiles_[leaf] = DoubleTiles(members.size(), points_.columns());
    lowest_[vertex] = std::ranges::min(members);
    for (std::size_t i = 0; i < members.size(); ++i) {
      const auto point = points_.row(members[i]);
      tiles_[leaf].set(i, point);
      for (std::size_t c = 0; c < point.size(); ++c) {
        lows_(vertex, c) = i == 0 ? point[c] : std::min(lows_(vertex, c), point[c]);
        highs_(vertex, c) = i == 0 ? point[c] : std::max(highs_(vertex, c), point[c]);
      }
    }
  }

  // No point under the vertex is a nearer neighbour of any in this box. With the lowest point in the bound,
  // many equal points need not all be looked at.
  [[nodiscard]] Neighbour least_from(std::span<const double> low, std::span<const double> high,
                                     std::size_t vertex) const {
    constexpr double rounding = 1e-12;  // The kernel sums in another way.
    return {(1 - rounding) * gap_between(norm_, low, high, lows_.row(vertex), highs_.row(vertex)),
            lowest_[vertex]};
  }

  void offer_leaf(Node point, std::size_t vertex, std::span<Neighbour> row,
                  std::vector<double>& distances) const {
    const auto others = tree_.members(vertex);
    distances.resize(others.size());
    measure(tiles_[vertex - leaves()], norm_, points_.row(point), 0, distances);
    for_each_within(distances, row.back().distance, [&](std::size_t i) {
      if (others[i] != point) offer_neighbour(row, {distances[i], others[i]});
    });
  }

  const Matrix<double>& points_;
  Norm norm_;
  PointTree tree_;
  Matrix<double> lows_;  // The corners of each vertex's box.
  Matrix<double> highs_;
  std::vector<Node> lowest_;
  std::vector<DoubleTiles> tiles_;
};

}  // namespace

void search_kd_tree(const Matrix<double>& points, Norm norm, Matrix<Neighbour>& nearest,
                    const Context& context) {
  const KdTree tree(points, norm, context);
  Progress progress(context, "neighbours", tree.leaves());
  parallel_for(context, tree.leaves(), [&](std::size_t leaf) {
    tree.search_from(leaf, nearest, context);
    progress.advance();
  });
}

}  // namespace strata
