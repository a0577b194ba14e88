#include "strata/report/report.hpp"

#include <numeric>

#include "support/check.hpp"
#include "support/examples.hpp"
#include "support/workspace.hpp"

namespace strata::test {

TEST_CASE("the report that is rebuilt from a folder is the one that detect wrote", "[report]") {
  const Workspace work;
  work.write("lone.txt", "1 2\n");
  work.write("heavy.txt", "1 2 1e100\n1 2 1e100\n2 3 1e-300\n3 1 1e100\n3 4 1\n");
  work.run("strata embed data/nested.tsv --dim 4 | strata knn - --metric cosine -o waits.txt");
  const std::string run = GENERATE("heavy.txt --weighted --min-size 2", "data/motifs.tsv",
                                   "data/karate.txt --stability 2 --k 3 --directed", "lone.txt", "waits.txt",
                                   "data/nested.tsv --preset friendster --compare-depth 1 --dim 4");
  work.run("strata detect " + run + " -o out; mv out/report.html first.html; strata report out");
  CHECK(work.attempt("cmp first.html out/report.html").status == 0);
}

TEST_CASE("a report keeps within its size, and uses most of it", "[report]") {
  const Graph graph = planted({.nodes = 20'000, .blocks = {10, 100}, .degree = 10, .shares = {5, 15, 80}}, 1)
                          .graph(threads());
  const Hierarchy found = detect(graph, {.compare_depth = 1}, threads());
  const GraphSketch sketch = sketch_graph(graph, found, threads());
  const NodeNames nodes = NodeNames::numbered(graph.order(), 0);
  for (const std::size_t most : {65'536, 100'000, 200'000}) {
    const std::string page = report_html({found, nodes, {}, {}, &sketch}, {.most_bytes = most}, threads());
    CHECK(page.size() <= most);
    CHECK(page.size() > most * 85 / 100);
  }
}

TEST_CASE("a sketch has each node's weight in each of its clusters, and every link and edge", "[report]") {
  for_all_pairs(50, [](const Pairs& pairs, Random& random) {
    const Graph graph = any_kind_of_graph(50, pairs, random);
    if (graph.size() == 0) return true;
    const Hierarchy found = detect(graph, {.compare_depth = 0, .max_size = 6}, threads());
    const GraphSketch sketch = sketch_graph(graph, found, threads());
    bool holds = sketch.edges.size() == graph.size() && sketch.link_level == found.depth();
    auto weight = sketch.weights.begin();
    for (const Node node : sketch.nodes) {
      const auto end =
          weight + static_cast<std::ptrdiff_t>(found.clusters[found.leaves.labels[node]].level + 1);
      for (std::size_t level = 0; weight != end; ++level, ++weight) {
        const double inside = describe(graph, found.partition_at(level), {}, threads(1)).nodes[node].inside;
        holds = holds &&
                std::abs(std::accumulate(weight, end, 0.0) * sketch.weight_unit - inside) <= 1e-5 * inside;
      }
    }
    double between = 0;
    for (const SketchLink& link : sketch.links) between += link.weight * sketch.weight_unit;
    for (const ClusterProfile& leaf : describe(graph, found.leaves).clusters) between -= leaf.outer / 2;
    return holds && std::abs(between) <= 1e-5 * total_weight(graph);
  });
}

TEST_CASE("a folder that is damaged or unfinished is refused in one line", "[report]") {
  const Workspace work;
  work.run("strata detect data/karate.txt -o good --min-size 5");
  for (const auto& [damage, cause] : std::vector<std::pair<std::string, std::string>>{
           {"rm run.json", "is not a result of strata detect"},
           {R"(sed -i 's/"complete": true/"complete": false/' run.json)", "--resume"},
           {R"(sed -i 's/"format": 2/"format": 3/' run.json)", "another format"},
           {"sed -i /report.html/d run.json", "give -o FILE"},
           {"truncate -s 100 motifs.json", "motifs.json: parse error"},
           {R"(sed -i 's/"rho": \[/&0.5,/' motifs.json)", "does not fit its rho"},
           {"sed -i 3d clusters.tsv", "is not a known cluster"},
           {"sed -i 3p clusters.tsv", "listed twice"},
           {"sed -i 1s/motif/x/ clusters.tsv", "expected the columns"},
           {"sed -i 3d membership.tsv", "there are 33 nodes"},
           {"truncate -s 50 sketch.bin", "sketch.bin: it is cut short"},
           {"rm dissimilarity/top.tsv", "top.tsv"}}) {
    const Outcome outcome =
        work.attempt("rm -rf out; cp -r good out; cd out; " + damage + "; strata report .");
    CAPTURE(damage);
    CHECK(outcome.status == 1);
    CHECK(std::ranges::count(outcome.err, '\n') == 1);
    CHECK_THAT(outcome.err, has(cause));
    CHECK(work.attempt("cmp good/report.html out/report.html").status == 0);
  }
}

}  // namespace strata::test
