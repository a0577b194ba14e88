#include "strata/score/describe.hpp"

#include <map>
#include <numeric>

#include "results/trait_table.hpp"
#include "support/check.hpp"
#include "support/examples.hpp"

namespace strata::test {
namespace {

bool is_close(double a, double b) {
  return std::abs(a - b) <= 1e-5 * (1 + std::abs(b));
}

bool fits(const NodeProfile& node, std::vector<double> weights, Label own) {
  const double strength = std::accumulate(weights.begin(), weights.end(), 0.0);
  if (strength == 0) return node.strength == 0 && node.nearest == unassigned && !node.is_bridge();
  const double alike =
      std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.0) / strength / strength;
  const double inside = std::exchange(weights[own], 0);
  const double most = std::ranges::max(weights);
  return is_close(node.strength, strength) && is_close(node.inside, inside) &&
         is_close(node.participation, 1 - alike) && is_close(node.firmness, (inside - most) / strength) &&
         (most == 0 ? node.nearest == unassigned : is_close(weights[node.nearest], most));
}

}  // namespace

TEST_CASE("a description has the sums of a plain pass over the edges", "[score]") {
  for_all_pairs(30, [](const Pairs& pairs, Random& random) {
    const Graph graph = any_kind_of_graph(30, pairs, random);
    const Partition clusters = random_partition(30, static_cast<Label>(1 + random.below(9)), random);
    std::vector<std::vector<double>> weights(30, std::vector<double>(clusters.count, 0));
    std::map<std::pair<Label, Label>, std::pair<std::uint64_t, double>> links;
    std::vector<double> outer(clusters.count, 0);
    graph.for_each_edge([&](Node source, Node target, double weight) {
      auto [a, b] = std::pair(clusters.labels[source], clusters.labels[target]);
      weights[source][b] += weight;
      weights[target][a] += weight;
      for (const Label end : {a, b}) outer[end] += a == b ? 0 : weight;
      if (!graph.directed() && a > b) std::swap(a, b);
      ++links[{a, b}].first;
      links[{a, b}].second += weight;
    });

    const Description found = describe(graph, clusters, {}, threads());
    bool holds = true;
    for (Node node = 0; node < 30; ++node) {
      const Label own = clusters.labels[node];
      holds = holds && fits(found.nodes[node], weights[node], own) &&
              found.nodes[found.clusters[own].central.front()].inside >= found.nodes[node].inside;
    }
    for (Label c = 0; c < clusters.count; ++c) {
      const auto [edges, inner] = links[{c, c}];
      const ClusterProfile& one = found.clusters[c];
      holds = holds && one.edges == edges && is_close(one.inner, inner) && is_close(one.outer, outer[c]);
      links.erase({c, c});
    }
    for_each_cluster_link(graph, clusters, [&](const ClusterLink& link) {
      const auto expected = links.extract({link.source, link.target});
      holds = holds && expected && link.edges == expected.mapped().first &&
              is_close(link.weight, expected.mapped().second);
    });
    return holds && links.empty();
  });
}

TEST_CASE("a hub and a bridge are told by their edges", "[score]") {
  // Two stars, and node 40 between their centres.
  const Graph graph = weighted_graph(41, [](Node u, Node v) {
    const auto [low, high] = std::minmax(u, v);
    return low % 20 == 0 && (high / 20 == low / 20 || high == 40);
  });
  Partition clusters{std::vector<Label>(41, 1), 2};
  std::fill_n(clusters.labels.begin(), 20, 0);
  const Description found = describe(graph, clusters);
  CHECK(std::ranges::count_if(found.nodes, &NodeProfile::is_hub) == 2);
  CHECK(std::ranges::count_if(found.nodes, &NodeProfile::is_bridge) == 1);
  CHECK(found.clusters[1].central.front() == 20);
  CHECK(found.clusters[1].bridges == std::vector<Node>{40});
  CHECK(found.clusters[0].conductance == 1.0 / 39);
}

TEST_CASE("a label has the values that set a cluster apart, and none that chance would give", "[score]") {
  Random random(1);
  Labelling age{"age", {{}, 60}, {}};
  for (Node node = 0; node < 600; ++node)
    age.clusters.labels.push_back(static_cast<Label>(random.below(20) + (node % 6 == 5 ? 40 : 0)));
  for (int years = 0; years < 60; ++years) age.names.push_back(std::to_string(18 + years));
  Labelling town{"town", random_partition(600, 3, random), {"Ayr", "Bath", "Cork", "Derry"}};
  town.clusters.count = 4;
  for (Node node = 0; node < 600; node += 6) town.clusters.labels[node] = 3;
  TraitTable table(600);
  table.add(town);
  table.add(age);
  const Traits traits = std::move(table).finish();

  const auto telling = telling_traits(traits, round_robin(600, 6));
  CHECK(label_text(traits, label_traits(traits, telling[0])) == "Derry");
  CHECK_THAT(telling[0][0].nats, near(100 * std::log(6) + 500 * std::log(1.2)));
  CHECK(label_text(traits, label_traits(traits, telling[5])) == "high age");
  const auto by_chance = telling_traits(traits, random_partition(600, 40, random));
  CHECK(std::ranges::count_if(by_chance, [](const auto& found) { return !found.empty(); }) <= 2);
}

}  // namespace strata::test
