#include "mpi/launch.hpp"
#include "support/check.hpp"

namespace strata::test {
namespace {

void check_one_error(const Workspace& work, const std::string& arguments, const std::string& cause,
                     int status = 1) {
  const Outcome outcome = work.attempt(on_ranks(3) + arguments + " -q");
  CAPTURE(arguments, outcome.err);
  CHECK(outcome.status == status);
  CHECK_THAT(outcome.err, has(cause));
  CHECK(outcome.err.find("strata: error") == outcome.err.rfind("strata: error"));
  CHECK(work.output("ls -A | grep -c '^x\\|partial' || true") == "0\n");
}

// Starts a job whose ranks leave their process ids in `pid0` and so on, and kills one once `ready` succeeds.
Outcome kill_rank(const Workspace& work, const std::string& arguments, int victim, const std::string& ready) {
  work.write("strata-mpi", "#!/bin/sh\necho $$ > pid$OMPI_COMM_WORLD_RANK\nexec " STRATA_PROGRAM_DIR
                           "/strata-mpi \"$@\"\n");
  return work.attempt("chmod +x strata-mpi; PATH=$PWD:$PATH " + on_ranks(3) + arguments +
                      " 2> log &\nuntil " + ready +
                      "; do kill -0 $!; sleep 0.01; done 2> /dev/null\nkill -KILL $(cat pid" +
                      std::to_string(victim) + "); echo killed; wait $!");
}

}  // namespace

TEST_CASE("bad input gives one error", "[mpi]") {
  const Workspace work;
  work.run(R"(strata convert data/motifs.tsv -o g.sgraph; cp g.sgraph bad.sgraph
    printf '\377' | dd of=bad.sgraph bs=1 seek=$(($(wc -c < g.sgraph) - 9000)) conv=notrunc)");
  check_one_error(work, "embed missing.sgraph -o x.npy", "missing.sgraph");
  check_one_error(work, "detect data/karate.txt -o x", "strata convert data/karate.txt");
  check_one_error(work, "embed bad.sgraph -o x.npy", "a checksum does not match");
  check_one_error(work, "embed g.sgraph -o x.npy --dim 0", "--dim", 2);
  check_one_error(work, "embed g.sgraph -o x.npy --memory 100K", "on each of 3 ranks");
  check_one_error(work, "embed g.sgraph -o x.npy -eps_type nonsense", "nonsense");
}

TEST_CASE("a rank that cannot write its part leaves the earlier result whole", "[mpi]") {
  const Workspace work;
  work.write("strata-mpi",
             "#!/bin/sh\n[ $OMPI_COMM_WORLD_RANK = 0 ] || ulimit -f 100\nexec " STRATA_PROGRAM_DIR
             "/strata-mpi \"$@\"\n");
  work.run("chmod +x strata-mpi; strata convert data/motifs.tsv -o g.sgraph; echo earlier > old.tsv");
  const Outcome outcome =
      work.attempt("PATH=$PWD:$PATH " + on_ranks(3) + "embed g.sgraph --dim 30 -o old.tsv");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.err, has("rank 1: cannot write old.tsv") && !has("rank 2:"));
  CHECK(work.output("cat old.tsv; ls -A | grep -c partial || true") == "earlier\n0\n");
}

TEST_CASE("a killed rank ends the job without a result, and the job resumes", "[mpi]") {
  const Workspace work;
  work.run("strata generate --nodes 2400 --blocks 3,2 --degree 40 --shares 10,30,60 -o g.sgraph");
  // The reruns keep the job busy until the kill.
  const std::string detect = "detect g.sgraph --stability 5 -o ";
  const Outcome killed =
      kill_rank(work, detect + "out", GENERATE(0, 2), "grep -q 'split c' out/checkpoint.bin");
  CHECK(killed.out.starts_with("killed"));
  CHECK(killed.status != 0);
  CHECK(killed.status != 124);  // It did not hang.
  CHECK(work.output("ls -A out") == "checkpoint.bin\n");

  const Outcome resumed = work.attempt(on_ranks(2) + detect + "out --resume");
  CHECK(resumed.status == 0);
  CHECK_THAT(resumed.err, has("resuming after"));
  work.run(on_ranks(3) + detect + "whole; diff -r -x run.json whole out");
}

TEST_CASE("a rank that is killed in the eigensolver ends the job", "[mpi]") {
  const Workspace work;
  work.run("seq 50000 | awk '{ print $1, $1 + 1 }' | strata convert - -o path.sgraph");
  const Outcome killed = kill_rank(work, "embed path.sgraph --dim 20 --tol 1e-12 -o x.npy -eps_monitor", 1,
                                   "grep -q 'EPS nconv' log");
  CHECK(killed.out.starts_with("killed"));
  CHECK(killed.status != 0);
  CHECK(killed.status != 124);
  CHECK(work.output("ls -A | grep -c '^x\\|partial' || true") == "0\n");
}

}  // namespace strata::test
