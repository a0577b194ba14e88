// A place in the plane, or a step from one place to another.
#pragma once

#include <cmath>
#include <numbers>

namespace strata {

inline constexpr double full_turn = 2 * std::numbers::pi;

struct Position {
  double x = 0;
  double y = 0;

  static Position polar(double length, double angle) {
    return {length * std::cos(angle), length * std::sin(angle)};
  }

  [[nodiscard]] double dot(Position other) const { return x * other.x + y * other.y; }
  [[nodiscard]] double length() const { return std::sqrt(dot(*this)); }
  [[nodiscard]] double bearing() const { return std::atan2(y, x); }

  Position operator+(Position other) const { return {x + other.x, y + other.y}; }
  Position operator-(Position other) const { return {x - other.x, y - other.y}; }
  Position operator*(double factor) const { return {x * factor, y * factor}; }
  Position& operator+=(Position other) { return *this = *this + other; }
  Position& operator-=(Position other) { return *this = *this - other; }

  bool operator==(const Position&) const = default;
};

}  // namespace strata
