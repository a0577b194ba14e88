"""Counts the random graphs in which default `detect` finds something. `strata generate` does not draw them.

Usage: false_splits.py [GRAPHS OF EACH KIND]
"""
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from harness import measure, print_rows, table


@dataclass
class Kind:
    name: str
    nodes: tuple[int, int]
    degree: tuple[float, float]
    tail: float | None = None
    flag: str | None = None


KINDS = [
    Kind("Tiny", (20, 60), (3, 10)),
    Kind("Very sparse", (50, 3000), (1, 3)),
    Kind("Very sparse, heavy-tailed", (50, 3000), (1, 4), 2.3),
    Kind("Sparse", (100, 3000), (2, 8)),
    Kind("Dense", (100, 400), (30, 70)),
    Kind("Sparse, heavy-tailed", (100, 3000), (4, 12), 2.3),
    Kind("Dense, heavy-tailed", (100, 600), (20, 60), 2.3),
    Kind("Directed", (100, 1000), (3, 40), None, "--directed"),
    Kind("Directed, heavy-tailed", (100, 1000), (3, 40), 2.3, "--directed"),
    Kind("Log-normal weights", (100, 500), (5, 70), None, "--weighted"),
]


def draw(kind: Kind, random: np.random.Generator) -> pd.DataFrame:
    """Each pair is an edge with a chance that is the product of two node weights, capped at 1."""
    nodes = int(np.exp(random.uniform(*np.log(kind.nodes))))
    out, into = 1 + random.pareto(kind.tail - 1, (2, nodes)) if kind.tail else np.ones((2, nodes))
    chance = np.outer(out, into if kind.flag == "--directed" else out)
    linked = random.random(chance.shape) < chance * random.uniform(*kind.degree) * nodes / chance.sum()
    edges = pd.DataFrame(np.argwhere(linked if kind.flag == "--directed" else np.triu(linked)))
    if kind.flag == "--weighted":
        edges[2] = random.lognormal(0, random.uniform(0.2, 2), len(edges))
    return edges


def outcome(kind: Kind, random: np.random.Generator, scratch: Path) -> tuple[str, float]:
    """The evidence for a split of the largest component, and the seconds. Other components always part."""
    draw(kind, random).to_csv(scratch / "graph", header=False, index=False)
    flags = [kind.flag] if kind.flag else []
    cost = measure("detect", scratch / "graph", "-o", scratch / "out", "--depth", 1, "--compare-depth", 0,
                   *flags)
    top = table(scratch / "out/clusters.tsv").loc["top"]
    return top["evidence"] if int(top["k"]) > 1 else "none", cost.seconds


def main(count: int, scratch: Path) -> None:
    print_rows(["Kind", "Nodes", "Mean degree", f"Significant, of {count}", "Separable", "Slowest (s)"],
               ["---"] * 6)
    for seed, kind in enumerate(KINDS):
        random = np.random.default_rng(seed)
        evidence, seconds = zip(*(outcome(kind, random, scratch) for _ in range(count)))
        print_rows([kind.name, "{} to {}".format(*kind.nodes), "{} to {}".format(*kind.degree),
                    evidence.count("significant"), evidence.count("separable"), f"{max(seconds):.1f}"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(int(sys.argv[1]) if len(sys.argv) > 1 else 300, Path(folder))
