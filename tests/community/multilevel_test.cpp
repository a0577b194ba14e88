#include "strata/community/multilevel.hpp"

#include "strata/graph/components.hpp"
#include "strata/score/quality.hpp"
#include "support/check.hpp"
#include "support/examples.hpp"

namespace strata::test {

namespace {

// Over all partitions into four clusters or fewer, which on seven nodes holds the best.
double best_modularity(const Graph& graph) {
  double best = 0;
  Partition clusters{std::vector<Label>(graph.order(), 0), 4};
  for (unsigned code = 0; code < 1U << (2 * (graph.order() - 1)); ++code) {
    for (Node node = 0; node < graph.order(); ++node) clusters.labels[node] = (code >> (2 * node)) % 4;
    best = std::max(best, modularity(graph, clusters));
  }
  return best;
}

}  // namespace

TEST_CASE("multilevel clusters are connected, and near the best that exhaustion finds", "[community]") {
  for_all_pairs(7, [](Pairs pairs, Random& random) {
    pairs.resize(std::min<std::size_t>(pairs.size(), 12));
    const Graph graph = any_kind_of_graph(7, pairs, random);
    const Partition clusters = multilevel_clusters(graph, 7, random.bits(), threads());
    return cluster_components(graph, clusters).components == clusters &&
           (graph.directed() || modularity(graph, clusters) > best_modularity(graph) - 0.1);
  });
}

TEST_CASE("multilevel search finds cliques, and joins whole neighbours to meet a cap", "[community]") {
  const Graph ring = ring_of_cliques(24, 8);
  CHECK(multilevel_clusters(ring, 100, 1, threads()).sizes() == std::vector<std::size_t>(24, 8));
  const Partition capped = multilevel_clusters(ring, 6, 1, threads());
  CHECK(cluster_components(ring, capped).components.count == 6);
  CHECK(capped.sizes().front() <= 48);
  CHECK(modularity(karate(), multilevel_clusters(karate(), 34, 1, threads())) > 0.41);
}

}  // namespace strata::test
