#include "draw/scoreboard.hpp"

#include <numeric>
#include <ranges>

#include <fmt/format.h>

#include "draw/cells.hpp"
#include "draw/colours.hpp"
#include "draw/text.hpp"

namespace strata::draw {
namespace {

constexpr double row_height = 18;
constexpr double bar_length = 44;
constexpr double panel_gap = 10;
constexpr double number_size = 7;

std::string agreement_text(double value) {
  return value >= 0.995 ? "1" : fmt::format("{:.2f}", std::abs(std::max(value, 0.0))).substr(1);
}

std::string value_text(double value, int decimals) {
  const double magnitude = std::abs(value);
  const std::string digits = decimals == 0 || magnitude >= 100 ? count_text(std::llround(magnitude))
                                                               : fmt::format("{:.{}f}", magnitude, decimals);
  return value < 0 && digits.find_first_of("123456789") != std::string::npos ? "−" + digits : digits;
}

// Returns the panel's right edge. A logarithmic bar starts under the least value, and under 1.
double add_panel(Figure& figure, const Measure& measure, double left) {
  auto known = measure.values | std::views::filter([](double value) { return !std::isnan(value); });
  double base = 0.5;
  for (const double value : known) base = std::min(base, std::max(value, 1e-4) / 2);
  const auto scaled = [&](double value) {
    return measure.logarithmic ? std::log(std::max(value, base) / base) : value;
  };
  Range range{0, 1e-3};
  double widest = 0;
  for (const double value : known) {
    range.include(scaled(value));
    widest = std::max(widest, text_width(value_text(value, measure.decimals), number_size));
  }
  for (const auto& mark : measure.marks) range.include(scaled(mark.value_or(0)));
  const Axis x{range, left + widest + 3, left + widest + 3 + bar_length};
  const double right = std::max(x.to, left + text_width(measure.title, label_size));

  for (std::size_t row = 0; row < measure.values.size(); ++row) {
    const double y = (static_cast<double>(row) + 0.5) * row_height;
    const double value = measure.values[row];
    if (std::isnan(value)) continue;
    const auto [from, to] = std::minmax({x(0), x(scaled(value))});
    figure.add({Path::around({from, y - 4.5, to, y + 4.5}), {ramp_colour(0.55)}});
    figure.write({{left + widest, y}, value_text(value, measure.decimals), number_size, Align::end});
    if (const auto mark = row < measure.marks.size() ? measure.marks[row] : std::nullopt) {
      const double at = x(scaled(*mark));
      figure.line({at, y - 6.5}, {at, y + 6.5}, {.stroke = ink, .width = 1.1});
    }
  }
  figure.line({x(0), 0}, {x(0), static_cast<double>(measure.values.size()) * row_height},
              {.stroke = faint_ink, .width = 0.4});
  figure.write({{left, -8}, measure.title, label_size, Align::start});
  return right;
}

}  // namespace

Figure scoreboard(std::span<const std::string> names, const Matrix<double>& agreement,
                  std::string_view agreement_title, std::span<const Measure> measures) {
  Figure figure;
  if (names.empty()) return figure;
  const double side = static_cast<double>(names.size()) * row_height;
  Matrix<double> cells = agreement;
  for (double& cell : cells.cells()) cell = std::max(cell, 0.0);
  const ColourScale colours(cells.cells(), Scale::linear, 1);
  add_cells(figure, cells, side, colours);
  add_numbers(figure, cells, side, colours, agreement_text);
  std::vector<std::size_t> order(names.size());
  std::iota(order.begin(), order.end(), 0);
  add_row_names(figure, names, order, side);
  figure.write({{side, -8}, std::string(agreement_title), label_size, Align::end});

  double right = side;
  for (const Measure& measure : measures) right = add_panel(figure, measure, right + panel_gap);
  for (std::size_t row = 1; row < names.size(); ++row) {
    const double y = static_cast<double>(row) * row_height;
    figure.line({side + panel_gap, y}, {right, y}, {.stroke = pale_grey, .width = 0.4});
  }
  return figure;
}

}  // namespace strata::draw
