#include <nlohmann/json.hpp>

#include "support/check.hpp"
#include "support/workspace.hpp"

namespace strata::test {

TEST_CASE("the nested fit's files name its clusters alike, and other commands read them", "[cli]") {
  const Workspace work;
  work.run(
      "(cat data/nested.tsv; printf '9999\\t9999\\n') > g.tsv; strata fit g.tsv --model nested-sbm --chains "
      "2 "
      "--iterations 2 -o m.tsv --soft soft.tsv --samples 10 --tree t.nwk --summary s.json --trace t.tsv "
      "--blocks b.tsv");
  const auto summary = nlohmann::json::parse(work.read("s.json"));
  CHECK(summary["k"] == 12);
  CHECK(summary["k_above"] == nlohmann::json{4});
  CHECK(summary["chains_agree"] == true);
  CHECK(summary["clusters"] == column(work.read("b.tsv"), "cluster"));
  for (const std::string name : summary["clusters"]) {
    for (const char* file : {"m.tsv", "soft.tsv", "t.nwk"}) CHECK_THAT(work.read(file), has(name));
  }
  CHECK_THAT(work.read("m.tsv"), has("9999\tc0\tc0\n"));
  CHECK(std::ranges::min(numbers(work.read("t.tsv"), "objective")) == summary["objective"]);
  const auto ami = numbers(work.output("strata score m.tsv --truth data/nested.truth.tsv"), "ami");
  CHECK(std::min(ami.front(), ami.back()) > 0.95);
  CHECK(work.output("strata fit g.tsv --model nested-sbm --init m.tsv --iterations 1 --chains 1") ==
        work.read("m.tsv"));
}

TEST_CASE("overlapping communities are scored in either form", "[cli]") {
  const Workspace work;
  work.run(
      "strata fit data/karate.txt --model edge-community --soft soft.tsv --communities c.cmty --edges e.tsv");
  CHECK(column(work.read("e.tsv"), "cluster").size() == 78);
  const std::string scores = work.output("strata score soft.tsv --truth c.cmty --graph data/karate.txt");
  for (const char* heading : {"onmi", "f1", "omega"}) CHECK_THAT(numbers(scores, heading).at(0), near(1));
  work.write("a.tsv", "1 x\n2 x\n3 y\n4 y\n");
  work.write("b.cmty", "1 2 3\n3 4\n");
  CHECK_THAT(numbers(work.output("strata score a.tsv --truth b.cmty"), "f1").at(0), near(0.9));
  CHECK(numbers(work.output("strata score a.tsv --truth a.tsv --overlap"), "omega") == std::vector{1.0});
}

TEST_CASE("classify takes labels as users have them", "[cli]") {
  const Workspace work;
  work.write("clean.tsv", "1\tMr. Hi\n2\tMr. Hi\n33\tOfficer\n32\tOfficer\n");
  work.write("saved.csv",
             "\xef\xbb\xbfMembers of the club\r\nID,Class\r\n32,Officer\r\n\r\n1,\"Mr. Hi\"\r\n2,Mr. Hi\r\n"
             "33,Officer\r\n5,NA\r\n6,\r\n7,?\r\n500,Guest\r\n");
  const std::string classes = work.output("strata classify data/karate.txt --labels clean.tsv");
  CHECK(classes.starts_with("node\tclass\tp.Mr. Hi\tp.Officer\n"));
  CHECK(column(classes, "class").size() == 34);
  const Outcome saved = work.attempt("strata classify data/karate.txt --labels saved.csv");
  CHECK(saved.out == classes);
  CHECK_THAT(saved.err, has("cross-validated accuracy") && has("neighbour voting"));
  CHECK_THAT(work.output("printf '1 NA\\n33 EU\\n' | strata classify data/karate.txt --labels -"),
             has("p.NA"));
}

TEST_CASE("a flag that has no effect on the model is an error", "[cli]") {
  const Workspace work;
  for (const std::string flags :
       {"--loose", "--tree t", "--edges e", "--model node-community --soft s", "--samples 5",
        "--model edge-community --soft s --samples 5", "--model x"}) {
    CHECK(work.attempt("strata fit data/karate.txt " + flags).status == 2);
  }
}

}  // namespace strata::test
