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
  std::vector<double> weights{};  ///< One positive weight an edge, or none.
};

/// Edges as they arrive, in slabs that spill to disk beyond a share of the memory budget.
class EdgeStore {
 public:
  struct Slab {
    Buffer<Edge> edges;
    Buffer<double> weights;
  };

  explicit EdgeStore(const Context& context);

  /// Either every call gives weights, or none does.
  void append(std::span<const Edge> edges, std::span<const double> weights = {});

  [[nodiscard]] std::uint64_t size() const { return size_; }
  std::span<Slab> slabs() { return slabs_; }

 private:
  Context context_;
  std::vector<Slab> slabs_;
  std::uint64_t size_ = 0;
};

/// A graph stays in memory only if that leaves this much to work on it.
inline constexpr double working_bytes_per_node = 256;

/// The most bytes of buffers that a store and `build_graph` hold for each edge.
constexpr double building_bytes(bool weighted) {
  return weighted ? 48 : 20;
}

/// Drops loops and merges repeats. The weights of repeats add up, except that an undirected edge listed once
/// in each direction with the same weight counts once. Every node must be below `order`. O(m log(largest
/// degree)) time; all that it holds is in buffers, which it reads and writes in order.
Graph build_graph(Node order, EdgeStore store, Direction direction, const Context& context);
Graph build_graph(Node order, const EdgeBatch& batch, Direction direction, const Context& context);

/// The graph as if its arcs had been read as edges.
Graph without_directions(const Graph& graph, const Context& context);

}  // namespace strata
