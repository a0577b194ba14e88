"""Times `detect` on large planted graphs within a memory budget, and scores what it finds.

Usage: large.py growth | friendster [SCALE [MEMORY]]. It needs 6 GB in the temporary folder at the scale 0.1.
"""
import json
import sys
import tempfile
from pathlib import Path

import pandas as pd
from harness import measure, print_rows, strata, table


def level_scores(out: Path, truth: Path) -> list[float]:
    scores = table(strata("score", out / "membership.tsv", "--truth", truth))
    return [float(ami) for ami in scores[scores.index == scores["truth"]]["ami"]]


def motif_score(out: Path, motifs: Path) -> float:
    """The adjusted Rand index of the nodes' level-1 motifs."""
    level1 = pd.read_csv(out / "membership.tsv", sep="\t", usecols=[0, 1], index_col=0)["level1"]
    level1.map(table(out / "clusters.tsv")["motif"]).rename("motif").to_csv(out / "found.tsv", sep="\t")
    return float(table(strata("score", out / "found.tsv", "--truth", motifs))["ari"].iloc[0])


def growth(scratch: Path) -> None:
    graph, truth, out = scratch / "g.sgraph", scratch / "truth.tsv", scratch / "out"
    print_rows(["Nodes", "Time (s)", "Peak (MiB)", "AMI, level 1", "AMI, level 2"], ["---"] * 5)
    for nodes in (200_000, 2_000_000):
        strata("generate", "--nodes", nodes, "--blocks", "16,4", "--degree", 55, "--shares", "30,35,35",
               "--tail", 2.8, "-o", graph, "--truth", truth)
        cost = measure("detect", graph, "-o", out, "--depth", 2, "--memory", "1536M")
        print_rows([f"{nodes:,}", f"{cost.seconds:.1f}", f"{cost.mebibytes:.0f}", *level_scores(out, truth)])


def friendster(scratch: Path, scale: str = "0.1", memory: str = "4G") -> None:
    graph, truth, motifs = scratch / "g.sgraph", scratch / "truth.tsv", scratch / "motifs.tsv"
    print_rows(["Job", "Time (s)", "Peak (MiB)", "AMI, level 1", "AMI, level 2", "Motifs, ARI"], ["---"] * 6)
    cost = measure("generate", "--preset", "friendster", "--scale", scale, "-o", graph, "--truth", truth,
                   "--motifs", motifs, "--memory", memory)
    print_rows(["`generate`", f"{cost.seconds:.0f}", f"{cost.mebibytes:.0f}", "", "", ""])
    for preset in ("default", "friendster"):
        out = scratch / preset
        cost = measure("detect", graph, "-o", out, "--preset", preset, "--depth", 2, "--memory", memory)
        print_rows([f"`detect --preset {preset}`", f"{cost.seconds:.0f}", f"{cost.mebibytes:.0f}",
                    *level_scores(out, truth), motif_score(out, motifs)])
        stages = json.loads((out / "run.json").read_text())["stages"]
        print(", ".join(f"{stage['stage']} {stage['seconds']:.0f} s" for stage in stages), file=sys.stderr)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        if sys.argv[1:] == ["growth"]:
            growth(Path(folder))
        elif sys.argv[1:2] == ["friendster"]:
            friendster(Path(folder), *sys.argv[2:])
        else:
            sys.exit(__doc__)
