// The forms of `detect` and `measure_stability` that keep their finished steps. Each step goes to the
// `journal`, and those already there are used, with the same result.
#pragma once

#include "core/journal.hpp"
#include "strata/hierarchy/detect.hpp"

namespace strata {

/// It rises whenever the same graph and options come to give other clusters. Stored steps carry it.
inline constexpr int method_version = 2;

/// Below the root, a cluster needs so many nodes to be split.
std::size_t least_split_size(const DetectOptions& options);

class Executor;

/// Each may be null, but an `executor` needs a journal.
struct DetectAids {
  Journal* journal = nullptr;
  const Executor* executor = nullptr;
  const EarlierResult* earlier = nullptr;
};

Hierarchy detect_with(const Graph& graph, const DetectOptions& given, const DetectAids& aids,
                      const Context& context);

Stability measure_stability(const Graph& graph, const Hierarchy& hierarchy, std::size_t reruns,
                            const DetectOptions& options, Journal* journal, const Context& context);

}  // namespace strata
