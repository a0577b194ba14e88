// Approximate neighbours. The points of each leaf of a few random projection trees are compared, and then,
// round by round, the neighbours of each point with one another. A row keeps the nearest of all that it is
// offered, in whatever order they come, so the threads cannot change the result.
#include <atomic>
#include <numeric>

#include "core/random.hpp"
#include "metric/double_tiles.hpp"
#include "metric/neighbour_search.hpp"

namespace strata {
namespace {

class Descent {
 public:
  Descent(const Matrix<double>& points, Norm norm, Matrix<Neighbour>& nearest, const Context& context)
      : points_(points),
        norm_(norm),
        nearest_(nearest),
        context_(context),
        locks_(points.rows()),
        known_(points.rows(), nearest.columns()) {
    std::ranges::fill(known_.cells(), unassigned);
  }

  void compare_within_leaves(Seed seed) {
    const auto project = [&](std::size_t vertex, std::span<Neighbour> members) {
      // The order within a range is the library's own, so the two points are drawn by their numbers.
      const auto drawn = [&](std::uint64_t turn) {
        const Seed own = Random::derive(seed, 2 * vertex + turn);
        return points_.row(std::ranges::min(members, {}, [=](const Neighbour& one) {
                             return Random::derive(own, one.point);
                           }).point);
      };
      std::vector<double> direction(points_.columns());
      std::ranges::transform(drawn(0), drawn(1), direction.begin(), std::minus{});
      for (Neighbour& member : members)
        member.distance =
            std::transform_reduce(direction.begin(), direction.end(), points_.row(member.point).begin(), 0.0);
    };
    const PointTree tree =
        halve_points(points_.rows(), std::max<std::size_t>(256, 4 * nearest_.columns()), project, context_);
    parallel_for(context_, tree.leaves(), [&](std::size_t leaf) {
      const auto members = tree.members(tree.leaves() + leaf);
      Workspace work{DoubleTiles(members.size(), points_.columns())};
      compare(members, members.size(), work);
    });
    order_ = tree.order;
  }

  // Gives the number of the neighbours that were new since the last round.
  std::size_t compare_neighbours() {
    const std::size_t count = nearest_.columns();
    // Each row has a point's neighbours, and then those that have it for a neighbour, the nearer ranks first.
    Matrix<Node> around(points_.rows(), 2 * count);
    std::vector<bool> is_new(around.cells().size(), false);
    std::vector<Node> filled(points_.rows(), 0);
    std::size_t fresh = 0;
    for (std::size_t rank = 0; rank < count; ++rank) {
      context_.check_cancelled();
      for (Node point = 0; point < points_.rows(); ++point) {
        const Node other = around(point, rank) = nearest_(point, rank).point;
        const bool unknown = is_new[2 * count * point + rank] =
            std::ranges::count(known_.row(point), other) == 0;
        fresh += unknown ? 1 : 0;
        if (filled[other] == count) continue;
        is_new[2 * count * other + count + filled[other]] = unknown;
        around(other, count + filled[other]++) = point;
      }
    }
    parallel_ranges(context_, points_.rows(), 1024, [&](std::size_t begin, std::size_t end) {
      Workspace work{DoubleTiles(2 * count, points_.columns())};
      std::vector<Node> members;
      for (const Node point : std::span(order_).subspan(begin, end - begin)) {
        const auto row = around.row(point).first(count + filled[point]);
        std::ranges::copy(row.first(count), known_.row(point).begin());
        members.clear();
        const auto gather = [&](bool wanted) {
          for (std::size_t i = 0; i < row.size(); ++i) {
            if (is_new[2 * count * point + i] == wanted && std::ranges::count(members, row[i]) == 0)
              members.push_back(row[i]);
          }
          return members.size();
        };
        const std::size_t newcomers = gather(true);
        if (newcomers > 0 && gather(false) > 1) compare(members, newcomers, work);
      }
    });
    return fresh;
  }

 private:
  struct Workspace {
    DoubleTiles tiles;
    std::vector<double> distances{};
    std::vector<double> bounds{};
  };

  // Each of the first `newcomers` is compared with all the members after it.
  void compare(std::span<const Node> members, std::size_t newcomers, Workspace& work) {
    work.distances.resize(members.size());
    work.bounds.resize(members.size());
    for (std::size_t i = 0; i < members.size(); ++i) {
      work.tiles.set(i, points_.row(members[i]));
      work.bounds[i] = offer(members[i], {std::numeric_limits<double>::infinity(), unassigned});
    }
    for (std::size_t i = 0; i < newcomers; ++i) {
      const std::size_t first = (i + 1) / DoubleTiles::width * DoubleTiles::width;
      measure(work.tiles, norm_, points_.row(members[i]), first, std::span(work.distances).subspan(first));
      for (std::size_t j = i + 1; j < members.size(); ++j) {
        const double distance = work.distances[j];
        if (distance <= work.bounds[i]) work.bounds[i] = offer(members[i], {distance, members[j]});
        if (distance <= work.bounds[j]) work.bounds[j] = offer(members[j], {distance, members[i]});
      }
    }
  }

  // Gives the distance that a neighbour must now reach.
  double offer(Node point, const Neighbour& neighbour) {
    while (locks_[point].test_and_set(std::memory_order_acquire)) {
    }
    offer_neighbour(nearest_.row(point), neighbour);
    const double bound = nearest_.row(point).back().distance;
    locks_[point].clear(std::memory_order_release);
    return bound;
  }

  const Matrix<double>& points_;
  Norm norm_;
  Matrix<Neighbour>& nearest_;
  const Context& context_;
  std::vector<std::atomic_flag> locks_;
  Matrix<Node> known_;       // The neighbours of the last round.
  std::vector<Node> order_;  // In which near points follow one another, for the cache.
};

}  // namespace

void descend_neighbours(const Matrix<double>& points, Norm norm, Seed seed, Matrix<Neighbour>& nearest,
                        const Context& context) {
  constexpr std::size_t trees = 4;
  constexpr std::size_t most_rounds = 12;
  constexpr std::size_t settled = 50;  // A round is the last if it began with one new neighbour in so many.
  // With few neighbours, too few ways lead on from each point.
  constexpr std::size_t least_count = 20;
  const std::size_t count = std::clamp(least_count, nearest.columns(), points.rows() - 1);
  Matrix<Neighbour> wider(points.rows(), count, Buffer<Neighbour>(points.rows() * count, nearest(0, 0)));
  Descent descent(points, norm, wider, context);
  Progress progress(context, "neighbours", trees + most_rounds);
  for (std::size_t tree = 0; tree < trees; ++tree, progress.advance())
    descent.compare_within_leaves(Random::derive(seed, tree));
  for (std::size_t round = 0; round < most_rounds; ++round, progress.advance()) {
    if (descent.compare_neighbours() * settled < wider.cells().size()) break;
  }
  progress.finish();
  for (std::size_t point = 0; point < points.rows(); ++point)
    std::ranges::copy(wider.row(point).first(nearest.columns()), nearest.row(point).begin());
}

}  // namespace strata
