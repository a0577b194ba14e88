// With r the radius of the non-backtracking matrix's bulk, the signals are the eigenvalues of magnitude above
// 1 of
//
//     S A' S,   A'_ij = r w_ij / (r^2 - w_ij^2),   S_ii = (1 + sum_j w_ij^2 / (r^2 - w_ij^2))^(-1/2),
//
// for those are the negative directions of the Bethe Hessians H(r) and H(-r). Without weights the matrix is
// r W A W with W = (D + (r^2 - 1) I)^(-1/2).
#include "strata/spectral/signals.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "core/dense.hpp"
#include "strata/core/parallel.hpp"
#include "strata/graph/part.hpp"
#include "strata/graph/rewire.hpp"

namespace strata {
namespace {

constexpr std::uint64_t few_edges = 20'000;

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

ScaledAdjacency bethe_matrix(const Graph& graph, double radius, const Context& context) {
  const auto gap = [=](double weight) { return radius * radius - weight * weight; };
  ScaledAdjacency matrix{graph};
  const GraphPart whole = whole_part(graph);
  matrix.scale.reserve(whole.halves.size() * graph.order());
  for (const SparseRows& rows : whole.halves) {
    for (Node node = 0; node < graph.order(); ++node) {
      if (graph.weighted()) {
        double diagonal = 1;
        rows.for_each_arc(node, [&](Node, double weight) { diagonal += weight * weight / gap(weight); });
        matrix.scale.push_back(1 / std::sqrt(diagonal));
      } else {
        matrix.scale.push_back(std::sqrt(radius / (gap(1) + static_cast<double>(rows.degree(node)))));
      }
    }
  }
  if (graph.weighted())
    matrix.graph =
        change_weights(graph, context, [&](double weight) { return radius * weight / gap(weight); });
  return matrix;
}

struct Means {
  const ValueSolver& solver;
  const Context& context;
};

// The leading eigenvalues, with the threshold at a magnitude of 1. All 0 where the test is void.
std::vector<double> signal_strengths(const Graph& original, std::size_t count, double enough, Means means,
                                     Leading leading = Leading::magnitude) {
  const Graph graph = temper_weights(original, means.context);
  const double radius = bulk_radius(graph);
  const double heaviest = graph.weighted() ? std::ranges::max(graph.out().weights) : 1;
  if (radius <= heaviest * (1 + 1e-9)) return std::vector<double>(count, 0);  // NOLINT(*-braced-init-list)
  const EigenOptions options{.count = count,
                             .leading = graph.directed() ? Leading::positive : leading,
                             .tolerance = 0.02,
                             .negligible = 0.1};
  return means.solver(bethe_matrix(graph, radius, means.context), options, enough, means.context);
}

// The edge of a random graph's bulk lies at 1, and wavers as n^(-2/3).
double sure_strength(const Graph& graph) {
  return 1.02 + std::pow(graph.order(), -2.0 / 3);
}

// Below this, rewiring is not worth its time. The threshold takes the mean of a cell for its variance, which
// is too much in a dense graph, and above all where the weights are even.
double hopeless_strength(const Graph& graph) {
  constexpr std::uint64_t few_weighted_edges = 1'000'000;
  if (graph.weighted() && graph.size() <= few_weighted_edges) return 0;
  const double filled = static_cast<double>(graph.out().targets.size()) / graph.order() / graph.order();
  return (graph.size() > few_edges ? 1 : 0.98) * std::sqrt(1 - filled);
}

// Saturated hubs give a negative eigenvalue, but singular values have lost their signs.
bool is_beyond_doubt(const Graph& graph, std::span<const double> strengths, Means means) {
  const double sure = sure_strength(graph);
  if (std::abs(strengths[1]) <= sure) return false;
  if (!has_saturated_hubs(graph)) return true;
  return !graph.directed() && (std::ranges::max(strengths.subspan(1)) > sure ||
                               signal_strengths(graph, 2, sure, means, Leading::positive)[1] > sure);
}

// The second strengths of rewired graphs.
class NoiseSample {
 public:
  void add(double strength) {
    ++count_;
    sum_ += strength;
    squares_ += strength * strength;
  }

  [[nodiscard]] double mean() const { return sum_ / count_; }

  // So far out that further rewirings are unlikely to match it. Stopping here makes the level approximate.
  [[nodiscard]] bool is_far_below(double strength, const Graph& graph) const {
    constexpr std::uint64_t steady_edges = 100'000;  // With so many, all rewirings are nearly the same.
    if (count_ >= (graph.size() < steady_edges ? 5 : 1) && strength > 1.4 * mean()) return true;
    return count_ >= 30 &&
           strength >
               mean() + (4 + 30 / count_) * std::sqrt(std::max(0.0, squares_ / count_ - mean() * mean()));
  }

 private:
  double count_ = 0;
  double sum_ = 0;
  double squares_ = 0;
};

// A sequential Monte Carlo test at the level (1 + 1) / (399 + 1): a random graph is matched twice within a
// few rewirings, so only real signals pay for many. Returns the strongest noise that `second` beat, if it
// passes. Besag and Clifford, "Sequential Monte Carlo p-values", 1991.
std::optional<double> noise_beaten(const Graph& graph, double second, Means means) {
  constexpr Seed rewirings = 399;
  constexpr Seed affordable_rewirings = 40;    // A large graph that is not far out by then is left whole.
  constexpr std::uint64_t quick_edges = 4000;  // All the rewirings then take under a second.
  NoiseSample noise;
  double strongest = 0;
  bool matched = false;
  for (Seed i = 0; i < rewirings && !noise.is_far_below(second, graph); ++i) {
    if (i == affordable_rewirings && graph.size() > quick_edges) return std::nullopt;
    const double strength = std::abs(signal_strengths(rewire(graph, i, means.context), 2, second, means)[1]);
    noise.add(strength);
    if (strength < second * (1 - 1e-4)) {
      strongest = std::max(strongest, strength);
    } else if (std::exchange(matched, true)) {
      return std::nullopt;
    }
  }
  return strongest;
}

std::size_t count_above(std::span<const double> strengths, double bar) {
  return std::ranges::count_if(strengths, [=](double strength) { return std::abs(strength) > bar; });
}

std::size_t tested_count(const Graph& graph, std::span<const double> strengths, Means means) {
  if (std::abs(strengths[1]) <= hopeless_strength(graph) || is_beyond_doubt(graph, strengths, means))
    return count_above(strengths, 1);

  // The search may have ended early, with a second strength that is only a lower bound.
  const double second = std::abs(strengths.back()) > sure_strength(graph)
                            ? signal_strengths(graph, 2, std::numeric_limits<double>::infinity(), means)[1]
                            : strengths[1];
  // Random graphs of other kinds saturate their hubs a little differently than rewiring does.
  const double margin = has_saturated_hubs(graph) && (graph.directed() || second < 0) ? 1.07 : 1;
  const auto noise = noise_beaten(graph, std::abs(second) / margin, means);
  return noise ? std::max<std::size_t>(2, count_above(strengths, std::min(1.0, *noise)))
               : std::min<std::size_t>(1, count_above(strengths, 1));
}

}  // namespace

bool has_saturated_hubs(const Graph& graph) {
  std::array<std::size_t, 2> out{};  // The two largest degrees.
  std::size_t in = 0;
  for (Node node = 0; node < graph.order(); ++node) {
    out = {std::max(out[0], graph.out().degree(node)), std::clamp(graph.out().degree(node), out[1], out[0])};
    in = std::max(in, graph.in().degree(node));
  }
  return out[0] * (graph.directed() ? in : out[1]) > graph.out().targets.size();
}

Graph temper_weights(const Graph& graph, const Context& context) {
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
  const auto capped = [=](double weight) { return std::min(weight / unit, cap); };
  double mean = 0;
  for (const double weight : graph.out().weights) mean += capped(weight);
  mean /= static_cast<double>(graph.out().weights.size());
  return change_weights(graph, context,
                        [=](double weight) { return std::max(capped(weight) / mean, 1e-30); });
}

std::size_t count_signals(const Graph& graph, std::size_t limit, Certainty certainty, const Context& context,
                          const ValueSolver& solver) {
  if (graph.order() < 2) return 0;
  const std::size_t count = std::clamp<std::size_t>(limit, 2, graph.order());
  const auto strengths = signal_strengths(graph, count, sure_strength(graph), {solver, context});
  return std::min(limit, certainty == Certainty::tested ? tested_count(graph, strengths, {solver, context})
                                                        : count_above(strengths, 1));
}

StopTest stop_test(const Graph& graph, const Context& context, const ValueSolver& solver) {
  if (graph.order() < 2) return {};
  const auto strengths = signal_strengths(graph, 2, sure_strength(graph), {solver, context});
  return {count_above(strengths, 1) == 2, tested_count(graph, strengths, {solver, context}) == 2};
}

// With X = diag(scale) U, X^T A X is the diagonal of the values. The Ritz values of the pencil (r X^T A X,
// X^T (D + r^2 - 1) X) are no larger in magnitude than the strengths, and all of them are above 1 if r
// |values| less the second matrix is positive definite.
bool proves_signals(const Graph& graph, const ScaledAdjacency& matrix, const Eigenpairs<float>& pairs,
                    std::size_t count, const Context& context) {
  if (graph.weighted()) return false;
  const double radius = bulk_radius(graph);
  if (radius <= 1 + 1e-9) return false;
  const SparseRows& rows = matrix.graph.out();
  const std::size_t step = std::max(nodes_per_task, ceil_div(rows.rows(), 32));
  std::vector<Matrix<double>> partial(ceil_div(rows.rows(), step), Matrix<double>(count, count));
  parallel_ranges(context, rows.rows(), step, [&](Node begin, Node end) {
    Matrix<double> sums(count, count);
    std::vector<double> x(count);
    for (Node node = begin; node < end; ++node) {
      const double scale = matrix.scale.empty() ? 1 : matrix.scale[node];
      const double mass = scale * scale * (static_cast<double>(rows.degree(node)) + radius * radius - 1);
      std::ranges::copy(pairs.vectors.row(node).first(count), x.begin());
      for (std::size_t r = 0; r < count; ++r) {
        const double factor = mass * x[r];
        for (std::size_t c = r; c < count; ++c) sums(r, c) += factor * x[c];
      }
    }
    partial[begin / step] = std::move(sums);
  });
  Matrix<double> margin(count, count);
  for (std::size_t i = 0; i < count; ++i)
    margin(i, i) = radius * std::abs(pairs.values[i]) / sure_strength(graph);
  for (const Matrix<double>& sums : partial)
    std::ranges::transform(margin.cells(), sums.cells(), margin.cells().begin(), std::minus{});
  return symmetric_eigenvalues(margin).front() > 0;
}

}  // namespace strata
