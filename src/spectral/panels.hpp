// Threaded algebra on panels. Products are taken in float; sums over many rows are in double, in a fixed
// order.
#pragma once

#include <span>

#include "spectral/panel_kernels.hpp"
#include "strata/spectral/eigenpairs.hpp"

namespace strata {

/// 16 vectors, by rows. Zero rows pad it to a multiple of `panel_row_step`.
using Panel = Buffer<float>;

/// A panel in memory, whose first `order` rows are unset.
Panel make_panel(Node order);

/// The same, but it may lie on disk, and so should be written once and read in order.
Panel make_stored_panel(Node order, const Context& context);

void randomise(Panel& panel, Node order, Seed seed, const Context& context);

/// Fills one column with random numbers, to a length near 1.
void randomise_column(Panel& panel, Node order, std::size_t column, Random& random);

/// The product of some panels, side by side, and a matrix with 16 rows for each.
struct Combination {
  std::span<const Panel> panels{};
  Matrix<double> coefficients{};
};

struct InnerProducts {
  Matrix<double> with_basis;   ///< basis^T panel: 16 rows for each panel of the basis.
  Matrix<double> with_itself;  ///< Only on request.
};

/// Subtracts `part` from the panel and measures what is left, in one pass over memory.
InnerProducts subtract_and_measure(const Combination& part, Panel& panel, std::span<const Panel> basis,
                                   bool with_itself, const Context& context);

/// result = panel coefficients, where `result` is another panel.
void transform_panel(const Panel& panel, const Matrix<double>& coefficients, Panel& result,
                     const Context& context);

/// Overwrites the first panels with those of basis coefficients, whose columns must fill whole panels.
void transform_panels(std::span<Panel> basis, const Matrix<double>& coefficients, const Context& context);

/// A graph's matrix in float, divided by `unit()` so that no weight overflows.
class PanelOperator {
 public:
  PanelOperator(const ScaledAdjacency& matrix, const Context& context);

  [[nodiscard]] Node order() const { return graph_.order(); }
  [[nodiscard]] std::uint64_t arcs() const { return graph_.out().targets.size(); }
  [[nodiscard]] double unit() const { return unit_; }

  void apply(const Panel& x, Panel& y, const Context& context);

 private:
  Graph graph_;
  Buffer<float> weights_;
  Buffer<float> scale_;
  Panel input_;  // The rows that are gathered, where x needs scaling or lies on disk.
  double unit_ = 1;
};

}  // namespace strata
