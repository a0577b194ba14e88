#include <nlohmann/json.hpp>

#include "support/check.hpp"
#include "support/workspace.hpp"

namespace strata::test {
namespace {

using Json = nlohmann::json;
using Names = std::vector<std::string>;

constexpr const char* barbell_and_edge = "a b\na c\nb c\nc d\nd e\nd f\ne f\nx y\n";

}  // namespace

TEST_CASE("info, lcc, subgraph and summary count a small graph", "[cli]") {
  const Workspace work;
  work.write("g.txt", barbell_and_edge);
  work.write("labels.csv", "a,left\nb,left\nc,left\nd,right\ne,right\nf,right\nx,right\ny,right\n");
  const Json info = Json::parse(work.output("gzip -c g.txt | strata info - --json"));
  CHECK(std::vector<int>{info["nodes"], info["edges"], info["components"], info["lcc_nodes"],
                         info["lcc_edges"]} == std::vector{8, 8, 2, 6, 7});
  CHECK(work.output("strata lcc g.txt") == "source\ttarget\na\tb\na\tc\nb\tc\nc\td\nd\te\nd\tf\ne\tf\n");
  CHECK(work.output("strata subgraph g.txt --labels labels.csv --cluster right") ==
        "source\ttarget\nd\te\nd\tf\ne\tf\nx\ty\n");
  CHECK(work.output("strata summary g.txt --labels labels.csv") ==
        "cluster\tsubg.order\tsubg.size\tlcc.order\tlcc.size\nleft\t3\t3\t3\t3\nright\t5\t4\t3\t3\n");
  CHECK(numbers(work.output("strata summary g.txt --labels labels.csv --stats"), "subg.order") ==
        std::vector<double>{3, 3.5, 4, 4, 4.5, 5});
}

TEST_CASE("the stage commands, in a pipe, give the preset's clusters and matrix", "[cli]") {
  const Workspace work;
  work.run(R"(
    strata generate --nodes 6000 --blocks 5,2 --degree 30 --shares 3,4,3 --tail 2.8 -o g.tsv
    printf '9001\t9002\n' >> g.tsv
    strata detect g.tsv --preset friendster --depth 1 --seed 4 -o out
    strata lcc g.tsv | strata embed - --dim auto --seed 4 | strata cluster - --sphere --seed 4 | tee labels.tsv |
      strata dissimilarity g.tsv --labels - --preset friendster --seed 4 > matrix.tsv)");
  CHECK(work.output("tail -n +2 labels.tsv") ==
        work.output("tail -n +2 out/membership.tsv | grep -v c0 | tr -d c"));
  CHECK(work.output("tr -d c < matrix.tsv") == work.output("tr -d c < out/dissimilarity/top.tsv"));
  CHECK(column(work.read("matrix.tsv"), "cluster").size() >= 5);
}

TEST_CASE("detect fills its folder with files that agree", "[cli]") {
  const Workspace work;
  CHECK_THAT(work.output("strata detect data/nested.tsv -o deep/out"), has("2 levels of communities"));
  work.run("mv deep/out out");
  const Json run = Json::parse(work.read("out/run.json"));
  CHECK(run["complete"] == true);
  CHECK(std::to_string(run["files"].size()) + "\n" == work.output("find out -type f | wc -l"));
  CHECK(work.output("strata summary data/nested.tsv --labels out/membership.tsv --level 2 | tail -n +2") ==
        work.output("awk '$3 == 2' out/clusters.tsv | cut -f 1,4-7"));
  CHECK(work.output("strata dissimilarity data/nested.tsv --labels out/membership.tsv --parent c2") ==
        work.read("out/dissimilarity/c2.tsv"));
  CHECK_THAT(work.read("out/tree.nwk"), has("((c1.1:1.1") && has(")c1:1.4"));
  CHECK(Json::parse(work.read("out/motifs.json"))["comparisons"][0]["motifs"][0]["rho"].size() == 3);
  CHECK(column(work.read("out/spectra.tsv"), "cluster").front() == "top");
  CHECK(column(work.read("out/silhouettes.tsv"), "k").front() == "2");
  const auto ami =
      numbers(work.output("strata score out/membership.tsv --truth data/nested.truth.tsv"), "ami");
  CHECK(std::min(ami.at(0), ami.at(3)) > 0.95);
}

TEST_CASE("threads and the order of the lines change no byte", "[cli]") {
  const Workspace work;
  const std::string kind = GENERATE("", "--weighted --directed");
  work.run(
      "strata generate --nodes 5000 --blocks 3,2 --tail 2.5 | tail -n +2 |"
      "awk '{print $(1 + NR % 2), $(2 - NR % 2), 1 + NR % 7 / 10}' > a.tsv; mkdir other; sort -r a.tsv > "
      "other/a.tsv");
  work.run("strata detect a.tsv -o a --threads 1 " + kind + "; strata detect other/a.tsv -o b --threads 3 " +
           kind);
  CHECK(work.attempt("diff -r -x run.json a b").status == 0);
}

TEST_CASE("embed, elbow and cluster read each other's files", "[cli]") {
  const Workspace work;
  work.run(
      "strata embed data/motifs.tsv --dim 30 --values values.tsv -o x.npy; strata embed data/motifs.tsv "
      "--dim 30 -o x.tsv.zst");
  CHECK(std::ranges::max(numbers(work.read("values.tsv"), "residual")) <= 1e-3);
  CHECK(work.output("strata cluster x.npy --sphere --k 6") ==
        work.output("strata cluster x.tsv.zst --sphere --k 6"));
  CHECK(work.output("printf '%s\\n' 10 9 8 2 1.5 1 .5 | strata elbow -") ==
        "elbow\tindex\tvalue\n1\t3\t8\n2\t5\t1.5\n");
  CHECK(numbers(work.output("strata embed data/karate.txt --dim 010 --tol 1e-10 --values - -o /dev/null"),
                "index")
            .size() == 10);
  CHECK(numbers(work.output("strata cluster x.npy --max-k 4 --silhouettes - -o /dev/null"), "k") ==
        std::vector<double>{2, 3, 4});
}

TEST_CASE("motifs groups a matrix, and estimates B from the graph", "[cli]") {
  const Workspace work;
  work.run("strata dissimilarity data/motifs.tsv --labels data/motifs.truth.tsv -o m.tsv");
  CHECK(column(work.output("strata motifs m.tsv --tree tree.nwk"), "motif") ==
        Names{"m1", "m2", "m3", "m1", "m2", "m3"});
  CHECK_THAT(work.read("tree.nwk"), has("(c1:"));
  const Json motif = Json::parse(work.output(
      "strata motifs m.tsv --graph data/motifs.tsv --labels data/motifs.truth.tsv --json"))["motifs"][0];
  const Json planted = Json::parse(work.read("data/motifs.json"))["motifs"]["pair"];
  for (const int row : {0, 1})
    CHECK(largest_difference(motif["B"][row].get<std::vector<double>>(),
                             planted["B"][row].get<std::vector<double>>()) < 0.04);
}

TEST_CASE("stability and p-values are tables over the clusters", "[cli]") {
  const Workspace work;
  CHECK_THAT(work.output("strata detect data/nested.tsv -o out --depth 1 --stability 3 --p-values"),
             has("100%"));
  CHECK(numbers(work.read("out/stability.tsv"), "recovered") == std::vector<double>(4, 1));
  CHECK(Json::parse(work.read("out/motifs.json"))["comparisons"][0]["motifs"][0].contains("recovered"));
  CHECK(work.read("out/p-values/top.tsv") ==
        work.output("strata dissimilarity data/nested.tsv --labels out/membership.tsv --p-values"));
  const auto p = numbers(work.output("grep -P '\\tc[124]\\t' data/motifs.truth.tsv | strata dissimilarity "
                                     "data/motifs.tsv --labels - --p-values --replicates 19"),
                         "c1");
  CHECK(p.at(1) < 1e-6);
  CHECK(p.at(2) > 0.05);
}

TEST_CASE("score gives the barbell's figures", "[cli]") {
  const Workspace work;
  const std::string table = work.output(
      "printf '%s %s\\n' a 1 b 1 c 1 d 2 e 2 f 2 > l; printf '%s %s\\n' a b a c b c c d d e d f e f | strata "
      "score l --truth l --graph -");
  CHECK(numbers(table, "ari") == std::vector{1.0});
  CHECK_THAT(numbers(table, "modularity").at(0), near(0.357143));
  CHECK_THAT(numbers(table, "description_length").at(0), near(19.288369));
}

TEST_CASE("leiden writes labels that score reads, and lfr plants what it finds", "[cli]") {
  const Workspace work;
  work.run("strata generate --preset lfr --nodes 600 --mixing 0.1 --sizes 30,90 -o g.tsv --truth truth.tsv");
  CHECK(numbers(work.output("strata leiden g.tsv | strata score - --truth truth.tsv"), "ami").at(0) > 0.99);
  CHECK(work.attempt("strata generate --mixing 0.1").status == 2);
  CHECK(work.attempt("strata generate --preset three-motifs --nodes 100").status == 2);
}

TEST_CASE("--dim and --method imply the spectral preset", "[cli]") {
  const Workspace work;
  work.run(std::string("strata detect data/nested.tsv -o out ") + GENERATE("--dim 4", "--method kmeans"));
  CHECK_THAT(work.read("out/run.json"), has(R"("preset": "spectral")"));
}

TEST_CASE("the overview counts small components apart, and names the recommended level", "[cli]") {
  const Workspace work;
  const std::string overview =
      work.output(R"({ cat data/karate.txt; printf 'a\tb\nc\td\nd\te\n'; } | strata detect - -o out)");
  CHECK_THAT(overview, has("2 small components with 5 nodes") && has("recommended"));
  CHECK(column(work.read("out/levels.tsv"), "clusters").at(0) == "4");
  CHECK(column(work.read("out/clusters.tsv"), "density").at(4) == "1");
}

TEST_CASE("a motif's blocks name their children, and a path is not judged", "[cli]") {
  const Workspace work;
  work.run(
      "(cat data/motifs.tsv; seq 9000 9040 | awk '{print $1 \"\\t\" $1 + 1}') > g; strata detect g -o out; "
      "cp out/motifs.json first; strata detect g -o out --resume; cmp first out/motifs.json; strata report "
      "out");
  const Json top = Json::parse(work.read("out/motifs.json"))["comparisons"][0];
  CHECK(top["unjudged"].size() == 1);
  const Json& motif = top["motifs"][0];
  CHECK(motif["support"] > 0.5);
  REQUIRE(motif["children"].size() == motif["rho"].size());
  const std::string clusters = work.read("out/clusters.tsv");
  const auto names = column(clusters, "cluster");
  const auto order_of = [&](const Json& name) {
    return numbers(clusters, "subg.order")
        .at(std::ranges::find(names, name.get<std::string>()) - names.begin());
  };
  double all = 0;
  for (const Json& member : motif["members"]) all += order_of(member);
  for (std::size_t block = 0; block < motif["rho"].size(); ++block) {
    double nodes = 0;
    for (const Json& child : motif["children"][block]) nodes += order_of(child);
    CHECK_THAT(motif["rho"][block].get<double>(), near(nodes / all));
  }
  CHECK_THAT(work.output("strata motifs out/dissimilarity/top.tsv --graph g --labels out/membership.tsv"),
             has("too small or sparse"));
}

TEST_CASE("the published recipe says when hubs own its spectrum", "[cli]") {
  const Workspace work;
  const std::string detect = " | strata detect - -o out --preset friendster --depth 1 --compare-depth 0";
  CHECK_THAT(work.attempt("strata generate --nodes 6000 --blocks 8 --degree 4 --tail 2.3" + detect).err,
             has("--preset spectral is not misled"));
  CHECK_THAT(work.attempt("cat data/motifs.tsv" + detect).err, !has("hubs"));
}

}  // namespace strata::test
