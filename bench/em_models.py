"""Measures the EM and variational models side by side, with 32 groups.

Usage: em_models.py planted | large | links GRAPH... Run it on a quiet machine.
"""
import json
import statistics
import sys
import tempfile
from pathlib import Path

import pandas as pd
from harness import Cost, measure, print_rows, strata, table


class Planted:
    def __init__(self, scratch: Path, nodes: int, degree: float) -> None:
        self.graph, self.truth, self.labels, self.summary = (scratch / name for name in "gtls")
        strata("generate", "--nodes", nodes, "--blocks", 32, "--degree", degree, "--shares", "40,60",
               "--tail", 2.8, "-o", self.graph, "--truth", self.truth)

    def nmi(self) -> float:
        return float(table(strata("score", self.labels, "--truth", self.truth))["nmi"].iloc[0])

    def fit(self, flags: str, runs: int, *more: object) -> Cost:
        costs = [measure("fit", self.graph, "--k", 32, "--chains", 1, "-o", self.labels, "--summary",
                         self.summary, "--model", *flags.split(), *more) for _ in range(runs)]
        return Cost(statistics.median(cost.seconds for cost in costs), costs[0].mebibytes)

    def report(self, flags: str, runs: int, *more: object) -> None:
        cost = self.fit(flags, runs, *more)
        steps = json.loads(self.summary.read_text())["chains"][0]["steps"]
        print_rows([f"`{flags}`", steps, f"{cost.seconds:.2f}", f"{cost.mebibytes:.0f}", self.nmi()])

    def report_stream(self) -> None:
        edges = pd.read_csv(self.graph, sep="\t", dtype=str)
        arcs = pd.concat([edges, edges.set_axis(["target", "source"], axis=1)])
        rows = arcs.groupby("source")["target"].agg(" ".join).sample(frac=1, random_state=1)
        stream = self.graph.with_suffix(".stream")
        stream.write_text("".join(f"{node} {links}\n" for node, links in rows.items()))
        cost = measure("fit", stream, "--model", "online-vem", "--stream", "--k", 32, "-o", self.labels)
        print_rows(["`online-vem --stream`", 1, f"{cost.seconds:.2f}", f"{cost.mebibytes:.0f}", self.nmi()])


def side_by_side(scratch: Path) -> None:
    planted = Planted(scratch, 10_000, 21.3)
    print_rows(["`--model`", "Iterations", "Time (s)", "Peak (MiB)", "NMI"], ["---"] * 5)
    for flags in ("gsb", "fgsb --prune 0", "fgsb", "ppsb", "gppsb", "gppsb --batch", "enmm", "online-vem",
                  "oem", "enmm --random-start", "online-vem --random-start",
                  "online-vem --random-start --iterations 1"):
        planted.report(flags, 1 if flags == "gsb" else 15, "--threads", 1)
    planted.report_stream()

    print_rows([], ["`gppsb`", "Iterations", "Time (s)", "Held-out log likelihood"], ["---"] * 4)
    for form in ("", "--batch"):
        for most in (1, 2, 5, 10, 20, 500) if form else (1, 2, 5, 10, 20):
            cost = planted.fit(f"gppsb {form}", 5, "--iterations", most, "--holdout", 0.1, "--threads", 1)
            summary = json.loads(planted.summary.read_text())
            print_rows([form or "stochastic", summary["chains"][0]["steps"], f"{cost.seconds:.2f}",
                        f"{summary['holdout']['log_likelihood']:.4f}"])


def large(scratch: Path) -> None:
    planted = Planted(scratch, 500_000, 40.3)
    print_rows(["`--model`", "Iterations", "Time (s)", "Peak (MiB)", "NMI"], ["---"] * 5)
    for model in ("fgsb", "gppsb", "online-vem"):
        planted.report(model, 1)
    planted.report_stream()


def links(scratch: Path, graphs: list[Path]) -> None:
    print_rows(["Graph", "`gppsb`", "`ppsb`", "Adamic-Adar"], ["---"] * 4)
    for graph in graphs:
        scores = []
        for model in ("gppsb", "ppsb"):
            strata("fit", graph, "--model", model, "--k", 32, "--holdout", 0.1, "--summary", scratch / "s")
            scores.append(json.loads((scratch / "s").read_text())["holdout"])
        print_rows([graph.parent.name, scores[0]["auc"], scores[1]["auc"], scores[0]["adamic_adar_auc"]])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        if sys.argv[1:] == ["planted"]:
            side_by_side(Path(folder))
        elif sys.argv[1:] == ["large"]:
            large(Path(folder))
        elif sys.argv[1:2] == ["links"]:
            links(Path(folder), list(map(Path, sys.argv[2:])))
        else:
            sys.exit(__doc__)
