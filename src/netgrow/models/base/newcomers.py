"""Models whose every step brings one vertex and its edges to older ones."""

import abc
import dataclasses
import itertools
from collections.abc import Iterable

import numpy as np

from netgrow.core.arrays import Floats, Vertices
from netgrow.core.history import History
from netgrow.core.seeds import Seeding
from netgrow.models.base.graphs import with_newcomers
from netgrow.models.base.network import Faults, NetworkModel, Outcomes
from netgrow.models.base.steps import Steps


@dataclasses.dataclass(frozen=True)
class NewcomerModel(NetworkModel):
    """A strict evolution map: the graph on the first n vertices never changes."""

    @property
    def with_replacement(self) -> bool:
        """Whether a newcomer may choose a vertex twice."""
        return False

    @abc.abstractmethod
    def _draw(self, start: History, n_nodes: int, key: np.uint64) -> Vertices:
        """Return the start's edges, then the newcomers'."""

    def _grow(self, start: History, n_nodes: int, n_steps: int | None, seeds: Seeding) -> History:
        edges = self._draw(start, n_nodes, seeds.key)
        return with_newcomers(start, edges, n_nodes, self.provenance(seeds))

    def _faults(self, steps: Steps) -> Faults:
        yield np.flatnonzero(np.diff(steps.n_before) > 1), "several vertices arrive together"
        is_old = np.maximum(steps.edges[:, 0], steps.edges[:, 1]) < steps.n_old.repeat(steps.sizes)
        yield (
            steps.with_edge(is_old | steps.loops),
            "an edge does not join a newcomer to an older vertex",
        )
        if self.DIRECTED:
            backward = steps.edges[:, 0] < steps.edges[:, 1]
            yield steps.with_edge(backward), "an edge runs from an older vertex to the newcomer"
        if not self.with_replacement:
            yield steps.with_edge(steps.repeats), "a newcomer chooses a vertex twice"

    def _possible_sizes(self, graph: History) -> Iterable[int]:
        return range(graph.n_nodes + 1)

    def _outcomes(self, graph: History) -> Outcomes:
        n = graph.n_nodes
        choose = (
            itertools.combinations_with_replacement
            if self.with_replacement
            else itertools.combinations
        )
        for size in self._possible_sizes(graph):
            for targets in choose(range(n), size):
                yield [(n, target) for target in targets], n + 1


def log_factorials(largest: int) -> Floats:
    """Return ln k! for k from 0."""
    return np.cumsum(np.log(np.maximum(np.arange(largest + 1), 1)))


def log_repeat_orders(steps: Steps) -> Floats:
    """Return for each step the log of the orders in which its equal targets can be drawn."""
    keys = steps.step_of_edge[steps.repeats] << 32 | steps.targets[steps.repeats]
    distinct, n_repeats = np.unique(keys, return_counts=True)
    terms = log_factorials(n_repeats.max(initial=0) + 1)[n_repeats + 1]
    return np.bincount(distinct >> 32, terms, minlength=len(steps)).astype(np.float64)
