"""Short walks along the links that were there when a batch started.

Each hop takes one of a vertex's latest links, uniformly, so that a walk has few possible ends
however large the hubs are. `ends_of` lists those ends, for scoring and for drawing alike.
"""

from typing import NamedTuple

import numpy as np

from netgrow.core.arrays import Floats, Offsets, Vertices
from netgrow.kernels.adjacency import Adjacency, append, degree, new_lists, span
from netgrow.kernels.events import EventTable, Past, last_edges
from netgrow.kernels.jit import inlined, jit
from netgrow.kernels.primitives import prefetch

ANY, OUT, IN = range(3)  # the links that a hop may take
MOST_ENDS = 2048
LARGEST_ANCHORED = 100  # set; the sum over which target came first is quadratic in its size
CANDIDATE, RULED_OUT, FIRST_TARGET = range(3)  # marks


class Route(NamedTuple):
    """A walk's hops, and the number of links that each chooses among.

    Links of one time are all in or all out, so a hop may choose among up to ``most``.
    """

    hops: Offsets
    memory: int
    most: int


class Trails(NamedTuple):
    """Each vertex's links, and room to follow them."""

    n_kinds: int  # of list for each vertex
    links: Adjacency
    batches: Adjacency  # of the links
    marks: Vertices
    ends: Vertices  # two rows, which the hops fill in turn
    masses: Floats


def new_trails(table: EventTable) -> Trails:
    """Return lists with room for a table's edges."""
    n_kinds = 3 if table.directed else 1
    room = n_kinds * table.n_nodes, (2 + 2 * table.directed) * len(table.edges)
    ends, masses = np.empty((2, MOST_ENDS), np.int32), np.empty((2, MOST_ENDS))
    marks = np.zeros(table.n_nodes, np.int32)
    return Trails(n_kinds, new_lists(*room), new_lists(*room), marks, ends, masses)


@inlined
def _list(trails: Trails, vertex: int, kind: int) -> int:
    return trails.n_kinds * vertex + kind % trails.n_kinds


@jit
def extend(trails: Trails, past: Past, batch: int) -> None:
    """Add the edges that the previous batch left."""
    for index in last_edges(past, batch):
        for end in range(2):
            vertex, other = past.edges[index, end], past.edges[index, 1 - end]
            for kind in (ANY, IN if end else OUT):
                if kind == ANY or past.directed:
                    append(trails.links, _list(trails, vertex, kind), other)
                    append(trails.batches, _list(trails, vertex, kind), batch)


@inlined
def has_links(trails: Trails, vertex: int) -> bool:
    """Tell whether a vertex has any link, in either direction."""
    return degree(trails.links, _list(trails, vertex, ANY)) > 0


@jit
def mark_links(trails: Trails, chooser: int, mark: int) -> None:
    """Mark a chooser and the vertices that it links to, unless it has too many to walk."""
    first, last = span(trails.links, _list(trails, chooser, OUT))
    trails.marks[chooser] = mark
    for index in range(first, last if last - first <= MOST_ENDS else first):
        trails.marks[trails.links.pool[index]] = mark


@inlined
def _latest(trails: Trails, route: Route, which: int) -> tuple[int, int]:
    """Return where in the pool the links are that a hop chooses among."""
    start, last = span(trails.links, which)
    if last - start <= route.memory:
        return start, last
    batches, first = trails.batches.pool, last - route.memory
    while first > start and batches[first - 1] == batches[first] and last - first <= route.most:
        first -= 1
    if last - first > route.most:
        tied = batches[first]
        while first < last and batches[first] == tied:
            first += 1
    return first, last


@jit
def ends_of(trails: Trails, route: Route, start: int, n_done: int) -> tuple[int, int]:
    """List where a walk can end, after ``n_done`` hops: return the row and its length."""
    if not n_done and degree(trails.links, _list(trails, start, OUT)) > MOST_ENDS:
        return 0, 0
    row, n_ends, pool = 0, 1, trails.links.pool
    trails.ends[0, 0], trails.masses[0, 0] = start, 1.0
    for kind in route.hops[n_done:]:
        ends, masses, n_before = trails.ends[row], trails.masses[row], n_ends
        row, n_ends = 1 - row, 0
        further, spread = trails.ends[row], trails.masses[row]
        for vertex in ends[:n_before]:
            prefetch(trails.links.lists, 2 * _list(trails, vertex, kind))
        for vertex in ends[:n_before]:
            prefetch(pool, span(trails.links, _list(trails, vertex, kind))[1] - 1)
        for index in range(n_before):
            first, last = _latest(trails, route, _list(trails, ends[index], kind))
            mass = masses[index] / (last - first)
            for offset in range(np.uint64(last - first)):
                further[np.uint64(n_ends) + offset] = pool[np.uint64(first) + offset]
                spread[np.uint64(n_ends) + offset] = mass
            n_ends += last - first
    return row, n_ends


@jit
def tally(trails: Trails, listed: tuple[int, int], by_mark: Floats) -> float:
    """Add up the mass of a walk's ends by their marks, and return that on candidates."""
    ends, masses = trails.ends[listed[0]], trails.masses[listed[0]]
    for mark in range(len(by_mark)):
        by_mark[mark] = 0.0
    total = 0.0
    for index in range(np.uint64(listed[1])):
        mark = trails.marks[np.uint32(ends[index])]
        if mark == CANDIDATE:
            total += masses[index]
        else:
            by_mark[np.uint32(mark)] += masses[index]
    for mass in by_mark[FIRST_TARGET:]:
        total += mass
    return total
