"""Times `detect` and `leiden` on real graphs, beside igraph's Leiden and NetworKit's Louvain.

Usage: real_speed.py GRAPH... Run it on a quiet machine.
"""
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import igraph
import networkit
import numpy as np
from harness import measure, print_rows, simple_edges, table

RUNS = 3


def timed(job: Callable[[], Any]) -> tuple[float, Any]:
    start = time.perf_counter()
    result = job()
    return time.perf_counter() - start, result


def row(path: Path, scratch: Path) -> list[object]:
    measure("leiden", path, "-o", scratch / "labels")
    labels = table(scratch / "labels")["cluster"].astype(int)
    edges = simple_edges(path, labels.index)
    graph = igraph.Graph(len(labels), edges.tolist())
    columns = tuple(np.ascontiguousarray(edges.T, np.uint64))
    theirs = networkit.GraphFromCoo((np.ones(len(edges)), columns), n=len(labels))
    random.seed(1)
    runs = []
    for _ in range(RUNS):  # In turn, so that a slow spell falls on all.
        whole = measure("detect", path, "-o", scratch / "out")
        seconds, flat = timed(lambda: graph.community_leiden("modularity", n_iterations=2))
        alone = measure("detect", path, "-o", scratch / "out", "--compare-depth", 0)
        ours = measure("leiden", path, "-o", scratch / "labels")
        runs.append([whole.seconds, alone.seconds, ours.seconds, seconds,
                     timed(lambda: networkit.community.PLM(theirs, True).run())[0]])
    return [path.parent.name, f"{len(edges):,}", *(f"{statistics.median(times):.2f}" for times in zip(*runs)),
            f"{whole.mebibytes:.0f}", f"{graph.modularity(labels.tolist()):.3f}, {flat.modularity:.3f}"]


if __name__ == "__main__":
    print_rows(["Graph", "Edges", "`detect`", "Without matrices", "`leiden`", "igraph's Leiden",
                "NetworKit's Louvain", "Peak of `detect` (MiB)", "Modularity: `leiden`, igraph"], ["---"] * 9)
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:]:
            print_rows(row(Path(name), Path(folder)))
