// Passes over a graph that look up the label of every neighbour.
#pragma once

#include <algorithm>
#include <limits>

#include "strata/core/matrix.hpp"
#include "strata/core/parallel.hpp"
#include "strata/graph/graph.hpp"

namespace strata {

/// Calls `use` with a buffer of the labels, in bytes if they fit: four times as many then stay in the cache.
/// `unassigned` becomes the type's largest value.
template <class Use>
auto with_narrow_labels(const Partition& clusters, Use use) {
  if (clusters.count >= std::numeric_limits<std::uint8_t>::max())
    return use(Buffer<Label>(clusters.labels.begin(), clusters.labels.end()));
  Buffer<std::uint8_t> bytes(clusters.labels.size());
  std::ranges::transform(clusters.labels, bytes.begin(),
                         [](Label label) { return static_cast<std::uint8_t>(label); });
  return use(std::move(bytes));
}

/// Starts to fetch the cells of these nodes, unless all the cells fit the cache anyway. GCC takes a
/// function that only prefetches for one without effect, and drops the calls unless it is inlined first.
template <class Cells>
[[gnu::always_inline]] inline void prefetch_cells(const Cells& cells, std::span<const Node> nodes) {
  constexpr std::size_t cached_bytes = 1 << 20;
  if (cells.size() * sizeof(cells[0]) <= cached_bytes) return;
  for (const Node node : nodes) __builtin_prefetch(cells.data() + node, 0, 2);
}

/// For a pass that reads the rows out of their order.
[[gnu::always_inline]] inline void prefetch_row(const SparseRows& rows, Node row) {
  __builtin_prefetch(rows.targets.data() + rows.offsets[row]);
  if (!rows.weights.empty()) __builtin_prefetch(rows.weights.data() + rows.offsets[row]);
}

/// A pass that calls this for each row finds its neighbours' labels waiting. Among millions of nodes, that
/// makes it about three times as fast.
template <class Labels>
[[gnu::always_inline]] inline void prefetch_labels(const Labels& labels, const SparseRows& rows, Node row) {
  constexpr ArcIndex lookahead = 128;
  if (rows.offsets[row + 1] + lookahead > rows.targets.size()) return;
  prefetch_cells(labels, {rows.targets.data() + rows.offsets[row] + lookahead, rows.degree(row)});
}

/// The matrix to which `add(node, sums)` has added for every node, in an order that no thread count changes.
template <class Add>
Matrix<double> sum_over_nodes(std::size_t nodes, std::size_t rows, std::size_t columns,
                              const Context& context, Add add) {
  // Each range has sums of its own, so a large matrix gets few ranges.
  const std::size_t ranges = std::clamp<std::size_t>(nodes / (nodes_per_task + 8 * rows * columns), 1, 64);
  const std::size_t step = nodes / ranges + 1;
  std::vector<Matrix<double>> partial(ranges, Matrix<double>(rows, columns));
  parallel_ranges(context, nodes, step, [&](Node begin, Node end) {
    for (Node node = begin; node < end; ++node) add(node, partial[begin / step]);
  });
  const auto total = partial.front().cells();
  for (std::size_t i = 1; i < ranges; ++i)
    std::ranges::transform(total, partial[i].cells(), total.begin(), std::plus{});
  return std::move(partial.front());
}

/// The weight of the arcs from each of `k` labels to each. Row i is that of node `first` + i.
template <class Labels>
Matrix<double> weights_between(const SparseRows& rows, Node first, const Labels& labels, std::size_t k,
                               const Context& context) {
  return sum_over_nodes(rows.rows(), k, k, context, [&](Node row, Matrix<double>& sums) {
    double* const own = sums.row(labels[first + row]).data();
    prefetch_labels(labels, rows, row);
    rows.for_each_arc(row, [&](Node other, double weight) { own[labels[other]] += weight; });
  });
}

}  // namespace strata
