"""Measures strata-mpi beside strata on this host: the time, and each rank's peak memory.

Usage: cluster.py [NODES]. Run it on a quiet machine.
"""
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from harness import PROGRAM, measure, print_rows, strata, table


def on_ranks(ranks: int, scratch: Path, *arguments: object) -> tuple[float, list[int]]:
    """The seconds, and each rank's peak in MiB."""
    timed = f'exec /usr/bin/time --format %M --output "{scratch}/peak$OMPI_COMM_WORLD_RANK" "$@"'
    command = ["mpirun", "--oversubscribe", "-n", str(ranks), "sh", "-c", timed, "sh", f"{PROGRAM}-mpi",
               *map(str, arguments), "--quiet"]
    start = time.perf_counter()
    subprocess.run(command, check=True)
    seconds = time.perf_counter() - start
    return seconds, [int((scratch / f"peak{rank}").read_text()) // 1024 for rank in range(ranks)]


def value_error(ours: Path, theirs: Path) -> str:
    found, expected = (table(path)["value"].astype(float).to_numpy() for path in (ours, theirs))
    return f"values within {np.abs(found / expected - 1).max():.0e}"


def least_ari(ours: Path, theirs: Path) -> str:
    scores = table(strata("score", ours / "membership.tsv", "--truth", theirs / "membership.tsv"))
    return f"ARI {scores[scores.index == scores['truth']]['ari'].astype(float).min():.4f}"


def main(scratch: Path, nodes: str = "1030000") -> None:
    graph = scratch / "g.sgraph"
    strata("generate", "--nodes", nodes, "--blocks", "16,4", "--degree", 100, "--shares", "30,35,35",
           "--tail", 2.8, "-o", graph)
    print(strata("info", graph), file=sys.stderr)
    print_rows(["Job", "Ranks", "Time (s)", "Peak of each rank (MiB)", "Against `strata`"], ["---"] * 5)
    jobs = {"embed": (["--dim", "50", "-o", str(scratch / "x.npy"), "--values"], value_error),
            "detect": (["--depth", "2", "-o"], least_ari)}
    for job, (flags, compare) in jobs.items():
        one, many = scratch / f"{job}-one", scratch / f"{job}-many"
        cost = measure(job, graph, *flags, one)
        print_rows([f"`strata {job}`", "", f"{cost.seconds:.0f}", f"{cost.mebibytes:.0f}", ""])
        for ranks in (1, 2, 4):
            seconds, peaks = on_ranks(ranks, scratch, job, graph, *flags, many)
            print_rows([f"`strata-mpi {job}`", ranks, f"{seconds:.0f}", ", ".join(map(str, peaks)),
                        compare(many, one)])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder), *sys.argv[1:])
