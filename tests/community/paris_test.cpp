#include "community/paris.hpp"

#include "core/partitions.hpp"
#include "strata/graph/components.hpp"
#include "support/check.hpp"
#include "support/examples.hpp"

namespace strata::test {
namespace {

// The weight between two clusters over what chance would put there, from every edge.
double resolution_between(const Graph& graph, const Partition& clusters, Label a, Label b) {
  double between = 0;
  double total = 0;
  std::vector<Volume> volumes(clusters.count);
  graph.for_each_edge([&](Node source, Node target, double weight) {
    const auto [from, to] = std::pair(clusters.labels[source], clusters.labels[target]);
    between += std::minmax(from, to) == std::minmax(a, b) ? weight : 0;
    total += weight;
    volumes[from] += graph.directed() ? Volume{weight, 0} : Volume{weight / 2, weight / 2};
    volumes[to] += graph.directed() ? Volume{0, weight} : Volume{weight / 2, weight / 2};
  });
  return between == 0 ? 0
                      : between * total / (volumes[a].out * volumes[b].in + volumes[a].in * volumes[b].out);
}

}  // namespace

TEST_CASE("a join has the resolution of its two sides, unless one of them has a lower one", "[community]") {
  for_all_pairs(25, [](const Pairs& pairs, Random& random) {
    const Graph graph = any_kind_of_graph(25, pairs, random);
    if (graph.size() == 0) return true;
    const Partition groups = ordered_by_size(random_partition(25, 3, random));
    const auto joins = paris_joins(network_of(graph, threads()), groups, 1, threads());
    bool holds = clusters_of_joins(25, joins) == groups && joins.size() + groups.count == 25;
    for (std::size_t i = 0; i < joins.size(); ++i) {
      const Partition before = clusters_of_joins(25, std::span(joins).first(i));
      const auto [a, b] = std::pair(before.labels[joins[i].a], before.labels[joins[i].b]);
      double lowest = std::numeric_limits<double>::infinity();
      for (const Join& earlier : std::span(joins).first(i)) {
        if (before.labels[earlier.a] == a || before.labels[earlier.a] == b)
          lowest = std::min(lowest, earlier.height);
      }
      const double own = resolution_between(graph, before, a, b);
      holds = holds && joins[i].height <= lowest &&
              (own == 0 || std::abs(joins[i].height / std::min(own, lowest) - 1) < 1e-9);
    }
    return holds;
  });
}

TEST_CASE("under a cap, clusters are connected, and no two neighbours would fit together", "[community]") {
  for_all_pairs(40, [](const Pairs& pairs, Random& random) {
    const Graph graph = any_kind_of_graph(40, pairs, random);
    const auto most = static_cast<Node>(2 + random.below(8));
    const Partition clusters = paris_clusters(network_of(graph, threads()), most, threads());
    const auto sizes = clusters.sizes();
    bool holds =
        sizes.front() <= most && cluster_components(graph, clusters).components.count == clusters.count;
    graph.for_each_edge([&](Node source, Node target, double) {
      const auto [a, b] = std::pair(clusters.labels[source], clusters.labels[target]);
      holds = holds && (a == b || sizes[a] + sizes[b] > most);
    });
    return holds;
  });
}

TEST_CASE("a clique is whole before what hangs on one of its members", "[community]") {
  const Graph graph =
      weighted_graph(7, [](Node u, Node v) { return std::max(u, v) < 5 || std::min(u, v) == 0; });
  const auto joins = paris_joins(network_of(graph, threads()), Partition::whole(7), 1, threads());
  CHECK(clusters_of_joins(7, std::span(joins).first(4)).labels == std::vector<Label>{0, 0, 0, 0, 0, 1, 2});
}

}  // namespace strata::test
