"""Generating schemes: random maps from graphs of n vertices to graphs of N."""

import collections
import dataclasses
from typing import Any

import numpy as np

from netgrow.core.arrays import Floats
from netgrow.core.errors import InputError
from netgrow.core.history import History
from netgrow.core.parameters import whole_number
from netgrow.core.provenance import Provenance
from netgrow.core.seeds import Rng, seeding
from netgrow.files import NetworkLike, as_history
from netgrow.models.base.network import NetworkModel, TooManyOutcomesError


@dataclasses.dataclass(frozen=True, repr=False)
class Scheme:
    """Models applied in turn: model i takes ``sizes[i]`` vertices to ``sizes[i + 1]``.

    Get one from `scheme`, and join two with `then` or, right to left, with ``@``.
    """

    models: tuple[NetworkModel, ...]
    sizes: tuple[int, ...]

    def then(self, later: "Scheme") -> "Scheme":
        """Return this scheme followed by another."""
        if self.sizes[-1] != later.sizes[0]:
            raise InputError(
                f"the first scheme ends with {self.sizes[-1]:,} vertices, so the second must "
                f"start with as many; it starts with {later.sizes[0]:,}"
            )
        if self.models[-1].is_directed != later.models[0].is_directed:
            raise InputError("schemes can be joined only if both are directed, or neither")
        return Scheme(self.models + later.models, self.sizes + later.sizes[1:])

    def __matmul__(self, earlier: "Scheme") -> "Scheme":
        return earlier.then(self)

    def __call__(self, graph: NetworkLike | None = None, *, rng: Rng = None) -> History:
        """Apply the scheme to a graph, by default the first model's start."""
        graph, seeds = self._start(graph), seeding(rng)
        for model, n_nodes in zip(self.models, self.sizes[1:], strict=True):
            graph = model.grow(n_nodes, start=graph, rng=seeds)
        source = Provenance((f"Grown by {self}.",), {"scheme": repr(self)}, seeds.seed)
        return dataclasses.replace(graph, provenance=source)

    def step_log_likelihoods(self, history: NetworkLike, *, given: Any = None) -> Floats:
        """Return the terms of the product formula, each under the model that made its step.

        ``given`` is a time or a start graph, and by default the arrival of vertex n.
        """
        history = as_history(history, model=self.models[0])
        if history.n_nodes < self.sizes[-1]:
            raise InputError(
                f"the scheme ends with {self.sizes[-1]:,} vertices; got {history.n_nodes:,}"
            )
        times = history.node_times[np.array(self.sizes) - 1]
        states = list(map(history.until, times))
        if tuple(state.n_nodes for state in states) != self.sizes:
            raise InputError("vertices arrive together where the scheme starts, turns or ends")
        starts = [times[0] if given is None else given, *times[1:-1]]
        legs = zip(self.models, states[1:], starts, strict=True)
        return np.concatenate([m.step_log_likelihoods(end, given=t) for m, end, t in legs])

    def log_likelihood(self, history: NetworkLike, *, given: Any = None) -> float:
        """Return the log-probability that the scheme took a history from n vertices to N."""
        return float(self.step_log_likelihoods(history, given=given).sum())

    def law(self, graph: NetworkLike | None = None, *, most: int = 20_000) -> dict[History, float]:
        """Return the probability of each history that the scheme can make of a tiny graph.

        It raises an `InputError` once it has listed ``most`` of them along the way.
        """
        law = {self._start(graph): 1.0}
        for model, n_nodes in zip(self.models, self.sizes[1:], strict=True):
            waiting, law = collections.deque(law.items()), {}
            while waiting:
                before, p = waiting.popleft()
                if before.n_nodes == n_nodes:
                    law[before] = p
                    continue
                step = model.step_law(before, most=most)
                waiting += [(after, p * q) for after, q in step.items()]
                if (most := most - len(step)) < 0:
                    raise TooManyOutcomesError("the scheme has too many outcomes to list")
        return law

    def _start(self, graph: NetworkLike | None) -> History:
        graph = self.models[0].default_start() if graph is None else graph
        graph = as_history(graph, model=self.models[0])
        if graph.n_nodes != self.sizes[0]:
            raise InputError(
                f"the scheme takes a graph of {self.sizes[0]:,} vertices; got {graph.n_nodes:,}"
            )
        return graph

    def __repr__(self) -> str:
        legs = zip(self.models, self.sizes[1:], strict=True)
        return (
            ", then ".join(f"{model} to {n:,}" for model, n in legs) + f", from {self.sizes[0]:,}"
        )


def scheme(model: NetworkModel, n_from: int, n_to: int) -> Scheme:
    """Return a model's scheme from one number of vertices to another.

    Examples
    --------
    >>> import netgrow as ng
    >>> both = ng.scheme(ng.ErdosRenyi(0.5), 1, 10).then(ng.scheme(ng.BarabasiAlbert(2), 10, 50))
    >>> len(both.step_log_likelihoods(both(rng=1)))
    49
    """
    if not isinstance(model, NetworkModel):
        raise InputError(f"expected a network model, such as ErdosRenyi(0.5); got {model!r}")
    n_from = whole_number("n_from", n_from, low=1)
    return Scheme((model,), (n_from, whole_number("n_to", n_to, low=n_from)))
