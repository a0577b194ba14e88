// Catch2, in either major version, and the assertions that the tests share.
#pragma once

#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <string>
#include <vector>

#include "strata/core/context.hpp"
#include "strata/core/error.hpp"

namespace strata::test {

inline auto near(double expected, double margin = 1e-6) {
  return Catch::Matchers::WithinAbs(expected, margin);
}

inline auto has(const std::string& part) {
#if __has_include(<catch2/catch_test_macros.hpp>)
  return Catch::Matchers::ContainsSubstring(part);
#else
  return Catch::Matchers::Contains(part);
#endif
}

/// Infinite if the sizes differ, or if there is a NaN.
template <class A, class B = std::vector<double>>
double largest_difference(const A& a, const B& b) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  double largest = a.size() == b.size() ? 0 : infinity;
  for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
    const double difference = std::abs(static_cast<double>(a[i]) - static_cast<double>(b[i]));
    largest = std::max(largest, std::isnan(difference) ? infinity : difference);
  }
  return largest;
}

inline Context threads(int count = 2) {
  return {.threads = count};
}

/// A context whose large buffers all go to disk.
Context spilling();

/// Runs `body` with each instruction set that the processor has.
void with_each_instruction_set(const std::function<void()>& body);

}  // namespace strata::test
