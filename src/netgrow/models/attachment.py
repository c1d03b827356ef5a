"""Models in which each newcomer brings m edges and a rule picks their targets."""

import abc
import dataclasses
import functools
import math
from typing import Any

import numpy as np

from netgrow.core import progress
from netgrow.core.arrays import Vertices
from netgrow.core.errors import InputError
from netgrow.core.history import History, Timeline, require_history
from netgrow.core.limits import require_room
from netgrow.core.parameters import parameter
from netgrow.core.provenance import Provenance
from netgrow.core.seeds import Rng, seeding
from netgrow.core.times import following
from netgrow.models.base import Model, count_steps
from netgrow.models.newcomers import ImpossibleStepError, Newcomers
from netgrow.rules.degree import DegreeRule
from netgrow.rules.events import Events
from netgrow.rules.likelihood import Likelihood, Region

_EDGES_PER_CALL = 2**20
_BYTES_PER_EDGE, _BYTES_PER_NODE = 12, 48  # the edges, and the most that a sampler holds


@dataclasses.dataclass(frozen=True)
class Attachment(Model):
    """The schedule "m edges for each newcomer", joined with a rule.

    The default start is the complete graph on m + 1 vertices. Weights are frozen during a
    step. Without replacement, a newcomer that finds fewer than m vertices links to them all.
    """

    m: int = parameter("edges that each newcomer brings", kind=int, low=1)

    @property
    @abc.abstractmethod
    def rule(self) -> DegreeRule:
        """How targets are chosen."""

    @property
    def with_replacement(self) -> bool:
        """Whether a newcomer may choose a target twice."""
        return False

    def check_degree(self, smallest: int) -> None:
        """Raise if a vertex of so low a degree would have no valid weight."""

    def region(self, smallest_degree: int) -> Region:
        """Return the parameter ranges that give every vertex a valid weight."""
        return {}

    def grow(
        self,
        n_nodes: int | None = None,
        *,
        steps: int | None = None,
        start: History | None = None,
        rng: Rng = None,
    ) -> History:
        """Grow a network, in constant time per edge. See `Model.grow`."""
        m, seeds = self.m, seeding(rng)
        n_start, n_start_edges = m + 1, m * (m + 1) // 2
        if start is not None:
            self._check_start(start)
            n_start, n_start_edges = start.n_nodes, start.n_edges
        n_steps = count_steps(n_nodes, steps, n_start)
        n_nodes = n_start + n_steps
        n_edges = 2 * n_start_edges + m * n_steps
        require_room(n_nodes, _BYTES_PER_EDGE * n_edges + _BYTES_PER_NODE * n_nodes)
        provenance = self.provenance(seeds)

        if start is None:
            start = _complete_graph(m + 1)
        else:
            self.check_degree(int(start.degrees().min()))
        if start.n_nodes < m and not self.with_replacement:
            joined = _all_pairs(start.n_nodes, min(m, n_nodes))
            self.check_degree(start.n_nodes)
            start = _continued(
                start, np.concatenate([start.edges, joined]), min(m, n_nodes), provenance
            )

        edges = np.empty((start.n_edges + m * (n_nodes - start.n_nodes), 2), np.int32)
        edges[: start.n_edges] = start.edges
        by_step = edges[start.n_edges :].reshape(-1, m, 2)
        sampler = self.rule.sampler(
            start, n_nodes, m=m, replace=self.with_replacement, key=seeds.key
        )
        for first, last in progress.chunks(len(by_step), _EDGES_PER_CALL // m + 1, "Growing"):
            sampler.attach(by_step[first:last], start.n_nodes + first)
        return _continued(start, edges, n_nodes, provenance)

    def log_likelihood(
        self, history: History, *, given: Any = None, ordered: bool = False
    ) -> float:
        """Return the exact log-probability of a history's steps. See `Model.log_likelihood`.

        A step is its set of targets or, with ``ordered``, their sequence as listed.
        """
        self._check_start(history)
        try:
            newcomers = Newcomers.of(history, given)
            events = self._events(newcomers)
        except ImpossibleStepError:
            return -math.inf
        self.check_degree(_smallest_degree(newcomers))
        return self._score(newcomers, events, ordered=ordered)

    @classmethod
    def likelihood(cls, history: History, *, given: Any = None, **settings: Any) -> Likelihood:
        """Return the likelihood to fit. By default m and replacement are read from the data."""
        cls._check_start(history)
        newcomers = Newcomers.of(history, given)
        n_old = newcomers.events.table.n_old[1:]
        unforced = newcomers.sizes[newcomers.sizes != n_old]
        sizes = unforced[:1] if len(unforced) else newcomers.sizes
        settings.setdefault("m", int(sizes.max(initial=1)))
        if "replace" in cls.parameters():
            settings.setdefault("replace", bool(newcomers.repeats.any()))
        model = cls(**settings)
        events = model._events(newcomers)
        region = model.region(_smallest_degree(newcomers))
        return Likelihood(model, events, lambda other: other._score(newcomers, events), [region])

    @classmethod
    def _check_start(cls, history: History) -> None:
        require_history(history)
        if history.directed:
            raise InputError(f"{cls.name} is an undirected model; read the network as undirected")
        if history.n_nodes == 0:
            raise InputError(f"{cls.name} needs a start graph with at least one vertex")

    def _events(self, newcomers: Newcomers) -> Events:
        """Return the draws that the steps took, or raise if this schedule cannot make them."""
        n_old = newcomers.events.table.n_old[1:]
        expected = self.m if self.with_replacement else np.minimum(self.m, n_old)
        cause = f"a newcomer brings {{size}} edges, where m is {self.m}"
        newcomers.refuse_first(newcomers.sizes != expected, cause)
        if self.with_replacement:
            return newcomers.events.one_by_one()
        repeating = np.repeat(np.arange(len(n_old)), newcomers.sizes)[newcomers.repeats]
        newcomers.refuse_first(np.bincount(repeating) > 0, "a newcomer chooses a vertex twice")
        return newcomers.events

    def _score(self, newcomers: Newcomers, events: Events, *, ordered: bool = False) -> float:
        total = events.score(self.rule.weigh(events), ordered=ordered).total()
        return total + (newcomers.log_orderings if self.with_replacement and not ordered else 0.0)


def _smallest_degree(newcomers: Newcomers) -> int:
    return int(np.concatenate([newcomers.start.degrees(), newcomers.sizes]).min())


def _all_pairs(first_node: int, n_nodes: int) -> Vertices:
    """Return the edges that join each vertex from ``first_node`` on to all before it."""
    sources = np.arange(first_node, n_nodes, dtype=np.int32)
    targets = [np.arange(source, dtype=np.int32) for source in sources]
    return np.column_stack([np.repeat(sources, sources), np.concatenate([sources[:0], *targets])])


def _complete_graph(n_nodes: int) -> History:
    edges = _all_pairs(0, n_nodes)
    timeline = Timeline(np.zeros(len(edges), np.int64), np.zeros(n_nodes, np.int64))
    return History(edges, n_nodes, False, Provenance(), timeline)


def _continued(start: History, edges: Vertices, n_nodes: int, provenance: Provenance) -> History:
    timeline = functools.partial(_timeline, start.timeline, edges, n_nodes)
    return start.continued(edges, n_nodes, timeline, provenance)


def _timeline(start: Timeline, edges: Vertices, n_nodes: int) -> Timeline:
    """Date each newcomer, and its edges, one unit after the last."""
    arrivals = following(start.nodes, start.edges, n_nodes - len(start.nodes))
    node_times = np.concatenate([start.nodes, arrivals])
    times = node_times.take(edges[:, 0])
    times[: len(start.edges)] = start.edges
    return Timeline(times, node_times)
