// An orthonormal block Krylov basis with thick restarts.
//
// The panels are V, which have been multiplied, then P, which wait their turn: A V = V H + P C. The
// eigenpairs (v, y) of H give Ritz pairs (v, V y) with residuals |C y|. The number of waiting panels is the
// block's width.
//
// Zhou and Saad, "Block Krylov-Schur method for large symmetric eigenvalue problems", 2008.
// Stathopoulos and Wu, "A block orthogonalization procedure with constant synchronization requirements",
// 2002.
#pragma once

#include "spectral/panels.hpp"

namespace strata {

struct RitzPairs {
  std::vector<double> values;  ///< Leading first, in the operator's unit.
  std::vector<double> residuals;
  Matrix<double> coordinates;  ///< The columns y.
};

class KrylovBasis {
 public:
  /// Starts from `width` random panels, with room for `capacity` multiplied ones.
  KrylovBasis(PanelOperator& matrix, std::size_t width, std::size_t capacity, Seed seed,
              const Context& context);

  [[nodiscard]] std::size_t multiplied() const { return multiplied_; }

  /// Multiplies the next waiting panel, and queues what is new in the product. One pass over the graph.
  void extend();

  [[nodiscard]] RitzPairs ritz_pairs(std::size_t count, const EigenOptions& options) const;

  /// Keeps only these Ritz vectors, which must fill whole panels, and the waiting panels.
  void restart(const RitzPairs& pairs);

  /// Ends the search, and gives the Ritz vectors of `pairs`.
  std::vector<Panel> release(const RitzPairs& pairs);

 private:
  struct Expansion {
    Matrix<double> old_part;  // panel = basis old_part + (new panel) new_part
    Matrix<double> new_part;
  };

  Panel spare_panel();
  Expansion append(Panel panel);
  bool normalise(Panel& panel, double removed, Matrix<double>& factor);
  void add_to_projection(std::size_t first_panel, const Matrix<double>& block);

  PanelOperator& matrix_;
  const Context& context_;
  Random random_;
  std::size_t width_;
  std::vector<Panel> panels_;
  std::vector<Panel> spare_;
  Matrix<double> projection_;  // H above C.
  std::size_t multiplied_ = 0;
  std::size_t kept_ = 0;  // Panels of Ritz vectors from the last restart.
  double norm_ = 0;       // A lower bound on the operator's.
};

}  // namespace strata
