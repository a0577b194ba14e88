// The packets of the page. Each function has its reader of the same name in `data.js`, and takes the most
// items that it may hold.
#pragma once

#include "report/packet.hpp"
#include "strata/report/report.hpp"

namespace strata {

/// The clusters that the page holds.
struct ShownClusters {
  std::vector<std::size_t> indices;  ///< Rising.
  std::vector<Label> places;  ///< Of each cluster among those, or else of its nearest ancestor that is.

  /// Level 1 comes first, unless it is vast, and then the largest.
  ShownClusters(const Hierarchy& hierarchy, std::size_t most);
};

/// The top of the dendrogram. Its leaves are the subtrees below that.
struct TreeTop {
  Partition tips;
  Dendrogram tree{};

  TreeTop(const Hierarchy& hierarchy, std::size_t most_merges);
};

Packet facts_packet(const ReportedRun& run);
Packet clusters_packet(const ReportedRun& run, const ShownClusters& shown);
Packet comparisons_packet(const Hierarchy& hierarchy, std::size_t most, const Context& context);
Packet tree_packet(const TreeTop& top);

// These take places in the sketch's nodes.
Packet names_packet(const ReportedRun& run, const GraphSketch& sketch, std::span<const Node> listed);
Packet nodes_packet(const ReportedRun& run, const GraphSketch& sketch, std::span<const Node> listed,
                    const ShownClusters& shown, const TreeTop& top);

Packet links_packet(const ReportedRun& run, const GraphSketch& sketch, const ShownClusters& shown,
                    std::size_t most);
Packet edges_packet(const GraphSketch& sketch, std::size_t most_nodes);

}  // namespace strata
