// The gamma function in the forms that inner loops need.
#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "score/combinatorics.hpp"

namespace strata {

/// By Stirling's series from 16 on, where its error is under 1e-11.
inline double log_gamma(double x) {
  constexpr double half_log_two_pi = 0.9189385332046727;
  if (x < 16) return log_factorial(x) - std::log(x);
  const double inverse = 1 / x;
  const double square = inverse * inverse;
  return (x - 0.5) * std::log(x) - x + half_log_two_pi +
         inverse * (1.0 / 12 - square * (1.0 / 360 - square / 1260));
}

/// ln(x (x + 1) ... (x + steps - 1)), for x between 1e-30 and 1e30.
inline double log_rising(double x, std::int64_t steps) {
  if (steps > 8) return log_gamma(x + static_cast<double>(steps)) - log_gamma(x);
  double product = 1;
  for (std::int64_t step = 0; step < steps; ++step) product *= x + static_cast<double>(step);
  return std::log(product);
}

class LogFactorials {
 public:
  double operator()(std::int64_t n) const {
    return n < tabulated ? table_[n] : log_gamma(static_cast<double>(n + 1));
  }

 private:
  static constexpr std::int64_t tabulated = 1 << 16;

  static const double* shared_table() {
    static const std::vector<double> table = [] {
      std::vector<double> values(tabulated, 0);
      for (std::size_t n = 2; n < values.size(); ++n) values[n] = log_gamma(static_cast<double>(n + 1));
      return values;
    }();
    return table.data();
  }

  const double* table_ = shared_table();
};

}  // namespace strata
