"""`detect --init` beside a fresh run, on a graph of which 2% of the edges change at each step.

Usage: python bench/following.py STEPS GRAPH...
"""
import json
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from harness import measure, print_rows, strata

SEARCH = ("finding", "changes")


def run(graph: Path, out: Path, *flags: object) -> tuple[float, float, float]:
    """The seconds in all and in the search, and the most nats that a level saves."""
    seconds = measure("detect", graph, "-o", out, "--compare-depth", 0, *flags).seconds
    stages = json.loads((out / "run.json").read_text())["stages"]
    search = sum(stage["seconds"] for stage in stages if stage["stage"].startswith(SEARCH))
    return seconds, search, pd.read_csv(out / "levels.tsv", sep="\t")["nats"].max()


def kept(before: Path, after: Path) -> list[float]:
    """The share of the nodes that have the same name, at the first two levels."""
    old, new = (pd.read_csv(folder / "membership.tsv", sep="\t", index_col=0) for folder in (before, after))
    nodes = new.index.intersection(old.index)
    levels = old.columns.intersection(new.columns)[:2]
    return [(old.loc[nodes, level] == new.loc[nodes, level]).mean() for level in levels]


def follow(path: str, steps: int, work: Path) -> None:
    rng = np.random.default_rng(1)
    graph = work / "graph.tsv"
    strata("convert", path, "-o", graph)
    edges = pd.read_csv(graph, sep="\t").to_numpy()
    nodes = np.unique(edges)
    run(graph, work / "0")
    for step in range(1, steps + 1):
        edges = np.r_[edges[rng.random(len(edges)) > .01], rng.choice(nodes, size=(len(edges) // 100, 2))]
        pd.DataFrame(edges, columns=["source", "target"]).to_csv(graph, sep="\t", index=False)
        before, after = work / str(step - 1), work / str(step)
        warm = run(graph, after, "--init", before)
        fresh = run(graph, work / "fresh")
        names = ", ".join(f"{share:.2f}" for share in kept(before, after))
        print_rows([Path(path).parent.name, step, names, warm[2] / fresh[2], f"{warm[1]:.2f}, {fresh[1]:.2f}",
                    f"{warm[0]:.2f}, {fresh[0]:.2f}"])


def main() -> None:
    print_rows(["Graph", "Step", "Names kept", "Nats, over a fresh run's", "Search, s", "In all, s"],
               ["---"] * 6)
    for path in sys.argv[2:]:
        with tempfile.TemporaryDirectory() as work:
            follow(path, int(sys.argv[1]), Path(work))


main()
