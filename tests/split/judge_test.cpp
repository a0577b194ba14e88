#include "split/judge.hpp"

#include "core/random.hpp"
#include "support/check.hpp"
#include "support/examples.hpp"

namespace strata::test {
namespace {

double log_factorial(double n) {
  return std::lgamma(n + 1);
}

// The formula of judge.hpp, with each class summed pair by pair. Every block must have a node.
double plain_nats(const Graph& graph, const Partition& blocks) {
  const Matrix<double> arcs = dense_adjacency(graph);
  std::vector<double> weights(blocks.count + 1, 0);
  std::vector<double> chances(blocks.count + 1, 0);
  double total = 0;
  double squares = 0;
  double all_chances = 0;
  for (Node u = 0; u < graph.order(); ++u) {
    for (Node v = 0; v < graph.order(); ++v) {
      if (u == v) continue;
      const Label kind = blocks.labels[u] == blocks.labels[v] ? blocks.labels[u] : blocks.count;
      weights[kind] += arcs(u, v) / graph.arcs_per_edge();
      chances[kind] += graph.out().strength(u) * graph.in().strength(v);
      all_chances += graph.out().strength(u) * graph.in().strength(v);
      total += arcs(u, v);
      squares += arcs(u, v) * arcs(u, v);
    }
  }
  const double n = graph.order();
  const double edge = squares / total - total / (n * (n - 1));
  const double m = total / graph.arcs_per_edge() / edge;
  const double k = blocks.count;
  double nats = log_factorial(k) - log_factorial(m + k);
  for (Label kind = 0; kind <= blocks.count; ++kind)
    nats +=
        log_factorial(weights[kind] / edge) - weights[kind] / edge * std::log(chances[kind] / all_chances);
  for (const std::size_t size : blocks.sizes()) nats += log_factorial(static_cast<double>(size));
  return nats - log_factorial(n) + log_factorial(k) - std::log(k * (k - 1)) -
         (log_factorial(n - 1) - log_factorial(k - 1) - log_factorial(n - k));
}

}  // namespace

TEST_CASE("the judge agrees with sums over all the pairs", "[split]") {
  for_all_pairs(15, [](Pairs pairs, Random& random) {
    pairs.resize(std::min<std::size_t>(pairs.size(), 60));
    for (Node node = 0; node < 15; ++node) pairs.emplace_back(node, (node + 1) % 15);
    const Graph graph = any_kind_of_graph(15, pairs, random);
    const Partition blocks = round_robin(15, 2 + random.below(4));
    return std::abs(nats_saved(graph, blocks, threads()) - plain_nats(graph, blocks)) < 1e-8;
  });
}

TEST_CASE("the judge knows no unit of weight", "[split]") {
  const auto nats = [](double unit) {
    const Graph graph =
        weighted_graph(30, [=](Node u, Node v) { return unit * (u % 3 == v % 3 ? 4 : u * v % 2); });
    return nats_saved(with_log_weights(graph, threads()), round_robin(30, 3), threads());
  };
  CHECK(nats(1) > 20);
  CHECK_THAT(nats(1e-80), near(nats(1)));
  CHECK_THAT(nats(1e80), near(nats(1)));
}

TEST_CASE("no split of a complete graph saves anything, and one block saves nothing", "[split]") {
  Random random(1);
  for (Label count = 2; count < 10; ++count)
    CHECK(nats_saved(clique(40), random_partition(40, count, random), threads()) < 0);
  CHECK(nats_saved(karate(), Partition::whole(34), threads()) == 0);
}

TEST_CASE("units that differ only in size form no groups", "[split]") {
  const std::vector<double> sizes{300, 300, 300, 30, 30, 30};
  const auto nats = [&](double boost) {
    const Graph units =
        weighted_graph(6, [&](Node u, Node v) { return sizes[u] * sizes[v] * (u / 3 == v / 3 ? boost : 1); });
    return UnitJudge({units, sizes, sizes}, Partition::whole(6), 1, 2)
        .nats_saved(partition_of({0, 0, 0, 1, 1, 1}), threads());
  };
  CHECK(nats(1) < 0);
  CHECK(nats(1.5) > 100);
}

TEST_CASE("two of three units are a group only if neither sizes nor volumes explain their edges", "[split]") {
  const Graph units = weighted_graph(3, [](Node u, Node v) { return u + v == 1 ? 400 : 100; });
  const auto nats = [&](std::vector<double> volumes, std::vector<double> sizes) {
    return UnitJudge({units, std::move(volumes), std::move(sizes)}, Partition::whole(3), 1, 2)
        .nats_saved(partition_of({0, 0, 1}), threads());
  };
  CHECK(nats({1, 1, 1}, {1, 1, 1}) > 100);
  CHECK(nats({4, 4, 1}, {1, 1, 1}) < 0);
  CHECK(nats({1, 1, 1}, {4, 4, 1}) < 0);
}

}  // namespace strata::test
