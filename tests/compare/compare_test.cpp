#include "compare/compare.hpp"

#include <atomic>

#include "strata/models/fit.hpp"
#include "strata/score/quality.hpp"
#include "support/check.hpp"
#include "support/examples.hpp"

namespace strata::test {
namespace {

constexpr double no_limit = 1e9;

MethodResult result_of(const MethodOutcome& outcome) {
  CAPTURE(outcome.method, outcome.skipped);
  REQUIRE(outcome.result.has_value());
  return outcome.result.value_or(MethodResult());
}

}  // namespace

TEST_CASE("every method finds plain cliques, and all agree", "[compare]") {
  const Graph graph = ring_of_cliques(3, 10);
  Partition truth{{}, 3};
  for (Node node = 0; node < graph.order(); ++node) truth.labels.push_back(node / 10);
  const CompareOptions options{
      .time_limit = no_limit, .rewirings = 0, .truth = truth, .features = marked_features(30, 1)};
  const MethodComparison comparison = compare_methods(graph, options, threads());
  REQUIRE(comparison.outcomes.size() == 6 + model_names().size());
  for (const MethodOutcome& outcome : comparison.outcomes) {
    if (outcome.method == "ppsb-dc") continue;  // These features say nothing.
    const MethodResult result = result_of(outcome);
    CAPTURE(outcome.method);
    CHECK(result.clusters == truth);
    CHECK_THAT(result.modularity, near(45.0 / 46 - 1.0 / 3));
    CHECK_THAT(result.with_truth.value_or(Agreement()).ami, near(1));
    CHECK(result.peak_memory > 0);
    CHECK_FALSE(result.significance.has_value());
  }
  CHECK_THAT(comparison.agreement(0, 3), near(1));
}

TEST_CASE("the karate club's rows are those of the papers", "[compare]") {
  const MethodComparison comparison = compare_methods(
      karate(), {.methods = {"greedy", "girvan-newman"}, .time_limit = no_limit, .rewirings = 9}, threads());
  const MethodResult greedy = result_of(comparison.outcomes[0]);
  const MethodResult divided = result_of(comparison.outcomes[1]);
  CHECK_THAT(greedy.modularity, near(0.3807, 1e-4));
  CHECK_THAT(divided.modularity, near(0.4013, 1e-4));
  CHECK(divided.clusters.count == 5);
  CHECK(divided.depth == 3);
  CHECK(divided.description_length == description_length(karate(), divided.clusters));
  CHECK(comparison.agreement(0, 1) == agreement(divided.clusters, greedy.clusters).ami);
  const Significance null = divided.significance.value_or(Significance());
  CHECK(null.rewirings == 9);
  CHECK(null.p_value == 0.1);
  CHECK(null.modularity > 0.1);
}

TEST_CASE("what is found in random graphs is seldom significant", "[compare]") {
  int significant = 0;
  for (Seed seed = 0; seed < 20; ++seed) {
    const Graph graph = planted({.nodes = 100, .blocks = {1}, .degree = 6}, seed).graph(threads());
    const auto outcomes =
        compare_methods(graph, {.methods = {"greedy"}, .time_limit = no_limit, .seed = seed}, threads())
            .outcomes;
    significant += result_of(outcomes[0]).significance.value_or(Significance()).p_value <= 0.05 ? 1 : 0;
  }
  CHECK(significant <= 3);
}

TEST_CASE("a method that cannot run is skipped with its reason, and the others still run", "[compare]") {
  const Graph large = planted({.nodes = 20'000}, 1).graph(threads());
  CHECK_THAT(compare_methods(large, {.methods = {"girvan-newman"}, .time_limit = 0.05}, threads())
                 .outcomes[0]
                 .skipped,
             has("time limit of 0.05 s"));
  CHECK_THAT(compare_methods(large, {.methods = {"detect"}}, {.memory_budget = 1 << 20}).outcomes[0].skipped,
             has("budget"));

  const MethodComparison comparison = compare_methods(
      barbell(), {.methods = {"ppsb-dc", "greedy"}, .time_limit = no_limit, .rewirings = 0}, threads());
  CHECK_THAT(comparison.outcomes[0].skipped, has("needs features"));
  CHECK(result_of(comparison.outcomes[1]).clusters.count == 2);
  CHECK(comparison.agreement.rows() == 1);
}

TEST_CASE("a comparison is cancelled as a whole, and refuses unknown methods", "[compare]") {
  const std::atomic<bool> cancelled = true;
  CHECK_THROWS_AS(compare_methods(karate(), {}, {.cancelled = &cancelled}), Cancelled);
  CHECK_THROWS_AS(compare_methods(karate(), {.methods = {"louvain"}}, threads()), OptionError);
  CHECK_THROWS_AS(compare_methods(karate(), {.methods = {"sbm", "sbm"}}, threads()), OptionError);
}

}  // namespace strata::test
