"""Times `embed` beside SciPy and `detect` beside NetworKit, on a planted graph.

Run it on a quiet machine.
"""
import statistics
import tempfile
import time
from pathlib import Path

import networkit
import numpy as np
import pandas as pd
import scipy.sparse
import scipy.sparse.linalg
from harness import Cost, measure, print_rows, strata, table

RUNS = 3


def report(job: str, costs: list[Cost]) -> None:
    seconds = [cost.seconds for cost in costs]
    memory = max(cost.mebibytes for cost in costs)
    print_rows([job, f"{statistics.median(seconds):.2f}", f"{min(seconds):.2f} to {max(seconds):.2f}",
                f"{memory:.0f}" if memory else ""])


def embed_beside_scipy(graph: Path, scratch: Path) -> None:
    edges = pd.read_csv(graph, sep="\t").to_numpy()
    half = scipy.sparse.csr_matrix((np.ones(len(edges)), edges.T), shape=(edges.max() + 1,) * 2)
    matrix = half + half.T
    binary = scratch / "planted.sgraph"
    report("`convert`, planted", [measure("convert", graph, "-o", binary) for _ in range(RUNS)])
    ours, theirs = [], []
    for _ in range(RUNS):  # In turn, so that a slow spell falls on both.
        ours.append(measure("embed", binary, "--dim", 50, "--values", scratch / "v", "-o", scratch / "x.npy"))
        start = time.perf_counter()
        exact = scipy.sparse.linalg.eigsh(matrix, 50, tol=1e-3)[0]
        theirs.append(Cost(time.perf_counter() - start, 0))
        found = table(scratch / "v")["value"].astype(float)
        np.testing.assert_allclose(np.sort(np.abs(found)), np.sort(np.abs(exact)), rtol=2e-3)
    report("`embed --dim 50`, planted, from the binary graph to `.npy`", ours)
    report("SciPy's `eigsh` alone, planted", theirs)


def detect_beside_networkit(graph: Path, out: Path) -> None:
    ours, theirs = [], []
    for _ in range(RUNS):
        ours.append(measure("detect", graph, "-o", out, "--depth", 2))
        headless = graph.with_suffix(".txt")
        headless.write_text(graph.read_text().partition("\n")[2])
        start = time.perf_counter()
        peer = networkit.graphio.EdgeListReader("\t", 0).read(str(headless))
        networkit.community.PLM(peer).run()
        theirs.append(Cost(time.perf_counter() - start, 0))
    report("`detect --depth 2`, planted", ours)
    report("NetworKit's reading and flat Louvain, planted", theirs)


def main(scratch: Path) -> None:
    graph, truth, out = scratch / "planted.tsv", scratch / "truth.tsv", scratch / "out"
    draw = ["generate", "--nodes", 200_000, "--blocks", "16,4", "--degree", 55, "--shares", "30,35,35",
            "--tail", 2.8, "-o", graph, "--truth", truth]
    print_rows(["Job", "Median (s)", "Range (s)", "Peak (MiB)"], ["---"] * 4)
    report("`generate`, planted", [measure(*draw) for _ in range(RUNS)])
    report("`info`, planted", [measure("info", graph) for _ in range(RUNS)])
    embed_beside_scipy(graph, scratch)
    detect_beside_networkit(graph, out)
    report("`detect`, planted", [measure("detect", graph, "-o", out) for _ in range(RUNS)])
    scores = table(strata("score", out / "membership.tsv", "--truth", truth))
    assert scores["ami"].astype(float).groupby(scores["truth"]).max().min() > 0.9


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
