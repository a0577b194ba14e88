// Binary graphs, the memory budget, and runs that are resumed or spread over jobs.
#include "support/check.hpp"
#include "support/workspace.hpp"

namespace strata::test {
namespace {

void check_refused(const Workspace& work, const std::string& command, const std::string& cause,
                   int status = 1) {
  const Outcome outcome = work.attempt(command + " -q");
  CHECK(outcome.status == status);
  CHECK_THAT(outcome.err, has(cause));
}

// Leaves in `out` the checkpoint of a run that was killed after its first steps. The reruns keep it busy.
void kill_a_run(const Workspace& work, const std::string& flags) {
  work.run("strata detect data/nested.tsv -o out " + flags + R"( -q &
    until grep -q 'split c' out/checkpoint.bin; do sleep 0.01; done 2> /dev/null
    kill -KILL $!; wait $! || ls -A out > listing)");
  REQUIRE(work.read("listing") == "checkpoint.bin\n");
}

}  // namespace

TEST_CASE("every command gives the same from a binary graph as from its text", "[cli]") {
  const Workspace work;
  work.run(R"(
    strata convert data/motifs.tsv -o g.sgraph
    strata convert g.sgraph -o g.sgraph.zst
    labels='--labels data/motifs.truth.tsv'
    for command in info lcc convert 'embed --dim 3' "summary $labels" "subgraph $labels --cluster c2" \
        "dissimilarity $labels" 'score data/motifs.truth.tsv --graph'; do
      strata $command data/motifs.tsv > expected
      strata $command g.sgraph | cmp - expected
    done
    strata lcc g.sgraph > expected
    strata lcc - < g.sgraph | cmp - expected
    cat g.sgraph | strata lcc - | cmp - expected
    strata lcc g.sgraph.zst -o lcc.sgraph; cmp lcc.sgraph g.sgraph
    strata detect data/motifs.tsv -o text; cp g.sgraph motifs.sgraph; strata detect motifs.sgraph -o binary
    diff -r -x run.json text binary)");
  check_refused(work, "strata info g.sgraph --directed", "is undirected");
  check_refused(work, "strata info g.sgraph --weighted", "has no weights");
  check_refused(work, "strata info g.sgraph --header", "no effect", 2);
  check_refused(work, "head -c 5000 g.sgraph | strata info -", "cut short");
}

TEST_CASE("a graph larger than the budget converts to the same bytes, and leaves no file",
          "[cli][file-limit]") {
  const Workspace work;
  work.run(R"(mkdir tmp; model='--nodes 6000 --degree 100 --tail 2.5'
    strata generate $model -o g.txt.gz
    strata generate $model -o drawn.sgraph --memory 1M --tmp tmp
    strata convert g.txt.gz -o roomy.sgraph; cmp drawn.sgraph roomy.sgraph
    zcat g.txt.gz | sed 's/^/n/' > named.txt
    strata convert named.txt -o named.sgraph; strata convert named.txt -o tight.sgraph --memory 2M --tmp tmp
    cmp named.sgraph tight.sgraph)");
  const Outcome outcome = work.attempt(
      "strata convert g.txt.gz -o tight.sgraph --memory 1M --tmp tmp; cmp tight.sgraph roomy.sgraph");
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.err, has("of temporary files in tmp"));
  check_refused(work, "ulimit -f 300; strata convert g.txt.gz -o cut.sgraph --memory 1M --tmp tmp",
                "cannot write a temporary file");
  check_refused(work, "TMPDIR=missing strata convert g.txt.gz -o cut.sgraph --memory 1M",
                "cannot use missing");
  check_refused(work, "printf '# Nodes: 9 Edges: 999000000000000\\n1 2\\n' | strata convert - -o cut.sgraph",
                "of disk is needed");
  CHECK(work.output("ls -A tmp; ls -A | grep -c 'cut\\|partial' || true") == "0\n");
}

TEST_CASE("a generated SNAP header counts what the file holds", "[cli]") {
  const Workspace work;
  work.run(R"(model='--nodes 3000 --blocks 2 --degree 2'
    strata generate $model --snap -o snap.txt.gz; strata generate $model -o plain.tsv
    zcat snap.txt.gz | grep -v '^#' | cmp - <(tail -n +2 plain.tsv)
    tail -n +2 plain.tsv | tr '\t' '\n' | sort -u | wc -l > nodes; tail -n +2 plain.tsv | wc -l > edges
    zcat snap.txt.gz | grep '^# Nodes' > header)");
  CHECK(work.read("header") == work.output("echo '# Nodes:' $(cat nodes) Edges: $(cat edges)"));
  CHECK(std::stoi(work.read("nodes")) < 2900);
  check_refused(work, "zcat snap.txt.gz | sed '$d' | strata info -", "that its header promises");
  check_refused(work, "strata generate --snap -o g.sgraph", "not an edge list", 2);
}

TEST_CASE("detect gives the same bytes within a tight budget, and refuses one too tight", "[cli]") {
  const Workspace work;
  const std::string kind = GENERATE("", " --directed");
  work.run("strata generate --nodes 2400 --blocks 2,2 --degree 40 -o g.txt" + kind);
  const std::string detect = "strata detect g.txt --depth 1" + kind;
  work.run(detect + " -o roomy; " + detect +
           " -o tight --memory 800K --tmp .; diff -r -x run.json roomy tight");
  check_refused(work, detect + " -o none --memory 300K",
                kind.empty() ? "detection needs 0.5 MiB" : "detection needs 0.8 MiB");
  check_refused(work,
                "printf '# Nodes: 90000 Edges: 100000\\n1 2\\n' | strata detect - -o none --memory 9M" + kind,
                "detection needs");
  work.run("strata detect g.txt -o tight --only c2 --depth 2 --threads 1 --memory " +
           std::string(kind.empty() ? "300K" : "500K") + kind);
  CHECK(work.attempt("test -e none").status == 1);
}

TEST_CASE("a killed run resumes to the same bytes, but not with another graph or other options", "[cli]") {
  const Workspace work;
  const std::string flags = "--stability 6";
  const std::string resume = "strata detect data/nested.tsv -o out --resume " + flags;
  kill_a_run(work, flags);
  check_refused(work, resume + " --seed 2", "--seed was 1, and is now 2");
  check_refused(work, resume + " --depth 2", "--depth was not given, and is now 2");
  check_refused(work, resume + " --min-size 5", "--min-size was not given, and is now 5");
  check_refused(work, resume + " --directed", "another graph");
  check_refused(work, "sed '$d' data/nested.tsv | strata detect - -o out --resume " + flags, "another graph");
  if (GENERATE(false, true)) work.run("truncate -s -9 out/checkpoint.bin");  // Killed in mid-write.

  CHECK_THAT(work.attempt(resume + " --threads 1").err, has("resuming after"));
  work.run("strata detect data/nested.tsv -o whole " + flags + "; diff -r -x run.json whole out");
  CHECK_THAT(work.attempt(resume + "; diff -r -x run.json whole out").err, has("resuming after"));
  check_refused(work, resume + " --seed 2", "--seed was 1");
}

TEST_CASE("without a checkpoint, or without --resume, a run starts afresh", "[cli]") {
  const Workspace work;
  kill_a_run(work, "--stability 1000");
  CHECK_THAT(work.attempt("strata detect data/karate.txt -o out").err, has("starting afresh"));
  CHECK_THAT(work.attempt("strata detect data/karate.txt -o new --resume").err, has("no finished step"));
  work.run("diff -r -x run.json out new; mkdir mine; echo notes > mine/checkpoint.bin");
  check_refused(work, "strata detect data/karate.txt -o mine", "checkpoint.bin is in the way");
  CHECK(work.read("mine/checkpoint.bin") == "notes\n");
}

TEST_CASE("jobs that each dig into one cluster fill the folder as one run would", "[cli]") {
  const Workspace work;
  const std::string detect = "strata detect data/motifs.tsv -o out";
  check_refused(work, detect + " --only c1", "no earlier result");
  work.run(detect + " --depth 1; " + detect + " --only c2");
  CHECK(work.output("cut -f 1 out/clusters.tsv | grep -F .") == "c2.1\nc2.2\nc2.3\n");
  check_refused(work, detect + " --only c1 --seed 2", "--seed was 1");
  check_refused(work, detect + " --only c1.1", "no cluster 'c1.1'");
  work.run("printf 'c%s\\n' 1 3 4 5 6 | xargs -P 5 -n 1 " + detect +
           " --only; strata detect data/motifs.tsv -o whole; diff -r -x run.json -x steps.bin whole out");
  work.run("truncate -s -1 out/steps.bin");
  check_refused(work, detect + " --only c1", "steps.bin is corrupt");
}

TEST_CASE("stored steps of format 1 can be dug into", "[cli]") {
  const Workspace work;
  work.run("mkdir out; cp " STRATA_SOURCE_DIR R"(/tests/cli/format-1-steps.bin out/steps.bin
    echo '{"program": "strata", "files": ["steps.bin"]}' > out/run.json
    strata detect data/karate.txt -o out --only c1)");
  CHECK(column(work.read("out/clusters.tsv"), "subg.order") == std::vector<std::string>{"34", "17", "17"});
}

TEST_CASE("a checkpoint of format 1 is resumed from its steps, with a note, and so is the result", "[cli]") {
  const Workspace work;
  work.run("mkdir out; cp " STRATA_SOURCE_DIR "/tests/cli/format-1-steps.bin out/checkpoint.bin");
  const std::string resume = "strata detect data/karate.txt -o out --depth 1 --resume";
  for (int run = 0; run < 2; ++run) {
    const Outcome outcome = work.attempt(resume);
    CHECK(outcome.status == 0);
    CHECK_THAT(outcome.err, has("earlier method") && has("resuming after"));
    CHECK(column(work.read("out/clusters.tsv"), "method").front() == "spectral");
    CHECK(work.read("out/steps.bin").starts_with("strata steps 2"));
  }
}

// A sanitizer reserves terabytes of addresses.
TEST_CASE("many threads under a small limit on addresses give the usual result", "[cli][address-limit]") {
  const Workspace work;
  work.run(R"(strata detect data/motifs.tsv -o free
    ulimit -v 400000
    OMP_NUM_THREADS=64 strata detect data/motifs.tsv -o default
    strata detect data/motifs.tsv -o given --threads 64)");
  CHECK(work.read("default/membership.tsv") == work.read("free/membership.tsv"));
  CHECK(work.read("given/membership.tsv") == work.read("free/membership.tsv"));
}

}  // namespace strata::test
