"""Every model from 10^4 to 10^7 edges, tokens or objects, beside the fastest peer that has it."""

import dataclasses
import math
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import igraph
import networkit
import networkx

import netgrow as ng
import peers
from timing import best_time, duration, judged, netgrow

SIZES = 10**4, 10**5, 10**6, 10**7
LEAST_RATIO, MOST_GROWTH = 8, 3  # against a peer from 10^6 on; of time per edge to 10^7
GROWTH_COLUMNS = ["Model", "Peer", "10^4", "10^5", "10^6", "10^7", "10^7 / 10^6"]
SCORING_COLUMNS = [
    "Model",
    "10^4",
    "10^5",
    "10^6",
    "10^7",
    "`fit`",
    "`netgrow simulate`",
    "`netgrow fit`",
]


def size_of(grown: object) -> int:
    for count in "numberOfEdges", "ecount", "number_of_edges", "__len__":
        if hasattr(grown, count):
            return getattr(grown, count)()
    return len(grown.births) if isinstance(grown, ng.Population) else grown.n_edges


def growth_cost(grow: Callable[[], object]) -> float:
    """Return the least time per edge, since the number of edges is random."""
    best, deadline = math.inf, time.perf_counter() + 1
    while best == math.inf or time.perf_counter() < deadline:
        started = time.perf_counter()
        grown = grow()
        best = min(best, (time.perf_counter() - started) / size_of(grown))
        del grown
    return best


@dataclasses.dataclass(frozen=True)
class Entry:
    """A model, and the ``extent`` to grow it to for about so many edges."""

    name: str
    model: ng.Model | Callable[[int], ng.Model]  # or a function of the extent
    extent: Callable[[int], float] = lambda n_edges: n_edges // 5
    peer: tuple[str, Callable[[int], object]] | None = None
    largest_for_peer: int = 10**7  # past it, the peer is credited with its last time per edge
    largest_scored: int = 10**7
    largest_fitted: int = 10**6

    def at(self, n_edges: int) -> tuple[ng.Model, float]:
        extent = self.extent(n_edges)
        return self.model(extent) if callable(self.model) else self.model, extent

    def growth(self) -> list[str]:
        cells, costs = [], []
        for size in SIZES:
            model, extent = self.at(size)
            model.grow(extent)
            costs += [growth_cost(partial(model.grow, extent))]
            cells += [f"{1e9 * costs[-1]:.3g} ns"]
            if self.peer:
                if size <= self.largest_for_peer:
                    theirs = growth_cost(partial(self.peer[1], extent))
                ratio = theirs / costs[-1]
                cells[-1] = judged(
                    f"{cells[-1]}, {ratio:.0f}x", ratio >= LEAST_RATIO or size < 10**6
                )
        growth = judged(f"{costs[-1] / costs[-2]:.1f}", costs[-1] <= MOST_GROWTH * costs[-2])
        return [self.name, self.peer[0] if self.peer else "none", *cells, growth]

    def scoring(self, folder: Path) -> list[str]:
        cells = []
        for size in (size for size in SIZES if size <= self.largest_scored):
            model, extent = self.at(size)
            grown = model.grow(extent)
            seconds = best_time(partial(model.log_likelihood, grown), fewest_runs=2)
            cells += [f"{1e9 * seconds / size_of(grown):,.0f} ns"]
        model, extent = self.at(self.largest_fitted)
        grown = model.grow(extent)
        seconds = best_time(lambda: ng.fit(grown, type(model)), fewest_runs=1)
        fit = f"{duration(seconds)} for {size_of(grown):,}"
        commands = (duration(best_time(c, fewest_runs=1)) for c in _commands(model, extent, folder))
        return [self.name, *cells, *[""] * (len(SIZES) - len(cells)), fit, *commands]


def _commands(model: ng.Model, extent: float, folder: Path) -> list[Callable[[], None]]:
    path, nodes = folder / "grown.csv", folder / "nodes.csv"
    simulate = ["--horizon" if isinstance(model, ng.MultiplicativeGrowth) else "--nodes", extent]
    for name, value in model.values().items():
        flag = name.replace("_", "-")
        simulate += (
            [f"--{'' if value else 'no-'}{flag}"]
            if isinstance(value, bool)
            else [f"--{flag}", value]
        )
    fit = ["fit", path, "--model", model.name]
    if isinstance(model, ng.Fitness):
        simulate, fit = [*simulate, "--node-output", nodes], [*fit, "--node-times", nodes]
    return [netgrow("simulate", model.name, *simulate, "-o", path), netgrow(*fit)]


ENTRIES = [
    Entry(
        "erdos-renyi, mean degree 10",
        lambda n: ng.ErdosRenyi(10 / n),
        peer=(
            "NetworKit",
            lambda n: networkit.generators.ErdosRenyiGenerator(n, 10 / n).generate(),
        ),
    ),
    Entry(
        "erdos-renyi, theta=0.5",
        ng.ErdosRenyi(0.5),
        lambda n_edges: math.isqrt(4 * n_edges),
        ("NetworKit", lambda n: networkit.generators.ErdosRenyiGenerator(n, 0.5).generate()),
    ),
    Entry(
        "barabasi-albert, m=5",
        ng.BarabasiAlbert(5),
        peer=("NetworKit", lambda n: peers.networkit_barabasi_albert(n, 5).work()),
    ),
    Entry("barabasi-albert, Poisson m", ng.BarabasiAlbert("poisson(4, loc=1)")),
    Entry(
        "nonlinear-attachment, m=5, beta=0.5",
        ng.NonlinearAttachment(5, 0.5),
        peer=("igraph", lambda n: peers.igraph_nonlinear(n, 5, 0.5).work()),
    ),
    Entry("fitness, m=5", ng.Fitness(5)),
    Entry("aging, m=5, nu=0.5", ng.Aging(5, 0.5)),
    Entry(
        "price, c=5, rho=0.5",
        ng.Price(5, 0.5),
        peer=("igraph", lambda n: igraph.Graph.Barabasi(n, 5, directed=True, zero_appeal=5)),
    ),
    Entry("copying, c=5, delta=0.5", ng.Copying(5, 0.5)),
    Entry(
        "duplication, p=0.4, r=1",
        ng.Duplication(0.4, 1),
        lambda n_edges: n_edges // 4,
        ("networkx", lambda n: networkx.partial_duplication_graph(n, 2, 0.4, 1)),
        largest_for_peer=10**6,
        largest_fitted=10**5,
    ),
    Entry(
        "connected-duplication, p=0.4",
        ng.ConnectedDuplication(0.4),
        lambda n_edges: n_edges // 4,
        ("networkx", lambda n: networkx.duplication_divergence_graph(n, 0.4)),
        largest_for_peer=10**5,  # its cost is quadratic
    ),
    Entry(
        "directed-scale-free",
        ng.DirectedScaleFree(0.41, 0.54, 0.05, 0.2, 0),
        lambda n_edges: int(0.46 * n_edges),
        ("networkx", networkx.scale_free_graph),
        largest_for_peer=10**6,
    ),
    Entry(
        "random-walk, 0 or 2 hops",
        ng.RandomWalk("uniform", {0: 0.3, 2: 0.7}),
        lambda n_edges: n_edges // 2,
        largest_fitted=10**4,
    ),
    Entry(
        "bloem-reddy-orbanz, alpha=0.3, lam=2",
        ng.BloemReddyOrbanz(0.3, 2),
        lambda n_edges: int(0.67 * n_edges),
        largest_scored=10**4,
        largest_fitted=10**4,
    ),
    Entry("simon, rho=0.1", ng.Simon(0.1), int),
    Entry("multiplicative-growth", ng.MultiplicativeGrowth(), math.log),
]
