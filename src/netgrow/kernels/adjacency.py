"""Neighbour lists that grow, each in the order of its edges."""

from typing import NamedTuple

import numpy as np

from netgrow.core.arrays import Offsets, Vertices
from netgrow.kernels.grower import Size
from netgrow.kernels.jit import inlined, jit
from netgrow.kernels.primitives import prefetch

BYTES_PER_EDGE = 32  # at most
CACHED_EDGES = 200_000  # a smaller graph gains nothing from prefetching
_START, _DEGREE = range(2)


class Adjacency(NamedTuple):
    """Lists in one pool. A list has room for a power of two, and moves when it is full."""

    lists: Offsets
    pool: Vertices
    n_used: Offsets  # one value


def new_lists(n_lists: int, n_entries: int) -> Adjacency:
    """Return empty lists, with room for so many entries in all."""
    pool = np.empty(4 * n_entries + 2 * n_lists, np.int32)
    return Adjacency(np.zeros((n_lists, 2), np.int64), pool, np.zeros(1, np.int64))


def new_adjacency(edges: Vertices, room: Size) -> Adjacency:
    """Return the lists of an undirected graph, in which a loop counts twice."""
    adjacency = new_lists(room.n_nodes, 2 * room.n_edges)
    _link_all(adjacency, edges)
    return adjacency


@inlined
def degree(adjacency: Adjacency, vertex: int) -> int:
    """Return a vertex's degree."""
    return adjacency.lists[np.uint64(vertex), _DEGREE]


@inlined
def neighbours(adjacency: Adjacency, vertex: int) -> slice:
    """Return where a vertex's neighbours are in the pool. Later links leave them there."""
    start = np.uint64(adjacency.lists[np.uint64(vertex), _START])
    return slice(start, start + np.uint64(degree(adjacency, vertex)))


@inlined
def span(adjacency: Adjacency, vertex: int) -> tuple[int, int]:
    """Return where a vertex's list starts and ends in the pool."""
    start = adjacency.lists[np.uint64(vertex), _START]
    return start, start + degree(adjacency, vertex)


@inlined
def prefetch_vertex(adjacency: Adjacency, vertex: int) -> None:
    """Ask memory for where a vertex's list is."""
    prefetch(adjacency.lists, 2 * vertex)


@inlined
def prefetch_list(adjacency: Adjacency, vertex: int) -> None:
    """Ask memory for both ends of a vertex's list."""
    for place in span(adjacency, vertex):
        prefetch(adjacency.pool, place)


@inlined
def append(adjacency: Adjacency, vertex: int, neighbour: int) -> None:
    """Add to one list."""
    record, pool = adjacency.lists[np.uint64(vertex)], adjacency.pool
    start, length = record[_START], record[_DEGREE]
    if length & (length - 1) == 0 and length != 1:
        moved = adjacency.n_used[0]
        for index in range(length):
            pool[np.uint64(moved + index)] = pool[np.uint64(start + index)]
        start = record[_START] = moved
        adjacency.n_used[0] += max(2 * length, 2)
    pool[np.uint64(start + length)], record[_DEGREE] = neighbour, length + 1


@inlined
def link(adjacency: Adjacency, first: int, second: int) -> None:
    """Add an edge."""
    append(adjacency, first, second)
    append(adjacency, second, first)


@jit
def _link_all(adjacency: Adjacency, edges: Vertices) -> None:
    for index in range(len(edges)):
        link(adjacency, edges[index, 0], edges[index, 1])
