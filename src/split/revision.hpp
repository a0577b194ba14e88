// Carries an earlier split over to a graph that has changed.
#pragma once

#include "split/split_graph.hpp"

namespace strata {

/// How much a block has changed.
enum class Wear : std::uint8_t {
  steady,
  drifted,  ///< Much, since it was last revisited.
  shaken,   ///< Much, since the last result.
};

struct EarlierSplit {
  Partition blocks;        ///< A node that is new to the cluster is unassigned.
  std::vector<Wear> wear;  ///< Of each block.
  Evidence evidence = Evidence::none;
  bool must_be_decisive = false;  ///< On the cluster's own subgraph, for the split to hold.
  bool is_unchanged = false;      ///< Every node is assigned, and no block has changed at all.
};

/// Connected blocks of a connected graph, in a few passes over it. Nothing if the earlier split no longer
/// holds, so that a search is needed.
std::optional<Split> revise_split(const Graph& given, const EarlierSplit& earlier,
                                  const SplitOptions& options, Seed seed, const Context& context);

}  // namespace strata
