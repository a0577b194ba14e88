#include <cmath>
#include <limits>

#include <fmt/format.h>

#include "core/checks.hpp"
#include "metric/neighbour_search.hpp"

namespace strata {
namespace {

Matrix<Neighbour> far_neighbours(std::size_t points, std::size_t count, double other_bytes,
                                 const Context& context) {
  require_at_least(count, 1, "NeighbourOptions::count");
  if (count >= points)
    throw InputError(fmt::format("{} points are too few for {} neighbours each", points, count));
  context.require_memory(
      static_cast<double>(points) * (static_cast<double>(count * sizeof(Neighbour)) + other_bytes),
      "finding the neighbours");
  return {points, count,
          Buffer<Neighbour>(points * count, {std::numeric_limits<double>::infinity(), unassigned})};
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

Matrix<Neighbour> nearest_neighbours(const Space& space, const NeighbourOptions& options,
                                     const Context& context) {
  const Matrix<double>& points = space.points;
  require_finite(points.cells(), "space.points");
  if (points.columns() == 0) throw InputError("the points have no coordinates");
  const std::size_t own_bytes =
      options.approximate ? 28 * std::max<std::size_t>(options.count, 20) : 12 * points.columns();
  Matrix<Neighbour> nearest = far_neighbours(
      points.rows(), options.count, static_cast<double>(8 * points.columns() + own_bytes + 40), context);
  const Norm norm = space.norm == Norm::l2 ? Norm::squared_l2 : space.norm;
  if (options.approximate) {
    descend_neighbours(points, norm, options.seed, nearest, context);
  } else {
    search_kd_tree(points, norm, nearest, context);
  }
  if (norm != space.norm) {
    for (Neighbour& neighbour : nearest.cells()) neighbour.distance = std::sqrt(neighbour.distance);
  }
  return nearest;
}

Matrix<Neighbour> nearest_neighbours(const Distances& distances, std::size_t count, const Context& context) {
  Matrix<Neighbour> nearest = far_neighbours(distances.size(), count, 0, context);
  parallel_ranges(context, distances.size(), 64, [&](Node begin, Node end) {
    std::vector<double> row(distances.size());
    for (Node point = begin; point < end; ++point) {
      distances.fill_row(point, row, context.serial());
      for (Node other = 0; other < row.size(); ++other) {
        if (other != point) offer_neighbour(nearest.row(point), {row[other], other});
      }
    }
  });
  return nearest;
}

}  // namespace strata
