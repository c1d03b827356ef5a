"""What the random-walk models share."""

import abc
import dataclasses
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from netgrow.core.arrays import Array, Floats, Vertices, log
from netgrow.core.distributions import Count, mean
from netgrow.core.errors import InputError
from netgrow.core.history import History
from netgrow.core.provenance import Provenance
from netgrow.kernels import adjacency, walks
from netgrow.kernels.degree_trace import earlier_copies
from netgrow.kernels.grower import Size
from netgrow.kernels.philox import uniform
from netgrow.models.base import counts
from netgrow.models.base.edgewise import EdgeModel
from netgrow.models.base.graphs import start_graph, with_edges
from netgrow.models.base.growth import NO_LIMIT, grow_until
from netgrow.models.base.network import Faults
from netgrow.models.base.steps import Steps
from netgrow.models.base.walk_sums import WalkSums

ORIGINS: dict[str, int] = {"uniform": walks.UNIFORM, "size-biased": walks.SIZE_BIASED}
_HOPS_PER_CALL, _MOST_HOPS = 2**20, 1e11


class Walk(NamedTuple):
    """A step brings a newcomer with probability ``alpha``, and otherwise walks.

    The origin and the length may be functions of the current graph. ``returns`` says where
    a walk's end brings a newcomer instead of an edge; see `kernels.walks`.
    """

    origin: str | Callable[[History], Floats]
    length: Count | Callable[[History], Count]
    alpha: float
    returns: int


@dataclasses.dataclass(frozen=True)
class WalkModel(EdgeModel):
    """Each step walks from an origin, and joins it to the walk's end or to a newcomer."""

    @property
    @abc.abstractmethod
    def _walk(self) -> Walk:
        """The laws of a step."""

    def default_start(self) -> History:
        """Return one edge."""
        return start_graph([(1, 0)], 2)

    def _draw(self, start: History, goal: Size, key: np.uint64) -> tuple[Vertices, int]:
        walk, n_newcomers = self._walk, goal.n_nodes - start.n_nodes
        n_steps = n_newcomers / max(walk.alpha, 0 if walk.returns == walks.NEVER else 0.3, 1e-300)
        if goal.n_edges < NO_LIMIT:
            n_steps = n_newcomers
        elif n_newcomers and walk.alpha == 0 and walk.returns == walks.NEVER:
            raise InputError(f"{self} never adds a vertex; ask for a number of steps")
        if (
            not callable(walk.length)
            and (1 - walk.alpha) * mean(walk.length) * n_steps > _MOST_HOPS
        ):
            raise InputError(
                f"these walks take over {_MOST_HOPS:.0e} hops; make them shorter or fewer"
            )
        return grow_until(
            start,
            goal,
            lambda edges, _, room: _Walking(walk, start, edges, room, key),
            expected_edges=start.n_edges + n_steps,
            largest_step=1,
            bytes_per_edge=8 + adjacency.BYTES_PER_EDGE,
        )

    def _faults(self, steps: Steps) -> Faults:
        yield from super()._faults(steps)
        if self._walk.returns != walks.NEVER:
            yield steps.with_edge(steps.loops), "an edge joins a vertex to itself"
        if self._walk.returns == walks.NEAR_ORIGIN:
            yield steps.with_edge(steps.repeats), "an edge is already there"

    def _score(self, steps: Steps) -> Floats:
        walk = self._walk
        ends = 0.0 if walk.alpha == 1 else steps.derived(WalkSums, walk.returns).over(walk.length)
        is_new = np.diff(steps.n_before)
        return steps.derived(log_origins, walk.origin) + log(
            walk.alpha * is_new + (1 - walk.alpha) * ends
        )

    @staticmethod
    def _read_origin(steps: Steps) -> str:
        """Return the likelier origin, which the law of lengths does not affect."""
        return max(ORIGINS, key=lambda origin: steps.derived(log_origins, origin).sum())

    def _attachment_law(self) -> Any:
        """Return the degree law when every step brings a newcomer to the origin."""
        from scipy import stats

        from netgrow.laws import YuleSimon

        return YuleSimon(2) if self._walk.origin == "size-biased" else stats.geom(0.5)


def log_origins(steps: Steps, origin: str | Callable[[History], Floats]) -> Floats:
    """Return ln(F_u + F_v d_u / d_v) for a pair, u the older, and ln F_u for any other step.

    A walk is reversible, so that factor times the chance of u to v covers both directions.
    """
    ends = np.sort(steps.edges, axis=1)
    degrees = earlier_copies(np.concatenate([steps.start.edges, ends]).ravel())
    degrees = degrees.reshape(-1, 2)[steps.start.n_edges :]
    is_pair = (ends[:, 1] < steps.n_old) & ~steps.loops
    shares: Array = degrees / (2 * steps.n_old_edges[:, None])
    if origin == "uniform":
        shares[:] = 1 / steps.n_old[:, None]
    elif callable(origin):
        for step in range(len(steps)):
            shares[step] = origin(steps.before(step)).take(ends[step], mode="clip")
    return log(shares[:, 0] + is_pair * shares[:, 1] * degrees[:, 0] / np.maximum(degrees[:, 1], 1))


class _Walking:
    """Hands the kernel its lengths: many at once, or one if a law depends on the graph."""

    def __init__(self, walk: Walk, start: History, edges: Vertices, room: Size, key: np.uint64):
        self.walk, self.start, self.key = walk, start, key
        n_hops = 1 if callable(walk.length) else min(counts.usual(walk.length), 256)
        self.walker = walks.new_walker(
            edges, room, alpha=walk.alpha, returns=walk.returns, n_hops=n_hops, key=key
        )

    def advance(self, edges: Vertices, size: Size, limit: Size) -> Size:
        origin, length = self.walk.origin, self.walk.length
        n_steps = min(limit.n_edges - size.n_edges, 4 * (limit.n_nodes - size.n_nodes) + 1024)
        if callable(origin) or callable(length):
            graph = with_edges(self.start, edges[: size.n_edges], size.n_nodes, Provenance())
            length, n_steps = length(graph) if callable(length) else length, 1
        if callable(origin):
            sums = np.cumsum(origin(graph))
            code = int(
                np.searchsorted(sums, uniform(self.key, size.n_edges, 0) * sums[-1], "right")
            )
        else:
            code = ORIGINS[origin]
        n_steps = min(n_steps, _HOPS_PER_CALL // counts.usual(length) + 1)
        lengths = counts.draw_counts(length, self.key, size.n_edges, n_steps)
        return Size(*walks.walk(self.walker, edges, size, limit.n_nodes, code, lengths))
