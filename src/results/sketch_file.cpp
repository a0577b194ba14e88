#include <algorithm>

#include "io/stream/packing.hpp"
#include "results/sealed_file.hpp"
#include "results/sketch_parts.hpp"

namespace strata {

// Their order is part of the stored format.
auto fields(MaybeConst<GraphSketch> auto& value) {
  auto& [nodes, weights, weight_unit, link_level, links, has_all_links, edges, has_edges] = value;
  return std::tie(nodes, weights, weight_unit, link_level, links, has_all_links, edges, has_edges);
}

namespace {

constexpr std::string_view sketch_magic = "strata sketch 1";

}  // namespace

void validate(const GraphSketch& sketch, const Hierarchy& hierarchy) {
  const std::vector<Label>& leaves = hierarchy.leaves.labels;
  bool fits = std::ranges::all_of(sketch.nodes, [&](Node node) { return node < leaves.size(); });
  std::size_t weights = 0;
  for (const Node node : fits ? sketch.nodes : std::span<const Node>())
    weights += hierarchy.clusters[leaves[node]].level + 1;
  const auto is_weight = [](float weight) { return weight >= 0 && weight < 1e18F; };
  const auto is_link = [&](const SketchLink& link) {
    return link.source < link.target && link.target < hierarchy.clusters.size() && is_weight(link.weight);
  };
  const auto is_edge = [&](const Edge& edge) {
    return edge.source < edge.target && edge.target < sketch.nodes.size();
  };
  fits = fits && weights == sketch.weights.size() && std::ranges::all_of(sketch.weights, is_weight) &&
         std::ranges::all_of(sketch.links, is_link) && std::ranges::all_of(sketch.edges, is_edge) &&
         std::ranges::is_sorted(sketch.edges, {},
                                [](const Edge& edge) { return std::pair(edge.source, edge.target); });
  if (!fits) throw InputError("the sketch of the graph does not fit the hierarchy");
}

void write_sketch(Output& output, const GraphSketch& sketch, const Context& context) {
  write_sealed(output, sketch_magic, std::as_bytes(std::span(Packer().put(sketch).bytes)), context);
}

GraphSketch read_sketch(const std::string& path, const Context& context) {
  return Unpacker(read_sealed(path, sketch_magic, context), path + ": it is corrupt").next<GraphSketch>();
}

}  // namespace strata
