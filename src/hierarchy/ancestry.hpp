// Where the two ends of an edge part in a hierarchy.
#pragma once

#include <algorithm>

#include "strata/hierarchy/hierarchy.hpp"

namespace strata {

/// The parents and levels of the clusters, in a form that stays in the cache.
class Ancestry {
 public:
  explicit Ancestry(const Hierarchy& hierarchy) {
    links_.reserve(hierarchy.clusters.size());
    for (const Cluster& one : hierarchy.clusters)
      links_.push_back({static_cast<Label>(one.parent), static_cast<Label>(one.level)});
  }

  [[nodiscard]] Label parent(Label cluster) const { return links_[cluster].parent; }
  [[nodiscard]] Label level(Label cluster) const { return links_[cluster].level; }

  /// The lowest cluster that holds both. A parent comes before its children, so the later one climbs.
  [[nodiscard]] Label common(Label a, Label b) const {
    while (a != b) {
      const Label later = std::max(a, b);
      a = std::min(a, b);
      b = parent(later);
    }
    return a;
  }

 private:
  struct Link {
    Label parent;
    Label level;
  };

  std::vector<Link> links_;
};

}  // namespace strata
