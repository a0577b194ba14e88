// From an embedding to blocks: the backbone of both recipes.
#pragma once

#include "strata/hierarchy/split.hpp"

namespace strata {

/// Clusters the points on the sphere, and refines the clusters under the degree-corrected block model.
Split spectral_split(const Graph& graph, const Embedding<float>& embedding, const SplitOptions& options,
                     Seed seed, const Context& context);

/// What `strata embed | strata cluster --sphere` does.
Split published_split(const Graph& graph, const SplitOptions& options, Seed seed, const Context& context);

/// Whether the eigenvectors sit on a few nodes, as they do in a graph full of cliques.
bool is_localised(const Graph& graph, const Embedding<float>& embedding);

}  // namespace strata
