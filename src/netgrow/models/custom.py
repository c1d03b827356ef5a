"""Users' own models: a step in plain Python, or a weight of degree and age."""

import abc
import collections
import dataclasses
import functools
import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np

from netgrow.core import progress
from netgrow.core.arrays import Floats, log
from netgrow.core.errors import InputError
from netgrow.core.history import History
from netgrow.core.seeds import Seeding
from netgrow.kernels.jit import elementwise
from netgrow.kernels.philox import uniform
from netgrow.models.base.by_age import AgeAttachment
from netgrow.models.base.graphs import start_graph, with_step
from netgrow.models.base.network import Faults, NetworkModel, Outcomes
from netgrow.models.base.steps import Steps

StepLaw = Mapping[Any, float] | Iterable[tuple[Any, float]]
_Step = tuple[tuple[int, int], ...]


@dataclasses.dataclass(frozen=True)
class StepModel(NetworkModel):
    """A model given by the law of its next step. It runs in plain Python.

    Define `step`, and declare with `parameter` whatever a fit should estimate. `from_step`
    makes one of a function. It starts as one edge, unless `default_start` is overridden.
    """

    @abc.abstractmethod
    def step(self, graph: History) -> StepLaw:
        """Return each outcome of the next step with its probability, as a dict or as pairs.

        The step brings vertex ``graph.n_nodes``. An outcome is the vertex that it links to,
        or a tuple of such vertices and of any other edges, as pairs.
        """

    def default_start(self) -> History:
        """Return one edge."""
        return start_graph([(1, 0)], 2, directed=self.is_directed)

    def _law(self, graph: History) -> dict[_Step, float]:
        law: dict[_Step, float] = collections.defaultdict(float)
        given = self.step(graph)
        try:
            for outcome, probability in given.items() if isinstance(given, Mapping) else given:
                law[self._edges(outcome, graph.n_nodes)] += (
                    probability if probability >= 0 else math.nan
                )
        except (TypeError, ValueError) as error:
            raise InputError(
                "a step must give each outcome a probability, and an outcome is a vertex from 0 "
                f"to {graph.n_nodes} or a tuple of such vertices and pairs of them ({error})"
            ) from error
        if not abs((total := math.fsum(law.values())) - 1) < 1e-9:
            raise InputError(
                f"a step's probabilities must be at least 0 and sum to 1, but from "
                f"{graph.n_nodes} vertices they sum to {total:g}"
            )
        return dict(sorted(law.items()))

    def _edges(self, outcome: Any, n: int) -> _Step:
        edges = []
        for item in outcome if isinstance(outcome, Iterable) else [outcome]:
            ends = item if isinstance(item, Iterable) else (n, item)
            source, target = (range(n + 1).index(end) for end in ends)
            edges.append(
                (source, target) if self.is_directed or source > target else (target, source)
            )
        return tuple(sorted(edges))

    def _grow(self, start: History, n_nodes: int, n_steps: int | None, seeds: Seeding) -> History:
        graph = dataclasses.replace(start, provenance=self.provenance(seeds))
        for n in range(start.n_nodes, n_nodes):
            progress.report("Growing", n / n_nodes)
            law = self._law(graph)
            sums = np.cumsum(list(law.values()))
            chosen = np.searchsorted(sums, uniform(seeds.key, n, 0) * sums[-1], side="right")
            graph = with_step(graph, list(law)[chosen], n + 1)
        return graph

    def _faults(self, steps: Steps) -> Faults:
        yield np.flatnonzero(np.diff(steps.n_before) != 1), "a step does not bring one vertex"

    def _score(self, steps: Steps) -> Floats:
        added = np.split(steps.edges, steps.offsets[1:-1])
        return log(
            [
                self._law(steps.before(step)).get(self._edges(edges.tolist(), int(n)), 0.0)
                for step, (edges, n) in enumerate(zip(added, steps.n_old, strict=True))
            ]
        )

    def _outcomes(self, graph: History) -> Outcomes:
        return ((edges, graph.n_nodes + 1) for edges in self._law(graph))


@dataclasses.dataclass(frozen=True)
class WeightModel(AgeAttachment):
    """Each newcomer links to m distinct vertices, chosen by a weight of degree and age.

    Define `weight`, and declare with `parameter` whatever a fit should estimate.
    `from_weight` makes one of a function. A weight of degree alone, or one of degree times
    one of age, runs on the catalogue's compiled code. Any other is evaluated for every vertex
    at every step.
    """

    @abc.abstractmethod
    def weight(self, degree: Floats, age: Floats) -> Any:
        """Return the weights, given arrays. The last vertex before the newcomer has age 1."""

    def log_weight(self, degrees: Floats, ages: Floats) -> Floats:
        """Return the logs of the weights, or raise if one is negative or not finite."""
        with np.errstate(all="ignore"):
            weights = np.broadcast_to(
                np.asarray(self.weight(degrees, ages), np.float64), ages.shape
            )
        if not (is_valid := (weights >= 0) & (weights < np.inf)).all():
            bad = np.argmin(is_valid)
            raise InputError(
                f"a weight must be finite and at least 0, but degree {degrees[bad]:g} at age "
                f"{ages[bad]:g} has {weights[bad]:g}"
            )
        return log(weights)


@dataclasses.dataclass(frozen=True)
class _FromStep(StepModel):
    function: Callable[[History], StepLaw]
    start: History | None
    directed: bool

    @property
    def is_directed(self) -> bool:
        return self.directed

    def step(self, graph: History) -> StepLaw:
        return self.function(graph)

    def default_start(self) -> History:
        return super().default_start() if self.start is None else self._checked(self.start)


@dataclasses.dataclass(frozen=True)
class _FromWeight(WeightModel):
    function: Callable[[Any, Any], Any] = dataclasses.field(kw_only=True)

    def weight(self, degree: Floats, age: Floats) -> Any:
        return self._on_arrays(degree, age)

    @functools.cached_property
    def _on_arrays(self) -> Callable[[Floats, Floats], Any]:
        try:
            self.function(np.array([1.0, 2.0]), np.array([1.0, 2.0]))
        except (TypeError, ValueError):  # it is written for one vertex, with `if` or `math`
            return elementwise(self.function)
        return self.function


def from_step(
    step: Callable[[History], StepLaw],
    *,
    start: History | None = None,
    directed: bool | None = None,
) -> StepModel:
    """Make a model of a function that gives the law of the next step; see `StepModel.step`.

    Examples
    --------
    >>> def to_a_leaf(graph):
    ...     leaves = np.flatnonzero(graph.degrees() == 1)
    ...     return {leaf: 1 / len(leaves) for leaf in leaves}
    >>> int(from_step(to_a_leaf).grow(50, rng=1).degrees().max())  # a path
    2
    """
    return _FromStep(step, start, bool(start and start.directed) if directed is None else directed)


def from_weight(weight: Callable[[Any, Any], Any], m: Any = 1) -> WeightModel:
    """Make an attachment model of a function of degree and age; see `WeightModel`.

    It may be written for NumPy arrays or for single numbers, which numba then compiles.

    Examples
    --------
    >>> model = from_weight(lambda degree, age: degree * np.exp(-age / 50), m=2)
    >>> model.grow(100_000, rng=1)
    <History: 100,000 vertices, 199,997 undirected edges>
    """
    return _FromWeight(m, function=weight)
