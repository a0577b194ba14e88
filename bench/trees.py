"""Times the dendrogram commands beside fastcluster and igraph, and checks their answers.

Usage: trees.py linkage | large | sampled GRAPH | betweenness GRAPH | greedy GRAPH | girvan-newman GRAPH.
Run it on a quiet machine. strata's times include reading and writing; the peers' do not.
"""
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import fastcluster
import igraph
import numpy as np
import pandas as pd
from harness import measure, print_rows, simple_edges, strata, table

RUNS = 3


def time_ours(*arguments: object, runs: int = RUNS) -> tuple[float, list[object]]:
    """The median time, and the cells that describe all the runs."""
    costs = [measure(*arguments) for _ in range(runs)]
    seconds = [cost.seconds for cost in costs]
    median = statistics.median(seconds)
    return median, [f"{median:.2f} ({min(seconds):.2f} to {max(seconds):.2f})",
                    f"{max(cost.mebibytes for cost in costs):.0f}"]


def beside(job: str, arguments: list[object], peer: Callable[[], Any]) -> Any:
    """Prints a row, and returns the peer's answer. The peer runs once, for it can take minutes."""
    ours, cells = time_ours(*arguments)
    start = time.perf_counter()
    answer = peer()
    theirs = time.perf_counter() - start
    print_rows([job, *cells, f"{theirs:.1f}", f"{theirs / ours:.1f}"])
    return answer


def normal_points(count: int, path: Path) -> Any:
    points = np.random.default_rng(1).standard_normal((count, 14))
    pd.DataFrame(points).add_prefix("x").to_csv(path, sep="\t", index_label="node")
    return points


def linkage(scratch: Path) -> None:
    points = normal_points(20_000, scratch / "x.tsv")
    for method in ("single", "complete", "average", "weighted", "ward", "centroid", "median"):
        # Under NumPy 1, fastcluster 1.3's `linkage_vector` fails on centroid and median.
        peer = fastcluster.linkage_vector if method in ("single", "ward") else fastcluster.linkage
        exact = beside(method, ["linkage", scratch / "x.tsv", "--method", method, "-o", scratch / "z.npy"],
                       lambda: peer(points, method))
        np.testing.assert_allclose(np.load(scratch / "z.npy")[:, 2:], exact[:, 2:], rtol=1e-9)
    print_rows(["diana", *time_ours("linkage", scratch / "x.tsv", "--method", "diana")[1]])


def large(scratch: Path) -> None:
    points, tree = scratch / "x.tsv", scratch / "tree.tsv"
    normal_points(200_000, points)
    for flags in (["--method", "single"], ["--method", "average", "--approximate"]):
        print_rows([" ".join(flags), *time_ours("linkage", points, *flags, "-o", tree, runs=1)[1]])
        assert table(tree)["size"].iloc[-1] == "200000"


def as_igraph(graph: Path) -> tuple[Any, pd.Index]:
    nodes = table(strata("greedy", graph)).query("left == '-1'").set_index("name").index
    return igraph.Graph(len(nodes), simple_edges(graph, nodes).tolist()), nodes


def best_modularity(levels: Path) -> float:
    return float(table(levels)["modularity"].astype(float).max())


def betweenness(scratch: Path, graph: Path) -> None:
    peer, nodes = as_igraph(graph)
    exact = beside("betweenness", ["betweenness", graph, "-o", scratch / "b.tsv"], peer.edge_betweenness)
    rows = table(scratch / "b.tsv")
    edges = peer.get_eids(zip(nodes.get_indexer(rows.index), nodes.get_indexer(rows["target"])))
    np.testing.assert_allclose(rows["betweenness"].astype(float), np.array(exact)[edges], rtol=1e-9)
    cells = time_ours("betweenness", graph, "--approximate", "-o", scratch / "b.tsv")[1]
    error = np.abs(table(scratch / "b.tsv")["betweenness"].astype(float) / np.array(exact)[edges] - 1)
    top = np.array(exact)[edges] >= np.quantile(exact, 0.99)
    print_rows(["--approximate", *cells, "median error", error.median(), "top 1%", error[top].median()])


def tree_beside_igraph(command: str, scratch: Path, graph: Path) -> None:
    peer, _ = as_igraph(graph)
    tree = beside(command, [command, graph, "--modularity", scratch / "q.tsv"],
                  peer.community_fastgreedy if command == "greedy" else peer.community_edge_betweenness)
    ours, theirs = best_modularity(scratch / "q.tsv"), tree.as_clustering().modularity
    print_rows(["modularity", ours, theirs])
    assert ours > theirs - 0.02  # Ties are broken differently.


def sampled(scratch: Path, graph: Path) -> None:
    for job in (["girvan-newman", "--approximate"], ["greedy"]):
        cells = time_ours(*job, graph, "--modularity", scratch / "q.tsv", runs=1)[1]
        print_rows([" ".join(job), *cells, "modularity", best_modularity(scratch / "q.tsv")])


def main(scratch: Path, job: str = "", *graphs: str) -> None:
    jobs: dict[str, Callable[..., None]] = {
        "linkage": linkage, "large": large, "sampled": sampled, "betweenness": betweenness,
        "greedy": lambda *places: tree_beside_igraph("greedy", *places),
        "girvan-newman": lambda *places: tree_beside_igraph("girvan-newman", *places)}
    if job not in jobs:
        sys.exit(__doc__)
    print_rows(["Job", "Median and range (s)", "Peak (MiB)", "Peer (s)", "Times as fast"], ["---"] * 5)
    jobs[job](scratch, *map(Path, graphs))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder), *sys.argv[1:])
