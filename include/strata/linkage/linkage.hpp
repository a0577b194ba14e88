// Dendrograms from distances, and cuts through them.
#pragma once

#include "strata/core/context.hpp"
#include "strata/core/dendrogram.hpp"
#include "strata/core/matrix.hpp"
#include "strata/core/partition.hpp"

namespace strata {

/// Repeatedly merges the two clusters with the least mean distance between their members. `distances` must be
/// symmetric and finite. O(n^2) time by the nearest-neighbour chain.
///
/// Muellner, "Modern hierarchical, agglomerative clustering algorithms", 2011.
Dendrogram average_linkage(Matrix<double> distances, const Context& context);

/// The clusters after the first `merges` merges, by falling size.
Partition cut_after(const Dendrogram& tree, std::size_t merges);

}  // namespace strata
