// The judge is strict on small and on very sparse graphs, and blind to what lies in the degrees. Where it
// finds nothing, these are asked, beside the spectral stop test.
#pragma once

#include "split/spectral.hpp"

namespace strata {

/// Leiden's communities, if their modularity stands far above that of rewired copies of the graph.
std::optional<Partition> modular_beyond_chance(const SplitJob& job);

/// The senders and the receivers of a directed graph, if its description length is shorter with them
/// than with the blocks of `rival`.
std::optional<Partition> senders_and_receivers(const SplitJob& job, const Partition& rival);

}  // namespace strata
