// Block Lanczos in float: when to restart, when to stop, and when to doubt the answer.
//
// A random block of w vectors finds up to w copies of an eigenvalue. So where w converged values coincide
// there may be more, and the search is run again with a block twice as wide.
#include <algorithm>
#include <cmath>

#include "spectral/krylov_basis.hpp"
#include "spectral/solvers.hpp"
#include "strata/core/parallel.hpp"

namespace strata {
namespace {

constexpr double float_residual = 1e-6;  // The least that float reaches, relative to the largest eigenvalue.

// Sizes in panels.
struct Shape {
  std::size_t wanted;
  std::size_t width;

  [[nodiscard]] std::size_t kept() const { return wanted + width; }
  [[nodiscard]] std::size_t capacity() const { return kept() + std::max(wanted + 1, 4 * width); }
  [[nodiscard]] std::size_t least_order() const { return (capacity() + width + 2) * panel_width; }
};

Shape shape_for(std::size_t count, std::size_t width) {
  return {ceil_div(count, panel_width), width};
}

enum class Verdict : std::uint8_t { unfinished, finished, too_narrow, too_fine };

bool may_hide_copies(std::span<const double> values, std::size_t block, double tolerance) {
  const double last = std::abs(values.back());
  // Ritz values are far more exact than their residuals, so even a loose solve tells copies from neighbours.
  const double nearness = std::min(tolerance, 1e-3);
  return std::ranges::any_of(values, [&](double value) {
    const auto is_copy = [&](double other) { return std::abs(other - value) <= nearness * std::abs(value); };
    return std::abs(value) > last * (1 + tolerance) &&
           std::cmp_greater_equal(std::ranges::count_if(values, is_copy), block);
  });
}

Verdict judge(const RitzPairs& pairs, const EigenOptions& options, std::size_t width, double enough) {
  constexpr double margin = 0.95;  // The residuals here are estimates; the true ones must pass too.
  const auto values = std::span(pairs.values).first(options.count);
  if (std::abs(values.back()) > enough) return Verdict::finished;

  const double largest = std::abs(values.front());
  const double reachable = float_residual * largest;
  bool too_fine = false;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double allowed = options.tolerance * std::max(std::abs(values[i]), options.negligible * largest);
    if (pairs.residuals[i] > margin * std::max(allowed, reachable)) return Verdict::unfinished;
    too_fine = too_fine || allowed <= reachable;
  }
  if (too_fine) return Verdict::too_fine;
  return may_hide_copies(values, width * panel_width, options.tolerance) ? Verdict::too_narrow
                                                                         : Verdict::finished;
}

class BlockSolver {
 public:
  BlockSolver(const ScaledAdjacency& matrix, const EigenOptions& options, const Context& context)
      : matrix_(matrix), options_(options), context_(context) {}

  // Says whether the wanted values were found.
  bool solve(double enough) {
    for (std::size_t width = 1;; width *= 2) {
      const Shape shape = shape_for(options_.count, width);
      if (matrix_.order() < shape.least_order()) return false;
      const auto panels = static_cast<double>(shape.capacity() + width + 1);
      context_.require_memory(panels * panel_width * sizeof(float) * matrix_.order(), "the eigensolver");
      const Verdict verdict = iterate(shape, enough / matrix_.unit());
      if (verdict != Verdict::too_narrow) return verdict == Verdict::finished;
    }
  }

  [[nodiscard]] std::vector<double> values() const {
    std::vector<double> values(options_.count);
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = pairs_.values[i] * matrix_.unit();
    return values;
  }

  // The Ritz pairs with their true residuals, if those pass.
  std::optional<Eigenpairs<float>> verified_pairs() {
    const std::vector<Panel> panels = basis_->release(pairs_);
    Eigenpairs<float> result{values(), residuals(panels), {}};
    if (std::ranges::max(result.residuals) > options_.tolerance) return std::nullopt;

    const std::size_t count = options_.count;
    result.vectors = Points(matrix_.order(), count, Buffer<float>(matrix_.order() * count));
    parallel_ranges(context_, matrix_.order(), 4096, [&](std::size_t begin, std::size_t end) {
      for (std::size_t row = begin; row < end; ++row) {
        for (std::size_t c = 0; c < count; c += panel_width) {
          std::copy_n(&panels[c / panel_width][row * panel_width], std::min(panel_width, count - c),
                      &result.vectors(row, c));
        }
      }
    });
    return result;
  }

 private:
  Verdict iterate(const Shape& shape, double enough) {
    basis_.reset();  // Two at once would pass the memory that was asked for.
    basis_ = std::make_unique<KrylovBasis>(matrix_, shape.width, shape.capacity(), options_.seed, context_);
    std::size_t unjudged = 0;
    for (std::size_t pass = 1; pass <= options_.max_passes; ++pass) {
      basis_->extend();
      context_.progress("eigenvectors", pass, 0);
      const bool full = basis_->multiplied() == shape.capacity();
      if (!full && (basis_->multiplied() <= shape.kept() || !worth_judging(++unjudged))) continue;
      unjudged = 0;
      pairs_ = basis_->ritz_pairs(shape.kept() * panel_width, options_);
      if (const Verdict verdict = judge(pairs_, options_, shape.width, enough);
          verdict != Verdict::unfinished) {
        return verdict;
      }
      if (full) basis_->restart(pairs_);
    }
    throw_unconverged(options_);
  }

  // Judging costs a dense eigenproblem, which on a small graph is worth many passes. Rough nanoseconds.
  [[nodiscard]] bool worth_judging(std::size_t passes) const {
    const std::size_t columns = basis_->multiplied() * panel_width;
    return passes * (matrix_.arcs() + matrix_.order() * columns / 2) > 4 * columns * columns * columns;
  }

  std::vector<double> residuals(const std::vector<Panel>& panels) {
    std::vector<double> residuals(options_.count);
    Panel image = make_panel(matrix_.order());
    for (std::size_t first = 0; first < options_.count; first += panel_width) {
      const Panel& vectors = panels[first / panel_width];
      Matrix<double> diagonal(panel_width, panel_width);
      for (std::size_t c = 0; c < panel_width; ++c) diagonal(c, c) = pairs_.values[first + c];
      matrix_.apply(vectors, image, context_);
      subtract_product(std::span(&vectors, 1), diagonal, image, context_);
      const Matrix<double> gram = inner_products(std::span(&image, 1), image, context_);
      for (std::size_t c = 0; c < std::min(panel_width, options_.count - first); ++c) {
        residuals[first + c] =
            std::sqrt(gram(c, c)) / residual_unit(diagonal(c, c), std::abs(pairs_.values[0]), options_);
      }
    }
    return residuals;
  }

  PanelOperator matrix_;
  const EigenOptions& options_;
  const Context& context_;
  std::unique_ptr<KrylovBasis> basis_;
  RitzPairs pairs_;
};

}  // namespace

std::size_t least_block_order(std::size_t count) {
  return shape_for(count, 1).least_order();
}

std::optional<Eigenpairs<float>> block_eigenpairs(const ScaledAdjacency& matrix, const EigenOptions& options,
                                                  const Context& context) {
  BlockSolver solver(matrix, options, context);
  if (!solver.solve(std::numeric_limits<double>::infinity())) return std::nullopt;
  return solver.verified_pairs();
}

std::optional<std::vector<double>> block_eigenvalues(const ScaledAdjacency& matrix,
                                                     const EigenOptions& options, double enough,
                                                     const Context& context) {
  BlockSolver solver(matrix, options, context);
  if (!solver.solve(enough)) return std::nullopt;
  return solver.values();
}

}  // namespace strata
