// A dendrogram by removing the edge of highest betweenness, again and again.
//
// Girvan and Newman, "Community structure in social and biological networks", 2002.
// Newman, "Analysis of weighted networks", 2004.
#pragma once

#include "strata/community/betweenness.hpp"
#include "strata/core/dendrogram.hpp"

namespace strata {

struct GirvanNewmanOptions {
  /// Stop at this many components.
  std::optional<std::size_t> k{};
  /// Approximate, with `samples`.
  BetweennessOptions betweenness{};
  /// Approximate, above 0: a component loses this share of its edges, and one more, between two measurements.
  double batch = 0;
};

struct Removal {
  Node source = 0;
  Node target = 0;
  double betweenness = 0;      ///< As it was last measured, over the weight.
  std::size_t components = 0;  ///< Of the graph, afterwards. Weak ones, if it is directed.
};

struct Division {
  /// The splits in reverse, each with its rank for a height. After an early stop, the nodes of each component
  /// that is left are joined at height 0.
  Dendrogram tree;
  std::vector<Removal> removals;
};

/// Ties go to the lowest edge. O(n m^2) time at worst, and O(n + m) memory a thread; a run that will be long
/// begins with a note that says how long. Throws `InputError` if the graph cannot have `k` components.
Division girvan_newman(const Graph& graph, const GirvanNewmanOptions& options, const Context& context);

}  // namespace strata
