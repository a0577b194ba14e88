// As much of a graph as a report can show. A result keeps it, so that its report needs no graph.
#pragma once

#include "strata/graph/build.hpp"
#include "strata/hierarchy/hierarchy.hpp"

namespace strata {

/// A cluster of up to so many nodes can be drawn as a network.
inline constexpr std::size_t most_drawn_members = 150;

struct SketchLink {
  Label source = 0;  ///< Both are indices in `Hierarchy::clusters`.
  Label target = 0;
  float weight = 0;
};

struct GraphSketch {
  /// All the nodes, or of very many the best connected in each leaf. Those of a cluster lie together.
  std::vector<Node> nodes{};
  /// For each of them, and each level from 0 to that of its leaf: the weight of its edges that stay in its
  /// cluster of that level, but not in the next.
  std::vector<float> weights{};
  double weight_unit = 1;  ///< Of those, and of the links.

  std::size_t link_level = 0;  ///< The deepest whose links are few enough; 0 if there is no sketch.
  std::vector<SketchLink> links{};
  bool has_all_links = false;  ///< Otherwise they are the heaviest.

  /// Those inside the clusters that can be drawn, by rising places in `nodes`.
  std::vector<Edge> edges{};
  bool has_edges = false;
};

/// Its size is bounded, to some tens of MB. It takes one pass over the graph, and a graph that is small
/// enough to be sketched whole takes two.
GraphSketch sketch_graph(const Graph& graph, const Hierarchy& hierarchy, const Context& context = {});

}  // namespace strata
