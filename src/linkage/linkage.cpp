#include "strata/linkage/linkage.hpp"

#include <algorithm>
#include <numeric>

#include "core/disjoint_sets.hpp"

namespace strata {
namespace {

// A merge that names each side by any one of its leaves.
struct Join {
  Node a;
  Node b;
  double height;
};

Dendrogram tree_of(std::size_t leaves, std::vector<Join> joins) {
  std::ranges::stable_sort(joins, {}, &Join::height);
  Dendrogram tree{leaves, {}};
  DisjointSets sets(leaves);
  std::vector<std::size_t> vertex_of_set(leaves);
  std::iota(vertex_of_set.begin(), vertex_of_set.end(), 0);
  for (const Join& join : joins) {
    const auto [left, right] =
        std::minmax({vertex_of_set[sets.find(join.a)], vertex_of_set[sets.find(join.b)]});
    vertex_of_set[sets.join(join.a, join.b)] = leaves + tree.merges.size();
    tree.merges.push_back({left, right, join.height, tree.size(left) + tree.size(right)});
  }
  return tree;
}

}  // namespace

Dendrogram average_linkage(Matrix<double> distances, const Context& context) {
  const std::size_t leaves = distances.rows();
  std::vector<Node> active(leaves);
  std::iota(active.begin(), active.end(), 0);
  std::vector<double> sizes(leaves, 1);
  std::vector<Join> joins;
  std::vector<Node> chain;
  while (active.size() > 1) {
    context.check_cancelled();
    if (chain.empty()) chain.push_back(active.front());
    const Node tip = chain.back();
    const Node previous = chain.size() > 1 ? chain[chain.size() - 2] : tip;
    Node nearest = previous;  // It wins ties, or the chain could run in a circle.
    for (const Node other : active) {
      if (other != tip && (nearest == tip || distances(tip, other) < distances(tip, nearest)))
        nearest = other;
    }
    if (nearest != previous) {
      chain.push_back(nearest);
      continue;
    }
    chain.resize(chain.size() - 2);
    const auto [kept, gone] = std::minmax(tip, previous);
    joins.push_back({kept, gone, distances(kept, gone)});
    std::erase(active, gone);
    const double share = sizes[gone] / (sizes[kept] += sizes[gone]);
    for (const Node other : active) {
      distances(other, kept) = distances(kept, other) +=
          share * (distances(gone, other) - distances(kept, other));
    }
  }
  return tree_of(leaves, std::move(joins));
}

Partition cut_after(const Dendrogram& tree, std::size_t merges) {
  std::vector<Label> top(tree.leaves + merges);
  std::iota(top.begin(), top.end(), 0);
  for (std::size_t i = merges; i-- > 0;)
    top[tree.merges[i].left] = top[tree.merges[i].right] = top[tree.leaves + i];
  const auto vertices = static_cast<Label>(top.size());
  top.resize(tree.leaves);
  return ordered_by_size({std::move(top), vertices});
}

}  // namespace strata
