"""Whether a map keeps the graph that it is given."""

import dataclasses
import itertools
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any

import numpy as np

from netgrow.core.errors import InputError
from netgrow.core.history import History
from netgrow.core.result import Result
from netgrow.core.seeds import Rng, seeding
from netgrow.files import NetworkLike, as_history
from netgrow.models.base.graphs import start_graph
from netgrow.models.base.network import NetworkModel
from netgrow.models.erdos_renyi import ErdosRenyi
from netgrow.theory.schemes import Scheme

_MOST_GRAPHS = 64


@dataclasses.dataclass(frozen=True, repr=False)
class EvolutionTest(Result):
    """The outcome of `is_evolution_map`. It is true if no counterexample was found.

    Attributes
    ----------
    counterexample
        A graph and what the map made of it, or None.
    """

    n_trials: int
    counterexample: tuple[History, History] | None

    def __bool__(self) -> bool:
        return self.counterexample is None

    def fields(self) -> dict[str, Any]:
        """Return what `to_dict` holds besides the version."""
        edges = [graph.labels[graph.edges].tolist() for graph in self.counterexample or ()]
        return {"is_evolution_map": bool(self), "trials": self.n_trials, "counterexample": edges}

    def summary(self) -> str:
        """Say what was found."""
        if self:
            return f"An evolution map in all {self.n_trials:,} trials."
        before, after = self.fields()["counterexample"]
        return f"Not an evolution map: it took the edges {before} to {after}."


def is_evolution_map(
    mapping: Scheme | NetworkModel | Callable[[History], History],
    graphs: Iterable[NetworkLike] | None = None,
    *,
    n_repeats: int = 20,
    rng: Rng = None,
) -> EvolutionTest:
    """Test that a map's result always induces, on its first vertices, the graph it was given.

    Parameters
    ----------
    mapping
        A scheme, a function of a `History`, or a model, which then adds three vertices.
    graphs
        The graphs to try. By default the simple graphs on 4 vertices, or on a scheme's number:
        all of them, or 64 at random. Those that a model cannot continue are passed over.
    n_repeats
        The trials on each graph, since the map may be random.
    """
    generator, n_nodes, directed = np.random.default_rng(seeding(rng).key), 4, False

    def apply(graph: History) -> History:
        if isinstance(mapping, NetworkModel):
            return mapping.grow(graph.n_nodes + 3, start=graph, rng=generator)
        return mapping(graph, rng=generator) if isinstance(mapping, Scheme) else mapping(graph)

    if isinstance(mapping, Scheme):
        n_nodes, directed = mapping.sizes[0], mapping.models[0].is_directed
    elif isinstance(mapping, NetworkModel):
        directed = mapping.is_directed
    n_trials, refusal = 0, InputError("give at least one graph to try")
    for graph in (
        _simple_graphs(n_nodes, directed, generator) if graphs is None else map(as_history, graphs)
    ):
        try:
            for _ in range(n_repeats):
                image, n_trials = as_history(apply(graph)), n_trials + 1
                if not keeps(graph, image):
                    return EvolutionTest(n_trials, (graph, image))
        except InputError as error:
            if graphs is not None or not isinstance(mapping, Scheme | NetworkModel):
                raise
            refusal = error
    if not n_trials:
        raise refusal
    return EvolutionTest(n_trials, None)


def keeps(graph: History, image: History) -> bool:
    """Tell whether an image induces a graph on its first vertices."""
    return image.n_nodes >= graph.n_nodes and shape(image.select(graph.n_nodes)) == shape(graph)


def shape(graph: History) -> Hashable:
    """Return the graph on the vertices' numbers, without its times."""
    ends = (graph.edges if graph.directed else np.sort(graph.edges, axis=1)).astype(np.int64)
    return graph.n_nodes, graph.directed, np.sort(ends[:, 0] << 32 | ends[:, 1]).tobytes()


def _simple_graphs(n_nodes: int, directed: bool, rng: np.random.Generator) -> Iterator[History]:
    n_slots = n_nodes * (n_nodes - 1) // (1 if directed else 2)
    if 2 ** min(n_slots, 63) <= _MOST_GRAPHS:
        slots = [(u, v) for u, v in itertools.permutations(range(n_nodes), 2) if directed or u > v]
        for kept in itertools.product([False, True], repeat=n_slots):
            yield start_graph(list(itertools.compress(slots, kept)), n_nodes, directed=directed)
        return
    for _ in range(_MOST_GRAPHS):
        yield ErdosRenyi(min(0.5, 4 / n_nodes), directed).grow(n_nodes, rng=rng)
