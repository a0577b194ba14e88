"""`knn` beside scikit-learn and SciPy, and the share of the neighbours that `--approximate` finds."""
import tempfile
import time
from pathlib import Path
from typing import TypeAlias

import numpy as np
import numpy.typing as npt
import pandas as pd
from harness import measure, print_rows
from scipy.spatial import cKDTree
from sklearn.neighbors import NearestNeighbors

COUNT = 15
Points: TypeAlias = npt.NDArray[np.float64]


def groups(rng: np.random.Generator, size: int) -> Points:
    """30 normal groups in 15 dimensions, turned into 50, with noise in all of those."""
    centres = 3 * rng.normal(size=(30, 15))[rng.integers(30, size=size)]
    turned = (centres + rng.normal(size=(size, 15))) @ rng.normal(size=(15, 50))
    return np.asarray(turned + .3 * rng.normal(size=(size, 50)))


def peer_seconds(points: Points) -> float:
    start = time.perf_counter()
    if points.shape[1] < 10:
        cKDTree(points).query(points, COUNT + 1, workers=-1)
    else:
        NearestNeighbors(n_neighbors=COUNT).fit(points).kneighbors()
    return time.perf_counter() - start


def recall(points: Points, edges: Path) -> float:
    """Among the first thousand points."""
    found = pd.read_csv(edges, sep="\t", nrows=1000 * COUNT)["target"].to_numpy().reshape(-1, COUNT) - 1
    true = NearestNeighbors(n_neighbors=COUNT + 1, algorithm="brute").fit(points).kneighbors(points[:1000])[1]
    return float(np.mean([len(set(ours) & set(row)) for ours, row in zip(found, true)])) / COUNT


def main() -> None:
    rng = np.random.default_rng(1)
    print_rows(["Points", "Exact (s)", "Peer (s)", "Approximate (s)", "Share found"], ["---"] * 5)
    for name, points, exact in [("1,000,000 normal, in 3 dimensions", rng.normal(size=(10**6, 3)), True),
                                ("30,000 normal, in 100", rng.normal(size=(30_000, 100)), True),
                                ("100,000 in groups, in 50", groups(rng, 10**5), True),
                                ("1,000,000 in groups, in 50", groups(rng, 10**6), False)]:
        with tempfile.TemporaryDirectory() as work:
            table, edges = Path(work, "points.npy"), Path(work, "edges.tsv")
            np.save(table, points)
            times = [measure("knn", table, "-o", edges).seconds, peer_seconds(points)] if exact else []
            rough = measure("knn", table, "--approximate", "-o", edges).seconds
            cells = [f"{seconds:.1f}" for seconds in times] or ["", ""]
            print_rows([name, *cells, f"{rough:.1f}", recall(points, edges)])


main()
