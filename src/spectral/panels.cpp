#include "spectral/panels.hpp"

#include <algorithm>
#include <cmath>

#include "strata/core/parallel.hpp"

namespace strata {
namespace {

constexpr std::size_t strip_rows = 256;  // A strip of two panels fits the first-level cache.

std::size_t rows_of(const Panel& panel) {
  return panel.size() / panel_width;
}

// The rows of one task: whole strips, and few enough tasks that their partial sums stay small.
std::size_t task_rows(const Panel& panel) {
  constexpr std::size_t most_tasks = 128;
  constexpr std::size_t least_strips = 4;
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
  Panel panel(ceil_div(order, panel_row_step) * panel_row_step * panel_width);
  std::ranges::fill(std::span(panel).subspan(order * panel_width), 0.0F);
  return panel;
}

void randomise_column(Panel& panel, Node order, std::size_t column, Random& random) {
  const double width = std::sqrt(12.0 / order);
  for (Node row = 0; row < order; ++row) {
    panel[row * panel_width + column] = static_cast<float>((random.uniform() - 0.5) * width);
  }
}

Matrix<double> inner_products(std::span<const Panel> basis, const Panel& panel, const Context& context) {
  Matrix<double> total(basis.size() * panel_width, panel_width);
  Matrix<double> partial(ceil_div(rows_of(panel), task_rows(panel)), total.cells().size());
  for_each_strip(panel, context, [&](std::size_t task, std::size_t at, std::size_t rows) {
    double* sum = partial.row(task).data();
    for (const Panel& vectors : basis) {
      const Tile gram = panel_gram(&vectors[at], &panel[at], rows);
      for (const float cell : gram.cells) *sum++ += cell;
    }
  });
  for (std::size_t task = 0; task < partial.rows(); ++task) {
    std::ranges::transform(total.cells(), partial.row(task), total.cells().begin(), std::plus{});
  }
  return total;
}

void subtract_product(std::span<const Panel> basis, const Matrix<double>& coefficients, Panel& panel,
                      const Context& context) {
  const auto tiles = tiles_of(coefficients, -1);
  for_each_strip(panel, context, [&](std::size_t, std::size_t at, std::size_t rows) {
    for (std::size_t p = 0; p < basis.size(); ++p)
      add_panel_product(&basis[p][at], tiles[p], &panel[at], rows);
  });
}

void transform_panels(std::span<Panel> basis, const Matrix<double>& coefficients, const Context& context) {
  const auto tiles = tiles_of(coefficients, 1);
  const std::size_t outputs = coefficients.columns() / panel_width;
  for_each_strip(basis.front(), context, [&](std::size_t, std::size_t at, std::size_t rows) {
    const std::size_t cells = rows * panel_width;
    Buffer<float> strips(outputs * cells, 0);
    for (std::size_t q = 0; q < outputs; ++q) {
      for (std::size_t p = 0; p < basis.size(); ++p) {
        add_panel_product(&basis[p][at], tiles[p * outputs + q], &strips[q * cells], rows);
      }
    }
    for (std::size_t q = 0; q < outputs; ++q) std::copy_n(&strips[q * cells], cells, &basis[q][at]);
  });
}

PanelOperator::PanelOperator(const ScaledAdjacency& matrix) : graph_(matrix.graph) {
  const double largest_scale = narrow(matrix.scale, scale_);
  unit_ = narrow(graph_.out().weights, weights_) * largest_scale * largest_scale;
  if (!scale_.empty()) scaled_input_ = make_panel(order());
}

void PanelOperator::apply(const Panel& x, Panel& y, const Context& context) {
  constexpr std::size_t rows_per_task = 1024;
  const bool scaled = !scale_.empty();
  if (scaled) {
    parallel_ranges(context, order(), 4 * rows_per_task, [&](std::size_t begin, std::size_t end) {
      for (std::size_t row = begin; row < end; ++row) {
        std::ranges::transform(std::span(x).subspan(row * panel_width, panel_width),
                               &scaled_input_[row * panel_width],
                               [factor = scale_[row]](float cell) { return factor * cell; });
      }
    });
  }
  parallel_ranges(context, order(), rows_per_task, [&](Node begin, Node end) {
    sparse_product(graph_.out(), weights_.empty() ? nullptr : weights_.data(),
                   scaled ? scale_.data() : nullptr, scaled ? scaled_input_.data() : x.data(), y.data(),
                   begin, end);
  });
}

}  // namespace strata
