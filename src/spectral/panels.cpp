#include "spectral/panels.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "strata/core/parallel.hpp"

namespace strata {
namespace {

constexpr std::size_t strip_rows = 128;  // A strip of two panels fits the first-level cache.

std::size_t rows_of(const Panel& panel) {
  return panel.size() / panel_width;
}

// The rows of one task: whole strips, and few enough tasks that their partial sums stay small.
std::size_t task_rows(const Panel& panel) {
  constexpr std::size_t most_tasks = 64;
  constexpr std::size_t least_strips = 8;
  return strip_rows * std::max(least_strips, ceil_div(rows_of(panel), strip_rows * most_tasks));
}

// Calls `visit(task, offset of the strip's first cell, rows in the strip)`.
template <class Visit>
void for_each_strip(const Panel& panel, const Context& context, Visit visit) {
  const std::size_t step = task_rows(panel);
  parallel_ranges(context, rows_of(panel), step, [&](std::size_t begin, std::size_t end) {
    for (std::size_t row = begin; row < end; row += strip_rows) {
      visit(begin / step, row * panel_width, std::min(strip_rows, end - row));
    }
  });
}

// The tiles of `factor` times a matrix, by rows of tiles.
std::vector<Tile> tiles_of(const Matrix<double>& matrix, double factor) {
  constexpr double vanishing = 1e-20;  // Products with less would be subnormal, which is slow.
  const std::size_t across = matrix.columns() / panel_width;
  std::vector<Tile> tiles(matrix.rows() / panel_width * across);
  for (std::size_t r = 0; r < matrix.rows(); ++r) {
    for (std::size_t c = 0; c < matrix.columns(); ++c) {
      if (std::abs(matrix(r, c)) < vanishing) continue;
      Tile& tile = tiles[r / panel_width * across + c / panel_width];
      tile.cells[r % panel_width * panel_width + c % panel_width] = static_cast<float>(factor * matrix(r, c));
    }
  }
  return tiles;
}

// Returns the largest value, by which the others were divided.
template <class Values>
double narrow(const Values& values, Buffer<float>& narrowed) {
  if (values.empty()) return 1;
  const double largest = std::ranges::max(values);
  narrowed.resize(values.size());
  std::ranges::transform(values, narrowed.begin(),
                         [=](double value) { return static_cast<float>(value / largest); });
  return largest;
}

}  // namespace

Panel make_panel(Node order) {
  return make_stored_panel(order, {.threads = 1});
}

Panel make_stored_panel(Node order, const Context& context) {
  Panel panel = context.buffer<float>(ceil_div(order, panel_row_step) * panel_row_step * panel_width);
  std::ranges::fill(std::span(panel).subspan(order * panel_width), 0.0F);
  return panel;
}

void randomise(Panel& panel, Node order, Seed seed, const Context& context) {
  constexpr std::size_t cells_per_draw = 4;
  parallel_ranges(context, order, nodes_per_task, [&](std::size_t begin, std::size_t end) {
    Random random(seed, begin);
    for (std::size_t at = begin * panel_width; at < end * panel_width; at += cells_per_draw) {
      const auto draws = std::bit_cast<std::array<std::int16_t, cells_per_draw>>(random.bits());
      for (std::size_t i = 0; i < cells_per_draw; ++i)
        panel[at + i] = (static_cast<float>(draws[i]) + 0.5F) * 0x1p-16F;
    }
  });
}

void randomise_column(Panel& panel, Node order, std::size_t column, Random& random) {
  const double width = std::sqrt(12.0 / order);
  for (Node row = 0; row < order; ++row) {
    panel[row * panel_width + column] = static_cast<float>((random.uniform() - 0.5) * width);
  }
}

InnerProducts subtract_and_measure(const Combination& part, Panel& panel, std::span<const Panel> basis,
                                   bool with_itself, const Context& context) {
  constexpr std::size_t tile_cells = panel_width * panel_width;
  const auto tiles = tiles_of(part.coefficients, -1);
  const std::size_t measured = basis.size() + (with_itself ? 1 : 0);
  Matrix<double> partial(ceil_div(rows_of(panel), task_rows(panel)), measured * tile_cells);
  for_each_strip(panel, context, [&](std::size_t task, std::size_t at, std::size_t rows) {
    for (std::size_t p = 0; p < part.panels.size(); ++p)
      add_panel_product(&part.panels[p][at], tiles[p], &panel[at], rows);
    double* sum = partial.row(task).data();
    for (std::size_t p = 0; p < measured; ++p) {
      const Tile gram = panel_gram(p < basis.size() ? &basis[p][at] : &panel[at], &panel[at], rows);
      for (const float cell : gram.cells) *sum++ += cell;
    }
  });
  const auto total = partial.row(0);
  for (std::size_t task = 1; task < partial.rows(); ++task)
    std::ranges::transform(total, partial.row(task), total.begin(), std::plus{});
  const auto as_matrix = [](std::span<const double> cells) {
    return Matrix<double>(cells.size() / panel_width, panel_width, {cells.begin(), cells.end()});
  };
  return {as_matrix(total.first(basis.size() * tile_cells)),
          as_matrix(total.subspan(basis.size() * tile_cells))};
}

void transform_panel(const Panel& panel, const Matrix<double>& coefficients, Panel& result,
                     const Context& context) {
  const Tile tile = tiles_of(coefficients, 1).front();
  for_each_strip(panel, context, [&](std::size_t, std::size_t at, std::size_t rows) {
    set_panel_product(&panel[at], tile, &result[at], rows);
  });
}

void transform_panels(std::span<Panel> basis, const Matrix<double>& coefficients, const Context& context) {
  const auto tiles = tiles_of(coefficients, 1);
  const std::size_t outputs = coefficients.columns() / panel_width;
  for_each_strip(basis.front(), context, [&](std::size_t, std::size_t at, std::size_t rows) {
    const std::size_t cells = rows * panel_width;
    Buffer<float> strips(outputs * cells);
    for (std::size_t p = 0; p < basis.size(); ++p) {
      const auto multiply = p == 0 ? set_panel_product : add_panel_product;
      for (std::size_t q = 0; q < outputs; ++q)
        multiply(&basis[p][at], tiles[p * outputs + q], &strips[q * cells], rows);
    }
    for (std::size_t q = 0; q < outputs; ++q) std::copy_n(&strips[q * cells], cells, &basis[q][at]);
  });
}

PanelOperator::PanelOperator(const ScaledAdjacency& matrix, const Context& context)
    : graph_(matrix.graph), weights_(context.buffer<float>(0)) {
  const double largest_scale = narrow(matrix.scale, scale_);
  unit_ = narrow(graph_.out().weights, weights_) * largest_scale * largest_scale;
}

void PanelOperator::apply(const Panel& x, Panel& y, const Context& context) {
  constexpr std::size_t rows_per_task = 1024;
  const bool scaled = !scale_.empty();
  const bool copied = scaled || (context.spill && context.spill->is_on_disk(x.data()));
  if (copied) {
    if (input_.empty()) input_ = make_panel(order());
    parallel_ranges(context, order(), nodes_per_task, [&](std::size_t begin, std::size_t end) {
      if (scaled) {
        scale_rows(&x[begin * panel_width], &scale_[begin], &input_[begin * panel_width], end - begin);
      } else {
        std::copy_n(&x[begin * panel_width], (end - begin) * panel_width, &input_[begin * panel_width]);
      }
    });
  }
  parallel_ranges(context, order(), rows_per_task, [&](Node begin, Node end) {
    sparse_product(graph_.out(), weights_.empty() ? nullptr : weights_.data(),
                   scaled ? scale_.data() : nullptr, copied ? input_.data() : x.data(), y.data(), begin, end);
  });
}

}  // namespace strata
