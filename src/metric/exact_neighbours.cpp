// Exact neighbours by a k-d tree. The points of a leaf search together, so each other leaf is fetched once
// for them all. In many dimensions no leaf can be ruled out, and this becomes a plain search in blocks that
// fit the cache.
#include "metric/neighbour_search.hpp"

namespace strata {
namespace {

class ExactSearch {
 public:
  ExactSearch(const Matrix<double>& points, Norm norm, const Context& context)
      : points_(points),
        norm_(norm),
        // Leaves grow with the dimension, as boxes come to rule out less.
        tree_(points, std::clamp<std::size_t>(16 * points.columns(), 64, 256), context),
        lowest_(tree_.ranges.size()),
        tiles_(tree_.leaves(), DoubleTiles(0, points.columns())) {
    parallel_for(context, leaves(), [&](std::size_t leaf) {
      const auto members = tree_.members(leaves() + leaf);
      lowest_[leaves() + leaf] = std::ranges::min(members);
      tiles_[leaf] = DoubleTiles(members.size(), points.columns());
      for (std::size_t i = 0; i < members.size(); ++i) tiles_[leaf].set(i, points.row(members[i]));
    });
    for (std::size_t vertex = leaves(); vertex-- > 1;)
      lowest_[vertex] = std::min(lowest_[2 * vertex], lowest_[2 * vertex + 1]);
  }

  [[nodiscard]] std::size_t leaves() const { return tree_.leaves(); }

  void search_from(std::size_t leaf, Matrix<Neighbour>& nearest, const Context& context) const {
    const std::size_t own = leaves() + leaf;
    std::vector<double> distances;
    Neighbour farthest;
    const auto scan = [&](std::size_t vertex) {
      context.check_cancelled();
      farthest = {};
      for (const Node point : tree_.members(own)) {
        const auto row = nearest.row(point);
        if (bound(tree_.gap(norm_, points_.row(point), vertex), vertex) < row.back())
          offer_leaf(point, vertex, row, distances);
        farthest = std::max(farthest, row.back());
      }
    };
    scan(own);
    tree_.search([&](std::size_t vertex) { return bound(tree_.gap(norm_, own, vertex), vertex); }, farthest,
                 [&](std::size_t vertex) {
                   if (vertex != own) scan(vertex);
                 });
  }

 private:
  // With the lowest point in the bound, many equal points need not all be looked at.
  [[nodiscard]] Neighbour bound(double gap, std::size_t vertex) const {
    constexpr double rounding = 1e-12;  // The kernel sums in another way.
    return {(1 - rounding) * gap, lowest_[vertex]};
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
  BoxTree tree_;
  std::vector<Node> lowest_;
  std::vector<DoubleTiles> tiles_;
};

}  // namespace

void search_kd_tree(const Matrix<double>& points, Norm norm, Matrix<Neighbour>& nearest,
                    const Context& context) {
  const ExactSearch search(points, norm, context);
  Progress progress(context, "neighbours", search.leaves());
  parallel_for(context, search.leaves(), [&](std::size_t leaf) {
    search.search_from(leaf, nearest, context);
    progress.advance();
  });
}

}  // namespace strata
