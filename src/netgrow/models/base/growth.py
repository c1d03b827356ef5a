"""Running a kernel whose steps add an unknown number of edges or vertices."""

from collections.abc import Callable

import numpy as np

from netgrow.core import progress
from netgrow.core.arrays import Vertices
from netgrow.core.errors import InputError
from netgrow.core.history import History
from netgrow.core.limits import require_room
from netgrow.kernels.grower import Grower, Size

NO_LIMIT = 2**62
_PER_CALL = 2**20  # edges or vertices
_BYTES_PER_NODE = 32


def grow_until(
    start: History,
    goal: Size,
    resume: Callable[[Vertices, int, Size], Grower],
    *,
    expected_edges: float,
    largest_step: int,
    bytes_per_edge: int,
) -> tuple[Vertices, int]:
    """Return the edges and the number of vertices, once either reaches its goal.

    ``resume(edges, n_nodes, room)`` returns the kernel's state for a graph. It is called
    again whenever the edges outgrow their room.
    """

    def require(n_edges: float) -> int:
        n_edges = int(min(n_edges, goal.n_edges))
        require_room(goal.n_nodes, bytes_per_edge * n_edges + _BYTES_PER_NODE * goal.n_nodes)
        return n_edges

    edges, capacity = start.edges, 0
    size = paced = Size(start.n_nodes, start.n_edges)
    while size.n_nodes < goal.n_nodes and size.n_edges < goal.n_edges:
        if size.n_edges >= capacity:
            capacity = require(max(1.2 * expected_edges, 1.5 * size.n_edges) + 1000)
            room = Size(goal.n_nodes, capacity + largest_step)
            edges, earlier = np.empty((room.n_edges, 2), np.int32), edges[: size.n_edges]
            edges[: size.n_edges] = earlier
            grower = resume(edges[: size.n_edges], size.n_nodes, room)
        limit = Size(
            min(goal.n_nodes, size.n_nodes + _PER_CALL), min(capacity, size.n_edges + _PER_CALL)
        )
        size = grower.advance(edges, size, limit)
        if size.n_edges >= paced.n_edges + _PER_CALL and goal.n_edges == NO_LIMIT:
            expected_edges = require(_projected_edges(paced, size, goal.n_nodes))
            paced = size
        progress.report("Growing", max(size.n_nodes / goal.n_nodes, size.n_edges / goal.n_edges))
    return edges[: size.n_edges], size.n_nodes


def _projected_edges(earlier: Size, now: Size, n_nodes: int) -> float:
    """Return the edges at ``n_nodes`` if growth keeps its pace."""
    n_new_edges, n_new_nodes = now.n_edges - earlier.n_edges, now.n_nodes - earlier.n_nodes
    if n_new_nodes == 0:
        raise InputError(
            f"these settings added {n_new_edges:,} edges and no vertex, so they may never reach "
            f"{n_nodes:,} vertices; ask for a number of steps"
        )
    return now.n_edges + n_new_edges / n_new_nodes * (n_nodes - now.n_nodes)
