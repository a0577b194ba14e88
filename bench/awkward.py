"""Times default `detect` on regular and degenerate graphs of under 100,000 edges, the slowest first.

Usage: awkward.py [FLAG OF DETECT...]
"""
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import igraph
from harness import measure, print_rows, table
from igraph import Graph


def clique_ring(count: int, size: int) -> Graph:
    ring = igraph.disjoint_union([Graph.Full(size)] * count)
    ring.add_edges([(c * size, (c + 1) % count * size + 1) for c in range(count)])
    return ring


def star_chain(count: int, size: int) -> Graph:
    chain = igraph.disjoint_union([Graph.Star(size)] * count)
    chain.add_edges([(c * size, c * size + size) for c in range(count - 1)])
    return chain


# Each makes a graph of about so many edges.
SHAPES: dict[str, Callable[[int], Graph]] = {
    "ring": lambda m: Graph.Ring(m),
    "path": lambda m: Graph.Ring(m, circular=False),
    "thick ring": lambda m: Graph.Lattice([m // 5], nei=5),
    "grid": lambda m: Graph.Lattice([int((m / 2) ** 0.5)] * 2, circular=False),
    "torus": lambda m: Graph.Lattice([int((m / 2) ** 0.5)] * 2),
    "ladder": lambda m: Graph.Lattice([2, m // 3], circular=False),
    "cubic grid": lambda m: Graph.Lattice([int((m / 3) ** (1 / 3))] * 3, circular=False),
    "hypercube": lambda m: Graph.Lattice([2] * max(d for d in range(20) if d << d <= 2 * m), circular=False),
    "star": lambda m: Graph.Star(m),
    "wheel": lambda m: Graph.Star(m // 2).union(Graph.Ring(m // 2)),
    "chain of stars": lambda m: star_chain(int(m**0.5), int(m**0.5)),
    "binary tree": lambda m: Graph.Tree(m, 2),
    "complete": lambda m: Graph.Full(int((2 * m) ** 0.5)),
    "complete bipartite": lambda m: Graph.Full_Bipartite(int(m**0.5), int(m**0.5)),
    "narrow bipartite": lambda m: Graph.Full_Bipartite(5, m // 5),
    "random bipartite": lambda m: Graph.Random_Bipartite(m // 8, m // 12, m=m),
    "ring of cliques": lambda m: clique_ring(m // 16, 6),
    "ring of large cliques": lambda m: clique_ring(max(3, m // 436), 30),
    "triangles": lambda m: igraph.disjoint_union([Graph.Full(3)] * (m // 3)),
    "random, degree 3": lambda m: Graph.Erdos_Renyi(2 * m // 3, m=m),
    "random, degree 6": lambda m: Graph.Erdos_Renyi(m // 3, m=m),
    "random, dense": lambda m: Graph.Erdos_Renyi(int(2 * m**0.5), m=m),
    "regular": lambda m: Graph.K_Regular(m // 6 * 2, 6),
    "preferential": lambda m: Graph.Barabasi(m // 3, 3),
    "power law": lambda m: Graph.Static_Power_Law(m // 8, m, 2.1),
}


def runs(scratch: Path) -> Iterator[tuple[float, str, int, str]]:
    for name, make in SHAPES.items():
        for edges in (2_000, 19_000, 99_000):
            graph = make(edges)
            graph.write_edgelist(str(scratch / "graph"))
            cost = measure("detect", scratch / "graph", "-o", scratch / "out", *sys.argv[1:])
            yield cost.seconds, name, graph.ecount(), " ".join(table(scratch / "out/levels.tsv")["clusters"])


if __name__ == "__main__":
    print_rows(["Seconds", "Graph", "Edges", "Clusters by level"], ["---"] * 4)
    with tempfile.TemporaryDirectory() as folder:
        print_rows(*([*run] for run in sorted(runs(Path(folder)), reverse=True)))
