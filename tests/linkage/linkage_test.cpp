#include "strata/linkage/linkage.hpp"

#include <map>

#include "support/check.hpp"
#include "support/examples.hpp"

namespace strata::test {
namespace {

using Members = std::vector<std::size_t>;

double mean_distance(const Matrix<double>& distances, const Members& a, const Members& b) {
  double sum = 0;
  for (const std::size_t i : a) {
    for (const std::size_t j : b) sum += distances(i, j);
  }
  return sum / static_cast<double>(a.size() * b.size());
}

// Replays the merges: each must join two clusters as near as any, at their mean distance.
bool is_average_linkage(const Dendrogram& tree, const Matrix<double>& distances) {
  std::map<std::size_t, Members> open;
  for (std::size_t leaf = 0; leaf < tree.leaves; ++leaf) open[leaf] = {leaf};
  std::size_t next = tree.leaves;
  for (const Merge& merge : tree.merges) {
    for (const auto& [a, first] : open) {
      for (const auto& [b, second] : open) {
        if (a < b && mean_distance(distances, first, second) < merge.height - 1e-9) return false;
      }
    }
    Members joined = open.at(merge.left);
    if (std::abs(mean_distance(distances, joined, open.at(merge.right)) - merge.height) > 1e-9) return false;
    std::ranges::copy(open.at(merge.right), std::back_inserter(joined));
    open.erase(merge.left);
    open.erase(merge.right);
    if (joined.size() != merge.size) return false;
    open[next++] = joined;
  }
  return open.size() == 1;
}

}  // namespace

TEST_CASE("average linkage is valid, even where distances tie", "[linkage]") {
  const std::size_t distinct = GENERATE(3, 1'000'000);
  for_all_sizes(1, 20, [&](std::size_t count, Random& random) {
    Matrix<double> distances(count, count);
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t j = 0; j < i; ++j)
        distances(i, j) = distances(j, i) = static_cast<double>(random.below(distinct));
    }
    const Dendrogram tree = average_linkage(distances, threads());
    const std::size_t merges = random.below(count);
    return is_average_linkage(tree, distances) && cut_after(tree, merges).count == count - merges;
  });
}

TEST_CASE("a cut keeps the merges below it", "[linkage]") {
  const Dendrogram tree = average_linkage(matrix_of({{0, 7, 4}, {7, 0, 3}, {4, 3, 0}}), threads());
  CHECK(tree.merges[1].height == 5.5);
  CHECK(cut_after(tree, 1) == partition_of({1, 0, 0}));
}

}  // namespace strata::test
