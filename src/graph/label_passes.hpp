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

}  // namespace strata
