// Figures of trees: a dendrogram, and a hierarchy as an icicle.
#pragma once

#include <span>

#include "strata/core/dendrogram.hpp"
#include "strata/draw/figure.hpp"
#include "strata/hierarchy/hierarchy.hpp"

namespace strata::draw {

struct DendrogramOptions {
  std::optional<std::size_t> level{};      ///< The merges below a cut, whose clusters are then coloured.
  std::optional<double> cut_height{};      ///< Where its line is drawn; by default midway to the next merge.
  std::optional<std::size_t> most_tips{};  ///< By default all of up to 120 leaves, and else 60.
};

/// In a larger tree, subtrees stay closed and are drawn as triangles. Those above the cut are opened first,
/// and then the largest. `name` is asked only for the leaves that are shown. O(n log n) time.
Figure dendrogram_plot(const Dendrogram& tree, const std::function<std::string_view(Node)>& name,
                       const DendrogramOptions& options);

struct IcicleOptions {
  std::size_t root = 0;
  std::size_t levels = 8;  ///< The most below the root.
};

/// A column for each level, in which a cluster is as tall as it has nodes. Clusters too thin to see are
/// drawn as one, so the figure's size is bounded.
Figure icicle_plot(const Hierarchy& hierarchy, const IcicleOptions& options);

}  // namespace strata::draw
