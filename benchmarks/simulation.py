"""Growing networks. Seeds are drawn anew on every call."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import netgrow as ng
import peers
from timing import Case, Command, Peer, netgrow

_WRITE_WITH_NETWORKIT = """
import sys, networkit as nk
graph = nk.generators.BarabasiAlbertGenerator(5, int(sys.argv[1]), sequential=True).generate()
nk.writeGraph(graph, sys.argv[2], nk.Format.EdgeListSpaceZero)
"""


def cases(folder: Path) -> Iterator[Case]:
    for n, m in (100, 5), (10**6, 5), (10**7, 5), (10**6, 1), (10**5, 100):
        yield Case(
            f"barabasi-albert, n={n:,}, m={m}",
            partial(ng.BarabasiAlbert(m).grow, n),
            peers.networkit_barabasi_albert(n, m),
            target=8 if (n, m) == (10**6, 5) else None,
        )
    for beta in 0.5, 0.9, 1.2, 1.5, 2, 3:
        n = 10**6
        yield Case(
            f"nonlinear-attachment, n={n:,}, m=5, beta={beta}",
            partial(ng.NonlinearAttachment(5, beta).grow, n),
            peers.igraph_nonlinear(n, 5, beta),
            target=8,
        )
    for n in 10**3, 10**6:
        path = folder / "edges.txt"
        yield Case(
            f"`netgrow simulate barabasi-albert`, n={n:,}, m=5, to a file",
            netgrow("simulate", "barabasi-albert", "--nodes", n, "--m", 5, "-o", path),
            Peer("NetworKit script", Command(("-c", _WRITE_WITH_NETWORKIT, str(n), str(path)))),
        )
