"""Duplication and divergence, in two forms."""

import abc
import dataclasses
import math
from typing import ClassVar

import numpy as np

from netgrow.core.arrays import Floats, Vertices, log
from netgrow.core.errors import InputError
from netgrow.core.history import History
from netgrow.core.parameters import parameter
from netgrow.kernels import adjacency
from netgrow.kernels.duplication import duplicator
from netgrow.kernels.events import find_repeats
from netgrow.kernels.grower import Size
from netgrow.kernels.parents import COUNT, DEGREE, Parents, find_parents, score_duplicates
from netgrow.models.base.graphs import start_graph
from netgrow.models.base.growth import NO_LIMIT, grow_until
from netgrow.models.base.model import log_power
from netgrow.models.base.network import Faults
from netgrow.models.base.newcomers import NewcomerModel
from netgrow.models.base.steps import Steps


@dataclasses.dataclass(frozen=True)
class _Duplicating(NewcomerModel):
    @abc.abstractmethod
    def _expected_size(self, n: int, n_edges: float) -> float:
        """Return about how many edges a newcomer brings."""

    def default_start(self) -> History:
        """Return one edge."""
        return start_graph([(1, 0)], 2)

    def _checked(self, start: History) -> History:
        edges = super()._checked(start).edges
        if (edges[:, 0] == edges[:, 1]).any() or find_repeats(
            edges, start.n_nodes, directed=False
        ).any():
            raise InputError(
                f"{self.name} needs a start graph without loops or repeats; remove them"
            )
        return start

    def _duplicate(
        self,
        start: History,
        n_nodes: int,
        key: np.uint64,
        *,
        is_connected: bool,
        p: float,
        r: float,
    ) -> Vertices:
        n, expected = start.n_nodes, float(start.n_edges)
        while n < min(n_nodes, 2**31):
            stride = min(n // 32 + 1, n_nodes - n)
            n, expected = n + stride, expected + stride * self._expected_size(n, expected)
        return grow_until(
            start,
            Size(n_nodes, NO_LIMIT),
            lambda edges, _, room: duplicator(
                edges, room, is_connected=is_connected, p=p, r=r, key=key
            ),
            expected_edges=expected,
            largest_step=n_nodes,
            bytes_per_edge=8 + adjacency.BYTES_PER_EDGE,
        )[0]


@dataclasses.dataclass(frozen=True)
class Duplication(_Duplicating):
    """Each newcomer keeps each link of a uniform parent with probability p, and gains about r.

    It links to every other old vertex, the parent included, with probability min(1, r / n).
    The graph is simple and undirected, and starts as one edge. Isolated newcomers stay. Growth
    takes constant time per edge, and the likelihood the sum of squared degrees. After
    Pastor-Satorras, Smith and Solé (2003).

    Examples
    --------
    >>> Duplication(p=0.25, r=1).mean_degree
    4.0
    """

    p: float = parameter("probability of keeping a link", low=0, high=1)
    r: float = parameter("mean number of new links", 0.0, low=0)

    @property
    def mean_degree(self) -> float:
        """The limit of the expected mean degree: 2r / (1 - 2p), or inf if p > 1/2."""
        if self.p == 0.5 and self.r == 0:
            return math.nan  # it stays near the start's
        return 2 * self.r / (1 - 2 * self.p) if self.p < 0.5 else math.inf

    @property
    def exponent(self) -> float:
        """1 + x, where x > 1 solves p x + p^x = 1, if p < 1/2 and r > 0; otherwise NaN."""
        from scipy import optimize

        if not (self.p < 0.5 and self.r > 0):
            return math.nan
        if self.p < 1e-300:
            return math.inf
        return 1 + float(optimize.brentq(lambda x: self.p * x + self.p**x - 1, 1, 2 / self.p))

    def _expected_size(self, n: int, n_edges: float) -> float:
        q = min(1, self.r / n)
        return q * n + (self.p - q) * 2 * n_edges / n

    def _draw(self, start: History, n_nodes: int, key: np.uint64) -> Vertices:
        return self._duplicate(start, n_nodes, key, is_connected=False, p=self.p, r=self.r)

    def _score(self, steps: Steps) -> Floats:
        return score_duplicates(steps.derived(_parents, False), self.p, self.r)


@dataclasses.dataclass(frozen=True)
class ConnectedDuplication(_Duplicating):
    """Each newcomer keeps each link of a uniform parent with probability p, and at least one.

    An attempt that keeps none is discarded, parent included, and is no step. The graph is
    simple and undirected, and starts as one edge. Growth takes constant time per edge however
    small p is, and the likelihood the sum of squared degrees. After Ispolatov, Krapivsky and
    Yuryev (2005).

    Examples
    --------
    >>> int(ConnectedDuplication(p=0.3).grow(1_000, rng=1).degrees().min())
    1
    """

    NEEDS_EDGE: ClassVar[bool] = True

    p: float = parameter("probability of keeping a link", low=0, high=1, excluded=(0,))

    def _expected_size(self, n: int, n_edges: float) -> float:
        return max(1, 2 * self.p * n_edges / n)

    def _draw(self, start: History, n_nodes: int, key: np.uint64) -> Vertices:
        return self._duplicate(start, n_nodes, key, is_connected=True, p=self.p, r=0.0)

    def _faults(self, steps: Steps) -> Faults:
        yield from super()._faults(steps)
        yield np.flatnonzero(steps.sizes == 0), "a newcomer brings no edge"

    def _score(self, steps: Steps) -> Floats:
        parents = steps.derived(_parents, True)
        step = np.arange(len(steps)).repeat(np.diff(parents.offsets))
        terms = log_power(1 - self.p, parents.groups[:, DEGREE] - steps.sizes[step])
        tops = np.full(len(steps), -1e300)
        np.maximum.at(tops, step, terms)
        sums = np.bincount(step, parents.groups[:, COUNT] * np.exp(terms - tops[step]), len(steps))

        # A parent of degree d gives an attempt that succeeds with probability 1 - (1 - p)^d.
        degrees = np.arange(steps.history.n_nodes)
        gains = self.p * np.exp(log_power(1 - self.p, degrees))
        successes = np.cumsum(np.append(0, gains))
        added = steps.total(gains[parents.target_degrees]) + successes[steps.sizes]
        totals = np.cumsum(np.append(successes[parents.start_degrees].sum(), added[:-1]))
        numerators: Floats = log_power(self.p, steps.sizes) + tops + log(sums)
        return numerators - log(totals)


def _parents(steps: Steps, whole_only: bool) -> Parents:
    start = steps.start
    return find_parents(
        start.edges, start.n_nodes, steps.targets, steps.offsets, whole_only=whole_only
    )
