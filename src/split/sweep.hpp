// The first proposer: Leiden at many resolutions.
#pragma once

#include "community/network.hpp"
#include "core/random.hpp"
#include "strata/split/constants.hpp"
#include "strata/split/split.hpp"

namespace strata {

struct Candidate {
  Partition blocks{};
  double resolution = 0;
  double nats = -std::numeric_limits<double>::infinity();
};

struct Sweep {
  Candidate anchor;  ///< The partition that saves most, which may be less than nothing.
  /// The partition of highest modularity among those that cut at most `sparse_cut` of the edges, if any does.
  std::optional<Partition> sparse_cut;
};

/// The anchor is improved by one iteration of Leiden, or in a major cluster by several. The clusters of both
/// results are connected.
Sweep sweep_resolutions(const Network& network, bool is_major, const SearchConstants& constants,
                        Random& random, const Context& context);

}  // namespace strata
