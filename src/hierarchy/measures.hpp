// How good the clusters and the levels of a finished hierarchy are.
#pragma once

#include "strata/hierarchy/detect.hpp"

namespace strata {

/// Fills in `levels`, and each cluster's `nats` and `conductance`. One pass over the rows, or two with
/// weights.
void measure_levels(const Graph& graph, Hierarchy& hierarchy, const DetectOptions& options,
                    const Context& context);

}  // namespace strata
