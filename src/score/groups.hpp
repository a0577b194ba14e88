// The sums over each cluster from which its quality follows.
#pragma once

#include <optional>

#include "graph/volume.hpp"
#include "strata/graph/graph.hpp"

namespace strata {

/// The sums over one block. Edges count by weight.
struct Group {
  double units = 0;
  double inner = 0;    ///< The edges with both ends in it.
  double edges = 0;    ///< Those that start in it; half of each, if they are undirected.
  double squares = 0;  ///< The same, of the squared weights.
  Volume volume{};
  double self_pairs = 0;  ///< The part of `volume.out * volume.in` that pairs a unit with itself.
  double senders = 0;     ///< The units in which an edge starts.

  Group& operator+=(const Group& other) {
    units += other.units;
    inner += other.inner;
    edges += other.edges;
    squares += other.squares;
    volume += other.volume;
    self_pairs += other.self_pairs;
    senders += other.senders;
    return *this;
  }
};

/// One node's sums, from those over its arcs out, and in a directed graph from the weight of its arcs in.
inline Group group_of_node(double inner, double out, double squares, std::optional<double> in) {
  const double share = in ? 1 : 0.5;
  const Volume volume{share * out, in.value_or(share * out)};
  return {1, share * inner, volume.out, share * squares, volume, volume.out * volume.in, out > 0 ? 1.0 : 0.0};
}

/// One pass over the rows, in order. Every node must be assigned.
std::vector<Group> sum_groups(const Graph& graph, const Partition& blocks, const Context& context);

/// The sums of the `clusters` of some units, with no pass over the nodes. `coarse` has a node for each
/// cluster.
std::vector<Group> merged_groups(std::span<const Group> units, const Partition& clusters,
                                 const Graph& coarse);

Group total_of(std::span<const Group> groups);

/// The share of the pairs of so many nodes that are edges; nothing if there is no pair.
inline std::optional<double> density(std::uint64_t nodes, std::uint64_t edges, Direction direction) {
  if (nodes < 2) return std::nullopt;
  return static_cast<double>(edges) * (direction == Direction::directed ? 1 : 2) /
         static_cast<double>(nodes * (nodes - 1));
}

double modularity(std::span<const Group> groups);

/// The weight that crosses a group's border, over the volume of the smaller side; nothing if that is 0.
std::optional<double> conductance_of(const Group& group, const Volume& total);
std::vector<std::optional<double>> conductances(std::span<const Group> groups);

}  // namespace strata
