// A minimum spanning tree in few dimensions. In each round every component takes its shortest edge to
// another, which a k-d tree finds without entering a subtree that lies wholly in the same component.
//
// March, Ram and Gray, "Fast Euclidean minimum spanning tree: algorithm, analysis, and applications", 2010.
#include <algorithm>
#include <cmath>
#include <limits>

#include "core/disjoint_sets.hpp"
#include "core/parallel.hpp"
#include "linkage/methods.hpp"
#include "metric/box_tree.hpp"

namespace strata {
namespace {

class Boruvka {
 public:
  Boruvka(const Matrix<double>& points, Norm norm, const Context& context)
      : norm_(norm),
        tree_(points, 8, context),
        points_(points.select_rows(tree_.order)),
        sets_(points.rows()),
        components_(points.rows()),
        owners_(tree_.ranges.size()),
        nearest_(points.rows(), {0, unassigned}) {}

  // Points go by their places in the tree's order until they are joined.
  void round(std::vector<Join>& joins, const Context& context) {
    mark_components();
    std::vector<Join> shortest = shortest_known();
    parallel_ranges(context, components_.size(), 4096, [&](Node begin, Node end) {
      // Near points are mostly of one component, so what one has found bounds the next.
      double bound = 0;
      for (Node point = begin; point < end; ++point) {
        if (point == begin || components_[point] != components_[point - 1])
          bound = shortest[components_[point]].height;
        if (nearest_[point].point != unassigned || nearest_[point].distance >= bound) continue;
        nearest_[point] = nearest_outside(point, bound);
        bound = nearest_[point].distance;
      }
    });
    for (const Join& edge : shortest = shortest_known()) {
      // Equally short edges can close a cycle.
      if (edge.height == infinity || sets_.find(edge.a) == sets_.find(edge.b)) continue;
      sets_.join(edge.a, edge.b);
      joins.push_back({tree_.order[edge.a], tree_.order[edge.b], edge.height});
    }
  }

 private:
  static constexpr double infinity = std::numeric_limits<double>::infinity();

  void mark_components() {
    for (Node point = 0; point < components_.size(); ++point) components_[point] = sets_.find(point);
    for (Node point = 0; point < components_.size(); ++point) {
      if (Node& other = nearest_[point].point;
          other != unassigned && components_[other] == components_[point])
        other = unassigned;
    }
    for (std::size_t vertex = owners_.size(); vertex-- > 1;) {
      const auto own =
          vertex < tree_.leaves()
              ? std::span(owners_).subspan(2 * vertex, 2)
              : std::span(components_).subspan(tree_.ranges[vertex].begin, tree_.ranges[vertex].size());
      owners_[vertex] = std::ranges::count(own, own[0]) == std::ssize(own) ? own[0] : unassigned;
    }
  }

  [[nodiscard]] std::vector<Join> shortest_known() const {
    std::vector<Join> shortest(components_.size(), {0, 0, infinity});
    for (Node point = 0; point < components_.size(); ++point) {
      const auto [distance, other] = nearest_[point];
      if (Join& edge = shortest[components_[point]]; other != unassigned && distance < edge.height)
        edge = {point, other, distance};
    }
    return shortest;
  }

  // Or no point, at the distance `bound`, if none is nearer than that.
  [[nodiscard]] Neighbour nearest_outside(Node point, double bound) const {
    const auto place = points_.row(point);
    const Node own = components_[point];
    Neighbour best{bound, unassigned};
    const auto scan = [&](std::size_t leaf) {
      for (auto other = static_cast<Node>(tree_.ranges[leaf].begin); other < tree_.ranges[leaf].end;
           ++other) {
        if (components_[other] == own) continue;
        if (const double distance = distance_between(norm_, place, points_.row(other));
            distance < best.distance)
          best = {distance, other};
      }
    };
    tree_.search(
        [&](std::size_t vertex) {
          return owners_[vertex] == own ? infinity : tree_.gap(norm_, place, vertex);
        },
        best.distance, scan);
    return best;
  }

  Norm norm_;
  BoxTree tree_;
  Matrix<double> points_;
  DisjointSets sets_;
  std::vector<Node> components_;
  std::vector<Node> owners_;  // Of each vertex, the component that has all its points, if one does.
  // Of each point, the nearest in another component; or no point, and a distance that none is under.
  std::vector<Neighbour> nearest_;
};

}  // namespace

std::vector<Join> boruvka_tree(const Matrix<double>& points, Norm norm, const Context& context) {
  Boruvka boruvka(points, norm, context);
  std::vector<Join> joins;
  while (joins.size() + 1 < points.rows()) {
    boruvka.round(joins, context);
    context.progress("spanning tree", joins.size(), points.rows() - 1);
  }
  std::ranges::stable_sort(joins, {}, &Join::height);
  return joins;
}

}  // namespace strata
