// A binary tree of merges, numbered as in SciPy's linkage matrix.
#pragma once

#include <cstddef>
#include <vector>

namespace strata {

struct Merge {
  std::size_t left = 0;
  std::size_t right = 0;
  double height = 0;
  std::size_t size = 0;  ///< The leaves below the merge.
};

/// Vertices 0 to `leaves` - 1 are the leaves, and merge i makes vertex `leaves` + i.
struct Dendrogram {
  std::size_t leaves = 0;
  std::vector<Merge> merges;

  [[nodiscard]] double height(std::size_t vertex) const {
    return vertex < leaves ? 0 : merges[vertex - leaves].height;
  }
  [[nodiscard]] std::size_t size(std::size_t vertex) const {
    return vertex < leaves ? 1 : merges[vertex - leaves].size;
  }
};

}  // namespace strata
