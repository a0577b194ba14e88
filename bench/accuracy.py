"""Scores default `detect` beside igraph on real graphs.

Usage: accuracy.py FOLDER... Each has an edge list, and either `labels.tsv` (a node and its class at each
level, with no header) or one overlapping community a line in `*.cmty.txt`.
"""
import random
import sys
import tempfile
from pathlib import Path

import igraph
import numpy as np
import pandas as pd
from harness import detect, print_rows, simple_edges, table
from sklearn.metrics import adjusted_mutual_info_score

METHODS = ["strata", "Leiden", "Louvain", "Infomap"]
LEVELS_SCORED = 6  # So that a flood of levels gains nothing.


def edge_file(folder: Path) -> Path:
    patterns = ["*edges*", "*.edgelist", "*graph.txt*", f"{folder.name}.txt"]
    return next(path for pattern in patterns for path in folder.glob(pattern))


def run_methods(folder: Path, scratch: Path, with_infomap: bool) -> list[pd.DataFrame]:
    """For each method, a column of labels for each of its levels."""
    ours = detect(edge_file(folder), scratch / "out", "--compare-depth", 0)
    graph = igraph.Graph(len(ours), simple_edges(edge_file(folder), ours.index).tolist())
    random.seed(1)
    peers = [[graph.community_leiden("modularity", n_iterations=10)],
             graph.community_multilevel(return_levels=True)]
    if with_infomap:
        peers.append([graph.community_infomap()])
    return [ours] + [pd.DataFrame([level.membership for level in levels], columns=ours.index).T
                     for levels in peers]


def mean_ami(truth: pd.DataFrame, found: pd.DataFrame) -> float:
    """Each true level against the best level found."""
    nodes = truth.index.intersection(found.index)
    return float(np.mean([max(adjusted_mutual_info_score(truth.loc[nodes, t], found.loc[nodes, f])
                              for f in found.columns[:LEVELS_SCORED]) for t in truth]))


def mean_best_f1(communities: list[list[str]], labels: pd.Series) -> float:
    """Each true community against the cluster that matches it best."""
    members = pd.Series(communities).explode().map(labels)
    shared = members.groupby([members.index, members]).size()
    true_sizes = shared.groupby(level=0).transform("sum")
    found_sizes = labels.value_counts()[shared.index.get_level_values(1)].to_numpy()
    return float((2 * shared / (true_sizes + found_sizes)).groupby(level=0).max().mean())


def main(folders: list[Path], scratch: Path) -> None:
    print_rows(["Graph", "Recommended level", *METHODS], ["---"] * 6)
    scores = []
    for path in (path for folder in folders for path in folder.glob("labels.tsv")):
        truth = pd.read_csv(path, sep="\t", header=None, dtype=str, keep_default_na=False).set_index(0)
        found = run_methods(path.parent, scratch, True)
        recommended = found[0].loc[:, (table(scratch / "out/levels.tsv")["recommended"] == "1").to_numpy()]
        scores.append([mean_ami(truth, levels) for levels in [recommended, *found]])
        print_rows([path.parent.name, *scores[-1]])
    if scores:
        print_rows(["Mean", *np.mean(scores, axis=0)])

    for path in (path for folder in folders for path in folder.glob("*.cmty.txt")):
        communities = [line.split() for line in path.read_text().splitlines()]
        for method, result in zip(METHODS, run_methods(path.parent, scratch, False)):
            levels = ", ".join(f"{mean_best_f1(communities, result[level]):.3f}" for level in result)
            print(f"{path.parent.name}, F1 by level, {method}: {levels}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main([Path(folder) for folder in sys.argv[1:]], Path(name))
