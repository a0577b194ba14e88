// The algorithms behind `link_points` and `link_distances`. Each returns joins in which a cluster is made
// before it is used.
#pragma once

#include <vector>

#include "strata/linkage/linkage.hpp"

namespace strata {

/// A minimum spanning tree, by rising length.
std::vector<Join> spanning_tree(const Space& space, const Context& context);

/// The same by a k-d tree, in about O(n log n) time in few dimensions. `Norm::l2` gives squares.
std::vector<Join> boruvka_tree(const Matrix<double>& points, Norm norm, const Context& context);

/// Ward, centroid or median linkage, from the clusters' centres.
std::vector<Join> link_by_centres(const Space& space, Linkage method, const Context& context);

/// The same, with the centres in a k-d tree.
std::vector<Join> link_by_boxed_centres(const Space& space, Linkage method, const Context& context);

/// Any agglomerative method, from rows of distances. Item i stands for `sizes[i]` points.
std::vector<Join> link_by_rows(const Distances& distances, std::vector<double> sizes, Linkage method,
                               const Context& context);
/// The most bytes that it can take.
double memory_for_rows(std::size_t items);

/// Average or complete linkage over about `micro_clusters` small clusters.
std::vector<Join> link_in_two_stages(const Space& space, Linkage method, std::size_t micro_clusters,
                                     const Context& context);

std::vector<Join> divisive_analysis(const Distances& distances, const Context& context);

}  // namespace strata
