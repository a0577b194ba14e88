// From edges in any order to a simple graph that does not depend on that order.
#pragma once

#include <span>
#include <vector>

#include "strata/core/context.hpp"
#include "strata/graph/graph.hpp"

namespace strata {

struct Edge {
  Node source;
  Node target;

  bool operator==(const Edge&) const = default;
};

struct EdgeBatch {
  std::vector<Edge> edges{};
  std::vector<double> weights{};  ///< One positive weight an edge, or none in any batch.
};

/// Drops loops and merges repeats. The weights of repeats add up, except that an undirected edge listed once
/// in each direction with the same weight counts once. Every node must be below `order`. O(m log(largest
/// degree)) time, O(n + m) memory.
Graph build_graph(Node order, std::span<const EdgeBatch> batches, Direction direction,
                  const Context& context);

inline Graph build_graph(Node order, const EdgeBatch& batch, Direction direction, const Context& context) {
  return build_graph(order, std::span(&batch, 1), direction, context);
}

}  // namespace strata
