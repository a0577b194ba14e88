// What the solver spares itself on large graphs, beside the solves that spare nothing.
#include "strata/spectral/embed.hpp"
#include "support/check.hpp"
#include "support/examples.hpp"

namespace strata::test {

TEST_CASE("a basis on disk gives the same bits as one in memory", "[spectral]") {
  const Direction direction = GENERATE(Direction::undirected, Direction::directed);
  const Graph graph =
      planted({.nodes = 2500, .blocks = {20}, .shares = {1, 4}}, 1, {}, direction).graph(threads());
  const EmbedOptions options{.dimension = 20,
                             .matrix = GENERATE(GraphMatrix::adjacency, GraphMatrix::regularized)};
  const Context context = spilling();
  const Embedding<float> spilled = embed(graph, options, context);
  CHECK(context.spill->is_on_disk(spilled.points.cells().data()));
  CHECK((spilled.points == embed(graph, options, threads()).points));
}

TEST_CASE("leaving the bulk rough changes neither the dimension nor the values used", "[spectral]") {
  const std::size_t blocks = GENERATE(2U, 7U, 15U, 24U, 40U);
  CAPTURE(blocks);
  const Graph graph =
      planted({.nodes = 3000, .blocks = {blocks}, .degree = 30, .shares = {1, 3}}, blocks).graph(threads());
  EmbedOptions options{.matrix = GraphMatrix::regularized, .tolerance = 0.02};
  const Embedding<float> quick = embed(graph, options, threads());
  options.dimension = quick.values.size();
  const Embedding<float> full = embed(graph, options, threads());
  const DimensionChoice choice = choose_dimension(graph, full.values, Certainty::count_only, threads());
  CHECK(choice.dimension == blocks);
  CHECK(quick.dimension == blocks);
  CHECK(quick.signals == choice.signals);
  CHECK(largest_difference(std::span(quick.values).first(blocks), std::span(full.values).first(blocks)) <
        1e-3);
  CHECK(std::ranges::max(std::span(quick.residuals).first(blocks)) <= 0.02);
  if (blocks < 16) CHECK(quick.residuals.back() > 0.02);
}

TEST_CASE("signals are proved only where a solve counts them too", "[spectral]") {
  std::size_t proofs = 0;
  for_all_sizes(1, 5, [&](std::size_t blocks, Random& random) {
    const Direction direction = random.below(2) == 0 ? Direction::undirected : Direction::directed;
    std::vector<double> shares{1, 6 * random.uniform()};
    shares.resize(blocks == 1 ? 1 : 2);
    const Graph graph = planted({.nodes = 90, .blocks = {blocks}, .degree = 8, .shares = shares},
                                random.bits(), {}, direction)
                            .graph(threads(1));
    const ScaledAdjacency matrix{graph.directed() ? double_cover(graph, threads(1)) : graph};
    const std::size_t count = 2 + random.below(3);
    const auto pairs = leading_eigenpairs<float>(
        matrix, {.count = count, .leading = graph.directed() ? Leading::positive : Leading::magnitude},
        threads(1));
    if (!proves_signals(graph, matrix, pairs, count, threads(1))) return true;
    ++proofs;
    return count_signals(graph, count, Certainty::count_only, threads(1)) == count;
  });
  CHECK(proofs > 5);
}

TEST_CASE("a small step counts where it dwarfs those after it", "[spectral]") {
  const Graph graph = ring_of_cliques(20, 8);
  std::vector<double> values{5};
  for (int i = 0; i < 13; ++i) values.push_back(2.4 - 0.01 * i);
  values.insert(values.end(), {2.19, 2.15});
  const double step = GENERATE(0.05, 0.004);
  for (int i = 0; i < 34; ++i) values.push_back(2.15 - step - 0.003 * i);
  const std::size_t dimension = choose_dimension(graph, values, Certainty::count_only, threads()).dimension;
  CHECK((dimension == 16) == (step > 0.01));
}

}  // namespace strata::test
