// Agglomeration by resolution: the two clusters merge that modularity would join at the highest resolution.
// That resolution is the weight between them over what chance would put there, and it never rises as
// clusters grow.
//
// Bonald, Charpentier, Galland and Hollocou, "Hierarchical graph clustering using node pair sampling", 2018.
#pragma once

#include <limits>

#include "community/network.hpp"
#include "strata/core/dendrogram.hpp"

namespace strata {

/// In a network of up to so many edges without weights, small cliques are made first. A larger one would not
/// be a leaf if it had them.
inline constexpr std::uint64_t most_tight_edges = 1 << 14;

/// The merges within each of the `groups`, until it is one cluster. A join's `height` is its resolution, and
/// it comes after those that made its two sides. Parts that no edge links are joined last, the smallest
/// first, as if they shared half of `edge_weight`. About O(m log n) time.
std::vector<Join> paris_joins(const Network& network, const Partition& groups, double edge_weight,
                              const Context& context);

/// The connected clusters that such merges leave, if none may have more than `most` nodes. By falling size.
Partition paris_clusters(const Network& network, Node most, const Context& context);

}  // namespace strata
