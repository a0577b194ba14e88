#include "strata/metric/neighbours.hpp"

#include "support/check.hpp"
#include "support/examples.hpp"

namespace strata::test {
namespace {

std::vector<Node> by_sorting(const Distances& distances, Node point, std::size_t count) {
  std::vector<double> row(distances.size());
  distances.fill_row(point, row);
  std::vector<Node> others = Partition::singletons(static_cast<Label>(row.size())).labels;
  std::erase(others, point);
  std::ranges::stable_sort(others, {}, [&](Node other) { return row[other]; });
  others.resize(count);
  return others;
}

}  // namespace

TEST_CASE("the exact neighbours are those of a sorted row, ties and all", "[metric]") {
  with_each_instruction_set([] {
    Random random(1);
    for (const Norm norm : {Norm::l2, Norm::squared_l2, Norm::l1, Norm::l_infinity}) {
      for (const std::size_t columns : {1, 3, 11}) {
        Space space{normal_points(100 + random.below(600), columns, random).cast<double>(), norm};
        for (double& cell : space.points.cells()) cell = std::round(3 * cell);
        const std::size_t count = 1 + random.below(90);
        const auto distances = point_distances(space);
        const auto found = nearest_neighbours(space, {count}, threads());
        CHECK(found == nearest_neighbours(*distances, count, threads()));
        for (Node point = 0; point < found.rows(); point += 37)
          CHECK(std::ranges::equal(found.row(point), by_sorting(*distances, point, count), {},
                                   &Neighbour::point));
      }
    }
  });
}

TEST_CASE("the approximate neighbours are nearly all right, with any threads", "[metric]") {
  Random random(2);
  const Space space{normal_points(4000, 10, random).cast<double>()};
  const auto exact = nearest_neighbours(space, {10}, threads());
  const auto rough = nearest_neighbours(space, {10, true}, threads(3));
  CHECK(rough == nearest_neighbours(space, {10, true}, threads(1)));
  std::size_t right = 0;
  for (std::size_t point = 0; point < 4000; ++point) {
    for (const Neighbour& one : rough.row(point)) right += std::ranges::count(exact.row(point), one);
  }
  CHECK(right > 39'600);
}

TEST_CASE("there must be more points than neighbours", "[metric]") {
  const Space space{matrix_of({{0}, {1}, {3}})};
  CHECK(nearest_neighbours(space, {2, true})(2, 1) == Neighbour{3, 0});
  CHECK_THROWS_WITH(nearest_neighbours(space, {3}), has("too few"));
  CHECK_THROWS_AS(nearest_neighbours(space, {0}), OptionError);
}

}  // namespace strata::test
