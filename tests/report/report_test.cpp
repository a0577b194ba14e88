#include "strata/report/report.hpp"

#include <nlohmann/json.hpp>

#include "support/check.hpp"
#include "support/workspace.hpp"

namespace strata::test {
namespace {

nlohmann::json data_of(const std::string& page) {
  const std::size_t start = page.find('{', page.find(R"(id="data")"));
  return nlohmann::json::parse(page.substr(start, page.find("</script>", start) - start));
}

}  // namespace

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

  const nlohmann::json data = data_of(work.read("first.html"));
  const std::string table = work.read("out/clusters.tsv");
  const auto names = column(table, "cluster");
  const auto sizes = numbers(table, "subg.size");
  CHECK(data["clusters"].size() == names.size());
  for (const nlohmann::json& entry : data["clusters"]) {
    CHECK(entry[2] == names.at(entry[0]));
    CHECK(entry[4] == sizes.at(entry[0]));
  }
}

TEST_CASE("the report of a vast hierarchy keeps its largest clusters, within its size", "[report]") {
  // 20 clusters of 1,000 leaves each, which hold from 1 to 3 nodes.
  Hierarchy hierarchy{{{.name = "top", .first_child = 1, .children = 20, .summary = {39'980}}}, {}, {}, {}};
  for (std::size_t i = 0; i < 20; ++i)
    hierarchy.clusters.push_back({"c" + std::to_string(i + 1), 0, 1, 21 + 1000 * i, 1000, {1999}});
  for (std::size_t i = 0; i < 20'000; ++i) {
    const std::uint64_t order = 1 + i % 1000 % 3;
    hierarchy.leaves.labels.insert(hierarchy.leaves.labels.end(), order,
                                   static_cast<Label>(hierarchy.clusters.size()));
    hierarchy.clusters.push_back(
        {"leaf" + std::to_string(i), 1 + i / 1000, 2, 0, 0, {order}, Stop::too_small});
  }
  const NodeNames nodes = NodeNames::numbered(39'980, 0);
  const std::size_t most = GENERATE(70'000, 200'000);
  const std::string page = report_html({hierarchy, nodes, {}, {}}, {.most_bytes = most}, threads());
  CHECK(page.size() <= most);
  CHECK(page.size() > most - 1000);
  const nlohmann::json data = data_of(page);
  CHECK(data["facts"]["clusterCount"] == 20'020);
  CHECK(data["clusters"][20][2] == "c20");
  CHECK(data["clusters"].back()[3] == 3);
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
