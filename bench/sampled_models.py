"""Measures the sampled models beside graph-tool and igraph's Leiden.

Usage: sampled_models.py nested GRAPH | cost GRAPH | overlap GRAPH COMMUNITIES. Run it on a quiet machine.
"""
import json
import random
import sys
import tempfile
import time
from pathlib import Path

import igraph
import pandas as pd
from harness import measure, print_rows, simple_edges, strata, table


def nested(scratch: Path, graph: Path) -> None:
    import graph_tool.all as gt  # Slow to load, and needed only here.

    cost = measure("fit", graph, "--model", "nested-sbm", "-o", scratch / "m", "--summary", scratch / "s")
    peer = gt.Graph(directed=False)
    peer.add_edge_list(simple_edges(graph, table(scratch / "m").index))
    gt.seed_rng(1)
    start = time.perf_counter()
    state = gt.minimize_nested_blockmodel_dl(peer)
    seconds = time.perf_counter() - start
    ours = json.loads((scratch / "s").read_text())["objective"]
    print_rows(["Program", "Time (s)", "Description length"], ["---"] * 3,
               ["strata", f"{cost.seconds:.1f}", f"{ours:,.0f}"],
               ["graph-tool", f"{seconds:.1f}", f"{state.entropy():,.0f}"])


def costs(scratch: Path, graph: Path) -> None:
    print_rows(["Model", "Clusters", "Time (s)", "Peak (MiB)"], ["---"] * 4)
    for model in ("sbm", "nested-sbm", "node-community"):
        cost = measure("fit", graph, "--model", model, "--summary", scratch / "s")
        clusters = json.loads((scratch / "s").read_text())["k"]
        print_rows([f"`{model}`", f"{clusters:,}", f"{cost.seconds:.0f}", f"{cost.mebibytes:.0f}"])


def overlap(scratch: Path, graph: Path, truth: Path) -> None:
    soft, leiden = scratch / "soft.tsv", scratch / "leiden.tsv"
    cost = measure("fit", graph, "--model", "edge-community", "--soft", soft)
    nodes = table(soft).index.unique()
    random.seed(1)
    found = igraph.Graph(len(nodes), simple_edges(graph, nodes)).community_leiden("modularity")
    pd.Series(found.membership, index=nodes, name="group").to_csv(leiden, sep="\t")
    headings = ["f1", "f1.truth", "f1.found", "onmi", "omega"]
    print_rows(["Method", "Communities", *headings], ["---"] * 7)
    for method, labels in (("`edge-community`", soft), ("Leiden", leiden)):
        scores = table(strata("score", labels, "--truth", truth)).iloc[0]
        print_rows([method, scores["clusters"], *map(float, scores[headings])])
    print(f"edge-community took {cost.seconds:.0f} s and {cost.mebibytes:.0f} MiB")


if __name__ == "__main__":
    paths = list(map(Path, sys.argv[2:]))
    with tempfile.TemporaryDirectory() as folder:
        if sys.argv[1:2] == ["nested"]:
            nested(Path(folder), *paths)
        elif sys.argv[1:2] == ["cost"]:
            costs(Path(folder), *paths)
        elif sys.argv[1:2] == ["overlap"]:
            overlap(Path(folder), *paths)
        else:
            sys.exit(__doc__)
