// Single linkage is a minimum spanning tree (Gower and Ross, 1969).
//
// In many dimensions the points are cut into blocks, and Prim's algorithm spans the pairs within each block
// and those between each two. An edge that such a part can do without, the whole can too, so Kruskal's
// algorithm finishes from the parts' trees. Every distance is computed once, in the cache, and the threads
// never wait for each other.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/disjoint_sets.hpp"
#include "core/parallel.hpp"
#include "linkage/methods.hpp"
#include "metric/box_tree.hpp"

namespace strata {
namespace {

// The points of a block that the tree has yet to reach, each with its shortest edge to the tree.
class Unreached {
 public:
  Unreached(const Matrix<double>& points, std::size_t begin, std::size_t end)
      : tiles_(points, begin, end),
        ids_(end - begin),
        lengths_(end - begin, std::numeric_limits<double>::max()),
        sources_(end - begin),
        offers_(end - begin) {
    std::iota(ids_.begin(), ids_.end(), begin);
  }

  [[nodiscard]] double shortest() const {
    return ids_.empty() ? std::numeric_limits<double>::infinity() : lengths_[next_];
  }

  void offer(Node source, std::span<const double> point, Norm norm) {
    offers_.resize(ids_.size());
    measure(tiles_, norm, point, 0, offers_);
    take_lower(offers_, source, lengths_, sources_);
    next_ = position_of_least(lengths_);
  }

  // The shortest edge, whose end `b` is now reached.
  Join take() {
    const Join edge{static_cast<Node>(sources_[next_]), ids_[next_], lengths_[next_]};
    const auto remove = [&](auto& values) {
      values[next_] = values.back();
      values.pop_back();
    };
    tiles_.remove(next_);
    remove(ids_);
    remove(lengths_);
    remove(sources_);
    next_ = position_of_least(lengths_);
    return edge;
  }

 private:
  DoubleTiles tiles_;
  std::vector<Node> ids_;
  Buffer<double> lengths_;
  Buffer<double> sources_;  // Ids, in lanes as wide as the lengths'.
  Buffer<double> offers_;
  std::size_t next_ = 0;
};

// Spans the pairs with one point in each side; the two may be the same.
std::vector<Join> span_pairs(const Matrix<double>& points, Norm norm, Unreached& one, Unreached& other) {
  std::vector<Join> edges;
  Node reached = one.take().b;
  for (bool in_one = true;;) {
    (in_one ? other : one).offer(reached, points.row(reached), norm);
    if (std::isinf(std::min(one.shortest(), other.shortest()))) return edges;
    in_one = one.shortest() <= other.shortest();
    reached = edges.emplace_back((in_one ? one : other).take()).b;
  }
}

// With ties settled, the tree does not depend on how many parts are pruned at a time.
bool shorter(const Join& x, const Join& y) {
  return std::tie(x.height, x.a, x.b) < std::tie(y.height, y.a, y.b);
}

// Kruskal's algorithm on sorted lists of edges.
std::vector<Join> pruned(std::size_t points, std::vector<std::vector<Join>> lists, const Context& context) {
  for (std::size_t step = 1; step < lists.size(); step *= 2) {
    parallel_ranges(context, lists.size() - step, 2 * step, [&](std::size_t first, std::size_t /*end*/) {
      std::vector<Join> merged(lists[first].size() + lists[first + step].size());
      std::ranges::merge(lists[first], std::exchange(lists[first + step], {}), merged.begin(), shorter);
      lists[first] = std::move(merged);
    });
  }
  DisjointSets sets(points);
  std::vector<Join> forest;
  for (const Join& edge : lists.front()) {
    if (sets.find(edge.a) == sets.find(edge.b)) continue;
    sets.join(edge.a, edge.b);
    forest.push_back(edge);
  }
  return forest;
}

std::vector<Join> span_in_blocks(const Matrix<double>& points, Norm norm, const Context& context) {
  const std::size_t count = points.rows();
  const std::size_t block = std::clamp<std::size_t>((1U << 15) / points.columns(), 128, 4096);
  const auto unreached = [&](std::size_t begin) {
    return Unreached(points, begin, std::min(count, begin + block));
  };

  const std::size_t blocks = ceil_div(count, block);
  std::vector<Join> forest;
  for (std::size_t done = 0; done < blocks;) {
    // Enough parts to outweigh the forest that is pruned with them, and to fill the threads.
    std::vector<std::pair<std::size_t, std::size_t>> parts;
    for (; done < blocks && parts.size() < blocks + 16 * static_cast<std::size_t>(context.threads); ++done) {
      for (std::size_t earlier = 0; earlier <= done; ++earlier)
        parts.emplace_back(earlier * block, done * block);
    }
    std::vector<std::vector<Join>> lists(parts.size());
    parallel_for(context, parts.size(), [&](std::size_t i) {
      const auto [first, second] = parts[i];
      Unreached one = unreached(first);
      Unreached other = unreached(second);
      lists[i] = span_pairs(points, norm, one, first == second ? one : other);
      std::ranges::sort(lists[i], shorter);
    });
    lists.push_back(std::move(forest));
    forest = pruned(count, std::move(lists), context);
    context.progress("spanning tree", done * done, blocks * blocks);
  }
  return forest;
}

}  // namespace

std::vector<Join> spanning_tree(const Space& space, const Context& context) {
  const Norm norm = space.norm == Norm::l2 ? Norm::squared_l2 : space.norm;
  std::vector<Join> forest =
      (suits_box_tree(space.points) ? boruvka_tree : span_in_blocks)(space.points, norm, context);
  if (norm != space.norm) {
    for (Join& edge : forest) edge.height = std::sqrt(edge.height);
  }
  return forest;
}

}  // namespace strata
