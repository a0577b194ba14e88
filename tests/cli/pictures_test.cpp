#include "support/check.hpp"
#include "support/workspace.hpp"

namespace strata::test {
namespace {

constexpr std::string_view markup = "</script><b>&\"";

// As another program reads them.
std::string texts_of(const Workspace& work, const std::string& svg) {
  return work.output("xmllint --xpath 'string(/*)' " + svg);
}

}  // namespace

TEST_CASE("detect's figures are those that plot makes from its files", "[cli]") {
  const Workspace work;
  work.run(R"sh(
    strata detect data/motifs.tsv -o out --dim 6
    xmllint --noout out/figures/*.svg
    same() { strata plot "${@:2}" | cmp - out/figures/$1.svg; }
    same heatmap-top heatmap out; same heatmap-top heatmap out/dissimilarity/top.tsv
    same heatmap-c2 heatmap out --cluster c2
    same icicle icicle out; same icicle icicle out/membership.tsv
    same adjacency adjacency data/motifs.tsv --labels out/membership.tsv
    same scree scree out
    same scree scree out/spectra.tsv --dim "$(awk '$1 == "top" {print $8}' out/clusters.tsv)"
    same silhouette silhouette out; same silhouette silhouette out/silhouettes.tsv
    same blocks-m1 blocks out --motif m1
    strata motifs out/dissimilarity/top.tsv | same heatmap-top heatmap out/dissimilarity/top.tsv --labels -)sh");
  CHECK_THAT(texts_of(work, "out/figures/heatmap-top.svg"), has("c6") && has("m3") && has("Dissimilarity"));
}

TEST_CASE("the stage commands pipe into plot", "[cli]") {
  const Workspace work;
  work.run(R"(
    strata embed data/karate.txt --dim 6 --values values.tsv -o points.tsv
    strata plot scree values.tsv -o scree.svg
    strata cluster points.tsv --k 2 | strata plot pairs points.tsv --labels - --sphere --dim 3 -o pairs.svg
    strata greedy data/karate.txt -o tree.tsv
    strata cut tree.tsv --best modularity --graph data/karate.txt --scores - -o /dev/null | strata plot silhouette - > k.svg
    strata plot blocks data/karate.txt --labels data/karate.truth.tsv -o blocks.svg
    printf 'chain\tstep\tobjective\n1\t0\t-9\n1\t5\t-4\n2\t0\t-8\n' | strata plot trace - -o trace.svg)");
  CHECK_THAT(texts_of(work, "scree.svg"), has("elbows at"));
  CHECK_THAT(texts_of(work, "pairs.svg"), has("The first 3 of 6 coordinates"));
  CHECK_THAT(texts_of(work, "k.svg"), has("k = 3") && has("modularity"));
  CHECK_THAT(texts_of(work, "blocks.svg"),
             has(".26") && has(".038") && has("50%"));  // 35 / 136 and 11 / 289.
  CHECK_THAT(texts_of(work, "trace.svg"), has("chain 2"));
}

TEST_CASE("the format follows the file's name, and the bytes depend on nothing else", "[cli]") {
  const Workspace work;
  work.run(R"(
    draw() { strata draw data/karate.txt --labels data/karate.truth.tsv --title 'Karate club' --width 127 "$@"; }
    draw -o a.PDF; draw -o a.png --dpi 100; draw -o a.svg.gz --threads 1
    draw --threads 3 | cmp - <(zcat a.svg.gz); draw --format pdf | cmp - a.PDF; draw --format png --dpi 100 | cmp - a.png)");
  CHECK_THAT(work.output("pdfinfo a.PDF"), has("360 x") && has("1970"));
  CHECK_THAT(work.output("pdftotext a.PDF -"), has("Karate club"));
  CHECK(work.read("a.png").substr(12, 8) == std::string("IHDR\0\0\x01\xf4", 8));  // 500 pixels wide.
}

TEST_CASE("names stay text in every figure", "[cli]") {
  const Workspace work;
  const std::string name(markup);
  work.write("g.tsv", "source\ttarget\n" + name + "\tb\nb\tZo\xeb\nZo\xeb\t" + name + "\nb\td\x01\n");
  work.write("labels.tsv", "node\tcluster\n" + name + "\t" + name + "\nb\tother\n");
  work.write("matrix.tsv", "cluster\t" + name + "\tb\n" + name + "\t0\t1\nb\t1\t0\n");
  work.write("trace.tsv", "chain\tstep\tobjective\n" + name + "\t1\t2\nb\t1\t3\n");
  work.run("strata embed g.tsv --dim 2 -o points.tsv; strata greedy g.tsv -o tree.tsv");
  for (const std::string command :
       {"draw g.tsv --labels labels.tsv --names", "draw g.tsv --labels labels.tsv --communities",
        "plot heatmap matrix.tsv", "plot blocks matrix.tsv", "plot dendrogram tree.tsv",
        "plot pairs points.tsv --labels labels.tsv", "plot adjacency g.tsv --labels labels.tsv",
        "plot icicle labels.tsv", "plot trace trace.tsv"}) {
    CAPTURE(command);
    work.run("strata " + command + " -o f.svg");
    CHECK_THAT(texts_of(work, "f.svg"), has(name));
  }
  CHECK_THAT(work.output("strata plot dendrogram tree.tsv --format pdf | pdftotext - -"), has(name));
}

TEST_CASE("draw writes the coordinates, and says when it draws communities instead", "[cli]") {
  const Workspace work;
  work.write("clubs.cmty.txt", "1 2 3 4 9\n9 31 32 33\n");
  const std::string draw =
      "strata draw data/karate.txt --labels clubs.cmty.txt -o f.svg --coordinates xy.tsv";
  work.run(draw);
  CHECK(numbers(work.read("xy.tsv"), "x").size() == 34);
  CHECK_THAT(texts_of(work, "f.svg"), has("1 (5)") && has("no value (26)"));
  CHECK_THAT(work.attempt(draw + " --max-nodes 33").err, has("so this is the graph of communities"));
  CHECK(numbers(work.read("xy.tsv"), "size") == std::vector{4.5, 3.5});
  CHECK_THAT(texts_of(work, "f.svg"), has("The graph of communities"));
}

TEST_CASE("one script draws all the figures of the documentation", "[cli]") {
  const Workspace work;
  work.run("STRATA=strata '" STRATA_SOURCE_DIR "/scripts/figures' drawn; xmllint --noout drawn/*");
  CHECK(work.output("ls drawn") == work.output("ls '" STRATA_SOURCE_DIR "/docs/figures'"));
}

TEST_CASE("what cannot be drawn gets one line, and leaves no file", "[cli]") {
  const Workspace work;
  work.write("none.tsv", "node\tcluster\n1\tNA\n");
  work.run("strata detect data/karate.txt -o out; touch empty");
  for (const auto& [arguments, status, cause] : std::vector<std::tuple<std::string, int, std::string>>{
           {"plot pie out", 2, "is not one of heatmap, dendrogram"},
           {"plot trace out", 2, "reads a file"},
           {"plot scree out --bins 3", 2, "--bins has no effect on plot scree"},
           {"plot blocks out", 2, "needs --motif"},
           {"plot icicle out --dpi 72", 2, "--dpi has no effect"},
           {"plot icicle out --format png --dpi 9000", 1, "too large"},
           {"plot icicle out --cluster c1", 1, "no clusters inside c1"},
           {"plot scree out --cluster c2", 1, "it is a leaf (no-structure)"},
           {"plot scree out --cluster c9", 1, "no cluster 'c9'"},
           {"plot heatmap out --cluster c1", 1, "were compared"},
           {"plot heatmap empty", 1, "empty"},
           {"plot trace empty", 1, "empty"},
           {"draw data/karate.txt --labels none.tsv", 1, "no node has a value"}}) {
    const Outcome outcome = work.attempt("strata " + arguments + " -o f.svg --quiet");
    CAPTURE(arguments);
    CHECK(outcome.status == status);
    CHECK(std::ranges::count(outcome.err, '\n') == 1);
    CHECK_THAT(outcome.err, has(cause));
  }
  CHECK(work.attempt("strata plot icicle out -o f.jpg").status == 2);
  CHECK(work.output("ls -A") == "data\nempty\nnone.tsv\nout\n");
}

}  // namespace strata::test
