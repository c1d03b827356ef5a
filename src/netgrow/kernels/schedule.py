"""How many edges each newcomer brings, and what every sampler of their targets is told."""

from typing import NamedTuple, Protocol

import numpy as np

from netgrow.core.arrays import Floats, Vertices
from netgrow.kernels.jit import inlined, jit
from netgrow.kernels.primitives import int64

_GUIDE = 1024  # entries


class Plan(NamedTuple):
    """A whole run.

    Attributes
    ----------
    start, n_start
        The start graph's edges, and its number of vertices.
    n_nodes, n_edges
        The sizes at the end.
    smallest, usual, largest
        The edges that a newcomer may bring, seldom exceeds, and brings at most in this run.
    """

    start: Vertices
    n_start: int
    n_nodes: int
    n_edges: int
    smallest: int
    usual: int
    largest: int
    key: np.uint64

    def largest_degree(self) -> int:
        """Return a degree that no vertex can pass, without replacement."""
        at_start = int(np.bincount(self.start.ravel()).max(initial=0))
        return max(at_start, self.largest, self.smallest) + self.n_nodes - self.n_start


class Schedule(NamedTuple):
    """Some steps of a run. The last of ``sizes`` serves all later steps."""

    first_node: int
    n_steps: int
    sizes: Vertices


class Sampler(Protocol):
    """Draws newcomers' targets."""

    def attach(self, edges: Vertices, schedule: Schedule) -> int:
        """Write the steps' edges from the top of ``edges``, and return their number."""


@inlined
def size_of(schedule: Schedule, index: int) -> int:
    """Return the number of edges of a step."""
    return int64(schedule.sizes[np.uint64(min(index, len(schedule.sizes) - 1))])


@inlined
def run_end(edges: Vertices, first: int) -> int:
    """Return where the edges from ``first`` on stop sharing their source.

    A sampler loads such a run as it would make a step, targets first, so that its state is
    the same wherever growth began.
    """
    last = first + 1
    while last < len(edges) and edges[last, 0] == edges[first, 0]:
        last += 1
    return last


def quantiles(cumulative: Floats, uniforms: Floats) -> Vertices:
    """Return for each uniform the first index whose cumulative probability is above it."""
    if len(uniforms) < _GUIDE:
        return np.searchsorted(cumulative, uniforms, side="right").astype(np.int32)
    guide = np.searchsorted(cumulative, np.arange(_GUIDE) / _GUIDE, side="right").astype(np.int32)
    out = np.empty(len(uniforms), np.int32)
    _quantiles(cumulative, guide, uniforms, out)
    return out


@jit
def _quantiles(cumulative: Floats, guide: Vertices, uniforms: Floats, out: Vertices) -> None:
    for index in range(len(uniforms)):
        k = int64(guide[int(uniforms[index] * _GUIDE)])
        while k < len(cumulative) and cumulative[k] <= uniforms[index]:
            k += 1
        out[index] = k
