// Motifs: groups of clusters that are built alike, and the block model that each group repeats.
//
// Lyzinski, Tang, Athreya, Park and Priebe, "Community detection and classification in hierarchical
// stochastic blockmodels", 2017.
#pragma once

#include <span>

#include "strata/core/dendrogram.hpp"
#include "strata/split/split.hpp"

namespace strata {

struct MotifOptions {
  std::optional<std::size_t> k{};  ///< The number of motifs, if it is known.
  double alike = 0.005;            ///< Groups nearer than this are always one motif.
  double different = 0.05;         ///< Groups further apart than this never are.
};

struct MotifGroups {
  Dendrogram tree;
  Partition motifs;  ///< By falling size.
};

/// Cuts the average-linkage tree of a dissimilarity matrix at the largest step, by ratio, between `alike` and
/// `different`. So "all alike" and "all different" are both possible answers. O(n^2) time.
MotifGroups group_motifs(const Matrix<double>& dissimilarities, const MotifOptions& options,
                         const Context& context);

struct MotifModel {
  Matrix<double> b;  ///< The mean weight of a pair of nodes, block by block: without weights, a probability.
  std::vector<double> rho;  ///< The blocks' shares of the nodes, falling.
  /// For each member, its density over that of the members together: its own matrix is B times this.
  std::vector<double> densities{};
};

/// One model from the members of a motif, given the blocks that `split_graph` found in each. It has the
/// number of blocks that most of their nodes vote for; the spectral recipes split the members with
/// another number again, and the default, which cannot be told a number, leaves them out. The
/// blocks of every member are matched with those of the largest before the counts are pooled.
MotifModel estimate_motif(std::span<const Graph> members, std::vector<Partition> blocks,
                          const SplitOptions& options, Seed seed, const Context& context);

/// For each block of `reference`, the block of `model` that plays its part: a local search for the order with
/// the least squared difference in B and rho. Both have the same number of blocks.
std::vector<std::size_t> match_blocks(const MotifModel& reference, const MotifModel& model);

}  // namespace strata
