// Moves nodes to their likeliest blocks under the degree-corrected block model.
//
// Karrer and Newman, "Stochastic blockmodels and community structure in networks", 2011.
#pragma once

#include "strata/core/context.hpp"
#include "strata/core/matrix.hpp"
#include "strata/graph/graph.hpp"

namespace strata {

/// Each sweep estimates the rates between the blocks, then moves every node to the block under which its
/// edges are likeliest. Weights count as multiplicities, on a scale that cancels; a directed graph has rates
/// for each direction. Every node must be assigned. Returns the blocks that remain, by falling size. A sweep
/// takes O(m + n k^2) time at worst, and O(n + k^2) memory.
Partition refine_blocks(const Graph& graph, Partition blocks, std::size_t sweeps, const Context& context);

/// The weight of the arcs from each block to each; an undirected edge is two arcs. Every node must be
/// assigned.
Matrix<double> block_weights(const Graph& graph, const Partition& blocks);

}  // namespace strata
