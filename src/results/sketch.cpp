#include <algorithm>
#include <array>

#include "core/checks.hpp"
#include "graph/contraction.hpp"
#include "hierarchy/ancestry.hpp"
#include "results/sketch_parts.hpp"

namespace strata {
namespace {

// A report of the default size has room for about two thirds of each.
constexpr std::size_t most_sketched_nodes = 600'000;
constexpr std::size_t most_sketched_weights = 6'000'000;
constexpr std::size_t most_sketched_links = 400'000;
constexpr std::size_t most_sketched_edges = 1'500'000;

template <class Visit>
void for_each_link_of(const Graph& graph, Node node, Visit visit) {
  graph.out().for_each_arc(node, visit);
  if (graph.directed()) graph.in().for_each_arc(node, visit);
}

void add_weights(const Graph& graph, const Hierarchy& hierarchy, GraphSketch& sketch,
                 const Context& context) {
  const std::vector<Label>& leaves = hierarchy.leaves.labels;
  const Ancestry ancestry(hierarchy);
  std::vector<std::size_t> starts{0};
  for (const Node node : sketch.nodes) starts.push_back(starts.back() + ancestry.level(leaves[node]) + 1);
  sketch.weights.resize(starts.back());
  parallel_ranges(context, sketch.nodes.size(), nodes_per_task, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      for_each_link_of(graph, sketch.nodes[i], [&](Node other, double weight) {
        sketch.weights[starts[i] + ancestry.level(ancestry.common(leaves[sketch.nodes[i]], leaves[other]))] +=
            static_cast<float>(weight / sketch.weight_unit);
      });
    }
  });
}

std::size_t deepest_sparse_level(const Graph& graph, const Hierarchy& hierarchy) {
  std::size_t level = 1;
  for (; level < hierarchy.depth(); ++level) {
    const auto below = hierarchy.clusters_at(level + 1);
    std::uint64_t cut = graph.size();
    for (const std::size_t cluster : below) cut -= hierarchy.clusters[cluster].summary.size;
    if (std::min(cut, below.size() * below.size() / graph.arcs_per_edge()) > most_sketched_links) break;
  }
  return level;
}

void add_links(const Graph& graph, const Hierarchy& hierarchy, GraphSketch& sketch, const Context& context) {
  sketch.link_level = deepest_sparse_level(graph, hierarchy);
  const auto present = hierarchy.clusters_at(sketch.link_level);
  std::uint64_t count = 0;
  for_each_block_weight(graph, hierarchy.partition_at(sketch.link_level), context,
                        [&](Label a, Label b, double weight) {
                          if (graph.directed() ? a == b : a >= b) return;
                          if (sketch.links.size() == 2 * most_sketched_links)
                            keep_heaviest(sketch.links, most_sketched_links);
                          const auto [source, target] = std::minmax(present[a], present[b]);
                          sketch.links.push_back({static_cast<Label>(source), static_cast<Label>(target),
                                                  static_cast<float>(weight / sketch.weight_unit)});
                          ++count;
                        });
  keep_heaviest(sketch.links, most_sketched_links);
  sketch.has_all_links = count == sketch.links.size();
}

void add_edges(const Graph& graph, const Hierarchy& hierarchy, GraphSketch& sketch) {
  if (sketch.nodes.size() < graph.order()) return;
  std::vector<Label> drawn(hierarchy.clusters.size(), unassigned);  // The highest above each that can be.
  std::uint64_t count = 0;
  for (Label i = 0; i < drawn.size(); ++i) {
    const Cluster& cluster = hierarchy.clusters[i];
    drawn[i] = drawn[cluster.parent];
    if (drawn[i] != unassigned || cluster.summary.order > most_drawn_members) continue;
    drawn[i] = i;
    count += cluster.summary.size;
  }
  if (count > most_sketched_edges) return;
  sketch.has_edges = true;
  sketch.edges.reserve(count);
  std::vector<Node> places(graph.order());
  for (Node place = 0; place < graph.order(); ++place) places[sketch.nodes[place]] = place;
  const auto home = [&](Node place) { return drawn[hierarchy.leaves.labels[sketch.nodes[place]]]; };
  for (Node place = 0, end = 0; place < graph.order(); ++place) {
    if (home(place) == unassigned) continue;
    for (end = std::max(end, place); end < graph.order() && home(end) == home(place);) ++end;
    const auto first = std::ssize(sketch.edges);
    for_each_link_of(graph, sketch.nodes[place], [&](Node other, double) {
      if (places[other] > place && places[other] < end) sketch.edges.push_back({place, places[other]});
    });
    std::ranges::sort(sketch.edges.begin() + first, sketch.edges.end(), {}, &Edge::target);
  }
}

}  // namespace

std::vector<Node> strongest_by_leaf(const Hierarchy& hierarchy, const Partition& leaves, std::size_t most,
                                    const std::function<double(Node)>& strength) {
  const Grouping grouping(leaves);
  std::vector<Node> chosen;
  std::uint64_t seen = 0;
  for (std::vector<std::size_t> open{0}; !open.empty();) {
    const std::size_t index = open.back();
    open.pop_back();
    const Cluster& cluster = hierarchy.clusters[index];
    for (std::size_t child = cluster.children; child-- > 0;) open.push_back(cluster.first_child + child);
    const auto members =
        index < leaves.count ? grouping.members(static_cast<Label>(index)) : std::span<const Node>();
    if (members.empty()) continue;
    seen += members.size();
    const auto first = std::ssize(chosen);
    const std::size_t due = std::min(seen, seen * most / leaves.labels.size());
    chosen.insert(chosen.end(), members.begin(), members.end());
    if (due >= chosen.size()) continue;
    std::ranges::nth_element(chosen.begin() + first, chosen.begin() + static_cast<std::ptrdiff_t>(due),
                             chosen.end(), {}, [&](Node item) { return std::pair(-strength(item), item); });
    chosen.resize(due);
    std::sort(chosen.begin() + first, chosen.end());
  }
  return chosen;
}

void keep_heaviest(std::vector<SketchLink>& links, std::size_t most) {
  if (links.size() <= most) return;
  std::ranges::nth_element(
      links, links.begin() + static_cast<std::ptrdiff_t>(most), {},
      [](const SketchLink& link) { return std::tuple(-link.weight, link.source, link.target); });
  links.resize(most);
}

GraphSketch sketch_graph(const Graph& graph, const Hierarchy& hierarchy, const Context& context) {
  validate(hierarchy);
  require_size(hierarchy.leaves.labels.size(), graph.order(), "hierarchy.leaves", "node");
  std::uint64_t weights = 0;
  for (const Cluster& cluster : hierarchy.clusters) weights += cluster.summary.order;
  const std::size_t most = std::min(
      most_sketched_nodes, most_sketched_weights * graph.order() / std::max<std::uint64_t>(weights, 1));
  GraphSketch sketch{.nodes = strongest_by_leaf(hierarchy, hierarchy.leaves, most,
                                                [&](Node node) { return graph.degree(node); }),
                     .weight_unit = mean_weight(graph)};
  // Each fills its own fields. Only the links cost more in a larger graph.
  const std::array<std::uint64_t, 3> costs{graph.size(), std::min(graph.size(), most_sketched_edges),
                                           std::min(graph.size(), most_sketched_edges)};
  parallel_jobs(context, costs, [&](std::size_t part, const Context& own) {
    if (part == 0) add_links(graph, hierarchy, sketch, own);
    if (part == 1) add_weights(graph, hierarchy, sketch, own);
    if (part == 2) add_edges(graph, hierarchy, sketch);
  });
  return sketch;
}

}  // namespace strata
