// Axes with round ticks, and legends.
#pragma once

#include <span>

#include "strata/draw/figure.hpp"

namespace strata::draw {

inline constexpr double label_size = 8;
inline constexpr double title_size = 9;
inline constexpr double longest_name = 130;  ///< In points; longer names are shortened.
inline constexpr Style axis_style{.stroke = ink, .width = 0.6};

struct Range {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  /// Throws `InputError` on a magnitude above 1e150, with which the arithmetic of an axis could overflow.
  void include(double value);

  /// With a margin of this share of its length at each end. Where it holds one value or none, it is first
  /// widened around that.
  [[nodiscard]] Range padded(double margin) const;
};

struct Tick {
  double value = 0;
  std::string text;
};

/// Up to `most` multiples of 1, 2 or 5 times a power of ten, and two at least unless they must be `whole`.
std::vector<Tick> round_ticks(Range range, std::size_t most, bool whole = false);

/// From values to places on the page.
struct Axis {
  Range range;
  double from = 0;
  double to = 0;
  bool whole = false;

  double operator()(double value) const {
    return std::lerp(from, to, (value - range.low) / (range.high - range.low));
  }
};

/// Under the line at `y`, and left of the line at `x`.
void add_x_axis(Figure& figure, const Axis& axis, double y, std::string_view title);
void add_y_axis(Figure& figure, const Axis& axis, double x, std::string_view title);

struct LegendEntry {
  std::string name;
  Style style;           ///< With a fill it is shown as a dot, and otherwise as a line.
  std::string suffix{};  ///< It stays whole, however the name is shortened.
};

void add_legend(Figure& figure, Position corner, std::span<const LegendEntry> entries);

}  // namespace strata::draw
