// Threaded algebra on panels. Products are taken in float; sums over many rows are in double, in a fixed
// order.
#pragma once

#include <span>

#include "spectral/panel_kernels.hpp"
#include "strata/spectral/eigenpairs.hpp"

namespace strata {

/// 16 vectors, by rows. Zero rows pad it to a multiple of `panel_row_step`.
using Panel = Buffer<float>;

/// A panel whose first `order` rows are unset.
Panel make_panel(Node order);

/// Fills one column with random numbers, to a length near 1.
void randomise_column(Panel& panel, Node order, std::size_t column, Random& random);

/// basis^T panel: 16 rows for each panel of the basis.
Matrix<double> inner_products(std::span<const Panel> basis, const Panel& panel, const Context& context);

/// panel -= basis coefficients.
void subtract_product(std::span<const Panel> basis, const Matrix<double>& coefficients, Panel& panel,
                      const Context& context);

/// Overwrites the first panels with those of basis coefficients, whose columns must fill whole panels.
void transform_panels(std::span<Panel> basis, const Matrix<double>& coefficients, const Context& context);

/// A graph's matrix in float, divided by `unit()` so that no weight overflows.
class PanelOperator {
 public:
  explicit PanelOperator(const ScaledAdjacency& matrix);

  [[nodiscard]] Node order() const { return graph_.order(); }
  [[nodiscard]] std::uint64_t arcs() const { return graph_.out().targets.size(); }
  [[nodiscard]] double unit() const { return unit_; }

  void apply(const Panel& x, Panel& y, const Context& context);

 private:
  Graph graph_;
  Buffer<float> weights_;
  Buffer<float> scale_;
  Panel scaled_input_;
  double unit_ = 1;
};

}  // namespace strata
