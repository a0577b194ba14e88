#include "draw/cells.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "draw/colours.hpp"
#include "draw/text.hpp"
#include "strata/core/error.hpp"

namespace strata::draw {
namespace {

constexpr std::size_t most_named_rows = 100;
constexpr double least_named_row = 6;

// 1, 2 and 5 times the powers of ten, or over a wide range only the powers.
std::vector<Tick> log_ticks(Range range) {
  std::vector<Tick> ticks;
  for (auto exponent = static_cast<int>(std::floor(std::log10(range.low)));
       std::pow(10.0, exponent) <= range.high * 1.001; ++exponent) {
    for (const double factor : {1, 2, 5}) {
      const double value = factor * std::pow(10.0, exponent);
      if (value >= range.low / 1.001 && value <= range.high * 1.001 &&
          (factor == 1 || range.high < 300 * range.low))
        ticks.push_back({value, range.low < 1e-4 && value < 1 ? fmt::format("{}e\u2212{}", factor, -exponent)
                                                              : number_text(value, 1)});
    }
  }
  return ticks;
}

}  // namespace

ColourScale::ColourScale(std::span<const double> cells, std::optional<Scale> kind, double least_top)
    : range_{0, least_top} {
  double least_positive = std::numeric_limits<double>::infinity();
  for (const double cell : cells) {
    range_.include(cell);
    if (cell > 0) least_positive = std::min(least_positive, cell);
  }
  if (range_.low < 0 && kind.value_or(Scale::linear) != Scale::linear)
    throw InputError("the matrix has negative numbers, which only a linear scale can show");
  if (range_.high - range_.low < 1e-200) {
    range_ = {0, 1};
    return;
  }
  kind_ = kind.value_or(range_.low == 0 && range_.high > 100 * least_positive ? Scale::log : Scale::linear);
  if (kind_ == Scale::log) range_.low = std::clamp(least_positive, range_.high / 1e6, range_.high / 10);
}

void ColourScale::suit_sparse(std::span<const double> cells) {
  blank_zeros_ = true;
  if (kind_ != Scale::log) return;
  std::vector<double> positive;
  std::ranges::copy_if(cells, std::back_inserter(positive), [](double cell) { return cell > 0; });
  const auto low = positive.begin() + std::ssize(positive) / 20;
  std::ranges::nth_element(positive, low);
  range_.low = std::clamp(*low, range_.low, range_.high / 10);
}

double ColourScale::fraction(double value) const {
  value = std::clamp(value, range_.low, range_.high);
  if (kind_ == Scale::log) return std::log(value / range_.low) / std::log(range_.high / range_.low);
  const double share = (value - range_.low) / (range_.high - range_.low);
  return kind_ == Scale::root ? std::sqrt(share) : share;
}

Colour ColourScale::colour_at(double fraction) const {
  if (blank_zeros_) fraction = std::lerp(0.15, 1.0, fraction);
  return ramp_colour(reversed_ ? 1 - fraction : fraction);
}

Colour ColourScale::operator()(double value) const {
  const bool blank = value == 0 && !reversed_ && (blank_zeros_ || kind_ == Scale::log);
  return blank ? white : colour_at(fraction(value));
}

std::vector<Tick> ColourScale::ticks() const {
  if (kind_ == Scale::log) return log_ticks(range_);
  std::vector<Tick> ticks = round_ticks(range_, 6);
  if (kind_ == Scale::root) {  // The low end is stretched, and has room for more.
    for (Tick& tick : log_ticks({ticks[1].value / 20, ticks[1].value / 1.5}))
      ticks.push_back(std::move(tick));
  }
  return ticks;
}

void ColourScale::add_bar(Figure& figure, const Box& box, std::string_view title) const {
  constexpr std::size_t shades = 64;
  Raster bar{box, Matrix<std::uint32_t>(shades, 1)};
  for (std::size_t i = 0; i < shades; ++i)
    bar.colours(i, 0) = colour_at(1 - (static_cast<double>(i) + 0.5) / shades).rgb;
  figure.add({std::move(bar), {}});
  figure.add({Path::around(box), {.stroke = ink, .width = 0.4}});
  double right = box.right;
  for (const Tick& tick : ticks()) {
    const double y = std::lerp(box.bottom, box.top, fraction(tick.value));
    const Text text{{box.right + 5, y}, tick.text, label_size, Align::start};
    if (!figure.write_if_room(text)) continue;
    figure.line({box.right, y}, {box.right + 3, y}, axis_style);
    right = std::max(right, text.box().right);
  }
  if (title.empty()) return;
  figure.write(
      {.at = {right + 10, box.middle().y}, .words = std::string(title), .size = title_size, .upright = true});
}

double side_for(std::size_t rows) {
  const auto count = static_cast<double>(rows);
  return rows > most_named_rows
             ? 420
             : count * std::clamp(340 / count, least_named_row, std::max(32.0, 110 / count));
}

Matrix<double> drawn_cells(const Matrix<double>& matrix, std::span<const std::size_t> order) {
  const std::size_t bins = std::min(order.size(), most_drawn_rows);
  const auto bin = [&](std::size_t i) { return i * bins / order.size(); };
  std::vector<double> sizes(bins, 0);
  for (std::size_t i = 0; i < order.size(); ++i) ++sizes[bin(i)];
  Matrix<double> cells(bins, bins);
  for (std::size_t r = 0; r < order.size(); ++r) {
    for (std::size_t c = 0; c < order.size(); ++c)
      cells(bin(r), bin(c)) += matrix(order[r], order[c]) / (sizes[bin(r)] * sizes[bin(c)]);
  }
  return cells;
}

void add_cells(Figure& figure, const Matrix<double>& cells, double side, const ColourScale& scale) {
  const Box box{0, 0, side, side};
  Raster raster{box, Matrix<std::uint32_t>(cells.rows(), cells.columns())};
  std::ranges::transform(cells.cells(), raster.colours.cells().begin(),
                         [&](double cell) { return scale(cell).rgb; });
  figure.add({std::move(raster), {}});
  figure.add({Path::around(box), {.stroke = ink, .width = 0.4}});
}

void add_numbers(Figure& figure, const Matrix<double>& cells, double side, const ColourScale& scale,
                 const std::function<std::string(double)>& text_of) {
  const double step = side / static_cast<double>(cells.rows());
  if (step < 16) return;
  double size = label_size;
  for (const double cell : cells.cells()) size = std::min(size, (step - 3) / text_width(text_of(cell), 1));
  if (size < 5.5) return;
  for (std::size_t r = 0; r < cells.rows(); ++r) {
    for (std::size_t c = 0; c < cells.columns(); ++c) {
      const Position middle = Position{static_cast<double>(c) + 0.5, static_cast<double>(r) + 0.5} * step;
      figure.write({middle, text_of(cells(r, c)), size}, legible_on(scale(cells(r, c))));
    }
  }
}

void add_band_names(Figure& figure, std::vector<Band> bands, double side) {
  const auto width = [](const Band& band) { return std::round(1000 * (band.to - band.from)) / 1000; };
  std::ranges::stable_sort(bands, std::greater{}, width);
  std::erase_if(bands, [&](const Band& band) { return width(band) < 3; });
  if (bands.empty()) return;
  const double size = std::clamp(width(bands[bands.size() / 2]) - 0.5, least_named_row - 0.5, label_size);
  const bool level = std::ranges::all_of(
      bands, [&](const Band& band) { return text_width(band.name, size) + 3 <= width(band); });
  for (const Band& band : bands) {
    const double middle = (band.from + band.to) / 2;
    const std::string name = fitted_list(band.name, size, longest_name);
    figure.write_if_room({{-4, middle}, name, size, Align::end});
    figure.write_if_room(level ? Text{{middle, side + 4 + size / 2}, name, size}
                               : Text{{middle, side + 4}, name, size, Align::end, true});
  }
}

void add_row_names(Figure& figure, std::span<const std::string> names, std::span<const std::size_t> order,
                   double side) {
  if (order.size() > most_named_rows) return;
  const double step = side / static_cast<double>(order.size());
  std::vector<Band> bands;
  for (const std::size_t row : order) {
    const double from = static_cast<double>(bands.size()) * step;
    bands.push_back({row < names.size() ? names[row] : std::to_string(row + 1), from, from + step});
  }
  add_band_names(figure, std::move(bands), side);
}

Box bar_beside(const Figure& figure, double side) {
  const double left = figure.bounds().right + 12;
  return {left, 0, left + 9, std::min(side, 170.0)};
}

}  // namespace strata::draw
