#include "score/combinatorics.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace strata {
namespace {

constexpr std::uint64_t largest_tabulated = 2000;

constexpr std::size_t cell(std::uint64_t total, std::uint64_t parts) {
  return total * (total + 1) / 2 + std::min(total, parts);
}

// q(x, n) = q(x, n - 1) + q(x - n, n). The largest is about 5e45, which a double holds.
std::vector<double> tabulate_partitions() {
  std::vector<double> table(cell(largest_tabulated + 1, 0), 0);
  table[0] = 1;
  for (std::uint64_t total = 1; total <= largest_tabulated; ++total) {
    for (std::uint64_t parts = 1; parts <= total; ++parts) {
      table[cell(total, parts)] = table[cell(total, parts - 1)] + table[cell(total - parts, parts)];
    }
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
  if (n < std::pow(x, 0.25)) return log_binomial(x - 1, n - 1) - log_factorial(n);

  const double u = n / std::sqrt(x);
  double v = u;
  for (double previous = 0; std::abs(v - previous) > 1e-12 * v;) {
    previous = v;
    v = u * std::sqrt(debye_integral(v));
  }
  const double tail = std::exp(-v);
  return std::log(v / (2 * std::numbers::sqrt2 * std::numbers::pi * u * x)) -
         std::log1p(-(1 + u * u / 2) * tail) / 2 + std::sqrt(x) * (2 * v / u - u * std::log1p(-tail));
}

}  // namespace strata
