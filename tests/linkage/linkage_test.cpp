#include "strata/linkage/linkage.hpp"

#include <numeric>

#include "core/random.hpp"
#include "metric/box_tree.hpp"
#include "metric/distance_rows.hpp"
#include "support/check.hpp"
#include "support/examples.hpp"
#include "support/trees.hpp"

namespace strata::test {
namespace {

// The distance between any two vertices of a tree, from the definition of each method.
class Definition {
 public:
  Definition(const Space& space, const Dendrogram& tree, Linkage method)
      : space_(space), method_(method), distances_(plain_distances(space)), members_(members_of(tree)) {
    for (std::size_t leaf = 0; leaf < tree.leaves; ++leaf) {
      shares_.emplace_back(tree.leaves, 0)[leaf] = 1;
    }
    for (const Merge& merge : tree.merges) {
      const bool halves = method == Linkage::weighted || method == Linkage::median;
      const double left =
          halves ? 0.5 : static_cast<double>(tree.size(merge.left)) / static_cast<double>(merge.size);
      std::vector<double> shares(tree.leaves);
      std::ranges::transform(shares_[merge.left], shares_[merge.right], shares.begin(),
                             [=](double x, double y) { return left * x + (1 - left) * y; });
      shares_.push_back(std::move(shares));
    }
  }

  [[nodiscard]] double between(std::size_t a, std::size_t b) const {
    if (uses_centres(method_)) {
      const auto x = static_cast<double>(members_[a].size());
      const auto y = static_cast<double>(members_[b].size());
      return plain_distance(centre(a), centre(b), Norm::l2) *
             (method_ == Linkage::ward ? std::sqrt(2 * x * y / (x + y)) : 1);
    }
    std::vector<double> pairs;
    double mean = 0;
    for (const Node i : members_[a]) {
      for (const Node j : members_[b])
        mean += shares_[a][i] * shares_[b][j] * pairs.emplace_back(distances_(i, j));
    }
    if (method_ == Linkage::single) return std::ranges::min(pairs);
    return method_ == Linkage::complete ? std::ranges::max(pairs) : mean;
  }

 private:
  [[nodiscard]] std::vector<double> centre(std::size_t vertex) const {
    std::vector<double> sum(space_.points.columns(), 0);
    for (const Node i : members_[vertex]) {
      for (std::size_t c = 0; c < sum.size(); ++c) sum[c] += shares_[vertex][i] * space_.points(i, c);
    }
    return sum;
  }

  const Space& space_;
  Linkage method_;
  Matrix<double> distances_;
  std::vector<std::vector<Node>> members_;
  std::vector<std::vector<double>> shares_;  // Of each leaf in each vertex.
};

// Replays the merges: each must join two clusters as near as any, at their distance.
bool is_linkage(const Dendrogram& tree, const Space& space, Linkage method) {
  const Definition definition(space, tree, method);
  std::vector<std::size_t> open(tree.leaves);
  std::iota(open.begin(), open.end(), 0);
  for (std::size_t i = 0; i < tree.merges.size(); ++i) {
    const Merge& merge = tree.merges[i];
    const double slack = 1e-7 * (1 + merge.height);
    for (std::size_t a = 0; a < open.size(); ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        if (definition.between(open[a], open[b]) < merge.height - slack) return false;
      }
    }
    if (std::abs(definition.between(merge.left, merge.right) - merge.height) > slack) return false;
    if (std::erase(open, merge.left) + std::erase(open, merge.right) != 2) return false;
    open.push_back(tree.leaves + i);
  }
  return open.size() == 1 && tree.size(open[0]) == tree.leaves;
}

Dendrogram link(const Space& space, Linkage method) {
  return link_points(space, {method}, threads());
}

Space blobs(std::size_t count, Label groups, Random& random) {
  Space space{grid_points(count, groups, 1000, random)};
  for (std::size_t i = 0; i < count; ++i) space.points(i, i % groups) += 5000;
  return space;
}

constexpr std::array agglomerative{Linkage::single, Linkage::complete, Linkage::average, Linkage::weighted,
                                   Linkage::ward,   Linkage::centroid, Linkage::median};

}  // namespace

TEST_CASE("every method meets its definition, even where distances tie", "[linkage]") {
  const std::size_t distinct = GENERATE(3, 1'000'000);
  for (const Linkage method : agglomerative) {
    CAPTURE(method, distinct);
    for_all_sizes(1, 14, [&](std::size_t count, Random& random) {
      const Space space{grid_points(count, 1 + random.below(3), distinct, random),
                        uses_centres(method) ? Norm::l2 : static_cast<Norm>(random.below(4))};
      return is_linkage(link(space, method), space, method) &&
             is_linkage(link_distances(*matrix_distances(plain_distances(space)), {method}, threads()), space,
                        method);
    });
  }
}

TEST_CASE("points and their matrix give one tree, on any number of threads", "[linkage]") {
  Random random(1);
  const Space space{grid_points(400, 300, 1000, random)};  // Several blocks of the spanning tree.
  const auto matrix = stored_distances(*point_distances(space), threads());
  for (const Linkage method : agglomerative) {
    CAPTURE(method);
    const Dendrogram tree = link(space, method);
    const Dendrogram other = link_distances(*matrix, {method}, threads());
    CHECK(largest_difference(heights_of(tree), heights_of(other)) < 1e-6);
    CHECK(members_of(tree) == members_of(other));
    // This budget leaves no room to store the distances.
    CHECK(link_points(space, {method}, {.threads = 1, .memory_budget = 800'000}) == tree);
  }
}

TEST_CASE("a spanning tree full of ties does not depend on the threads", "[linkage]") {
  Random random(1);
  const Space space{grid_points(1300, 256, 2, random), Norm::l1};
  const Dendrogram tree = link_points(space, {Linkage::single}, threads(1));
  CHECK(link_points(space, {Linkage::single}, threads(4)) == tree);
  CHECK(heights_of(tree) ==
        heights_of(link_distances(*point_distances(space), {Linkage::single}, threads())));
}

TEST_CASE("a chain longer than the rows that are kept unwinds rightly", "[linkage]") {
  std::vector<double> places(48);
  for (std::size_t i = 0; i < places.size(); ++i) places[i] = std::sqrt(static_cast<double>(i));
  CHECK(is_linkage(link(line_of(places), Linkage::average), line_of(places), Linkage::average));
}

TEST_CASE("small linkages have their known heights", "[linkage]") {
  const Dendrogram inverted = link({matrix_of({{0, 0}, {2, 0}, {1, 1.8}})}, Linkage::centroid);
  CHECK(largest_difference(heights_of(inverted), {2, 1.8}) < 1e-12);
  CHECK(cut_after(inverted, 1) == partition_of({0, 0, 1}));
  const double origin = GENERATE(0.0, 1e15);
  CHECK(largest_difference(heights_of(link(line_of({origin, origin + 1, origin + 5}), Linkage::ward)),
                           {1, 5.196152}) < 1e-6);
  CHECK(heights_of(average_linkage(matrix_of({{0, 7, 4}, {7, 0, 3}, {4, 3, 0}}), threads())) ==
        std::vector{3.0, 5.5});
}

TEST_CASE("a threshold keeps the merges up to it", "[linkage]") {
  const Dendrogram forest = link_points(line_of({0, 1, 3, 10, 30}), {Linkage::single, 2}, threads());
  CHECK(heights_of(forest) == std::vector{1.0, 2.0});
  CHECK(forest.roots() == 3);
}

TEST_CASE("what cannot be linked is refused before any work", "[linkage]") {
  Random random(1);
  const Space space{grid_points(2000, 2, 1000, random), Norm::l1};
  const Context small{.threads = 2, .memory_budget = 1 << 20, .spill = nullptr};
  CHECK_THROWS_WITH(link_points(space, {Linkage::complete}, small),
                    has("15.8 MiB") && has("LinkageOptions::micro_clusters"));
  CHECK(link_points(space, {Linkage::single}, small).roots() == 1);
  CHECK(link_points(space, {.micro_clusters = 200}, small).roots() == 1);
  CHECK_THROWS_AS(link(space, Linkage::ward), OptionError);
  CHECK_THROWS_AS(check_linkage({Linkage::median}, Metric::sqeuclidean), OptionError);
  CHECK_THROWS_AS(check_linkage({.method = Linkage::single, .micro_clusters = 9}, Metric::euclidean),
                  OptionError);
}

TEST_CASE("two stages find clear groups, and join them at their true distances", "[linkage]") {
  const Linkage method = GENERATE(Linkage::average, Linkage::complete);
  Random random(1);
  const Space space = blobs(600, 5, random);
  const Dendrogram exact = link(space, method);
  const Dendrogram tree = link_points(space, {.method = method, .micro_clusters = 100}, threads());
  CHECK(cut_after(tree, 595) == round_robin(600, 5));
  CHECK(std::ranges::is_sorted(heights_of(tree)));
  for (std::size_t i = 595; i < 599; ++i) CHECK_THAT(tree.merges.at(i).height, near(exact.merges[i].height));
  CHECK(link_points(space, {.method = method, .micro_clusters = 100}, threads(1)) == tree);
  // Points that fit in one cell lose nothing.
  CHECK(members_of(link_points(space, {.method = method, .micro_clusters = 10}, threads())) ==
        members_of(exact));
}

TEST_CASE("a k-d tree gives the merges of the plain search", "[linkage]") {
  Random random(3);
  for (const std::size_t columns : {1, 2, 3}) {
    Space space{normal_points(2100, columns, random).cast<double>()};
    REQUIRE(suits_box_tree(space.points));
    const auto heights = [](const Dendrogram& tree) {
      std::vector<double> all(tree.merges.size());
      std::ranges::transform(tree.merges, all.begin(), &Merge::height);
      return all;
    };
    const auto check = [&](Linkage method) {
      const Dendrogram quick = link_points(space, {method}, threads());
      CHECK(largest_difference(heights(quick),
                               heights(link_distances(*point_distances(space), {method}, threads()))) < 1e-7);
      CHECK(quick == link_points(space, {method}, threads(1)));
    };
    for (const Linkage method : {Linkage::single, Linkage::ward, Linkage::centroid, Linkage::median})
      check(method);
    // Among ties, only single linkage has one right set of heights.
    for (double& cell : space.points.cells()) cell = std::round(4 * cell);
    CHECK(link_points(space, {Linkage::ward}, threads()).roots() == 1);
    for (const Norm norm : {Norm::l2, Norm::l1, Norm::l_infinity}) {
      space.norm = norm;
      check(Linkage::single);
    }
  }
}

TEST_CASE("rows beyond the budget spill, and give the same tree", "[linkage]") {
  Random random(4);
  const Space space{normal_points(700, 4, random).cast<double>()};
  CHECK(link_points(space, {}, {.memory_budget = 1 << 20}) == link_points(space, {}, threads()));
}

}  // namespace strata::test
