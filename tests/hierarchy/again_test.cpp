// `detect_again`: names that last, and what became of each.
#include <map>

#include "strata/hierarchy/detect.hpp"
#include "strata/score/agreement.hpp"
#include "support/check.hpp"
#include "support/examples.hpp"

namespace strata::test {
namespace {

// Each pair has its own coin, so a pair whose groups stay as they are keeps its edge.
Graph of_groups(const std::vector<Label>& groups) {
  const auto sizes = Partition::of(groups).sizes();
  return weighted_graph(static_cast<Node>(groups.size()), [&](Node u, Node v) {
    const double chance = groups[u] == groups[v] ? 16 / static_cast<double>(sizes[groups[u]]) : 0.006;
    return Random(std::min(u, v), std::max(u, v)).uniform() < chance;
  });
}

std::vector<Label> groups_of(std::initializer_list<std::pair<Label, std::size_t>> runs) {
  std::vector<Label> groups;
  for (const auto& [group, size] : runs) groups.insert(groups.end(), size, group);
  return groups;
}

// The graph begins with the earlier nodes.
Hierarchy follow(const Graph& graph, const Hierarchy& earlier, std::size_t kept) {
  std::vector<Node> nodes = Partition::singletons(static_cast<Label>(kept)).labels;
  nodes.resize(graph.order(), unassigned);
  return detect_again(graph, {earlier, nodes}, {.compare_depth = 0}, threads());
}

std::map<std::string, std::string> fates(const Hierarchy& found) {
  std::map<std::string, std::string> words;
  for (const ClusterChange& row : found.changes) {
    if (row.level == 1) words[row.name] = change_name(row.change);
    if (row.level == 1 && !row.others.empty()) words[row.name] += " " + row.others.front();
  }
  return words;
}

const std::vector<Label> first_groups = groups_of({{0, 120}, {1, 100}, {2, 90}, {3, 80}, {4, 70}, {5, 60}});

}  // namespace

TEST_CASE("the same graph gives the same clusters and names again", "[hierarchy]") {
  for_all_pairs(60, [](const Pairs& pairs, Random&) {
    const Graph graph = disjoint_union({graph_of(60, pairs), ring_of_cliques(12, 6)});
    const Hierarchy first = detect(graph, {.compare_depth = 0}, threads());
    const Hierarchy again = follow(graph, first, graph.order());
    return again.leaves == first.leaves &&
           std::ranges::equal(again.clusters, first.clusters, {}, &Cluster::name, &Cluster::name) &&
           std::ranges::count(again.changes, Change::kept, &ClusterChange::change) ==
               std::ssize(first.clusters);
  });
}

TEST_CASE("clusters are born, split, merged and lost, and no name is used twice", "[hierarchy]") {
  const Hierarchy first = detect(of_groups(first_groups), {}, threads());
  const auto groups = groups_of({{0, 75}, {5, 45}, {1, 100}, {2, 170}, {3, 70}, {4, 40}});
  const Hierarchy second = follow(of_groups(groups), first, 460);
  CHECK(agreement(second.partition_at(1), Partition::of(groups)).ami > 0.98);
  CHECK(fates(second) == std::map<std::string, std::string>{{"c1", "split c7"},
                                                            {"c2", "kept"},
                                                            {"c3", "merged c4"},
                                                            {"c4", "merged c3"},
                                                            {"c5", "kept"},
                                                            {"c6", "lost"},
                                                            {"c7", "split c1"},
                                                            {"c8", "born"}});

  const Hierarchy third = follow(of_groups({groups.begin(), groups.begin() + 460}), second, 460);
  CHECK(fates(third)["c8"] == "lost");
  CHECK(fates(follow(of_groups(groups), third, 460))["c9"] == "born");
}

TEST_CASE("a graph that has little to do with the earlier one is searched afresh", "[hierarchy]") {
  const Hierarchy first = detect(of_groups(first_groups), {}, threads());
  const Partition truth = round_robin(520, 7);
  CHECK(agreement(follow(of_groups(truth.labels), first, 520).partition_at(1), truth).ami > 0.98);
  CHECK(follow(of_groups(std::vector<Label>(520, 0)), first, 520).clusters.size() == 2);
}

TEST_CASE("changes too small to notice add up", "[hierarchy]") {
  // Step by step, the edges between the halves of group 0 move into them.
  const auto at_step = [](double parted) {
    return weighted_graph(360, [&](Node u, Node v) {
      const double inside = 0.15 * (u >= 120 ? 1 : 1 + (u / 60 == v / 60 ? parted : -parted));
      return Random(std::min(u, v), std::max(u, v)).uniform() < (u / 120 == v / 120 ? inside : 0.005);
    });
  };
  Hierarchy found = detect(at_step(0), {}, threads());
  for (int step = 1; step <= 20; ++step) found = follow(at_step(step / 21.0), found, 360);
  CHECK(ordered_by_size(found.leaves).sizes() == std::vector<std::size_t>{120, 120, 60, 60});
}

TEST_CASE("an earlier result must fit the graph", "[hierarchy]") {
  const Hierarchy first = detect(karate(), {}, threads());
  CHECK_THROWS_AS(detect_again(karate(), {first, std::vector<Node>(3, 0)}), InputError);
  CHECK_THROWS_AS(detect_again(karate(), {first, std::vector<Node>(34, 34)}), InputError);
}

}  // namespace strata::test
