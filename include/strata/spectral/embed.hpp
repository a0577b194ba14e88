// Adjacency spectral embedding: a point for each node, from the leading eigenvectors of the graph.
//
// Sussman, Tang, Fishkind and Priebe, "A consistent adjacency spectral embedding for stochastic blockmodel
// graphs", 2012. Qin and Rohe, "Regularized spectral clustering under the degree-corrected stochastic
// blockmodel", 2013.
#pragma once

#include <cmath>
#include <optional>
#include <span>

#include "strata/graph/part.hpp"
#include "strata/spectral/eigenpairs.hpp"
#include "strata/spectral/signals.hpp"

namespace strata {

enum class GraphMatrix : std::uint8_t {
  adjacency,
  regularized,  ///< W A W with W = (D + mean degree)^(-1/2), which does not lock on to hubs.
};

/// A node's entry of that W.
inline double regularizing_scale(double strength, double mean_strength) {
  return 1 / std::sqrt(strength + mean_strength);
}

/// Tolerances under this need an `Embedding<double>`.
inline constexpr double least_float_tolerance = 1e-5;

struct EmbedOptions {
  /// Capped at the number of nodes. If absent, `choose_dimension` settles it.
  std::optional<std::size_t> dimension{};
  /// The eigenvalues in which the elbow is sought; doubled while the elbow is at their end.
  std::size_t window = 50;
  std::size_t widest_window = 400;
  GraphMatrix matrix = GraphMatrix::adjacency;
  double tolerance = 1e-3;                      ///< As in `EigenOptions`.
  double negligible = 0;                        ///< As in `EigenOptions`.
  Certainty certainty = Certainty::count_only;  ///< Of the signals that bound the dimension.
  Seed seed = default_seed;
};

struct Spectrum {
  std::size_t dimension = 0;
  /// Eigenvalues, or singular values of a directed graph: the whole window, of which `dimension` were used.
  /// Those that were not used may be rough, as their residuals show.
  std::vector<double> values;
  std::vector<double> residuals;
  std::size_t signals = 0;  ///< As in `DimensionChoice`, where the dimension was chosen.
  bool proved = false;      ///< Likewise.
};

template <class Real>
struct Embedding : Spectrum {
  /// U |S|^(1/2). For a directed graph, the out half U S^(1/2) and then the in half V S^(1/2).
  Matrix<Real> points;
};

/// Costs what `leading_eigenpairs` does.
template <class Real = float>
Embedding<Real> embed(const Graph& graph, const EmbedOptions& options, const Context& context);

/// Whether the values after the first fall by less than a tenth, so that more like them may follow.
bool is_plateau(std::span<const double> values);

struct DimensionChoice {
  std::size_t dimension = 0;
  std::size_t signals = 0;  ///< Counted no further than the elbow.
  bool proved = false;      ///< By `proves_signals`, and so well above the threshold.
};

/// One more than the first elbow of the values after the leading one, which would otherwise be the elbow
/// itself, and any few that trail just behind it. At least 2, and otherwise no more than the graph has
/// signals.
DimensionChoice choose_dimension(const Graph& graph, std::span<const double> values, Certainty certainty,
                                 const Context& context, const ValueSolver& solver = leading_values);

/// The first half of `embed`, for any solver. `solve` gives a window of values, all of which count as its
/// dimension, and keeps their vectors. Unless the dimension is fixed, `choose` then settles it for that
/// window.
Spectrum find_spectrum(const Graph& graph, const EmbedOptions& options,
                       const std::function<Spectrum(const EigenOptions&)>& solve,
                       const std::function<DimensionChoice(std::span<const double> values)>& choose,
                       const Context& context);

/// The second half: the points of some nodes. The vectors hold their out rows, and then any in rows.
template <class Real>
Matrix<Real> scaled_points(const GraphPart& part, Eigenpairs<Real> pairs, std::size_t dimension,
                           const Context& context);

}  // namespace strata
