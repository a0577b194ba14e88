// The default recipe: the proposers meet one judge, and one choice is made among them.
#pragma once

#include "split/spectral.hpp"

namespace strata {

/// The job's graph must have the judge's weights, from `with_log_weights`.
Split search(const SplitJob& job);

}  // namespace strata
