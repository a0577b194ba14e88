// The judge of every split: the nats that it saves under a degree-corrected planted-partition model.
//
// Given the degrees, chance puts each of m edges in class t with probability q_t. The classes are the inside
// of each of K blocks, and all the rest. The model leaves those probabilities free, under a uniform prior. If
// the classes hold e_t edges, and block r has n_r of the N units that are assigned, the log Bayes factor is
//
//     sum_t (ln e_t! - e_t ln q_t) - ln m! - ln C(m + K, K)
//       - ln(N! / (K! prod_r n_r!)) - ln C(N - 1, K - 1) - ln(K (K - 1)).
//
// The second line is the partition's prior, which sums to at most 1. So in a random multigraph the chance
// that any split at all saves x nats is at most e^-x.
//
// Zhang and Peixoto, "Statistical inference of assortative community structures", 2020.
#pragma once

#include "core/random.hpp"
#include "score/groups.hpp"
#include "strata/split/constants.hpp"

namespace strata {

/// The variance of a pair's weight over its mean. Weight divided by this counts as edges, so the judge knows
/// no unit of weight. Without weights it is 1 less the density.
double dispersion(std::span<const Group> groups, Direction direction);

double nats_saved(std::span<const Group> groups, double dispersion);
double nats_saved(const Graph& graph, const Partition& blocks, const Context& context);

/// One block's part in the saving, by Stirling's formula, while the rate of the edges between blocks and
/// their number stay as they are among `groups`.
class GroupJudge {
 public:
  GroupJudge(std::span<const Group> groups, double dispersion);

  [[nodiscard]] double nats_saved(const Group& group) const;

 private:
  double dispersion_;
  double units_;
  double rate_across_ = 0;
  double block_cost_;
};

/// The judge with a class for each pair of blocks, which sees groups that link to each other.
///
/// Two hubs can share only one edge where the degrees may promise many, and that lack would pass for such a
/// group. So where degrees exceed the structural cutoff, q_t is measured on a rewired copy of the graph.
class PairJudge {
 public:
  PairJudge(const Graph& graph, Seed seed, const Context& context);

  [[nodiscard]] double nats_saved(const Partition& blocks) const;

 private:
  const Graph& graph_;
  const Context& context_;
  Seed seed_;
  mutable std::optional<std::optional<Graph>> rewired_;  // It is made when it is first needed.
};

/// The judge of levels above existing clusters. Those are the units, and only the edges between them count.
/// Each of the `parents`, between which the graph must have no edge, is judged by itself.
///
/// Chance joins two units in proportion to the product of their propensities, which are fitted to the edges.
/// That is strict where the units are few: among three it explains any edges at all. So groups also count if
/// they stand out both when the propensities are the units' volumes and when they are their sizes.
class UnitJudge {
 public:
  struct Units {
    Graph graph;
    std::vector<double> volumes;
    std::vector<double> sizes;
  };

  /// Those two guesses are rough, so under each the groups must link `least_contrast` times as densely
  /// inside.
  UnitJudge(Units units, Partition parents, double dispersion, double least_contrast);

  [[nodiscard]] double nats_saved(const Partition& blocks, const Context& context) const;

 private:
  [[nodiscard]] double nats_under(std::span<const double> propensities, double least_contrast,
                                  std::vector<Group> groups, const Partition& blocks) const;

  Units units_;
  Partition parents_;
  double dispersion_;
  double least_contrast_;
  std::vector<double> propensities_;
};

/// From the shares of the weight that cross a cut, and that chance would put there.
inline bool is_sparse_cut(double cut, double by_chance, const SearchConstants& constants) {
  return cut <= constants.sparse_cut * by_chance;
}

/// The graph with each weight w as ln(1 + w / g), where g is their geometric mean. Light weights keep their
/// ratios, and no few heavy ones can drown the rest.
Graph with_log_weights(const Graph& graph, const Context& context);

}  // namespace strata
