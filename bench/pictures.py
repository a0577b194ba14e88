"""Times `draw` and checks its geometry, and measures what the report and the figures add to `detect`.

Usage: pictures.py draw [GRAPH LABELS]..., or pictures.py report GRAPH... Run it on a quiet machine.
LABELS is a table `node cluster weight`.
"""
import json
import statistics
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from harness import measure, print_rows, strata, table
from scipy.spatial import cKDTree

RUNS = 3
PLANTED = [(12, 20, 0.1, 2), (12, 400, 0.1, 2), (500, 10, 0.1, 2), (12, 20, 1, 7)]  # As `planted` takes them.


def planted(scratch: Path, values: int, degree: int, pies: float, slices: int) -> tuple[Path, Path]:
    """10,000 nodes, of which the share `pies` hold `slices` values: their own and those that follow it."""
    graph, truth, labels = scratch / "graph.tsv", scratch / "truth.tsv", scratch / "soft.tsv"
    strata("generate", "--nodes", 10_000, "--blocks", values, "--degree", degree,
           "-o", graph, "--truth", truth)
    own = table(truth)["level1"].str[1:].astype(int)
    held = np.where(np.random.default_rng(1).random(len(own)) < pies, slices, 1)
    rows = [(node, (value + i) % values, 1)
            for (node, value), count in zip(own.items(), held) for i in range(count)]
    pd.DataFrame(rows, columns=["node", "cluster", "weight"]).to_csv(labels, sep="\t", index=False)
    return graph, labels


def geometry(coordinates: Path, labels: Path) -> list[object]:
    """The neighbourhoods' purity, the nodes of two values that lie between them, and the nearest pair."""
    places = table(coordinates).astype(float)
    shares = table(labels)
    held = shares[shares.index.isin(places.index)].groupby(level=0)["cluster"].agg(list)
    single = held[held.str.len() == 1].str[0]
    nearest = cKDTree(places).query(places, 2)[0][:, 1].min()
    if single.empty:
        return ["", "", nearest]
    points = places.loc[single.index]
    neighbours = cKDTree(points).query(points, 6)[1][:, 1:]
    purity = (single.to_numpy()[neighbours] == single.to_numpy()[:, None]).mean()
    centroids = points.groupby(single).mean()
    between = [np.dot(*(centroids.loc[pair] - places.loc[node]).to_numpy()) < 0
               for node, pair in held[held.str.len() == 2].items() if set(pair) <= set(centroids.index)]
    return [purity, f"{sum(between)} of {len(between)}" if between else "", nearest]


def time_drawing(name: str, graph: Path, labels: Path, scratch: Path) -> None:
    def seconds(form: str) -> str:
        costs = [measure("draw", graph, "--labels", labels, "-o", scratch / f"figure.{form}",
                         "--coordinates", scratch / "places.tsv") for _ in range(RUNS)]
        return f"{statistics.median(cost.seconds for cost in costs):.1f}"

    print_rows([name, seconds("svg"), seconds("png"), *geometry(scratch / "places.tsv", labels)])


def time_report(graph: Path, folder: Path) -> None:
    total = measure("detect", graph, "-o", folder).seconds
    stages = json.loads((folder / "run.json").read_text())["stages"]
    drawing = next(stage["seconds"] for stage in stages if stage["stage"] == "drawing")
    print_rows([graph.name, len(table(folder / "clusters.tsv")) - 1, f"{total:.2f}", drawing,
                f"{drawing / (total - drawing):.1%}", f"{(folder / 'report.html').stat().st_size / 1e6:.2f}"])


def main(job: str, files: list[Path], scratch: Path) -> None:
    if job == "report":
        print_rows(["Graph", "Clusters", "`detect` (s)", "Drawing (s)", "Added", "Report (MB)"], ["---"] * 6)
        for graph in files:
            time_report(graph, scratch / "out")
        return
    print_rows(["Input", "SVG (s)", "PNG (s)", "Purity", "Between", "Nearest pair"], ["---"] * 6)
    for graph, labels in zip(files[::2], files[1::2]):
        time_drawing(graph.parent.name, graph, labels, scratch)
    if files:
        return
    for values, degree, pies, slices in PLANTED:
        name = f"{values} values, degree {degree}, {pies:.0%} pies of {slices}"
        time_drawing(name, *planted(scratch, values, degree, pies, slices), scratch)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(sys.argv[1], [Path(name) for name in sys.argv[2:]], Path(temporary))
