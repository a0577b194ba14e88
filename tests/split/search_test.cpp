#include "core/random.hpp"
#include "split/census.hpp"
#include "split/levels.hpp"
#include "split/split_graph.hpp"
#include "strata/generate/presets.hpp"
#include "strata/graph/components.hpp"
#include "strata/score/agreement.hpp"
#include "strata/split/split.hpp"
#include "support/check.hpp"
#include "support/examples.hpp"

namespace strata::test {
namespace {

Split split_of(const Graph& graph, const SearchConstants& constants = {}) {
  return split_graph(graph, {.search = constants}, 1, threads());
}

// Nodes in runs of `size`.
Partition runs(std::size_t count, std::size_t size) {
  Partition result{std::vector<Label>(count * size), static_cast<Label>(count)};
  for (std::size_t node = 0; node < result.labels.size(); ++node) result.labels[node] = node / size;
  return result;
}

bool is_connected(const Graph& graph, const Split& split) {
  const auto holds = [&](const Partition& level) {
    return cluster_components(graph, level).components.count == level.count;
  };
  return holds(split.blocks) && std::ranges::all_of(split.finer, holds, &Tier::blocks);
}

void add_grid(Pairs& pairs, Node first, Node side) {
  for (Node cell = 0; cell < side * side; ++cell) {
    if (cell % side > 0) pairs.emplace_back(first + cell - 1, first + cell);
    if (cell >= side) pairs.emplace_back(first + cell - side, first + cell);
  }
}

}  // namespace

TEST_CASE("a flat graph gets one level, however many communities it has", "[split]") {
  const PlantedGraph drawn(
      lfr_model({.nodes = 4000, .mixing = 0.4, .smallest = 15, .largest = 60}, threads()), {1}, threads());
  const Split split = split_of(drawn.graph(threads()));
  CHECK(agreement(split.blocks, drawn.level_labels(1)).ami > 0.99);
  CHECK(split.finer.empty());
  CHECK(split_of(ring_of_cliques(100, 5)).blocks == runs(100, 5));
}

TEST_CASE("no level is put between two planted ones, or above them", "[split]") {
  const PlantedGraph drawn =
      planted({.nodes = 2400, .blocks = {5, 16}, .degree = 24, .shares = {0.15, 0.25, 0.6}}, 1);
  const Graph graph = drawn.graph(threads());
  const Split split = split_of(graph);
  CHECK(agreement(split.blocks, drawn.level_labels(1)).ami > 0.99);
  REQUIRE(split.finer.size() == 1);
  CHECK(agreement(split.finer[0].blocks, drawn.level_labels(2)).ami > 0.99);
  CHECK(split_of(graph, {.levels_above = false}).blocks.count == 80);
}

TEST_CASE("communities that pair up get that level", "[split]") {
  const PlantedGraph drawn = planted({.nodes = 800, .blocks = {5, 2}, .degree = 30, .shares = {4, 3, 13}}, 1);
  Random random(1);
  const auto levels = levels_from(network_of(drawn.graph(threads()), threads()), drawn.level_labels(2), false,
                                  {}, random, threads());
  REQUIRE(levels.size() == 2);
  CHECK(agreement(levels[0], drawn.level_labels(1)).ami == 1);
}

TEST_CASE("the pieces of a large community are joined again, and small communities stay apart", "[split]") {
  BlockModel model{{.children = {{.nodes = 600, .probability = 0.04}}, .probability = 0.002}};
  model.root.children.resize(21, {.nodes = 20, .probability = 0.8});
  const PlantedGraph drawn(model, {1}, threads());
  const Partition truth = drawn.level_labels(1);
  Partition pieces{truth.labels, truth.count + 6};
  for (Node node = 0; node < drawn.order(); ++node) {
    if (truth.labels[node] == 0) pieces.labels[node] = truth.count + node % 6;
  }
  Random random(1);
  const Partition joined = levels_from(network_of(drawn.graph(threads()), threads()), ordered_by_size(pieces),
                                       true, {}, random, threads())
                               .back();
  CHECK(ordered_by_size(joined) == ordered_by_size(truth));
}

TEST_CASE("blocks of unequal size and density form no level above them", "[split]") {
  const PlantedGraph drawn(three_motifs_model(), {1}, threads());
  CHECK(agreement(split_of(drawn.graph(threads())).blocks, drawn.level_labels(1)).ami == 1);
}

TEST_CASE("chained stars are separable, and one star is whole", "[split]") {
  Pairs pairs;
  for (Node node = 1; node < 200; ++node) pairs.emplace_back(node, (node - 1) / 25 * 25);
  const Graph chain = graph_of(200, pairs);
  const Split split = split_of(chain);
  CHECK(split.blocks == runs(8, 25));
  CHECK(split.verdict == Verdict{Proposer::cut, Evidence::separable});
  CHECK(split_of(chain, {.sparse_cuts = false, .second_opinions = false}).blocks.count == 1);
  CHECK(split_of(star(200)).blocks.count == 1);
}

TEST_CASE("a grid is never cut into its two colours, and two towns part at their road", "[split]") {
  const Node side = GENERATE(4, 7, 10, 20);
  Pairs pairs;
  add_grid(pairs, 0, side);
  const Graph grid = graph_of(side * side, pairs);
  CHECK(is_connected(grid, split_of(grid)));
  add_grid(pairs, side * side, side);
  pairs.emplace_back(0, side * side);
  CHECK(split_of(graph_of(2 * side * side, pairs)).blocks == runs(2, side * side));
}

TEST_CASE("near-trees beside one hub are found by the second opinion", "[split]") {
  constexpr Node size = 80;
  constexpr Node hub = 8 * size;
  Random random(1);
  Pairs pairs;
  for (Node node = 0; node < hub; ++node) {
    const Node rank = node % size;
    for (int edge = 0; rank > 0 && edge < (node % 4 == 0 ? 2 : 1); ++edge)
      pairs.emplace_back(node, node - rank + random.below(1 + random.below(rank)));
    if (node % 5 < 2) pairs.emplace_back(node, hub);
  }
  const Graph graph = graph_of(hub + 1, pairs);
  Partition truth = runs(8, size);
  truth.labels.push_back(unassigned);
  CHECK(agreement(split_of(graph).blocks, truth).ami > 0.7);
  CHECK(split_of(graph, {.second_opinions = false}).blocks.count == 1);
}

TEST_CASE("one community of heavy edges hides no other", "[split]") {
  const double heavy = GENERATE(3, 10);
  Random random(1);
  const Graph graph = weighted_graph(200, [&](Node u, Node v) {
    const double weight = std::max(u, v) < 50 ? heavy : 1;
    return random.uniform() < (u / 50 == v / 50 ? 0.3 : 0.02) ? weight : 0;
  });
  const Split split = split_of(graph);
  CHECK(agreement(split.finer.empty() ? split.blocks : split.finer.back().blocks, runs(4, 50)).ami > 0.95);
}

TEST_CASE("faint weights are evidence where the noise is fainter", "[split]") {
  Random random(1);
  const Graph graph = weighted_graph(
      48, [&](Node u, Node v) { return (u % 2 == v % 2 ? 1.02 : 1) + 0.004 * random.normal(); });
  CHECK(split_of(graph).blocks == round_robin(48, 2));
}

TEST_CASE("groups that link to each other are found, and hubs above the structural cutoff are no such group",
          "[split]") {
  const Split split = split_of(stepped_groups(400, 2, 1, 0.3));
  CHECK(split.verdict == Verdict{Proposer::outward, Evidence::significant});
  CHECK(agreement(split.blocks, round_robin(400, 2)).ami > 0.95);

  Random random(GENERATE(1, 2, 3));
  const Graph hubs = weighted_graph(300, [&](Node u, Node v) {
    return random.uniform() < 150 / std::pow((u + 1.0) * (v + 1.0), 0.75) ? 1 : 0;
  });
  CHECK(split_of(largest_component(hubs, Partition::whole(300), threads())).blocks.count == 1);
}

TEST_CASE("the census counts about one for noise, and one more for each closed community", "[split]") {
  const auto census = [](std::size_t blocks, std::vector<double> shares) {
    return estimate_communities(
        planted({.nodes = 6000, .blocks = {blocks}, .degree = 30, .shares = std::move(shares)}, 1)
            .graph(threads()),
        1);
  };
  CHECK_THAT(census(1, {1}), near(1, 0.2));
  CHECK_THAT(census(20, {0.001, 1}), near(20, 4));
}

TEST_CASE("a large graph of few communities needs no sweep, and gets the same blocks", "[split]") {
  const PlantedGraph drawn = planted({.nodes = 2400, .blocks = {5}, .degree = 30, .shares = {0.3, 0.7}}, 1);
  const Split split = split_of(drawn.graph(threads()), {.small_edges = 0, .swept_edges = 0});
  CHECK(split.verdict.method == Proposer::spectral);
  CHECK(agreement(split.blocks, drawn.level_labels(1)).ami > 0.99);
}

TEST_CASE("more communities than the embedding holds are left to the sweep", "[split]") {
  const PlantedGraph drawn =
      planted({.nodes = 3000, .blocks = {60}, .degree = 24, .shares = {0.45, 0.55}}, 1);
  const Split split = split_of(drawn.graph(threads()), {.small_edges = 0, .swept_edges = 0});
  CHECK(agreement(split.blocks, drawn.level_labels(1)).ami > 0.99);
}

TEST_CASE("embedding a whole graph first spares the stop test's solve, and changes no split", "[split]") {
  struct CountingEngine final : SplitExecutor {
    [[nodiscard]] ValueSolver value_solver() const override {
      ++stop_tests;
      return leading_values;
    }
    mutable int stop_tests = 0;
  };
  const double inside = GENERATE(0.34, 1.5, 6.0);
  const Direction direction = GENERATE(Direction::undirected, Direction::directed);
  CAPTURE(inside);
  const Graph graph =
      planted({.nodes = 2100, .blocks = {4}, .degree = 14, .shares = {1, inside}}, 1, {}, direction)
          .graph(threads());
  const CountingEngine executor;
  const Split hopeful = split_graph(graph, {.recipe = Recipe::spectral}, 1, threads(), executor);
  const Split tested = split_graph(graph, {.recipe = Recipe::spectral, .share = 0.5}, 1, threads());
  CHECK(hopeful.blocks == tested.blocks);
  CHECK(hopeful.record.values == tested.record.values);
  CHECK(executor.stop_tests == (inside > 1 ? 0 : 1));
}

}  // namespace strata::test
