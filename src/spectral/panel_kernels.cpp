// Highway compiles the kernels once for each instruction set, and picks the best that the processor has.
#include "spectral/panel_kernels.hpp"

#include <algorithm>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "spectral/panel_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace strata::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, panel_width>;
using Vector = hn::Vec<Tag>;
constexpr Tag tag;
constexpr std::size_t lanes = hn::MaxLanes(tag);
constexpr std::size_t parts = panel_width / lanes;  // Vectors to a row.

template <std::size_t Count>
HWY_INLINE std::array<Vector, Count> zeros() {
  std::array<Vector, Count> vectors;
  for (Vector& vector : vectors) vector = hn::Zero(tag);
  return vectors;
}

template <bool Weighted>
HWY_INLINE void gather_rows(const SparseRows& rows, const float* weights, const float* scale, const float* x,
                            float* y, Node begin, Node end) {
  constexpr ArcIndex lookahead = 32;
  constexpr ArcIndex run = 256;  // A hub is summed in runs, or rounding would grow with its degree.
  const Node* targets = rows.targets.data();
  const ArcIndex last_arc = rows.targets.size() - 1;
  for (Node node = begin; node < end; ++node) {
    auto total = zeros<parts>();
    const ArcIndex row_end = rows.offsets[node + 1];
    for (ArcIndex arc = rows.offsets[node]; arc < row_end;) {
      auto sum = zeros<parts>();
      for (const ArcIndex run_end = std::min(row_end, arc + run); arc < run_end; ++arc) {
        __builtin_prefetch(x + panel_width * targets[std::min(arc + lookahead, last_arc)]);
        const float* row = x + panel_width * targets[arc];
        for (std::size_t p = 0; p < parts; ++p) {
          const Vector term = hn::Load(tag, row + p * lanes);
          sum[p] = Weighted ? hn::MulAdd(hn::Set(tag, weights[arc]), term, sum[p]) : hn::Add(sum[p], term);
        }
      }
      for (std::size_t p = 0; p < parts; ++p) total[p] = hn::Add(total[p], sum[p]);
    }
    const Vector factor = hn::Set(tag, scale == nullptr ? 1.0F : scale[node]);
    for (std::size_t p = 0; p < parts; ++p)
      hn::Store(hn::Mul(total[p], factor), tag, y + panel_width * node + p * lanes);
  }
}

void sparse_product_kernel(const SparseRows& rows, const float* weights, const float* scale, const float* x,
                           float* y, Node begin, Node end) {
  if (weights == nullptr) {
    gather_rows<false>(rows, weights, scale, x, y, begin, end);
  } else {
    gather_rows<true>(rows, weights, scale, x, y, begin, end);
  }
}

void panel_gram_kernel(const float* a, const float* b, std::size_t rows, float* gram) {
  constexpr std::size_t group = parts == 1 ? 16 : 8;  // As many sums as stay in registers.
  for (std::size_t lane = 0; lane < panel_width; lane += lanes) {
    for (std::size_t first = 0; first < panel_width; first += group) {
      auto sums = zeros<group>();
      for (std::size_t at = 0; at < rows * panel_width; at += panel_width) {
        const Vector right = hn::Load(tag, b + at + lane);
        for (std::size_t i = 0; i < group; ++i)
          sums[i] = hn::MulAdd(hn::Set(tag, a[at + first + i]), right, sums[i]);
      }
      for (std::size_t i = 0; i < group; ++i)
        hn::Store(sums[i], tag, gram + (first + i) * panel_width + lane);
    }
  }
}

void add_panel_product_kernel(const float* a, const float* coefficients, float* y, std::size_t rows) {
  for (std::size_t at = 0; at < rows * panel_width; at += panel_row_step * panel_width) {
    for (std::size_t lane = 0; lane < panel_width; lane += lanes) {
      std::array<Vector, panel_row_step> sums;
      for (std::size_t r = 0; r < panel_row_step; ++r)
        sums[r] = hn::Load(tag, y + at + r * panel_width + lane);
      for (std::size_t c = 0; c < panel_width; ++c) {
        const Vector right = hn::Load(tag, coefficients + c * panel_width + lane);
        for (std::size_t r = 0; r < panel_row_step; ++r) {
          sums[r] = hn::MulAdd(hn::Set(tag, a[at + r * panel_width + c]), right, sums[r]);
        }
      }
      for (std::size_t r = 0; r < panel_row_step; ++r)
        hn::Store(sums[r], tag, y + at + r * panel_width + lane);
    }
  }
}

}  // namespace
}  // namespace strata::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace strata {

HWY_EXPORT(sparse_product_kernel);
HWY_EXPORT(panel_gram_kernel);
HWY_EXPORT(add_panel_product_kernel);

void sparse_product(const SparseRows& rows, const float* weights, const float* scale, const float* x,
                    float* y, Node begin, Node end) {
  HWY_DYNAMIC_DISPATCH(sparse_product_kernel)(rows, weights, scale, x, y, begin, end);
}

Tile panel_gram(const float* a, const float* b, std::size_t rows) {
  Tile gram;
  HWY_DYNAMIC_DISPATCH(panel_gram_kernel)(a, b, rows, gram.cells.data());
  return gram;
}

void add_panel_product(const float* a, const Tile& coefficients, float* y, std::size_t rows) {
  HWY_DYNAMIC_DISPATCH(add_panel_product_kernel)(a, coefficients.cells.data(), y, rows);
}

}  // namespace strata
#endif
