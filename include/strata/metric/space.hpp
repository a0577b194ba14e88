// Points under a metric. Every metric becomes one of four norms, once the points are transformed to suit it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "strata/core/context.hpp"
#include "strata/core/error.hpp"
#include "strata/core/matrix.hpp"

namespace strata {

enum class Metric : std::uint8_t { euclidean, manhattan, maximum, sqeuclidean, mahalanobis, cosine };

/// What is taken of the differences between two points' coordinates.
enum class Norm : std::uint8_t { root_of_squares, sum_of_squares, sum_of_magnitudes, largest_magnitude };

/// Squares of larger numbers, summed over many points, could overflow. Its inverse bounds them from below.
inline constexpr double largest_coordinate = 1e100;

struct MetricOptions {
  Metric metric = Metric::euclidean;
  /// For Mahalanobis distances. By default it is the points' sample covariance.
  std::optional<Matrix<double>> covariance{};
};

struct Space {
  Matrix<double> points;
  Norm norm = Norm::root_of_squares;
};

/// A point that the metric cannot measure. The message says why, and leaves naming it to the caller.
struct BadPoint : InputError {
  BadPoint(std::size_t point, const std::string& cause) : InputError(cause), row(point) {}
  std::size_t row;
};

/// Mahalanobis whitens the points, by the pseudo-inverse where the covariance is singular: O(n d^2 + d^3)
/// time. Cosine puts them on a sphere, where 1 - cos is a squared distance and does not cancel.
Space make_space(Matrix<double> points, const MetricOptions& options, const Context& context);

}  // namespace strata
