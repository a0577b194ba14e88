#include "score/combinatorics.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <vector>

namespace strata {
namespace {

constexpr std::uint64_t largest_tabulated = 2000;

// By parts and then by total: a block's size changes less than its degrees do.
constexpr std::size_t cell(std::uint64_t total, std::uint64_t parts) {
  parts = std::min(total, parts);
  return parts * (2 * largest_tabulated + 1 - parts) / 2 + total;
}

// q(x, n) = q(x, n - 1) + q(x - n, n). The largest is about 5e45, which a double holds.
std::vector<double> tabulate_partitions() {
  std::vector<double> table(cell(largest_tabulated, largest_tabulated) + 1, 0);
  table[0] = 1;
  for (std::uint64_t parts = 1; parts <= largest_tabulated; ++parts) {
    for (std::uint64_t total = parts; total <= largest_tabulated; ++total)
      table[cell(total, parts)] = table[cell(total, parts - 1)] + table[cell(total - parts, parts)];
  }
  return table;
}

// The integral of t / (e^t - 1) from 0 to v, by the series that converges fast on each side of 1.
double debye_integral(double v) {
  if (v < 1) {
    const double s = v * v;
    return v - s / 4 +
           v * s *
               (1.0 / 36 + s * (-1.0 / 3600 + s * (1.0 / 211680 + s * (-1.0 / 10886400 + s / 526901760))));
  }
  double integral = std::numbers::pi * std::numbers::pi / 6;
  for (int term = 1; term * v < 40; ++term)
    integral -= std::exp(-term * v) * (v / term + 1.0 / (term * term));
  return integral;
}

// Szekeres: ln q(x, n) = offset(u) + slope(u) sqrt(x) - ln x, with u = n / sqrt(x).
struct Asymptote {
  double offset;
  double slope;
};

Asymptote solve_asymptote(double u) {
  double v = u;
  for (double previous = 0; std::abs(v - previous) > 1e-12 * v;) {
    previous = v;
    v = u * std::sqrt(debye_integral(v));
  }
  const double tail = std::exp(-v);
  return {std::log(v / (2 * std::numbers::sqrt2 * std::numbers::pi * u)) -
              std::log1p(-(1 + u * u / 2) * tail) / 2,
          2 * v / u - u * std::log1p(-tail)};
}

// By cubic interpolation in ln u, for the block models ask millions of times. Beyond the table both terms
// are constant.
Asymptote asymptote_at(double u) {
  constexpr double least_log = -8;
  constexpr double steps_per_unit = 128;
  constexpr std::size_t steps = 12 * 128;
  static const std::vector<Asymptote> table = [] {
    std::vector<Asymptote> values(steps + 3);
    for (std::size_t i = 0; i < values.size(); ++i)
      values[i] = solve_asymptote(std::exp(least_log + static_cast<double>(i) / steps_per_unit));
    return values;
  }();
  const double place = std::clamp<double>((std::log(u) - least_log) * steps_per_unit, 1, steps);
  const auto below = static_cast<std::size_t>(place);
  const double t = place - static_cast<double>(below);
  const std::array weights{-t * (t - 1) * (t - 2) / 6, (t + 1) * (t - 1) * (t - 2) / 2,
                           -(t + 1) * t * (t - 2) / 2, (t + 1) * t * (t - 1) / 6};
  Asymptote sum{0, 0};
  for (std::size_t i = 0; i < weights.size(); ++i) {
    sum.offset += weights[i] * table[below - 1 + i].offset;
    sum.slope += weights[i] * table[below - 1 + i].slope;
  }
  return sum;
}

}  // namespace

double log_factorial(double n) {
  int sign = 0;  // std::lgamma writes its sign to a global.
  return lgamma_r(n + 1, &sign);
}

double log_binomial(double n, double k) {
  return log_factorial(n) - log_factorial(k) - log_factorial(n - k);
}

double log_multisets(double n, double k) {
  return k == 0 ? 0 : log_binomial(n + k - 1, k);
}

double log_integer_partitions(std::uint64_t total, std::uint64_t parts) {
  if (total <= largest_tabulated) {
    static const std::vector<double> table = tabulate_partitions();
    return std::log(table[cell(total, parts)]);
  }
  const auto x = static_cast<double>(total);
  const auto n = static_cast<double>(std::min(total, parts));
  const double root = std::sqrt(x);
  if (n * n < root) return log_binomial(x - 1, n - 1) - log_factorial(n);
  const Asymptote asymptote = asymptote_at(n / root);
  return asymptote.offset + asymptote.slope * root - std::log(x);
}

}  // namespace strata
