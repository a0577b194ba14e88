// Distances in double from one point to many, vectorised across the many, and searches of such rows.
#pragma once

#include <span>

#include "strata/metric/distances.hpp"

namespace strata {

/// Points in tiles of 16, each tile stored a coordinate at a time. They can be changed and removed.
class DoubleTiles {
 public:
  static constexpr std::size_t width = 16;

  /// Points at the origin.
  DoubleTiles(std::size_t size, std::size_t dimension);
  DoubleTiles(const Matrix<double>& points, std::size_t begin, std::size_t end);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t dimension() const { return dimension_; }
  [[nodiscard]] const double* data() const { return cells_.data(); }

  /// How to share one row among threads: in whole tiles, and not at all if it is too short to gain by it.
  [[nodiscard]] std::size_t points_per_task() const {
    return size_ * dimension_ < (1U << 19) ? size_ + 1 : points_in(1U << 16);
  }
  /// The points in the fewest tiles that have more than so many coordinates.
  [[nodiscard]] std::size_t points_in(std::size_t coordinates) const {
    return (coordinates / (width * dimension_) + 1) * width;
  }

  void get(std::size_t slot, std::span<double> point) const;
  void set(std::size_t slot, std::span<const double> point);
  /// The last point takes the slot.
  void remove(std::size_t slot);

 private:
  [[nodiscard]] std::size_t cell(std::size_t slot, std::size_t coordinate) const {
    return (slot / width * dimension_ + coordinate) * width + slot % width;
  }

  std::size_t size_;
  std::size_t dimension_;
  Buffer<double> cells_;
};

/// The distances from `point` to the points from slot `first` on, which must begin a tile.
void measure(const DoubleTiles& tiles, Norm norm, std::span<const double> point, std::size_t first,
             std::span<double> distances);

/// Where the least value first stands, passing over NaN; the size if there is no other value.
std::size_t position_of_least(std::span<const double> values);

/// Where the first value stands that is at most `bound`; the size if none is.
std::size_t first_within(std::span<const double> values, double bound);

/// Calls `visit(position)` on each such value. The visits may lower the bound.
template <class Visit>
void for_each_within(std::span<const double> values, const double& bound, Visit visit) {
  for (std::size_t i = 0; (i += first_within(values.subspan(i), bound)) < values.size(); ++i) visit(i);
}

/// The least distance between two boxes, each given by its corners. `Norm::l2` gives the square.
double gap_between(Norm norm, std::span<const double> low, std::span<const double> high,
                   std::span<const double> other_low, std::span<const double> other_high);

/// Likewise between two points.
inline double distance_between(Norm norm, std::span<const double> a, std::span<const double> b) {
  return gap_between(norm, a, a, b, b);
}

/// Wherever `offers` is below `best`, copies it there and sets `sources` to `source`.
void take_lower(std::span<const double> offers, double source, std::span<double> best,
                std::span<double> sources);

/// Divides each of `values` by the sum of `common` and its own term.
void divide_by_sums(std::span<double> values, double common, std::span<const double> terms);

}  // namespace strata
