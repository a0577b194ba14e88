// From an embedding to blocks: the backbone of both recipes.
#pragma once

#include "strata/hierarchy/split.hpp"

namespace strata {

/// Clusters the points on the sphere, in their first `dimension` axes, and refines the clusters under the
/// degree-corrected block model.
Split spectral_split(const Graph& graph, const EmbeddedGraph& embedding, std::size_t dimension,
                     const SplitOptions& options, Seed seed, const Context& context, const Engine& engine);

/// What `strata embed | strata cluster --sphere` does.
Split published_split(const Graph& graph, const SplitOptions& options, Seed seed, const Context& context,
                      const Engine& engine);

/// Whether the eigenvectors sit on a few nodes, as they do in a graph full of cliques.
bool is_localised(const Graph& graph, const EmbeddedGraph& embedding);

}  // namespace strata
