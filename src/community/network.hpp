// A graph whose nodes may stand for clusters of a finer one, with what modularity needs to know of them.
#pragma once

#include "graph/volume.hpp"
#include "strata/graph/graph.hpp"

namespace strata {

struct Network {
  Graph graph;  ///< Once contracted it is undirected, and its rows are not sorted.
  SharedArray<Volume> volumes;
  double total = 0;  ///< The weight of all the edges of the finest graph.

  [[nodiscard]] Node order() const { return graph.order(); }

  /// The weight that chance would put between two sets of nodes, in both directions together.
  [[nodiscard]] double expected(const Volume& a, const Volume& b) const {
    return a.out / total * b.in + a.in / total * b.out;
  }

  /// Calls `visit(neighbour, weight)` on each edge of a node, whichever way it points.
  template <class Visit>
  void for_each_link(Node node, Visit visit) const {
    graph.out().for_each_arc(node, visit);
    if (graph.directed()) graph.in().for_each_arc(node, visit);
  }
};

Network network_of(const Graph& graph, const Context& context);

/// A node for each cluster. Every node must be assigned. O(m) time, in which each row is read once.
Network contract(const Network& network, const Partition& clusters, const Context& context);

/// The same nodes and volumes, with only the edges inside the clusters.
Network without_cut_edges(const Network& network, const Partition& clusters, const Context& context);

/// The connected pieces of the clusters, by falling size.
Partition connected_pieces(const Network& network, const Partition& clusters, const Context& context);

/// Makes the clusters connected. Each keeps its largest piece, unless that is a single node. The other pieces
/// join the cluster to which they have most weight. Clusters marked in `as_they_are` are left in pieces.
Partition absorb_strays(const Network& network, const Partition& clusters, const Context& context,
                        const std::vector<bool>& as_they_are = {});

/// The connected pieces of the clusters. Those of fewer than `least` nodes join the one to which they have
/// most weight.
Partition absorb_small_pieces(const Network& network, const Partition& clusters, std::size_t least,
                              const Context& context);

}  // namespace strata
