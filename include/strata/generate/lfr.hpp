// A block model in the style of the LFR benchmark: one level, with power laws of degrees and of sizes.
//
// Lancichinetti, Fortunato and Radicchi, "Benchmark graphs for testing community detection algorithms", 2008.
#pragma once

#include "strata/generate/block_model.hpp"

namespace strata {

struct LfrOptions {
  std::uint64_t nodes = 1000;
  double degree = 20;   ///< The mean.
  double mixing = 0.3;  ///< The share of the edges that run between communities.
  double tail = 2.5;    ///< The exponent of the degrees.
  double size_tail = 2;
  std::uint64_t smallest = 20;
  std::optional<std::uint64_t> largest{};  ///< By default a tenth of the nodes, and 1,000 at most.
};

/// As in LFR, no node has a degree that its community could not hold. Unlike there, edges are independent, so
/// the degrees and the mixing share are met in expectation, and the graph can be streamed. O(n log n) time,
/// and 4 bytes a node. Throws `OptionError` if the communities cannot hold the mean degree.
BlockModel lfr_model(const LfrOptions& options, Seed seed, const Context& context);

}  // namespace strata
