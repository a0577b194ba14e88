#include "strata/spectral/embed.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "strata/core/error.hpp"
#include "strata/core/parallel.hpp"
#include "strata/spectral/elbow.hpp"

namespace strata {
namespace {

ScaledAdjacency matrix_of(const Graph& graph, GraphMatrix kind) {
  ScaledAdjacency matrix{graph.directed() ? double_cover(graph) : graph};
  if (kind == GraphMatrix::adjacency || graph.size() == 0) return matrix;
  const SparseRows& rows = matrix.graph.out();
  const double mean_strength = mean_weight(graph) * static_cast<double>(rows.targets.size()) / rows.rows();
  for (Node node = 0; node < rows.rows(); ++node)
    matrix.scale.push_back(1 / std::sqrt(rows.strength(node) + mean_strength));
  return matrix;
}

template <class Real>
Matrix<Real> scaled_points(const Graph& graph, const Eigenpairs<Real>& pairs, std::size_t dimension,
                           const Context& context) {
  // An eigenvector of the double cover is a left and a right singular vector, each of length 1 / sqrt(2).
  const std::size_t halves = graph.directed() ? 2 : 1;
  std::vector<Real> factors(dimension);
  for (std::size_t c = 0; c < dimension; ++c) {
    factors[c] = static_cast<Real>(std::sqrt(static_cast<double>(halves) * std::abs(pairs.values[c])));
    if (pairs.values[c] != 0 && !std::isnormal(factors[c] * factors[c])) {
      throw InputError("the weights are too large or too small to embed; scale them nearer to 1");
    }
  }
  const std::size_t columns = halves * dimension;
  Matrix<Real> points(graph.order(), columns, Buffer<Real>(graph.order() * columns));
  parallel_ranges(context, graph.order(), 4096, [&](Node begin, Node end) {
    for (Node node = begin; node < end; ++node) {
      for (std::size_t half = 0; half < halves; ++half) {
        // A node without an edge is at the origin; the solver leaves noise there, which a sphere would
        // magnify.
        const bool linked = (half == 0 ? graph.out() : graph.in()).degree(node) > 0;
        const auto vector = pairs.vectors.row(half * graph.order() + node);
        for (std::size_t c = 0; c < dimension; ++c)
          points(node, half * dimension + c) = linked ? vector[c] * factors[c] + 0 : 0;
      }
    }
  });
  return points;
}

// The values of the smallest clusters trail just behind the elbow, too few to be a level of their own. So the
// dimension moves up by as much as a third, to the last marked step that leads down to a flat bulk.
std::size_t with_stragglers(std::span<const double> values, std::size_t elbow) {
  constexpr double marked = 0.03;
  constexpr double flat = 0.85;
  std::size_t dimension = elbow;
  double steepest = 0;
  for (std::size_t d = elbow; d < values.size() && 3 * d <= 4 * elbow && values[d - 1] != 0; ++d) {
    const double step = 1 - std::abs(values[d] / values[d - 1]);
    steepest = std::max(steepest, step);
    const bool onto_bulk = std::abs(values.back()) >= flat * std::abs(values[d]);
    if (onto_bulk && step >= std::max(marked, steepest / 2)) dimension = d;
  }
  return dimension;
}

// The elbow is at the window's end, or only halves a plateau of signals that runs on past it.
bool may_lie_beyond(const DimensionChoice& choice, std::span<const double> values) {
  constexpr double plateau = 0.9;
  return choice.dimension + 1 >= values.size() ||
         (choice.signals >= choice.dimension && std::abs(values.back()) >= plateau * std::abs(values[1]));
}

}  // namespace

Embedding<float> leading_axes(const Embedding<float>& embedding, std::size_t dimension) {
  std::vector<std::size_t> columns;
  for (std::size_t c = 0; c < embedding.points.columns(); ++c) {
    if (c % embedding.dimension < dimension) columns.push_back(c);
  }
  return {embedding.points.select_columns(columns), dimension, embedding.values, embedding.residuals};
}

DimensionChoice choose_dimension(const Graph& graph, std::span<const double> values, Certainty certainty,
                                 const Context& context) {
  const auto elbows = find_elbows(values.subspan(1), 1);
  const std::size_t elbow = elbows.empty() ? values.size() : with_stragglers(values, 1 + elbows.front());
  std::size_t signals = count_signals(graph, elbow, certainty, context);
  // The count errs low among hubs and in dense graphs. A value that stands clear of the next is no part of
  // the bulk.
  const double clear = 1.05 + 4 * std::pow(graph.order(), -2.0 / 3);
  while (signals >= 2 && signals < elbow && signals + 1 < values.size() &&
         std::abs(values[signals]) > clear * std::abs(values[signals + 1]))
    ++signals;
  return {std::min(elbow, std::max<std::size_t>(2, signals)), signals};
}

template <class Real>
Embedding<Real> embed(const Graph& graph, const EmbedOptions& options, const Context& context) {
  constexpr std::size_t widest_window = 400;
  const std::size_t order = graph.order();
  if (options.dimension > order) {
    context.note(fmt::format("the dimension is capped at {}, the number of nodes", order));
  }
  const ScaledAdjacency matrix = matrix_of(graph, options.matrix);
  EigenOptions solve{.count = std::min(order, options.dimension.value_or(options.window)),
                     .leading = graph.directed() ? Leading::positive : Leading::magnitude,
                     .tolerance = options.tolerance,
                     .negligible = options.negligible,
                     .seed = options.seed};
  for (;; solve.count = std::min(order, 2 * solve.count)) {
    Eigenpairs<Real> pairs = leading_eigenpairs<Real>(matrix, solve, context);
    Embedding<Real> embedding{{}, solve.count, pairs.values, pairs.residuals};
    if (!options.dimension) {
      const auto choice = choose_dimension(graph, pairs.values, options.certainty, context);
      if (solve.count < std::min(order, widest_window) && may_lie_beyond(choice, pairs.values)) continue;
      embedding.dimension = choice.dimension;
    }
    embedding.points = scaled_points(graph, pairs, embedding.dimension, context);
    return embedding;
  }
}

template Embedding<float> embed(const Graph&, const EmbedOptions&, const Context&);
template Embedding<double> embed(const Graph&, const EmbedOptions&, const Context&);

}  // namespace strata
