#include "metric/double_tiles.hpp"

#include <algorithm>
#include <array>
#include <limits>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "metric/double_tiles.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace strata::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr std::size_t width = DoubleTiles::width;
using Tag = hn::CappedTag<double, width>;
using Vector = hn::Vec<Tag>;
constexpr Tag tag;
constexpr std::size_t lanes = hn::MaxLanes(tag);
using Tile = std::array<Vector, width / lanes>;

template <Norm Kind>
HWY_INLINE Vector add_difference(Vector sum, Vector difference) {
  if constexpr (Kind == Norm::l1) return hn::Add(sum, hn::Abs(difference));
  if constexpr (Kind == Norm::l_infinity) return hn::Max(sum, hn::Abs(difference));
  return hn::MulAdd(difference, difference, sum);
}

template <Norm Kind>
HWY_INLINE void measure_tile(const double* tile, std::span<const double> point, double* distances) {
  Tile sums;
  for (Vector& sum : sums) sum = hn::Zero(tag);
  for (const double coordinate : point) {
    const Vector y = hn::Set(tag, coordinate);
    for (std::size_t v = 0; v < sums.size(); ++v)
      sums[v] = add_difference<Kind>(sums[v], hn::Sub(y, hn::Load(tag, tile + v * lanes)));
    tile += width;
  }
  for (std::size_t v = 0; v < sums.size(); ++v)
    hn::StoreU(Kind == Norm::l2 ? hn::Sqrt(sums[v]) : sums[v], tag, distances + v * lanes);
}

template <Norm Kind>
void measure_tiles(const double* tiles, std::span<const double> point, std::span<double> distances) {
  const std::size_t whole = distances.size() / width * width;
  for (std::size_t first = 0; first < whole; first += width)
    measure_tile<Kind>(tiles + first * point.size(), point, &distances[first]);
  if (whole == distances.size()) return;
  std::array<double, width> last{};
  measure_tile<Kind>(tiles + whole * point.size(), point, last.data());
  std::copy_n(last.begin(), distances.size() - whole, &distances[whole]);
}

void measure_kernel(const double* tiles, Norm norm, std::span<const double> point,
                    std::span<double> distances) {
  constexpr std::array kernels{measure_tiles<Norm::l2>, measure_tiles<Norm::squared_l2>,
                               measure_tiles<Norm::l1>, measure_tiles<Norm::l_infinity>};
  kernels[static_cast<std::size_t>(norm)](tiles, point, distances);
}

// Few tiles hold a new least value, so the branch is seldom taken, and no lane needs to carry a position.
std::size_t position_of_least_kernel(std::span<const double> values) {
  double least = std::numeric_limits<double>::infinity();
  std::size_t position = values.size();
  const auto search = [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      position = values[i] < least ? i : position;
      least = values[i] < least ? values[i] : least;
    }
  };
  std::size_t first = 0;
  for (; first + width <= values.size(); first += width) {
    const Vector bound = hn::Set(tag, least);
    auto lower = hn::Lt(hn::LoadU(tag, &values[first]), bound);
    for (std::size_t i = lanes; i < width; i += lanes)
      lower = hn::Or(lower, hn::Lt(hn::LoadU(tag, &values[first + i]), bound));
    if (HWY_UNLIKELY(!hn::AllFalse(tag, lower))) search(first, first + width);
  }
  search(first, values.size());
  return position;
}

std::size_t first_within_kernel(std::span<const double> values, double bound) {
  std::size_t i = 0;
  while (i + lanes <= values.size() &&
         hn::AllFalse(tag, hn::Le(hn::LoadU(tag, &values[i]), hn::Set(tag, bound))))
    i += lanes;
  while (i < values.size() && !(values[i] <= bound)) ++i;
  return i;
}

template <Norm Kind>
double gap_of_kind(std::span<const double> low, const double* high, const double* other_low,
                   const double* other_high) {
  Vector sums = hn::Zero(tag);
  std::size_t c = 0;
  for (; c + lanes <= low.size(); c += lanes) {
    const Vector gap = hn::Max(hn::Sub(hn::LoadU(tag, &low[c]), hn::LoadU(tag, other_high + c)),
                               hn::Sub(hn::LoadU(tag, other_low + c), hn::LoadU(tag, high + c)));
    sums = add_difference<Kind>(sums, hn::Max(gap, hn::Zero(tag)));
  }
  if (c > 0) sums = Kind == Norm::l_infinity ? hn::MaxOfLanes(tag, sums) : hn::SumOfLanes(tag, sums);
  for (; c < low.size(); ++c)
    sums = add_difference<Kind>(
        sums, hn::Set(tag, std::max({low[c] - other_high[c], other_low[c] - high[c], 0.0})));
  return hn::GetLane(sums);
}

double gap_kernel(Norm norm, std::span<const double> low, const double* high, const double* other_low,
                  const double* other_high) {
  if (norm == Norm::l1) return gap_of_kind<Norm::l1>(low, high, other_low, other_high);
  if (norm == Norm::l_infinity) return gap_of_kind<Norm::l_infinity>(low, high, other_low, other_high);
  return gap_of_kind<Norm::squared_l2>(low, high, other_low, other_high);
}

void take_lower_kernel(std::span<const double> offers, double source, double* best, double* sources) {
  std::size_t i = 0;
  for (; i + lanes <= offers.size(); i += lanes) {
    const Vector offer = hn::LoadU(tag, &offers[i]);
    const Vector held = hn::LoadU(tag, best + i);
    hn::StoreU(hn::IfThenElse(hn::Lt(offer, held), hn::Set(tag, source), hn::LoadU(tag, sources + i)), tag,
               sources + i);
    hn::StoreU(hn::Min(offer, held), tag, best + i);
  }
  for (; i < offers.size(); ++i) {
    sources[i] = offers[i] < best[i] ? source : sources[i];
    best[i] = std::min(best[i], offers[i]);
  }
}

void divide_by_sums_kernel(std::span<double> values, double common, const double* terms) {
  std::size_t i = 0;
  for (; i + lanes <= values.size(); i += lanes) {
    const Vector sum = hn::Add(hn::Set(tag, common), hn::LoadU(tag, terms + i));
    hn::StoreU(hn::Div(hn::LoadU(tag, &values[i]), sum), tag, &values[i]);
  }
  for (; i < values.size(); ++i) values[i] /= common + terms[i];
}

}  // namespace
}  // namespace strata::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace strata {

HWY_EXPORT(measure_kernel);
HWY_EXPORT(position_of_least_kernel);
HWY_EXPORT(first_within_kernel);
HWY_EXPORT(gap_kernel);
HWY_EXPORT(take_lower_kernel);
HWY_EXPORT(divide_by_sums_kernel);

DoubleTiles::DoubleTiles(std::size_t size, std::size_t dimension)
    : size_(size), dimension_(dimension), cells_((size + width - 1) / width * width * dimension, 0) {}

DoubleTiles::DoubleTiles(const Matrix<double>& points, std::size_t begin, std::size_t end)
    : DoubleTiles(end - begin, points.columns()) {
  for (std::size_t slot = 0; slot < size_; ++slot) set(slot, points.row(begin + slot));
}

void DoubleTiles::get(std::size_t slot, std::span<double> point) const {
  for (std::size_t c = 0; c < dimension_; ++c) point[c] = cells_[cell(slot, c)];
}

void DoubleTiles::set(std::size_t slot, std::span<const double> point) {
  for (std::size_t c = 0; c < dimension_; ++c) cells_[cell(slot, c)] = point[c];
}

void DoubleTiles::remove(std::size_t slot) {
  --size_;
  for (std::size_t c = 0; c < dimension_; ++c) cells_[cell(slot, c)] = cells_[cell(size_, c)];
}

void measure(const DoubleTiles& tiles, Norm norm, std::span<const double> point, std::size_t first,
             std::span<double> distances) {
  HWY_DYNAMIC_DISPATCH(measure_kernel)(tiles.data() + first * tiles.dimension(), norm, point, distances);
}

std::size_t position_of_least(std::span<const double> values) {
  return HWY_DYNAMIC_DISPATCH(position_of_least_kernel)(values);
}

std::size_t first_within(std::span<const double> values, double bound) {
  return HWY_DYNAMIC_DISPATCH(first_within_kernel)(values, bound);
}

double gap_between(Norm norm, std::span<const double> low, std::span<const double> high,
                   std::span<const double> other_low, std::span<const double> other_high) {
  return HWY_DYNAMIC_DISPATCH(gap_kernel)(norm, low, high.data(), other_low.data(), other_high.data());
}

void take_lower(std::span<const double> offers, double source, std::span<double> best,
                std::span<double> sources) {
  HWY_DYNAMIC_DISPATCH(take_lower_kernel)(offers, source, best.data(), sources.data());
}

void divide_by_sums(std::span<double> values, double common, std::span<const double> terms) {
  HWY_DYNAMIC_DISPATCH(divide_by_sums_kernel)(values, common, terms.data());
}

}  // namespace strata
#endif
