#include "support/check.hpp"
#include "support/workspace.hpp"

namespace strata::test {
namespace {

constexpr const char* line = "name,x\na,0\nb,1\nc,3\nd,10\n";

}  // namespace

TEST_CASE("embed, linkage, cut and summary chain, and find planted blocks", "[cli]") {
  const Workspace work;
  work.run("strata generate --nodes 500 --blocks 5 --degree 40 --shares 20,80 -o g.txt");
  const auto orders = [&](const std::string& metric) {
    return numbers(work.output("strata embed g.txt --dim auto | strata linkage - --method average --metric " +
                               metric + " | strata cut - --k 5 | strata summary g.txt --labels -"),
                   "subg.order");
  };
  CHECK(orders("mahalanobis").size() == 5);
  CHECK(orders("cosine") == std::vector<double>(5, 100));
  work.run("strata embed g.txt -o x.npy; strata linkage x.npy --method ward -o t.json");
  for (const std::string best :
       {"gap", "silhouette --points x.npy", "modularity --graph g.txt", "dl --graph g.txt"})
    CHECK(work.output("strata cut t.json --best " + best) == work.output("strata cut t.json --k 5"));
}

TEST_CASE("linkage writes each format", "[cli]") {
  const Workspace work;
  work.write("p.csv", line);
  CHECK(work.output("strata linkage p.csv --method single --threshold 2 | tee forest.tsv | tr '\\t' ' '") ==
        "id left right height size name\n0 -1 -1 0 1 a\n1 -1 -1 0 1 b\n2 -1 -1 0 1 c\n3 -1 -1 0 1 d\n"
        "4 0 1 1 2 NA\n5 2 4 2 3 NA\n");
  CHECK(work.output("strata convert-tree forest.tsv -o t.nwk; cat t.nwk") == "(d:4,(c:2,(a:1,b:1):1):2);\n");
  CHECK(work.output("strata linkage p.csv --method complete --format scipy") ==
        "left\tright\theight\tsize\n0\t1\t1\t2\n2\t4\t3\t3\n3\t5\t10\t4\n");
  work.write("m.csv", ",d,c,b,a\nd,0,7,9,10\nc,7,0,2,3\nb,9,2,0,1\na,10,3,1,0\n");
  CHECK(work.output("strata linkage --distances m.csv") == work.output("strata linkage p.csv"));
  CHECK(work.output("printf 'a 5\\n' | strata linkage - --format newick") == "a;\n");
}

TEST_CASE("Newick is as DendroPy 4.5.2 read it, with every name intact", "[cli]") {
  const Workspace work;
  work.write("p.tsv", "node\tx\na:b\t0\nit's\t1\nx(1)\t5\nu_v\t7\nsp ace\t20\n[c],;\t50\n");
  CHECK(work.output("strata linkage p.tsv --format newick") ==
        "('[c],;':43.4,('sp ace':16.75,(('a:b':1,'it''s':1):4.5,('u_v':2,'x(1)':2):3.5):11.25):26.65);\n");
}

TEST_CASE("a covariance is matched to the coordinates by name", "[cli]") {
  const Workspace work;
  work.write("p.csv", "id,u,v\na,0,0\nb,2,0\n");
  work.write("c.csv", GENERATE(",v,u\nv,9,0\nu,0,4\n", "4 0\n0 9\n", "u,v\n4,0\n0,9\n"));
  CHECK(
      numbers(work.output("strata linkage p.csv --metric mahalanobis --covariance c.csv"), "height").back() ==
      1);
}

TEST_CASE("cut notes a tie, and writes several cuts as a membership table", "[cli]") {
  const Workspace work;
  const Outcome tied = work.attempt("seq 0 3 | strata linkage - --method single | strata cut - --k 2");
  CHECK_THAT(tied.err, has("k = 2 is tied"));
  CHECK(std::ranges::max(numbers(tied.out, "cluster")) == 2);
  work.write("p.csv", line);
  work.run("strata linkage p.csv --method single -o t.tsv");
  CHECK(work.output("strata cut t.tsv --k 3,2") ==
        "node\tlevel1\tlevel2\na\tc1\tc1.1\nb\tc1\tc1.1\nc\tc1\tc1.2\nd\tc2\tc2\n");
  CHECK(work.output("strata cut t.tsv --height 1,2") == work.output("strata cut t.tsv --k 2,3"));
  CHECK(work.output("strata cut t.tsv --best gap --scores - -o /dev/null") ==
        "k\theight\tgap\n2\t2\t5\n3\t1\t1\n");
  CHECK(
      work.output(
          "strata cut t.tsv --best silhouette --points p.csv --max-k 2 --scores - -o /dev/null | cut -f 1") ==
      "k\n2\n");
  CHECK_THAT(numbers(work.output("strata score --tree t.tsv --points p.csv"), "cophenetic").at(0),
             near(0.963839));
}

TEST_CASE("the description length leaves a random graph whole", "[cli]") {
  const Workspace work;
  const std::string degree = GENERATE("2", "8");  // The first has many components.
  work.run("strata generate --nodes 400 --blocks 1 --degree " + degree +
           " -o g.tsv; strata greedy g.tsv -o t.tsv");
  CHECK(std::ranges::max(numbers(work.output("strata cut t.tsv --best dl --graph g.tsv"), "cluster")) == 1);
  CHECK(std::ranges::max(
            numbers(work.output("strata cut t.tsv --best modularity --graph g.tsv"), "cluster")) > 3);
}

TEST_CASE("girvan-newman lists its removals and levels, whatever the order of the lines", "[cli]") {
  const Workspace work;
  work.write("g.txt", "a b\na c\nb c\nc d\nd e\nd f\ne f\n");
  CHECK_THAT(work.output("strata betweenness g.txt"),
             has("source\ttarget\tbetweenness\n") && has("c\td\t9\n"));
  work.run("strata girvan-newman g.txt --k 2 --removals r.tsv --modularity q.tsv -o t.tsv");
  CHECK(work.read("r.tsv") == "step\tsource\ttarget\tbetweenness\tcomponents\n1\tc\td\t9\t2\n");
  CHECK(largest_difference(numbers(work.read("q.tsv"), "modularity"), {0, 0.357143}) < 1e-6);
  CHECK(numbers(work.output("strata score --tree t.tsv --graph g.txt"), "dasgupta") == std::vector{22.0});
  work.write("ring.txt", "0 1\n1 2\n2 3\n3 4\n4 5\n5 0\n");
  CHECK(work.output("strata girvan-newman ring.txt") ==
        work.output("sort -r ring.txt | strata girvan-newman -"));
  CHECK_THAT(work.attempt("strata girvan-newman ring.txt --approximate --samples 2").err, has("approximate"));
}

TEST_CASE("the commands on trees refuse bad input and idle flags in one line", "[cli]") {
  const Workspace work;
  work.write("p.csv", line);
  work.write("apart.txt", "a b\nc d\nx y\n");
  work.run("strata linkage p.csv -o t.tsv");
  using Case = std::tuple<std::string, int, std::string>;
  for (const auto& [arguments, status, cause] :
       {Case{"linkage p.csv --metric cosine", 1, "p.csv: the row 'a': every coordinate is 0"},
        Case{"linkage - <<< $'id x\\na 1\\nb NaN'", 1, ":3: column 2: 'NaN'"},
        Case{R"(linkage - <<< $'id,x,y\na,1,2\nb,1\nc,1,3')", 1, ":3: expected 3 fields"},
        Case{"linkage --distances - <<< $'0 1\\n2 0'", 1, ":2: the matrix is not symmetric"},
        Case{"linkage --distances - <<< $'0 1 2\\n1 0 2'", 1, "not square"},
        Case{"linkage - < <(seq 9000000)", 1, "of disk is needed"},
        Case{"greedy apart.txt -q | strata cut - --k 2", 1, "a forest of 3 trees"},
        Case{"linkage - <<< $'cluster b a\\nb 0 1\\na 1 0'", 1, "give them as --distances"},
        Case{"cut t.tsv --k 5", 1, "only 4 leaves"},
        Case{"cut t.tsv --best silhouette --points - <<< $'id x\\na 1'", 1, "no row for the leaf 'b'"},
        Case{"cut t.tsv --best dl --graph data/karate.txt", 1, "no edge of the graph"},
        Case{"score t.tsv --graph apart.txt", 1, "this is a tree"},
        Case{"linkage p.csv --method ward --metric manhattan", 2, "euclidean or mahalanobis"},
        Case{"linkage p.csv --method single --approximate", 2, "only average and complete"},
        Case{"linkage p.csv --covariance c", 2, "no effect"},
        Case{"linkage --distances m --metric cosine", 2, "no effect"},
        Case{"linkage", 2, "nothing to link"},
        Case{"girvan-newman g --samples 5", 2, "no effect"},
        Case{"cut t.tsv", 2, "say where"},
        Case{"cut t.tsv --k 2 --graph g", 2, "no effect"},
        Case{"cut t.tsv --best gap --points p.csv", 2, "no effect"},
        Case{"cut t.tsv --best modularity", 2, "need --graph"},
        Case{"score --tree t.tsv", 2, "nothing to score against"},
        Case{"score l --points p.csv", 2, "no effect"}}) {
    CAPTURE(arguments);
    const Outcome outcome = work.attempt("strata " + arguments + " --quiet");
    CHECK(outcome.status == status);
    CHECK(std::ranges::count(outcome.err, '\n') == 1);
    CHECK_THAT(outcome.err, has(cause));
  }
}

}  // namespace strata::test
