#include "core/journal.hpp"

#include <map>
#include <mutex>

#include "hierarchy/executor.hpp"
#include "hierarchy/resumable.hpp"
#include "support/check.hpp"
#include "support/examples.hpp"

namespace strata::test {
namespace {

class Notebook final : public Journal {
 public:
  [[nodiscard]] bool empty() const override { return steps.empty(); }

  [[nodiscard]] std::optional<Step> find(const std::string& name) const override {
    const std::scoped_lock lock(mutex_);
    const auto found = steps.find(name);
    return found == steps.end() ? std::nullopt : std::optional(found->second);
  }

  void add(const std::string& name, const Step& step) override {
    const std::scoped_lock lock(mutex_);
    steps[name] = step;
    added.push_back(name);
  }

  std::map<std::string, Step> steps;
  std::vector<std::string> added;

 private:
  mutable std::mutex mutex_;
};

bool same(const Hierarchy& a, const Hierarchy& b) {
  const auto same_cluster = [](const Cluster& x, const Cluster& y) {
    return x.name == y.name && x.summary == y.summary && x.stop == y.stop && x.blocks == y.blocks &&
           x.motif == y.motif && x.record.values == y.record.values &&
           x.record.silhouette == y.record.silhouette;
  };
  const auto same_comparison = [](const Comparison& x, const Comparison& y) {
    return x.dissimilarity.matrix == y.dissimilarity.matrix &&
           std::ranges::equal(x.motifs.models, y.motifs.models, {}, &MotifModel::b, &MotifModel::b);
  };
  return a.leaves == b.leaves && std::ranges::equal(a.clusters, b.clusters, same_cluster) &&
         std::ranges::equal(a.comparisons, b.comparisons, same_comparison);
}

// Two levels, beside a component whose sides are split by their neighbours.
Graph example() {
  const auto sides = [](Node u, Node v) {
    return static_cast<double>(u < 60 && v >= 60 && (u % 2 == v % 2 || (u + v) % 13 == 0));
  };
  return disjoint_union(
      {planted({.nodes = 360, .blocks = {3, 2}, .degree = 24, .shares = {1, 5, 20}}, 1).graph(threads()),
       weighted_graph(120, sides)});
}

// Runs every other branch in one group and the rest in another, and counts the steps that there then are.
class TwoGroups final : public Executor {
 public:
  void run_branches(const Graph& graph, const Partition& clusters, std::span<const Branch> branches,
                    const DetectOptions& options, const Context& context, Journal& journal,
                    bool /*resumed*/) const override {
    std::array<std::vector<Branch>, 2> groups;
    for (std::size_t i = branches.size(); i-- > 0;) groups[i % 2].push_back(branches[i]);
    for (const auto& group : groups) detect_branches(graph, clusters, group, options, context, journal);
    steps_after = dynamic_cast<Notebook&>(journal).added.size();
  }

  mutable std::size_t steps_after = 0;
};

}  // namespace

TEST_CASE("no block of a stored split of method 1 waits for a level", "[hierarchy]") {
  const PlantedGraph drawn = planted({.nodes = 360, .blocks = {3, 2}, .degree = 24, .shares = {1, 5, 20}}, 1);
  const Partition blocks = ordered_by_size(drawn.level_labels(1));
  Notebook stored;
  stored.steps["split top"] = {1,
                               {{"blocks 1", blocks}, {"blocks 2", blocks}},
                               {},
                               {{"method 1", "spectral"},
                                {"evidence 1", "significant"},
                                {"method 2", "spectral"},
                                {"evidence 2", "significant"}}};
  const Hierarchy resumed = detect_with(drawn.graph(threads()), {}, {&stored}, threads());
  CHECK(resumed.depth() == 2);
  CHECK(resumed.clusters_at(2).size() == 6);
}

TEST_CASE("a run goes on from any of the steps, and repeats none of them", "[hierarchy]") {
  const Graph graph = example();
  Notebook whole;
  const Hierarchy expected = detect_with(graph, {}, {&whole}, threads());
  REQUIRE(same(expected, detect(graph, {}, threads())));
  REQUIRE(whole.added.size() == whole.steps.size());
  for (std::size_t missing = 0; missing < whole.added.size(); missing += 3) {
    Notebook part;
    for (const std::string& name : std::span(whole.added).first(whole.added.size() - missing))
      part.steps[name] = whole.steps[name];
    CHECK(same(expected, detect_with(graph, {}, {&part}, threads())));
    CHECK(part.added.size() == missing);
    CHECK((part.steps == whole.steps));
  }
}

TEST_CASE("digging into every cluster gives the whole hierarchy", "[hierarchy]") {
  const Graph graph = example();
  Notebook notebook;
  DetectOptions options{.depth = 1};
  const Hierarchy shallow = detect_with(graph, options, {&notebook}, threads());
  options.deeper["c2"] = std::nullopt;
  for (const Cluster& cluster : detect_with(graph, options, {&notebook}, threads()).clusters)
    CHECK((cluster.level < 2 || cluster.name.starts_with("c2.")));
  for (const Cluster& cluster : std::span(shallow.clusters).subspan(1))
    options.deeper[cluster.name] = std::nullopt;
  CHECK(same(detect_with(graph, options, {&notebook}, threads()), detect(graph, {}, threads())));
  options.deeper["c99"] = 3;
  CHECK_THROWS_WITH(detect_with(graph, options, {&notebook}, threads()), has("no cluster 'c99'"));
}

TEST_CASE("branches that are run apart take every step but the first comparison", "[hierarchy]") {
  const Graph graph = example();
  const DetectOptions options = GENERATE(DetectOptions{}, DetectOptions{.depth = 1});
  Notebook whole;
  Notebook distributed;
  const TwoGroups executor;
  CHECK(same(detect_with(graph, options, {&distributed, &executor}, threads()),
             detect_with(graph, options, {&whole}, threads())));
  CHECK((distributed.steps == whole.steps));
  CHECK(executor.steps_after + 1 == distributed.added.size());
  CHECK(distributed.added.back() == "compare top");
}

TEST_CASE("the steps of another graph are refused", "[hierarchy]") {
  Notebook notebook;
  detect_with(karate(), {}, {&notebook}, threads());
  CHECK_THROWS_WITH(detect_with(barbell(), {}, {&notebook}, threads()), has("does not fit"));
}

}  // namespace strata::test
