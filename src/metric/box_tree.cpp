#include "metric/box_tree.hpp"

#include <algorithm>
#include <limits>

#include "core/parallel.hpp"

namespace strata {
namespace {

// The variance is judged on a sample.
void key_by_widest(const Matrix<double>& points, std::span<Neighbour> members) {
  const std::size_t step = members.size() / 64 + 1;
  std::vector<double> spreads(points.columns(), 0);
  for (std::size_t i = 0; i < members.size(); i += step) {
    const auto a = points.row(members[i].point);
    const auto b = points.row(members[(i + members.size() / 2) % members.size()].point);
    for (std::size_t c = 0; c < spreads.size(); ++c) spreads[c] += (a[c] - b[c]) * (a[c] - b[c]);
  }
  const std::size_t widest = std::ranges::max_element(spreads) - spreads.begin();
  for (Neighbour& member : members) member.distance = points(member.point, widest);
}

}  // namespace

PointTree halve_points(std::size_t points, std::size_t leaf_size,
                       const std::function<void(std::size_t, std::span<Neighbour>)>& set_keys,
                       const Context& context) {
  std::vector<Neighbour> keyed(points);
  for (Node point = 0; point < points; ++point) keyed[point].point = point;
  PointTree tree{std::vector<Node>(points), {{}, {0, points}}};
  for (std::size_t width = 1; ceil_div(points, width) > leaf_size; width *= 2) {
    tree.ranges.resize(4 * width);
    parallel_for(context, width, [&](std::size_t i) {
      const std::size_t vertex = width + i;
      const auto [begin, end] = tree.ranges[vertex];
      const auto members = std::span(keyed).subspan(begin, end - begin);
      set_keys(vertex, members);
      std::ranges::nth_element(members, members.begin() + std::ssize(members) / 2);
      tree.ranges[2 * vertex] = {begin, begin + members.size() / 2};
      tree.ranges[2 * vertex + 1] = {begin + members.size() / 2, end};
    });
  }
  std::ranges::transform(keyed, tree.order.begin(), &Neighbour::point);
  return tree;
}

BoxTree::BoxTree(const Matrix<double>& points, std::size_t leaf_size, const Context& context)
    : PointTree(halve_points(
          points.rows(), leaf_size,
          [&](std::size_t, std::span<Neighbour> own) { key_by_widest(points, own); }, context)),
      lows_(ranges.size(), points.columns()),
      highs_(lows_) {
  parallel_ranges(context, leaves(), 256, [&](std::size_t begin, std::size_t end) {
    for (std::size_t vertex = leaves() + begin; vertex < leaves() + end; ++vertex)
      fit_leaf(vertex, points, members(vertex));
  });
  for (std::size_t vertex = leaves(); vertex-- > 1;) fit_to_children(vertex);
}

void BoxTree::fit_leaf(std::size_t vertex, const Matrix<double>& points, std::span<const Node> rows) {
  std::ranges::fill(lows_.row(vertex), std::numeric_limits<double>::infinity());
  std::ranges::fill(highs_.row(vertex), -std::numeric_limits<double>::infinity());
  for (const Node row : rows) {
    for (std::size_t c = 0; c < points.columns(); ++c) {
      lows_(vertex, c) = std::min(lows_(vertex, c), points(row, c));
      highs_(vertex, c) = std::max(highs_(vertex, c), points(row, c));
    }
  }
}

void BoxTree::fit_to_children(std::size_t vertex) {
  for (std::size_t c = 0; c < lows_.columns(); ++c) {
    lows_(vertex, c) = std::min(lows_(2 * vertex, c), lows_(2 * vertex + 1, c));
    highs_(vertex, c) = std::max(highs_(2 * vertex, c), highs_(2 * vertex + 1, c));
  }
}

}  // namespace strata
