// Logarithms of counts.
#pragma once

#include <cstdint>

namespace strata {

double log_factorial(double n);
double log_binomial(double n, double k);

/// The ways to draw `k` items from `n` kinds, with repeats.
double log_multisets(double n, double k);

/// The ways to write `total` as a sum of at most `parts` positive integers. Exact up to a total of 2000;
/// beyond that it is Szekeres's asymptotic form, within 0.04.
double log_integer_partitions(std::uint64_t total, std::uint64_t parts);

}  // namespace strata
