// Ways to combine partitions. Unlike the public functions, these trust their input.
#pragma once

#include <functional>

#include "strata/core/dendrogram.hpp"

namespace strata {

/// One more than the highest label that is not `unassigned`.
Label count_needed(std::span<const Label> labels);

/// For each item, the group of its cluster. Every item must be assigned.
Partition composed(Partition clusters, const Partition& groups);

/// For each of the `parts`, the cluster that holds it. Every item must be assigned in both.
Partition clusters_of_parts(const Partition& parts, const Partition& clusters);

/// A cluster for each pair of a `first` and a `second` that share an item. Every item must be assigned.
Partition intersection(const Partition& first, const Partition& second);

/// The clusters that these joins make of so many items, by falling size. With `counts`, only the joins at
/// whose places it is true.
Partition clusters_of_joins(std::size_t items, std::span<const Join> joins,
                            const std::function<bool(std::size_t)>& counts = {});

/// The ordered pairs of two different items, one from cluster r and one from s.
inline double pairs_between(std::span<const std::size_t> sizes, std::size_t r, std::size_t s) {
  return static_cast<double>(sizes[r]) * (static_cast<double>(sizes[s]) - (r == s ? 1 : 0));
}

}  // namespace strata
