// Matrices in colour: dissimilarities, block matrices, and a graph's adjacency matrix.
#pragma once

#include <span>

#include "strata/draw/charts.hpp"
#include "strata/graph/graph.hpp"
#include "strata/hierarchy/hierarchy.hpp"

namespace strata::draw {

/// How numbers become colours. Where there are negative numbers, only `linear` can serve.
enum class Scale : std::uint8_t { linear, root, log };

/// A matrix with more rows than this is drawn by the means of its blocks.
inline constexpr std::size_t most_drawn_rows = 600;

/// The rows are in the order of their average-linkage tree, which is drawn above them, and the `motifs` are
/// outlined and named. Those may be empty. By default the scale is `root`, for the statistic is a squared
/// distance.
Figure heat_map(const Matrix<double>& dissimilarities, std::span<const std::string> names,
                const Classes& motifs, std::optional<Scale> scale, const Context& context);

struct BlockMatrix {
  Matrix<double> cells;
  std::vector<std::string> names{};  ///< By default the blocks count from 1.
  std::vector<double> shares{};      ///< Of the nodes, if they are known.
  std::string quantity{};            ///< The colour bar's title.
};

/// By default the scale is `log` if the positive cells span more than a factor of 100, and else `linear`.
Figure block_plot(const BlockMatrix& blocks, std::optional<Scale> scale);

/// The mean weight of a pair of nodes, block by block, for every node assigned. O(n + m + k^2) time.
Matrix<double> block_densities(const Graph& graph, const Partition& blocks, const Context& context);

/// What such a density is called in this graph.
std::string density_name(bool weighted);

/// Each node's bin, when the nodes are put in the order of the hierarchy and cut into `bins` runs whose
/// lengths differ by one at most. Within a leaf they keep their order.
Partition hierarchy_bins(const Hierarchy& hierarchy, std::size_t bins);

struct AdjacencyOptions {
  std::size_t bins = 400;  ///< A graph with more nodes is drawn by the densities of so many runs of them.
  std::optional<Scale> scale{};  ///< As for a block matrix.
};

/// With the clusters of the first two levels outlined. One pass over the edges, and 8 bytes a node.
Figure adjacency_plot(const Graph& graph, const Hierarchy& hierarchy, const AdjacencyOptions& options,
                      const Context& context);

}  // namespace strata::draw
