#include "mpi/launch.hpp"
#include "support/check.hpp"

namespace strata::test {
namespace {

// At every level, against the result of `strata` in the folder `one`.
void check_agreement(const Workspace& work, std::size_t levels) {
  const std::string scores =
      work.output("strata score many/membership.tsv --truth one/membership.tsv | awk 'NR == 1 || $1 == $3'");
  const auto ari = numbers(scores, "ari");
  REQUIRE(ari.size() == levels);
  CHECK(std::ranges::min(ari) >= 0.99);
  // One process needs no embedding to make its first split.
  const std::string files = "; find . ! -name silhouette.svg ! -name scree.svg | sort";
  CHECK(work.output("cd many" + files) == work.output("cd one" + files));
}

}  // namespace

TEST_CASE("the clusters are those of one process", "[mpi]") {
  const Workspace work;
  work.run(
      "strata generate --nodes 5000 --blocks 4,3 --degree 50 --shares 10,30,60 --tail 2.8 -o g.sgraph\n"
      "strata detect g.sgraph -o one");
  work.run(on_ranks(GENERATE(1, 2, 3)) + "detect g.sgraph -o many");
  check_agreement(work, 2);
}

TEST_CASE("so they are where rows must be sent, and with other recipes", "[mpi]") {
  const Workspace work;
  const auto [kind, flags] = GENERATE(std::pair("--directed", "--method gmm"), std::pair("--weighted", ""),
                                      std::pair("", "--preset friendster"));
  work.run(std::string(R"({ strata generate --nodes 2400 --blocks 3 --degree 40 --shares 10,90 |
    awk 'NR > 1 { print (NR % 2 ? $1 " " $2 : $2 " " $1), 1 + NR % 3 }'; echo 9001 9002 1; } |
    strata convert - -o g.sgraph )") +
           kind);
  const std::string detect = std::string("detect g.sgraph --depth 1 ") + flags;
  work.run("strata " + detect + " -o one; " + on_ranks(3) + detect + " -o many");
  check_agreement(work, 1);
}

TEST_CASE("below the first split the bytes are those of one process, which can dig further", "[mpi]") {
  const Workspace work;
  work.run("strata convert data/nested.tsv -o g.sgraph; strata detect g.sgraph -o one\n" + on_ranks(3) +
           "detect g.sgraph -o many; diff -r -x run.json one many\n" + on_ranks(2) +
           "detect g.sgraph -o dug --depth 1; strata detect g.sgraph -o dug --only c1\n" + on_ranks(2) +
           "detect g.sgraph -o dug --only c2");
  CHECK_THAT(work.read("dug/clusters.tsv"), has("c1.2\t") && has("c2.2\t"));
}

}  // namespace strata::test
