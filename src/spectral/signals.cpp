// With r the radius of the non-backtracking matrix's bulk, the signals are the eigenvalues of magnitude above
// 1 of
//
//     S A' S,   A'_ij = r w_ij / (r^2 - w_ij^2),   S_ii = (1 + sum_j w_ij^2 / (r^2 - w_ij^2))^(-1/2),
//
// for those are the negative directions of the Bethe Hessians H(r) and H(-r). Without weights the matrix is
// r W A W with W = (D + (r^2 - 1) I)^(-1/2).
#include "strata/spectral/signals.hpp"

#include <algorithm>
#include <cmath>

#include "strata/graph/rewire.hpp"
#include "strata/spectral/eigenpairs.hpp"

namespace strata {
namespace {

// How the squared weights multiply along one step of a walk that does not turn back: sum d^2 / sum d - 1.
double branching(const SparseRows& rows, double unit, double cap) {
  double pairs = 0;
  double total = 0;
  for (Node node = 0; node < rows.rows(); ++node) {
    auto squares = static_cast<double>(rows.degree(node));
    double fourths = squares;
    if (!rows.weights.empty()) {
      squares = fourths = 0;
      rows.for_each_arc(node, [&](Node, double weight) {
        const double capped = std::min(weight / unit, cap);
        squares += capped * capped;
        fourths += capped * capped * capped * capped;
      });
    }
    pairs += squares * squares - fourths;
    total += squares;
  }
  return total > 0 ? std::max(0.0, pairs / total) : 0;
}

double bulk_radius(const Graph& graph, double unit = 1,
                   double cap = std::numeric_limits<double>::infinity()) {
  const double out = branching(graph.out(), unit, cap);
  return std::sqrt(graph.directed() ? std::sqrt(out * branching(graph.in(), unit, cap)) : out);
}

template <class Change>
Graph change_weights(const Graph& graph, Change change) {
  const auto changed = [&](SparseRows rows) {
    for (double& weight : rows.weights) weight = change(weight);
    return rows;
  };
  return graph.directed() ? Graph(changed(graph.out()), changed(graph.in())) : Graph(changed(graph.out()));
}

ScaledAdjacency bethe_matrix(const Graph& graph, double radius) {
  const auto gap = [=](double weight) { return radius * radius - weight * weight; };
  ScaledAdjacency matrix{graph, std::vector<double>(graph.order())};
  for (Node node = 0; node < graph.order(); ++node) {
    if (graph.weighted()) {
      double diagonal = 1;
      graph.out().for_each_arc(node, [&](Node, double weight) { diagonal += weight * weight / gap(weight); });
      matrix.scale[node] = 1 / std::sqrt(diagonal);
    } else {
      matrix.scale[node] = std::sqrt(radius / (gap(1) + static_cast<double>(graph.out().degree(node))));
    }
  }
  if (graph.weighted())
    matrix.graph = change_weights(graph, [&](double weight) { return radius * weight / gap(weight); });
  return matrix;
}

// The leading magnitudes, with the threshold at 1. All 0 where the test is void.
std::vector<double> signal_strengths(const Graph& original, std::size_t count, double enough, Seed seed,
                                     const Context& context) {
  const Graph graph = temper_weights(original);
  const double radius = bulk_radius(graph);
  const double heaviest = graph.weighted() ? std::ranges::max(graph.out().weights) : 1;
  if (radius <= heaviest * (1 + 1e-9)) return std::vector<double>(count, 0);  // NOLINT(*-braced-init-list)
  const EigenOptions options{.count = count,
                             .leading = graph.directed() ? Leading::positive : Leading::magnitude,
                             .tolerance = 0.02,
                             .negligible = 0.1,
                             .seed = seed};
  return leading_magnitudes(bethe_matrix(graph.directed() ? double_cover(graph) : graph, radius), options,
                            enough, context);
}

// Above this no random graph's second strength has been seen; the edge of the bulk wavers as n^(-2/3).
double sure_strength(const Graph& graph) {
  return 1.02 + std::pow(graph.order(), -2.0 / 3);
}

// Below this, rewiring is not worth its time. The threshold takes the mean weight for noise, so in a dense
// weighted graph there can be signals far under it.
double hopeless_strength(const Graph& graph) {
  constexpr std::uint64_t few_edges = 20'000;
  constexpr std::uint64_t few_weighted_edges = 1'000'000;
  if (graph.weighted() && graph.size() <= few_weighted_edges) return 0;
  return graph.size() <= few_edges ? 0.98 : 1;
}

}  // namespace

Graph temper_weights(const Graph& graph) {
  if (!graph.weighted()) return graph;
  constexpr double share_of_radius = 0.7;
  const double unit = mean_weight(graph);
  const auto [lightest, heaviest] = std::ranges::minmax(graph.out().weights);
  const double least_cap = std::max(lightest / unit, 1e-30);
  double cap = heaviest / unit;
  while (cap > least_cap) {
    const double bearable = share_of_radius * bulk_radius(graph, unit, cap);
    if (cap <= bearable * 1.01) break;
    cap = std::max(least_cap, std::min(bearable, 0.9 * cap));
  }
  const Graph capped = change_weights(graph, [=](double weight) { return std::min(weight / unit, cap); });
  return change_weights(
      capped, [mean = mean_weight(capped)](double weight) { return std::max(weight / mean, 1e-30); });
}

std::size_t count_signals(const Graph& graph, std::size_t limit, const SignalOptions& options,
                          const Context& context) {
  if (graph.order() < 2) return 0;
  const double sure = sure_strength(graph);
  const auto strengths =
      signal_strengths(graph, std::clamp<std::size_t>(limit, 2, graph.order()), sure, options.seed, context);
  const auto count_above = [&](double bar) {
    return std::min<std::size_t>(
        limit, std::ranges::count_if(strengths, [=](double strength) { return strength > bar; }));
  };
  const double second = strengths[1];
  if (options.rewirings == 0 || second > sure || second <= hopeless_strength(graph)) return count_above(1);

  // A random graph is beaten after a few rewirings, so only real signals pay for them all.
  const double to_beat = second * (1 - 1e-4);
  double strongest_noise = 0;
  for (std::size_t i = 0; i < options.rewirings; ++i) {
    const Graph rewired = rewire(graph, Random::derive(options.seed, i), context);
    strongest_noise =
        std::max(strongest_noise, signal_strengths(rewired, 2, second, options.seed, context)[1]);
    if (strongest_noise >= to_beat) return std::min<std::size_t>(1, count_above(1));
  }
  return count_above(strongest_noise);
}

}  // namespace strata
