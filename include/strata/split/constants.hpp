// Every switch and tuned number of the default search. `bench/ablation.cpp` measures what each earns.
#pragma once

#include <cstddef>
#include <cstdint>

namespace strata {

struct SearchConstants {
  // The proposers, and the steps after them.
  bool sweep = true;
  bool spectral = true;
  bool sparse_cuts = true;
  bool rejoin_pieces = true;
  bool levels_above = true;
  bool second_opinions = true;
  bool split_outward_blocks = true;
  bool refine_by_degrees = true;

  /// A split is significant if it saves more: odds of twenty to one.
  double decisive_nats = 3;
  /// Between the resolutions of the sweep. Near its peak, the saving changes by a few percent in a step.
  double resolution_step = 2;
  /// The sweep starts where clusters could have this many nodes. A higher start found no more, and the anchor
  /// can still climb.
  double first_size = 16;
  /// The iterations of Leiden that improve the anchor: as many as visit `anchor_edges` edges, and one at
  /// least.
  double anchor_edges = 3e5;
  /// If the first multiplies the saving by more than this, the sweep was too rough to tell the resolution. So
  /// `least_tries` are made: its best step, and one to each side.
  double rough_gain = 1.1;
  std::size_t least_tries = 3;
  std::size_t most_tries = 8;  ///< Twenty found no more.

  /// Levels differ at least so much in their effective numbers of clusters: as much as merging all in
  /// pairs of 3 to 1 makes them.
  double level_ratio = 1.75;
  /// When clusters merge, each weighs the mean of its share of all edges and of those between clusters. By
  /// the first alone the open ones form a giant, and by the second size is ignored.
  double cut_weight = 0.5;
  /// Without a fit, groups of clusters must link so many times as densely inside. Unequal sizes alone
  /// give 1.3.
  double least_contrast = 2;
  double least_top_count = 1.5;  ///< Of level 1: a split of about 86 to 14. Less only peels.
  std::size_t most_levels = 5;   ///< From one search. With the level below them, that makes six.
  /// The recommended level is the coarsest that saves this share of what the best one does.
  double recommended_share = 0.85;

  /// A cut is sparse if it holds at most this share of what chance would put there.
  double sparse_cut = 0.1;
  /// A lead within the sweep's own scatter between seeds is a tie, which goes to the sweep.
  double spectral_margin = 1.05;
  /// Groups that link outward must save so many times what communities do.
  double outward_margin = 2;
  /// Up to this many edges a node, a graph may be a tree or a plane grid. Its two colours are no groups.
  double tree_like_edges = 2;

  /// The eigenvalues in which the elbow is sought. More communities than fit there are left to the sweep.
  std::size_t window = 32;
  /// For a small cluster, and for a first look at a graph: one block of the solver, and about ten passes.
  std::size_t rough_window = 16;
  double rough_tolerance = 0.2;
  /// A cluster with this share of all the edges is worth every proposer. So a level has few such clusters.
  double major_share = 1.0 / 64;
  /// Up to this size, trying everything takes well under a second.
  std::uint64_t small_edges = 100'000;
  /// Up to this size, sweeping a whole graph costs no more than embedding it, whatever its kind.
  std::uint64_t swept_edges = 1'000'000;
  /// A larger graph that seems to have no more communities than the solver has columns is embedded first.
  double few_communities = 16;
  /// Its blocks then stand without a sweep if they reach this silhouette, the usual mark of fair clusters.
  double clean_silhouette = 0.5;
  /// Where the sweep saves more nats an edge than any two groups could, a large graph's embedding is not
  /// clustered.
  double unbeatable_nats = 0.7;

  /// The modularity of a graph must pass that of so many rewired copies by so many standard deviations, which
  /// by Student's t a random graph does once in 2,500.
  std::size_t rewirings = 8;
  double rewired_deviations = 6;

  /// From an earlier result, a cluster may part or merge once this share of its edges has changed. To fall
  /// in two, or to fuse with another, changes about half of them.
  double stale_change = 0.2;
  /// One that has changed more than this at once is searched afresh: most of it is new.
  double fresh_change = 0.5;
};

}  // namespace strata
