// Working with a result: its tree, its description, and the next run from it.
#include "support/check.hpp"
#include "support/workspace.hpp"

namespace strata::test {

TEST_CASE("a result folder serves wherever a tree or labels do", "[cli]") {
  const Workspace work;
  work.run(R"(
    strata detect data/nested.tsv -o out
    strata convert-tree out -o tree.json
    for cut in '--k 7' '--height 1' '--max-size 30,9'; do cmp <(strata cut out $cut) <(strata cut tree.json $cut); done
    cmp <(strata cut out/tree.nwk --k 3) <(strata cut out --k 3)
    cmp <(strata summary out --level 2) <(strata summary data/nested.tsv --labels out --level 2)
    cmp <(strata cut out --significant | tail -n +2) <(cut -f 1,3 out/membership.tsv | tail -n +2)
    strata plot dendrogram out --k 4 -o tree.svg)");
  CHECK(numbers(work.output("strata score --tree out --graph data/nested.tsv"), "leaves") ==
        std::vector<double>{960});
  CHECK(std::ranges::max(
            numbers(work.output("strata cut out --max-size 9 | strata summary data/nested.tsv --labels -"),
                    "subg.order")) == 9);
  CHECK_THAT(work.attempt("strata cut out --k 2 -o out/membership.tsv").err, has("input"));
  CHECK_THAT(work.attempt("strata cut tree.json --significant").err, has("needs a folder"));
  CHECK_THAT(
      work.attempt(
              "printf x | dd of=out/tree.bin bs=1 seek=99 conv=notrunc 2>/dev/null; strata cut out --k 2")
          .err,
      has("corrupt"));
  CHECK_THAT(work.attempt("truncate -s 99 out/tree.bin; strata cut out --k 2").err, has("cut short"));
}

TEST_CASE("attributes label the clusters, from a table or from the graph's own file", "[cli]") {
  const Workspace work;
  work.run(R"(
    awk 'BEGIN { print "node,club" } NR > 1 { print $1 "," ($2 == "Mr." ? "Red" : "Blue") }' data/karate.truth.tsv > clubs.csv
    strata convert data/karate.txt --labels clubs.csv -o karate.gml)");
  for (const std::string source : {"data/karate.txt --attributes clubs.csv", "karate.gml"}) {
    const std::string overview = work.output("strata detect " + source + " -o out");
    CHECK_THAT(overview, has(" Red ") && has(" Blue "));
    CHECK_THAT(work.read("out/figures/icicle.svg"), has(" Red<"));
    const std::string table =
        work.output("strata describe " + source + " --labels out --links links.tsv --top 1");
    CHECK(work.output("tail -n +3 out/clusters.tsv | cut -f 18") ==
          column(table, "label")[0] + "\n" + column(table, "label")[1] + "\n");
    CHECK_THAT(work.output("strata info links.tsv --weighted"), has("edges\t1\n"));
  }
}

TEST_CASE("a run from an earlier result keeps its names, also in its own folder", "[cli]") {
  const Workspace work;
  work.run(R"(
    strata detect data/nested.tsv -o out --max-size 50; cp out/membership.tsv before.tsv
    strata detect data/nested.tsv -o out --init out --max-size 50; cmp before.tsv out/membership.tsv
    { awk 'NR % 50' data/nested.tsv; printf 'new\t1\n'; } > later.tsv
    strata detect later.tsv -o later --init out; cp later/report.html first.html; strata report later; cmp first.html later/report.html)");
  CHECK(work.output("awk '$2 == 1 { print $3 }' later/changes.tsv | sort -u") == "kept\n");
  CHECK_THAT(work.attempt("strata detect later.tsv -o later --only c1").err, has("--init was a result"));
  CHECK_THAT(work.attempt("echo a b | strata detect - -o other --init out").err, has("none of its nodes"));
}

TEST_CASE("knn writes each point's neighbours, and keeps a point that has no mutual one", "[cli]") {
  const Workspace work;
  work.write("points.csv", "name,x,y\na,0,0\nb,1,0\n\"c d\",4,4\n");
  CHECK(work.output("strata knn points.csv --neighbors 1 --with-distance") ==
        "source\ttarget\tdistance\na\tb\t1\nb\ta\t1\nc d\tb\t5\n");
  CHECK_THAT(work.output("strata knn points.csv --neighbors 1 --mutual | strata info -"),
             has("nodes\t3\n") && has("bipartite\ttrue\n"));
}

TEST_CASE("compare scores other tools' labels, and an interrupt keeps its finished rows", "[cli]") {
  const Workspace work;
  const std::string table = work.output(
      "strata compare data/karate.txt --methods leiden,spectral --labels data/karate.truth.tsv --truth "
      "data/karate.truth.tsv --figure f.svg");
  CHECK(column(table, "method") == std::vector<std::string>{"data/karate.truth.tsv", "leiden", "spectral"});
  CHECK(column(table, "ami")[0] == "1");
  CHECK(column(table, "seconds")[0] == "NA");
  const Outcome stopped = work.attempt(R"(
    strata compare data/motifs.tsv --methods leiden,girvan-newman --rewirings 0 --time-limit 1000 -o rows.tsv &
    until [ -e rows.tsv ]; do sleep 0.01; done; kill $!; wait $!)");
  CHECK(stopped.status == 130);
  CHECK(column(work.read("rows.tsv"), "method") == std::vector<std::string>{"leiden"});
}

}  // namespace strata::test
