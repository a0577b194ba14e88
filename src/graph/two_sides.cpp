#include "graph/two_sides.hpp"

#include "strata/core/error.hpp"

namespace strata {
namespace {

SparseRows rows_of_side(const SparseRows& rows, const std::vector<bool>& sides, bool side,
                        const Context& context) {
  const bool weighted = !rows.weights.empty();
  Buffer<ArcIndex> offsets = context.buffer<ArcIndex>(rows.offsets.size());
  Buffer<Node> targets = context.buffer<Node>(rows.targets.size() / 2);
  Buffer<double> weights = context.buffer<double>(rows.weights.size() / 2);
  ArcIndex next = offsets[0] = 0;
  for (Node node = 0; node < rows.rows(); offsets[++node] = next) {
    if (sides[node] != side) continue;
    rows.for_each_arc(node, [&](Node target, double weight) {
      if (weighted) weights[next] = weight;
      targets[next++] = target;
    });
  }
  return {std::move(offsets), std::move(targets), std::move(weights)};
}

}  // namespace

std::optional<std::vector<bool>> two_sides(const Graph& graph) {
  std::vector<bool> sides(graph.order(), false);
  std::vector<bool> seen(graph.order(), false);
  std::vector<Node> queue;
  for (Node start = 0; start < graph.order(); ++start) {
    if (seen[start]) continue;
    seen[start] = true;
    queue = {start};
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const Node node = queue[next];
      const auto arcs_in = graph.directed() ? graph.in().neighbours(node) : std::span<const Node>();
      for (const auto others : {graph.out().neighbours(node), arcs_in}) {
        for (const Node other : others) {
          if (seen[other] && sides[other] == sides[node]) return std::nullopt;
          if (!seen[other]) queue.push_back(other);
          seen[other] = true;
          sides[other] = !sides[node];
        }
      }
    }
  }
  return sides;
}

std::optional<Graph> between_sides(const Graph& graph, const Context& context) {
  if (graph.directed()) {
    for (Node node = 0; node < graph.order(); ++node) {
      if (graph.out().degree(node) > 0 && graph.in().degree(node) > 0) return std::nullopt;
    }
    return graph;
  }
  const auto sides = two_sides(graph);
  if (!sides) return std::nullopt;
  return Graph::unchecked(rows_of_side(graph.out(), *sides, false, context),
                          rows_of_side(graph.out(), *sides, true, context));
}

std::optional<Graph> between_sides_if(const Graph& graph, std::optional<bool> wanted,
                                      const Context& context) {
  if (!wanted.value_or(graph.size() > 2 * std::uint64_t{graph.order()})) return std::nullopt;
  auto arcs = between_sides(graph, context);
  if (wanted && !arcs)
    throw InputError(graph.directed() ? "the graph has no two sides: a node both sends and receives"
                                      : "the graph has no two sides: it has a cycle of odd length");
  return arcs;
}

}  // namespace strata
