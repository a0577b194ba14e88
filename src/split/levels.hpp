// The levels above a partition.
#pragma once

#include "community/network.hpp"
#include "core/random.hpp"
#include "strata/split/constants.hpp"

namespace strata {

/// Unions of the clusters of `anchor`, coarsest first, and last the anchor itself. Each saves nats for the
/// hierarchy as a whole. They are connected if those clusters are. If it `rejoins`, the anchor's clusters
/// that are pieces of larger communities are joined first.
std::vector<Partition> levels_from(const Network& network, Partition anchor, bool rejoins,
                                   const SearchConstants& constants, Random& random, const Context& context);

}  // namespace strata
