#include "split/judge.hpp"

#include <algorithm>
#include <cmath>

#include "core/partitions.hpp"
#include "graph/contraction.hpp"
#include "graph/derived.hpp"
#include "graph/rewire.hpp"
#include "score/combinatorics.hpp"
#include "spectral/bethe_hessian.hpp"

namespace strata {
namespace {

double pairs_inside(const Group& group) {
  return group.units < 2 ? 0 : std::max(0.0, group.volume.out * group.volume.in - group.self_pairs);
}

double pairs_across(std::span<const Group> groups, const Group& all) {
  double pairs = 0;
  for (const Group& group : groups) pairs += group.volume.out * (all.volume.in - group.volume.in);
  return pairs;
}

// The first line of the formula.
class EdgeClasses {
 public:
  explicit EdgeClasses(double dispersion) : dispersion_(dispersion) {}

  // `chance` is q_t, up to a factor that all the classes share.
  void add(double weight, double chance) {
    if (chance <= 0) return;
    const double edges = std::max(0.0, weight) / dispersion_;
    sum_ += log_factorial(edges) - edges * std::log(chance);
    chances_ += chance;
    edges_ += edges;
    ++count_;
  }

  [[nodiscard]] double nats() const {
    return count_ < 2 ? 0
                      : sum_ + edges_ * std::log(chances_) - log_factorial(edges_ + count_ - 1) +
                            log_factorial(count_ - 1);
  }

 private:
  double dispersion_;
  double chances_ = 0;
  double sum_ = 0;
  double edges_ = 0;
  double count_ = 0;
};

// The second line.
double partition_cost(std::span<const Group> groups) {
  double units = 0;
  double count = 0;
  double cost = 0;
  for (const Group& group : groups) {
    units += group.units;
    count += group.units > 0 ? 1 : 0;
    cost -= log_factorial(group.units);
  }
  if (count < 2) return 0;
  return cost + log_factorial(units) - log_factorial(count) + log_binomial(units - 1, count - 1) +
         std::log(count * (count - 1));
}

}  // namespace

double dispersion(std::span<const Group> groups, Direction direction) {
  constexpr double least_share = 1e-6;  // In a complete graph of even weights, rounding would be evidence.
  const Group all = total_of(groups);
  if (all.edges == 0) return 1;
  // Where no unit both sends and receives, only the pairs between those two sides could be edges.
  const bool directed = direction == Direction::directed;
  const double pairs = directed && all.self_pairs == 0 ? all.senders * (all.units - all.senders)
                                                       : all.units * (all.units - 1) / (directed ? 1 : 2);
  return std::max(all.squares / all.edges - all.edges / pairs, least_share * all.squares / all.edges);
}

double nats_saved(std::span<const Group> groups, double dispersion) {
  const Group all = total_of(groups);
  EdgeClasses classes(dispersion);
  for (const Group& group : groups) classes.add(group.inner, pairs_inside(group));
  classes.add(all.edges - all.inner, pairs_across(groups, all));
  return classes.nats() - partition_cost(groups);
}

double nats_saved(const Graph& graph, const Partition& blocks, const Context& context) {
  const auto groups = sum_groups(graph, blocks, context);
  return nats_saved(groups, dispersion(groups, graph.direction()));
}

GroupJudge::GroupJudge(std::span<const Group> groups, double dispersion)
    : dispersion_(dispersion),
      units_(total_of(groups).units),
      block_cost_(std::log(units_ / static_cast<double>(groups.size()))) {
  const Group all = total_of(groups);
  rate_across_ = ((all.edges - all.inner) / dispersion + 1) / pairs_across(groups, all);
}

double GroupJudge::nats_saved(const Group& group) const {
  const double edges = group.inner / dispersion_;
  const double by_chance = rate_across_ * pairs_inside(group);
  const double gain =
      edges > 0 && by_chance > 0 ? edges * std::log(edges / by_chance) - edges + by_chance : 0;
  return gain - group.units * std::log(units_ / group.units) - block_cost_ - std::log1p(edges) / 2;
}

PairJudge::PairJudge(const Graph& graph, Seed seed, const Context& context)
    : graph_(graph), context_(context), seed_(seed) {}

double PairJudge::nats_saved(const Partition& blocks) const {
  if (!rewired_)
    rewired_ =
        exceeds_structural_cutoff(graph_) ? std::optional(rewire(graph_, seed_, context_)) : std::nullopt;
  const std::optional<Graph>& rewired = *rewired_;
  const auto groups = sum_groups(graph_, blocks, context_);
  const double mean = mean_weight(graph_);
  const Matrix<double> weights = block_weights(graph_, blocks, context_);
  const Matrix<double> measured = rewired ? block_weights(*rewired, blocks, context_) : weights;
  EdgeClasses classes(dispersion(groups, graph_.direction()));
  for (Label r = 0; r < blocks.count; ++r) {
    for (Label s = graph_.directed() ? 0 : r; s < blocks.count; ++s) {
      const double arcs_per_edge = r == s ? graph_.arcs_per_edge() : 1;
      const double pairs = r == s ? pairs_inside(groups[r])
                                  : graph_.arcs_per_edge() * groups[r].volume.out * groups[s].volume.in;
      // One edge more keeps a class that the copy left empty from seeming impossible.
      const double chance = rewired && pairs > 0 ? measured(r, s) / arcs_per_edge + mean : pairs;
      classes.add(weights(r, s) / arcs_per_edge, chance);
    }
  }
  return classes.nats() - partition_cost(groups);
}

// No unit links to itself, so its propensity t is not its strength s but solves t (sum of all t - t) = s.
// With the strengths, units of unequal size would seem to form groups.
UnitJudge::UnitJudge(Units units, Partition parents, double dispersion, double least_contrast)
    : units_(std::move(units)),
      parents_(std::move(parents)),
      dispersion_(dispersion),
      least_contrast_(least_contrast) {
  constexpr int rounds = 40;
  const Node count = units_.graph.order();
  std::vector<double> strengths(count);
  for (Node unit = 0; unit < count; ++unit) strengths[unit] = units_.graph.out().strength(unit);
  propensities_ = strengths;
  for (int round = 0; round < rounds; ++round) {
    std::vector<double> sums(parents_.count, 0);
    for (Node unit = 0; unit < count; ++unit) sums[parents_.labels[unit]] += propensities_[unit];
    for (Node unit = 0; unit < count; ++unit) {
      double& own = propensities_[unit];
      if (const double sum = sums[parents_.labels[unit]]; sum > own)
        own = std::sqrt(own * strengths[unit] / (sum - own));
    }
  }
}

double UnitJudge::nats_saved(const Partition& blocks, const Context& context) const {
  auto groups = sum_groups(units_.graph, blocks, context);
  for (Group& group : groups) group = {group.units, group.inner, group.edges};
  const double fitted = nats_under(propensities_, 0, groups, blocks);
  return std::max(fitted, std::min(nats_under(units_.volumes, least_contrast_, groups, blocks),
                                   nats_under(units_.sizes, least_contrast_, groups, blocks)));
}

double UnitJudge::nats_under(std::span<const double> propensities, double least_contrast,
                             std::vector<Group> groups, const Partition& blocks) const {
  for (Node unit = 0; unit < propensities.size(); ++unit) {
    const double own = propensities[unit];
    groups[blocks.labels[unit]] += {.volume = {own, own}, .self_pairs = own * own};
  }
  const Grouping families(clusters_of_parts(blocks, parents_));
  double nats = 0;
  std::vector<Group> family;
  for (Label parent = 0; parent < parents_.count; ++parent) {
    family.clear();
    double inside = 0;
    for (const Label block : families.members(parent))
      inside += pairs_inside(family.emplace_back(groups[block]));
    const Group all = total_of(family);
    const double saved = strata::nats_saved(family, dispersion_);
    const bool stands_out =
        all.inner * (pairs_inside(all) - inside) >= least_contrast * (all.edges - all.inner) * inside;
    nats += stands_out ? saved : std::min(0.0, saved);
  }
  return nats;
}

Graph with_log_weights(const Graph& graph, const Context& context) {
  if (!graph.weighted()) return graph;
  double sum = 0;
  for (const double weight : graph.out().weights) sum += std::log(weight);
  const double typical = std::exp(sum / static_cast<double>(graph.out().weights.size()));
  return change_weights(
      graph, context, [=](double weight) { return std::log1p(std::clamp(weight / typical, 1e-30, 1e300)); });
}

}  // namespace strata
