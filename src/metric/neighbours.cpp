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
