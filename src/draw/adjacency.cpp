// The adjacency matrix, with the nodes in the order of a hierarchy.
#include <fmt/format.h>

#include "core/checks.hpp"
#include "draw/cells.hpp"
#include "draw/text.hpp"
#include "strata/core/error.hpp"

namespace strata::draw {
namespace {

// Where each cluster's nodes begin. A parent comes before its children, and the nodes that it keeps for
// itself after them.
struct Places {
  std::vector<std::uint64_t> starts;
  std::vector<std::uint64_t> own_starts;

  explicit Places(const Hierarchy& hierarchy) : starts(hierarchy.clusters.size(), 0), own_starts(starts) {
    for (std::size_t i = 0; i < starts.size(); ++i) {
      const Cluster& cluster = hierarchy.clusters[i];
      own_starts[i] = starts[i];
      for (std::size_t child = cluster.first_child; child < cluster.first_child + cluster.children; ++child) {
        starts[child] = own_starts[i];
        own_starts[i] += hierarchy.clusters[child].summary.order;
      }
    }
  }
};

void outline_clusters(Figure& figure, const Hierarchy& hierarchy, double side) {
  const Places places(hierarchy);
  const double unit = side / static_cast<double>(hierarchy.leaves.labels.size());
  std::vector<Band> bands;
  for (std::size_t i = hierarchy.clusters.size(); i-- > 1;) {
    const Cluster& cluster = hierarchy.clusters[i];
    const double from = static_cast<double>(places.starts[i]) * unit;
    const double to = from + static_cast<double>(cluster.summary.order) * unit;
    if (cluster.level > 2 || to - from < (cluster.level == 1 ? 2 : 6)) continue;
    figure.add({Path::around({from, from, to, to}),
                {.stroke = Colour{0xd55e00}, .width = cluster.level == 1 ? 0.8 : 0.3}});
    if (cluster.level == 1) bands.push_back({cluster.caption(), from, to});
  }
  std::ranges::reverse(bands);
  add_band_names(figure, std::move(bands), side);
}

}  // namespace

Partition hierarchy_bins(const Hierarchy& hierarchy, std::size_t bins) {
  std::vector<std::uint64_t> next = Places(hierarchy).own_starts;
  Partition result{hierarchy.leaves.labels, static_cast<Label>(bins)};
  for (Label& label : result.labels) label = static_cast<Label>(next[label]++ * bins / result.labels.size());
  return result;
}

Figure adjacency_plot(const Graph& graph, const Hierarchy& hierarchy, const AdjacencyOptions& options,
                      const Context& context) {
  validate(hierarchy);
  require_size(hierarchy.leaves.labels.size(), graph.order(), "hierarchy.leaves", "node");
  const std::size_t bins = std::min<std::size_t>(options.bins, graph.order());
  if (bins == 0) throw InputError("there are no nodes to draw");
  const Matrix<double> cells = block_densities(graph, hierarchy_bins(hierarchy, bins), context);
  ColourScale colours(cells.cells(), options.scale);
  colours.suit_sparse(cells.cells());

  const double side = std::clamp(7 * static_cast<double>(bins), 160.0, 400.0);

  Figure figure;
  add_cells(figure, cells, side, colours);
  outline_clusters(figure, hierarchy, side);
  const bool binned = bins < graph.order();
  if (binned || graph.weighted())
    colours.add_bar(figure, bar_beside(figure, side), binned ? density_name(graph.weighted()) : "Weight");
  const std::string dots = binned ? fmt::format(" A row stands for about {} nodes; white means no edge.",
                                                number_text(graph.order() / static_cast<double>(bins), 2))
                                  : " A dot is an edge.";
  figure.add_caption(fmt::format("{} and {}.{}{}", counted(graph.order(), "node"),
                                 counted(graph.size(), graph.directed() ? "arc" : "edge"), dots,
                                 graph.directed() ? " Arcs run from rows to columns." : ""));
  return figure;
}

}  // namespace strata::draw
