// The dendrogram of a hierarchy, and the options that bound its clusters.
#include "hierarchy/cluster_sums.hpp"
#include "strata/hierarchy/detect.hpp"
#include "strata/linkage/cut.hpp"
#include "strata/score/agreement.hpp"
#include "support/check.hpp"
#include "support/examples.hpp"

namespace strata::test {
namespace {

bool levels_are_cuts(const Hierarchy& found) {
  const Dendrogram tree = found.dendrogram();
  bool holds = tree.roots() == 1;
  for (std::size_t level = 1; level <= found.depth(); ++level) {
    const Partition own = ordered_by_size(found.partition_at(level));
    holds = holds && own == cut_after(tree, level_with_clusters(tree, own.count)) &&
            own == cut_after(tree, level_at_height(tree, static_cast<double>(found.depth() + 1 - level)));
  }
  return holds;
}

// Users and items in so many groups, which share nine in ten of their edges.
Graph ratings(Node groups, Random& random) {
  return weighted_graph(400, [&](Node u, Node v) {
    return (u < 300) != (v < 300) && random.uniform() < (u % groups == v % groups ? 0.2 : 0.008);
  });
}

}  // namespace

TEST_CASE("every level is a cut of the dendrogram, by count and by height", "[hierarchy]") {
  for_all_pairs(60, [](const Pairs& pairs, Random& random) {
    const Graph graph = any_kind_of_graph(60, pairs, random);
    if (graph.size() == 0) return true;
    const std::size_t most = 2 + random.below(20);
    Hierarchy found = detect(graph, {.compare_depth = 0, .max_size = most}, threads());
    const bool holds = levels_are_cuts(found) && std::ranges::max(found.leaves.sizes()) <= most;
    found.joins.clear();
    return holds && levels_are_cuts(found);
  });
  CHECK(levels_are_cuts(detect(ring_of_cliques(60, 6), {}, threads())));
}

TEST_CASE("the measures of one pass are those of each level and subgraph alone", "[hierarchy]") {
  for_all_pairs(40, [](const Pairs& pairs, Random& random) {
    const Graph graph = any_kind_of_graph(40, pairs, random);
    if (graph.size() == 0) return true;
    const Hierarchy found = detect(graph, {.compare_depth = 0, .max_size = 4, .bipartite = false}, threads());
    const ClusterSums sums = sum_clusters(graph, found, threads());
    const auto agree = [](const Group& a, const Group& b) {
      const auto numbers = [](const Group& one) {
        return std::vector{one.units,     one.inner,      one.edges,  one.squares,
                           one.volume.in, one.self_pairs, one.senders};
      };
      return largest_difference(numbers(a), numbers(b)) < 1e-9 * (1 + a.squares + a.self_pairs);
    };
    bool holds = true;
    for (Label i = 1; i < found.clusters.size(); ++i) {
      const Partition level = found.level_labels(found.clusters[i].level);
      const Partition above = found.level_labels(found.clusters[i].level - 1);
      const std::array parent{static_cast<Label>(found.clusters[i].parent)};
      Partition siblings{{}, level.count};
      for (Node node = 0; node < 40; ++node) {
        if (above.labels[node] == parent[0]) siblings.labels.push_back(level.labels[node]);
      }
      holds = holds && agree(sums.in_graph[i], sum_groups(graph, level, threads())[i]) &&
              agree(sums.in_parent[i],
                    sum_groups(induced_subgraphs(graph, above, parent).front(), siblings, threads())[i]);
    }
    return holds;
  });
}

TEST_CASE("a height tells the resolution at which two parts join", "[hierarchy]") {
  // Chance would put 13 * 13 / 26 edges between the two cliques, where there is 1.
  const Graph graph =
      weighted_graph(8, [](Node u, Node v) { return u / 4 == v / 4 || (u * v == 12 && u + v == 7); });
  const Hierarchy found = detect(graph, {.k = 2}, threads());
  CHECK_THAT(found.dendrogram().merges.back().height, near(1 + 1 / (1 + std::log2(1 + 2.0 / 13))));
}

TEST_CASE("a cut into few clusters gathers the small components", "[hierarchy]") {
  std::vector<Graph> parts(8, clique(2));
  parts.push_back(ring_of_cliques(4, 12));
  const Dendrogram tree = detect(disjoint_union(parts), {}, threads()).dendrogram();
  CHECK(cut_after(tree, level_with_clusters(tree, 5)).sizes() ==
        std::vector<std::size_t>{16, 12, 12, 12, 12});
}

TEST_CASE("a cap on the size packs the leaves of a hub, and claims no evidence", "[hierarchy]") {
  const Hierarchy found = detect(star(100), {.max_size = 25}, threads());
  CHECK(found.partition_at(2).sizes() == std::vector<std::size_t>(4, 25));
  CHECK(found.clusters[1].verdict == Verdict{Proposer::size, Evidence::none});
  CHECK(ordered_by_size(found.significant_labels()).count == 1);
}

TEST_CASE("a given count is met with connected clusters", "[hierarchy]") {
  const Graph grid = weighted_graph(400, [](Node u, Node v) {
    const auto [low, high] = std::minmax(u, v);
    return high == low + 20 || (high == low + 1 && high % 20 != 0);
  });
  for (const Graph& graph : {grid, karate(), path(40), star(40), clique(40)}) {
    for (const std::size_t k : {2, 4, 9, 33}) {
      const Partition found =
          detect(graph, {.depth = 1, .k = k, .compare_depth = 0}, threads()).partition_at(1);
      CHECK(found.count == k);
      CHECK(cluster_components(graph, found).components.count == k);
    }
  }
  CHECK(detect(grid, {.depth = 1, .k = 4}, threads()).partition_at(1).sizes().back() > 60);
}

TEST_CASE("a cluster that one level does not divide waits for the next", "[hierarchy]") {
  // 24 groups of four cliques. The first twelve groups are in pairs, and the others stand alone.
  Random random(1);
  const Graph graph = weighted_graph(1152, [&](Node u, Node v) {
    const double between = u < 576 && u / 96 == v / 96 ? 0.03 : 0.001;
    return u / 12 == v / 12 || random.uniform() < (u / 48 == v / 48 ? 0.12 : between);
  });
  const Hierarchy found = detect(graph, {}, threads());
  std::vector<std::size_t> counts(found.depth());
  std::ranges::transform(found.levels, counts.begin(), &LevelSummary::clusters);
  CAPTURE(counts);
  CHECK(std::ranges::count(counts, 24) == 1);
  CHECK(counts.back() == 96);
  CHECK(std::ranges::count(found.clusters, 1, &Cluster::children) > 0);
}

TEST_CASE("the communities of a bipartite graph hold both sides", "[hierarchy]") {
  Random random(1);
  const Graph graph = ratings(4, random);
  const Hierarchy found = detect(graph, {}, threads());
  CHECK(found.bipartite);
  CHECK(agreement(found.partition_at(1), round_robin(400, 4)).ami > 0.95);
  CHECK(found.levels.front().modularity > 0.6);
  CHECK(detect(ratings(1, random), {}, threads()).clusters.front().blocks == 1);
  CHECK_FALSE(detect(path(50), {}, threads()).bipartite);
  CHECK_THROWS_WITH(detect(karate(), {.bipartite = true}, threads()), has("odd length"));
}

}  // namespace strata::test
