// The sweep, where the number of clusters is given.
#pragma once

#include "split/sweep.hpp"

namespace strata {

/// Exactly `count` connected clusters of a connected network: of Leiden's at several resolutions, each
/// merged down to that number, those that save most. It costs about ten runs of Leiden.
Candidate sweep_to_count(const Network& network, Label count, Random& random, const Context& context);

}  // namespace strata
