#include "strata/community/multilevel.hpp"

#include <algorithm>
#include <deque>
#include <numeric>
#include <set>

#include "core/tally.hpp"
#include "strata/core/parallel.hpp"
#include "strata/graph/components.hpp"

namespace strata {
namespace {

// A graph whose nodes stand for clusters of a finer one. A volume counts the edges inside too.
struct Layer {
  Graph graph;
  std::vector<double> volumes;
};

template <class Visit>
void for_each_neighbour(const Graph& graph, Node node, Visit visit) {
  graph.out().for_each_arc(node, visit);
  if (graph.directed()) graph.in().for_each_arc(node, visit);
}

// Moves nodes to the neighbouring cluster that gains most. A node is looked at again only when a neighbour
// moves.
Partition move_nodes(const Layer& layer, Partition clusters, Random& random, const Context& context) {
  const Node order = layer.graph.order();
  const double total = std::accumulate(layer.volumes.begin(), layer.volumes.end(), 0.0);
  std::vector<double> volumes(clusters.count, 0);
  for (Node node = 0; node < order; ++node) volumes[clusters.labels[node]] += layer.volumes[node];
  std::deque<Node> queue(order);
  std::iota(queue.begin(), queue.end(), 0);
  random.shuffle(queue);
  std::vector<bool> queued(order, true);

  Tally links(clusters.count);
  for (std::size_t visits = 0; !queue.empty(); queue.pop_front(), ++visits) {
    if (visits % nodes_per_task == 0) {
      context.check_cancelled();
      context.progress("moving nodes", visits, visits + queue.size());
    }
    const Node node = queue.front();
    const Label own = clusters.labels[node];
    const double volume = layer.volumes[node];
    for_each_neighbour(layer.graph, node,
                       [&](Node other, double weight) { links.add(clusters.labels[other], weight); });
    volumes[own] -= volume;
    const auto gain = [&](Label cluster) { return links[cluster] - volume * (volumes[cluster] / total); };
    Label best = own;
    for (const Label cluster : links.touched()) {
      if (gain(cluster) > gain(best) + 1e-12 * volume) best = cluster;
    }
    links.clear();
    volumes[best] += volume;
    clusters.labels[node] = best;
    queued[node] = false;
    if (best == own) continue;
    for_each_neighbour(layer.graph, node, [&](Node other, double) {
      if (queued[other] || clusters.labels[other] == best) return;
      queued[other] = true;
      queue.push_back(other);
    });
  }
  // A node that leaves can cut its cluster in two.
  return cluster_components(layer.graph, clusters, context.silent()).components;
}

Layer contract(const Layer& layer, const Partition& clusters, const Context& context) {
  Buffer<ArcIndex> offsets{0};
  Buffer<Node> targets = context.buffer<Node>(0);
  Buffer<double> weights = context.buffer<double>(0);
  std::vector<double> volumes(clusters.count, 0);
  const Grouping grouping(clusters);
  Tally links(clusters.count);
  for (Label cluster = 0; cluster < clusters.count; ++cluster) {
    for (const Node node : grouping.members(cluster)) {
      volumes[cluster] += layer.volumes[node];
      for_each_neighbour(layer.graph, node, [&](Node other, double weight) {
        if (clusters.labels[other] != cluster) links.add(clusters.labels[other], weight);
      });
    }
    std::ranges::copy(links.touched(), std::back_inserter(targets));
    const auto row = std::span(targets).last(links.touched().size());
    std::ranges::sort(row);
    for (const Label other : row) weights.push_back(links[other]);
    offsets.push_back(targets.size());
    links.clear();
  }
  return {Graph({std::move(offsets), std::move(targets), std::move(weights)}), std::move(volumes)};
}

Layer layer_of(const Graph& graph) {
  Layer layer{graph, std::vector<double>(graph.order(), 0)};
  for (Node node = 0; node < graph.order(); ++node) {
    for_each_neighbour(graph, node, [&](Node, double weight) { layer.volumes[node] += weight; });
  }
  return layer;
}

Partition search(const Layer& layer, Random& random, const Context& context) {
  Partition clusters = move_nodes(layer, Partition::singletons(layer.graph.order()), random, context);
  if (clusters.count == layer.graph.order()) return clusters;

  const Partition coarse = search(contract(layer, clusters, context), random, context);
  for (Label& label : clusters.labels) label = coarse.labels[label];
  clusters.count = coarse.count;
  return move_nodes(layer, std::move(clusters), random, context);
}

Partition join_smallest(Layer layer, std::size_t most) {
  const Node order = layer.graph.order();
  const double total = std::accumulate(layer.volumes.begin(), layer.volumes.end(), 0.0);
  Partition joined{std::vector<Label>(order), order};
  std::vector<std::vector<Node>> members(order);
  std::set<std::pair<double, Label>> by_volume;
  for (Node node = 0; node < order; ++node) {
    joined.labels[node] = node;
    members[node] = {node};
    by_volume.emplace(layer.volumes[node], node);
  }
  for (Tally links(order); by_volume.size() > most; links.clear()) {
    const Label smallest = by_volume.extract(by_volume.begin()).value().second;
    for (const Node node : members[smallest]) {
      layer.graph.out().for_each_arc(node, [&](Node other, double weight) {
        if (joined.labels[other] != smallest) links.add(joined.labels[other], weight);
      });
    }
    if (links.touched().empty()) continue;
    const Label best = std::ranges::max(links.touched(), {}, [&](Label other) {
      return links[other] - layer.volumes[smallest] * (layer.volumes[other] / total);
    });
    by_volume.erase({layer.volumes[best], best});
    by_volume.emplace(layer.volumes[best] += layer.volumes[smallest], best);
    for (const Node node : members[smallest]) joined.labels[node] = best;
    members[best].insert(members[best].end(), members[smallest].begin(), members[smallest].end());
  }
  return joined;
}

}  // namespace

Partition finest_clusters(const Graph& graph, Seed seed, const Context& context) {
  Random random(seed);
  return move_nodes(layer_of(graph), Partition::singletons(graph.order()), random, context);
}

Partition multilevel_clusters(const Graph& graph, std::size_t most, Seed seed, const Context& context) {
  const Layer layer = layer_of(graph);
  Random random(seed);
  Partition clusters = search(layer, random, context);
  if (clusters.count <= most) return clusters;
  const Partition joined = join_smallest(contract(layer, clusters, context), most);
  for (Label& label : clusters.labels) label = joined.labels[label];
  return ordered_by_size(std::move(clusters));
}

}  // namespace strata
