#include "spectral/krylov_basis.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/dense.hpp"
#include "spectral/solvers.hpp"
#include "strata/core/error.hpp"

namespace strata {
namespace {

double squared_norm(std::span<const double> values) {
  return std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
}

Matrix<double> submatrix(const Matrix<double>& matrix, std::size_t first_row, std::size_t rows,
                         std::size_t columns) {
  Matrix<double> part(rows, columns);
  for (std::size_t r = 0; r < rows; ++r)
    std::ranges::copy(matrix.row(first_row + r).first(columns), part.row(r).begin());
  return part;
}

}  // namespace

KrylovBasis::KrylovBasis(PanelOperator& matrix, std::size_t width, std::size_t capacity, Seed seed,
                         const Context& context)
    : matrix_(matrix),
      context_(context),
      random_(seed),
      width_(width),
      projection_((capacity + width) * panel_width, capacity * panel_width) {
  while (panels_.size() < width) {
    Panel panel = spare_panel();
    for (float& cell : std::span(panel).first(matrix.order() * panel_width)) {
      cell = static_cast<float>(random_.uniform() - 0.5);
    }
    append(std::move(panel));
  }
}

void KrylovBasis::extend() {
  Panel image = spare_panel();
  matrix_.apply(panels_[multiplied_], image, context_);

  // But for rounding, the product lies along the nearest panels alone. Removing those first makes one pass
  // over the whole basis enough.
  const std::size_t first_near = multiplied_ < kept_ + width_ ? 0 : multiplied_ - width_;
  const auto near = std::span(panels_).subspan(first_near);
  const Matrix<double> along = inner_products(near, image, context_);
  subtract_product(near, along, image, context_);
  add_to_projection(first_near, along);
  norm_ = std::max(norm_, std::sqrt(squared_norm(along.cells()) / panel_width));

  const Expansion expansion = append(std::move(image));
  add_to_projection(0, expansion.old_part);
  add_to_projection(panels_.size() - 1, expansion.new_part);
  ++multiplied_;
}

RitzPairs KrylovBasis::ritz_pairs(std::size_t count, const EigenOptions& options) const {
  const std::size_t size = multiplied_ * panel_width;
  const SymmetricEigen eigen =
      symmetric_eigen(submatrix(projection_, 0, size, size), dense_precision(options));
  const auto order = leading_order(eigen.values, count, options.leading);
  RitzPairs pairs{{}, {}, eigen.vectors.select_columns(order)};
  const Matrix<double> leftovers =
      transposed(product(submatrix(projection_, size, width_ * panel_width, size), pairs.coordinates));
  for (std::size_t i = 0; i < order.size(); ++i) {
    pairs.values.push_back(eigen.values[order[i]]);
    pairs.residuals.push_back(std::sqrt(squared_norm(leftovers.row(i))));
  }
  return pairs;
}

void KrylovBasis::restart(const RitzPairs& pairs) {
  const std::size_t size = multiplied_ * panel_width;
  const std::size_t kept = pairs.values.size();
  const Matrix<double> coupling =
      product(submatrix(projection_, size, width_ * panel_width, size), pairs.coordinates);
  std::ranges::fill(projection_.cells(), 0.0);
  for (std::size_t i = 0; i < kept; ++i) projection_(i, i) = pairs.values[i];
  for (std::size_t r = 0; r < coupling.rows(); ++r)
    std::ranges::copy(coupling.row(r), projection_.row(kept + r).begin());

  transform_panels(std::span(panels_).first(multiplied_), pairs.coordinates, context_);
  kept_ = kept / panel_width;
  const auto first_dropped = panels_.begin() + static_cast<std::ptrdiff_t>(kept_);
  const auto first_waiting = panels_.begin() + static_cast<std::ptrdiff_t>(multiplied_);
  std::move(first_dropped, first_waiting, std::back_inserter(spare_));
  panels_.erase(first_dropped, first_waiting);
  multiplied_ = kept_;
}

std::vector<Panel> KrylovBasis::release(const RitzPairs& pairs) {
  restart(pairs);
  spare_.clear();
  panels_.resize(kept_);
  return std::move(panels_);
}

Panel KrylovBasis::spare_panel() {
  if (spare_.empty()) return make_panel(matrix_.order());
  Panel panel = std::move(spare_.back());
  spare_.pop_back();
  return panel;
}

KrylovBasis::Expansion KrylovBasis::append(Panel panel) {
  constexpr int most_rounds = 12;
  Expansion expansion{Matrix<double>(panels_.size() * panel_width, panel_width),
                      identity_matrix(panel_width)};
  for (int round = 0; round < most_rounds; ++round) {
    double removed = 0;
    if (!panels_.empty()) {
      const Matrix<double> along = inner_products(panels_, panel, context_);
      subtract_product(panels_, along, panel, context_);
      removed = squared_norm(along.cells());
      const Matrix<double> original = product(along, expansion.new_part);
      std::ranges::transform(expansion.old_part.cells(), original.cells(), expansion.old_part.cells().begin(),
                             std::plus{});
    }
    if (normalise(panel, removed, expansion.new_part)) {
      panels_.push_back(std::move(panel));
      return expansion;
    }
  }
  throw RunError("the eigensolver could not extend its basis");
}

// Makes the columns orthonormal, keeping panel times `factor` as it was. Says whether that lost no precision;
// if it did, another round is needed. A direction that holds only rounding is replaced by a random one.
bool KrylovBasis::normalise(Panel& panel, double removed, Matrix<double>& factor) {
  constexpr double resolved_share = 1e-6;  // Of the Gram matrix's eigenvalues, in float.
  constexpr double sound_share = 0.02;
  constexpr double rounding = 1e-7;
  const SymmetricEigen gram = symmetric_eigen(inner_products(std::span(&panel, 1), panel, context_));
  const double resolved = std::max(resolved_share * gram.values.back(), 1e-24);

  Matrix<double> transform = gram.vectors;
  factor = product(transposed(gram.vectors), factor);
  std::vector<std::size_t> empty_columns;
  for (std::size_t c = 0; c < panel_width; ++c) {
    const double length = std::sqrt(std::max(gram.values[c], resolved));
    const bool empty = gram.values[c] < resolved &&
                       length * std::sqrt(squared_norm(factor.row(c))) <= std::max(rounding * norm_, 1e-11);
    if (empty) empty_columns.push_back(c);
    for (std::size_t i = 0; i < panel_width; ++i) {
      transform(i, c) /= length;
      factor(c, i) *= empty ? 0 : length;
    }
  }
  transform_panels(std::span(&panel, 1), transform, context_);
  for (const std::size_t c : empty_columns) randomise_column(panel, matrix_.order(), c, random_);
  return gram.values.front() > std::max(resolved, sound_share * (gram.values.back() + removed));
}

void KrylovBasis::add_to_projection(std::size_t first_panel, const Matrix<double>& block) {
  for (std::size_t r = 0; r < block.rows(); ++r) {
    for (std::size_t c = 0; c < panel_width; ++c) {
      projection_(first_panel * panel_width + r, multiplied_ * panel_width + c) += block(r, c);
    }
  }
}

}  // namespace strata
