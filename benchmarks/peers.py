"""Other libraries' generators, with their conventions matched to ours."""

import functools

import igraph
import networkit

from timing import Peer


@functools.cache
def networkit_barabasi_albert(n: int, m: int) -> Peer:
    generator = functools.partial(networkit.generators.BarabasiAlbertGenerator, sequential=True)
    return Peer("NetworKit", lambda: generator(m, n).generate())


@functools.cache
def igraph_nonlinear(n: int, m: int, beta: float) -> Peer:
    options = {"power": beta, "outpref": True, "zero_appeal": 1e-9}  # it refuses an appeal of 0
    return Peer("igraph", lambda: igraph.Graph.Barabasi(n, m, **options))
