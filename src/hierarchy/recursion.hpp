// The recursion of `detect`.
#pragma once

#include "hierarchy/level.hpp"
#include "hierarchy/step_cache.hpp"
#include "hierarchy/warm_start.hpp"

namespace strata {

struct Recursion {
  const Graph& graph;
  const DetectOptions& options;
  Context context;
  StepCache steps;
  std::uint64_t whole_size = 0;  ///< The edges of the whole graph, of which `graph` may hold some branches.
  const SplitExecutor* executor = nullptr;  ///< For the first split.
  /// Called before the work on level 1. Returns whether it has done any of it.
  std::function<bool(const Level&, const Hierarchy&)> distribute{};
  const WarmStart* warm = nullptr;
};

/// Adds to the hierarchy all that lies below `level`, whose clusters it holds already.
void recurse(const Recursion& run, Level level, Hierarchy& hierarchy);

}  // namespace strata
