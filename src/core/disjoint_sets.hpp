// Union-find with path halving. A set is named by its lowest item.
#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "strata/core/partition.hpp"

namespace strata {

class DisjointSets {
 public:
  explicit DisjointSets(std::size_t items) : parents_(items) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  Node find(Node item) {
    while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
    return item;
  }

  /// Joins the sets of two items, and returns the name of the union.
  Node join(Node a, Node b) {
    a = find(a);
    b = find(b);
    return parents_[std::max(a, b)] = std::min(a, b);
  }

 private:
  std::vector<Node> parents_;
};

}  // namespace strata
