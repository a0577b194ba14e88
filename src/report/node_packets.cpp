// The packets about the nodes, and the edges and links between them.
#include <algorithm>
#include <utility>

#include "report/page_data.hpp"
#include "results/sketch_parts.hpp"

namespace strata {

Packet names_packet(const ReportedRun& run, const GraphSketch& sketch, std::span<const Node> listed) {
  // Neighbours in the list often begin alike, so a name has the length of what it shares with the last.
  Packet packet;
  std::string_view last;
  packet.list(listed, [&](Node place) {
    const std::string_view name = run.nodes[sketch.nodes[place]];
    const auto shared = static_cast<std::size_t>(std::ranges::mismatch(name, last).in1 - name.begin());
    packet.count(shared);
    packet.text(name.substr(shared));
    last = name;
  });
  return packet;
}

Packet nodes_packet(const ReportedRun& run, const GraphSketch& sketch, std::span<const Node> listed,
                    const ShownClusters& shown, const TreeTop& top) {
  const auto leaf_of = [&](Node place) { return run.hierarchy.leaves.labels[sketch.nodes[place]]; };
  Packet packet;
  const auto put_runs = [&](auto value) {
    for (std::size_t first = 0, end = 0; first < listed.size(); first = end) {
      while (end < listed.size() && value(listed[end]) == value(listed[first])) ++end;
      packet.count(end - first);
      packet.count(value(listed[first]));
    }
  };
  put_runs([&](Node place) { return shown.places[leaf_of(place)]; });
  put_runs([&](Node place) { return top.tips.labels[sketch.nodes[place]]; });
  packet.count(sketch.weights.empty() ? 0 : 1);
  if (sketch.weights.empty()) return packet;

  // A node's weights begin at the first level that has any. Those below its last cluster on the page count
  // for that.
  std::size_t next = 0;
  Node passed = 0;
  std::vector<float> own;
  for (const Node place : listed) {
    for (; passed < place; ++passed) next += run.hierarchy.clusters[leaf_of(passed)].level + 1;
    const std::size_t last = run.hierarchy.clusters[shown.indices[shown.places[leaf_of(place)]]].level;
    own.assign(last + 1, 0);
    for (std::size_t level = 0; level <= run.hierarchy.clusters[leaf_of(place)].level; ++level)
      own[std::min(level, last)] += sketch.weights[next + level];
    while (!own.empty() && own.front() == 0) own.erase(own.begin());
    packet.list(own, [&](float weight) { packet.weight(weight, run.facts.weighted); });
  }
  return packet;
}

Packet links_packet(const ReportedRun& run, const GraphSketch& sketch, const ShownClusters& shown,
                    std::size_t most) {
  std::vector<SketchLink> links = sketch.links;
  keep_heaviest(links, most);
  Packet packet;
  packet.count(sketch.link_level);
  packet.count(sketch.has_all_links && links.size() == sketch.links.size() ? 1 : 0);
  for (SketchLink& link : links)
    std::tie(link.source, link.target) = std::minmax({shown.places[link.source], shown.places[link.target]});
  std::ranges::sort(links, {}, [](const SketchLink& link) {
    return std::pair(std::uint64_t{link.source} << 32 | link.target, link.weight);
  });
  Label source = 0;
  packet.list(
      links, [&](const SketchLink& link) { packet.count(link.source - std::exchange(source, link.source)); });
  for (std::size_t i = 0; i < links.size(); ++i)
    packet.count(links[i].target -
                 (i > 0 && links[i - 1].source == links[i].source ? links[i - 1].target : links[i].source));
  for (const SketchLink& link : links) packet.weight(link.weight, run.facts.weighted);
  return packet;
}

Packet edges_packet(const GraphSketch& sketch, std::size_t most_nodes) {
  Packet packet;
  packet.count(most_nodes);
  auto edge = sketch.edges.begin();
  for (Node node = 0; node < most_nodes; ++node) {
    const auto first = edge;
    while (edge != sketch.edges.end() && edge->source == node) ++edge;
    Node last = node;
    packet.list(std::span(first, edge),
                [&](const Edge& one) { packet.count(one.target - std::exchange(last, one.target)); });
  }
  return packet;
}

}  // namespace strata
