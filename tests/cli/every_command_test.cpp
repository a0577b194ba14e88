// One table of commands meets each kind of odd graph, and each kind of trouble.
#include "support/check.hpp"
#include "support/workspace.hpp"

namespace strata::test {
namespace {

// Each reads the graph `g`, or what the lines of `preparation` made of it, and is given `-o`.
const std::vector<std::string> calls{
    "detect g",
    "leiden g",
    "compare g --truth labels --rewirings 1 --methods detect,linkage,girvan-newman,greedy,sbm,fgsb",
    "info g",
    "convert g --labels labels --format graphml",
    "lcc g",
    "subgraph g --labels labels --cluster 1",
    "embed g",
    "elbow values",
    "cluster points",
    "summary g --labels labels",
    "describe g --labels labels --attributes labels --nodes /dev/null --links /dev/null",
    "knn points --neighbors 1",
    "dissimilarity g --labels labels",
    "motifs matrix",
    "linkage points",
    "betweenness g",
    "girvan-newman g",
    "greedy g",
    "cut tree --best modularity --graph g",
    "convert-tree tree",
    "fit g",
    "classify g --labels labels",
    "predict model --pairs g",
    "score labels --truth labels --graph g",
    "generate --nodes 200",
    "plot adjacency g --labels labels",
    "draw g --labels labels --names",
    "report result"};

const std::string preparation = R"(
  strata embed g --dim 3 --values values -o points
  strata greedy g -o tree
  strata cut tree --best modularity --graph g -o labels
  strata dissimilarity g --labels labels -o matrix
  strata fit g --model gsb --k 2 --save model >/dev/null
  strata detect g -o result
)";

std::string name_of(const std::string& call) {
  return call.substr(0, call.find(' '));
}

struct OddGraph {
  std::string name;
  std::string script;  // Prints its edges.
};

const std::vector<OddGraph> odd_graphs{
    {"one edge", "echo a b"},
    {"a star", "seq 40 | sed 's/^/0 /'"},
    {"a clique", "for i in $(seq 24); do seq $((i + 1)) 25 | sed \"s/^/$i /\"; done"},
    {"a long path", "paste <(seq 300) <(seq 2 301)"},
    {"many components", "paste <(seq 1 2 300) <(seq 2 2 300)"},
    {"odd names",
     R"sh(printf '%s\t%s\n' source target 'a b' '<i>&amp;' '<i>&amp;' "it's" "it's" 'a b' 'a b' 007 007 7 7 NA \
                       NA 007 NA '=1+1' '=1+1' '#x' '"#x"' 'é😀' 'é😀' '=1+1' 'é😀' 'x(1):2;' -- '%s\n')sh"}};

// Every file below the folder, with its checksum, but for the steps that a failed run keeps.
const std::string listing =
    "find . -type f ! -name checkpoint.bin ! -path '*/.strata-partial-*' -exec cksum {} + | sort";

// In which every call has left a result, named after its command.
void prepare_results(const Workspace& work) {
  work.run("cp data/karate.txt g" + preparation);
  for (const std::string& call : calls) work.run("strata " + call + " -o out-" + name_of(call));
}

void check_failure(const Outcome& outcome, int status) {
  CAPTURE(outcome.err);
  CHECK(outcome.status == status);
  CHECK(outcome.err.starts_with("strata: error: "));
  CHECK(std::ranges::count(outcome.err, '\n') == 1);
}

}  // namespace

TEST_CASE("the table has every command", "[cli]") {
  std::vector<std::string> names(calls.size());
  std::ranges::transform(calls, names.begin(), name_of);
  CHECK(names == command_names());
}

TEST_CASE("every command refuses an empty input in one line, and writes nothing", "[cli]") {
  const Workspace work;
  work.run("mkdir result; touch g labels values points matrix tree model");
  for (const std::string& call : calls) {
    CAPTURE(call);
    if (name_of(call) != "generate") check_failure(work.attempt("strata " + call + " -o out -q"), 1);
    CHECK_FALSE(std::filesystem::exists(work.path("out")));
  }
}

TEST_CASE("every command takes each odd graph", "[cli]") {
  for (const OddGraph& graph : odd_graphs) {
    const Workspace work;
    CAPTURE(graph.name);
    work.run("{ " + graph.script + "; } >g" + preparation);
    for (const std::string& call : calls) {
      CAPTURE(call);
      const Outcome outcome = work.attempt("rm -rf out; strata " + call + " -o out -q");
      CAPTURE(outcome.err);
      CHECK(outcome.status == 0);
      CHECK(work.attempt("test -s out; ! grep -rIw --exclude '*.html' -e nan -e inf out").status == 0);
    }
    // Each table of nodes has the same ones, byte for byte.
    work.run("for table in points labels; do cmp <(cut -f 1 $table) <(cut -f 1 result/membership.tsv); done");
  }
}

TEST_CASE("a full disk, a closed pipe or a small budget harms no command's earlier result",
          "[cli][file-limit]") {
  const Workspace work;
  prepare_results(work);
  const std::string before = work.output(listing);
  for (const std::string& call : calls) {
    CAPTURE(call);
    const std::string again = "strata " + call + " -q -o out-" + name_of(call);
    // The limit would stop the message too, if that went straight to a file.
    check_failure(work.attempt("(ulimit -f 0; " + again + ") 2>&1 | cat >&2"), 1);
    if (name_of(call) == "detect") continue;
    check_failure(work.attempt("strata " + call + " -q -o /dev/full"), 1);
    // The pipe's only reader closes before the program starts.
    const Outcome closed =
        work.attempt("mkfifo pipe; exec 4<>pipe 3>pipe 4<&-; rm pipe; strata " + call + " -q -o - >&3");
    CHECK(closed.status == 0);
    CHECK(closed.err.empty());
    const Outcome squeezed = work.attempt("strata " + call + " -q -o /dev/null --memory 1");
    if (squeezed.status != 0) check_failure(squeezed, 1);
    CHECK((squeezed.status == 0 || squeezed.err.find("memory") != std::string::npos));
  }
  CHECK(work.output(listing) == before);
}

TEST_CASE("a signal ends every command, and harms no earlier result", "[cli]") {
  const Workspace work;
  prepare_results(work);
  const std::string before = work.output(listing);
  for (const std::string& call : calls) {
    CAPTURE(call);
    // Its first input becomes a pipe, which opens once the program's handlers are in place.
    const auto arguments = words(call);
    std::string input = arguments[name_of(call) == "plot" ? 2 : 1];
    if (input == "result") input += "/clusters.tsv";
    const bool reads = name_of(call) != "generate";
    if (!reads) input = "g";
    std::string script = "input=" + input + R"(
      mv $input kept; mkfifo $input; trap 'mv kept $input' EXIT
      strata )";
    script += reads ? call : "generate --model g";
    script += " -q -o out-" + name_of(call) + " &\nexec 3>$input; kill -$signal $!; wait $!";
    check_failure(work.attempt("signal=INT; " + script), 130);
    CHECK(work.attempt("signal=KILL; " + script).status == 137);
  }
  CHECK(work.output(listing) == before);
}

}  // namespace strata::test
