// The library as a program uses it: through the public headers, with default options and no context.
#include "strata/strata.hpp"
#include "support/check.hpp"
#include "support/examples.hpp"
#include "support/workspace.hpp"

namespace strata::test {

TEST_CASE("edges, symmetric rows and one triangle make the same graph", "[api]") {
  const Graph expected =
      build_graph(4, std::vector<Edge>{{2, 0}, {0, 1}, {3, 3}}, std::vector{0.5, 2.0, 1.0});
  CHECK(dense_adjacency(expected) == matrix_of({{0, 2, 0.5, 0}, {2, 0, 0, 0}, {0.5, 0, 0, 0}, {0, 0, 0, 0}}));
  const SparseRows& rows = expected.out();
  CHECK(dense_adjacency(graph_from_csr(rows.offsets, rows.targets, rows.weights)) ==
        dense_adjacency(expected));
  const std::vector<ArcIndex> offsets{0, 2, 2, 2, 2};
  const std::vector<Node> unsorted{2, 1};
  CHECK(dense_adjacency(graph_from_csr(offsets, unsorted, std::vector{0.5, 2.0})) ==
        dense_adjacency(expected));
  const Graph directed = graph_from_csr(offsets, unsorted, {}, Direction::directed);
  CHECK(directed.out().degree(0) == 2);
  CHECK(directed.in().degree(0) == 0);
}

TEST_CASE("a level's labels have no gaps, and lead back to its clusters", "[api]") {
  const Hierarchy found =
      detect(planted({.nodes = 360, .blocks = {3, 2}, .degree = 24, .shares = {1, 5, 20}}, 1).graph());
  REQUIRE(found.depth() == 2);
  for (std::size_t level = 0; level <= 3; ++level) {
    const Partition compact = found.partition_at(level);
    const std::vector<std::size_t> clusters = found.clusters_at(level);
    REQUIRE(compact.count == clusters.size());
    const auto sizes = compact.sizes();
    for (Label label = 0; label < compact.count; ++label)
      CHECK(sizes[label] == found.clusters[clusters[label]].summary.order);
    CHECK(agreement(compact, found.level_labels(level)).ari == 1);
  }
  CHECK(found.partition_at(1).count == 3);
}

TEST_CASE("a hierarchy is saved as the program saves it, and loads whole", "[api]") {
  const Workspace work;
  const NamedGraph input = read_graph(work.path("data/motifs.tsv"));
  const Hierarchy found = detect(input.graph);
  save_hierarchy(work.path("ours"), input, found);
  work.run(R"(strata detect data/motifs.tsv -o theirs; strata report ours --title motifs -o page.html
    cmp page.html theirs/report.html; cd ours; for f in *.tsv *.nwk motifs.json */*; do cmp $f ../theirs/$f; done)");

  const StoredResult loaded = load_hierarchy(work.path("ours"));
  CHECK(loaded.hierarchy.leaves == found.leaves);
  CHECK(loaded.hierarchy.comparisons.at(0).motifs.groups.tree == found.comparisons.at(0).motifs.groups.tree);
  save_hierarchy(work.path("again"), {input.graph, loaded.nodes}, loaded.hierarchy);
  CHECK(work.attempt("diff -r -x run.json ours again").out.empty());
}

TEST_CASE("graphs, labels and trees made in memory are written and read back", "[api]") {
  const Workspace work;
  const Graph graph = disjoint_union({barbell(), path(1)});
  const NodeNames names = NodeNames::numbered(graph.order(), 0);
  for (const char* name : {"g.tsv", "g.sgraph", "g.graphml.gz"}) {
    write_graph(work.path(name), {graph});
    CHECK(dense_adjacency(read_graph(work.path(name)).graph) == dense_adjacency(graph));
  }
  CHECK_THROWS_WITH(write_graph(work.path("g.sgraph"), {path(2), names.select(std::vector<Node>{1, 0})}),
                    has("canonical order"));

  const Partition clusters = leiden(graph);
  write_labels(work.path("labels.tsv"), names, clusters);
  CHECK(read_labels(work.path("labels.tsv")).level(1).clusters == clusters);

  const Dendrogram tree = greedy_modularity(graph);
  write_tree(work.path("tree.json"), {tree, names});
  CHECK(read_tree(work.path("tree.json")).tree == tree);

  save_hierarchy(work.path("out"), {graph}, detect(graph));
  CHECK(load_hierarchy(work.path("out")).nodes.text() == names.text());
}

}  // namespace strata::test
