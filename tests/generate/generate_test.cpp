#include <set>

#include "strata/community/refine.hpp"
#include "strata/graph/components.hpp"
#include "support/check.hpp"
#include "support/examples.hpp"

namespace strata::test {
namespace {

double edges_inside(const Graph& graph, const Partition& clusters) {
  double edges = 0;
  for (const ClusterSummary& summary : cluster_components(graph, clusters).summaries)
    edges += static_cast<double>(summary.size);
  return edges;
}

}  // namespace

TEST_CASE("each pair of blocks has the density of the model", "[generate]") {
  const bool directed = GENERATE(false, true);
  const Matrix<double> b = matrix_of({{0.9, 0.02, 0}, {directed ? 0.4 : 0.02, 0.3, 1}, {0, 1, 0.5}});
  const PlantedGraph drawn({motif_block(600, b, std::vector{1.0, 1.0, 1.0}, ""),
                            {},
                            directed ? Direction::directed : Direction::undirected},
                           1, threads());
  const Matrix<double> weights = block_weights(drawn.graph(threads()), drawn.level_labels(1));
  for (std::size_t r = 0; r < 3; ++r) {
    for (std::size_t s = 0; s < 3; ++s) {
      const double deviation = std::sqrt(b(r, s) * (1 - b(r, s)) / 19'900);
      CHECK_THAT(weights(r, s) / (200 * (r == s ? 199 : 200)), near(b(r, s), 4 * deviation + 1e-12));
    }
  }
}

TEST_CASE("edges are distinct, and come in the same order for any thread count", "[generate]") {
  const PlantedGraph drawn = planted({.nodes = 9000, .blocks = {3, 2}, .degree = 6}, 1, 2.2);
  const auto edges = [&](int count) {
    std::vector<Edge> all;
    drawn.stream_edges(
        [&](std::span<const Edge> batch) { all.insert(all.end(), batch.begin(), batch.end()); },
        threads(count));
    return all;
  };
  CHECK((edges(1) == edges(3)));
  CHECK(edges(1).size() == drawn.graph(threads()).size());
}

TEST_CASE("the Friendster preset has the published proportions", "[generate]") {
  const PlantedGraph drawn(friendster_model(0.0005), 1, threads());
  const Graph graph = drawn.graph(threads());
  const auto edges = static_cast<double>(graph.size());
  CHECK(drawn.level_labels(1).count == 16);
  CHECK_THAT(graph.order(), near(32'804, 8));
  CHECK_THAT(2 * edges / graph.order(), near(55, 3));
  CHECK_THAT(edges_inside(graph, drawn.level_labels(1)) / edges, near(0.43, 0.03));
  CHECK_THAT(edges_inside(graph, drawn.level_labels(2)) / edges_inside(graph, drawn.level_labels(1)),
             near(0.8, 0.03));
  CHECK(friendster_model(1).root.children[1].children.size() == 9);
  std::size_t largest = 0;
  for (Node node = 0; node < graph.order(); ++node) largest = std::max(largest, graph.out().degree(node));
  CHECK(largest > 20 * 55);
}

TEST_CASE("models that make no sense are refused", "[generate]") {
  CHECK_THROWS_WITH(validate({{.nodes = 5, .probability = 1.5}}), has("between 0 and 1"));
  CHECK_THROWS_WITH(validate({{.nodes = 1ULL << 40}}), has("at most"));
  CHECK_THROWS_WITH(validate({motif_block(9, matrix_of({{0, 1}, {0, 0}}), std::vector{1.0, 1.0}, "")}),
                    has("not symmetric"));
  CHECK_THROWS_WITH(nested_model({.nodes = 20}), has("too small"));
  CHECK_THROWS_WITH(nested_model({.shares = {1}}), has("2 shares"));
}

}  // namespace strata::test
