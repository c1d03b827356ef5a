"""The probability that a walk of each length ends at a given place, on the graph of its step.

A walk is reversible, so two measures that each go half the way meet in the middle:
T^(a+b)[u, v] = d_v * sum over w of T^a[u, w] T^b[v, w] / d_w. A measure is kept as a list
of vertices while it is small, and swept along all edges once it is not.
"""

from typing import NamedTuple

import numpy as np

from netgrow.core import progress
from netgrow.core.arrays import Floats, Offsets, Vertices
from netgrow.kernels.adjacency import Adjacency, degree, link, neighbours, new_adjacency
from netgrow.kernels.grower import Size
from netgrow.kernels.jit import inlined, jit
from netgrow.kernels.primitives import int64

NEIGHBOURHOOD = -1  # as an end: the origin or any of its neighbours
_EVERYWHERE = -1  # as the size of a measure's list
_WORK_PER_CALL = 2**26


class _Measures(NamedTuple):
    """Two measures and a spare, each over degree, so that a hop is a sum over neighbours."""

    adjacency: Adjacency
    edges: Vertices
    inverse_degrees: Floats
    values: Floats
    lists: Vertices
    sizes: Offsets


def walk_ends(
    edges: Vertices, n_nodes: int, journeys: Vertices, depths: Offsets, out: Floats
) -> None:
    """Write in ``out[s, l]`` the chance that l hops make journey s, for l up to ``depths[s]``.

    The last edges are the steps. A journey is an origin and an end, and a depth of -1 skips it.
    """
    start = edges[: len(edges) - len(journeys)]
    measures = _Measures(
        adjacency=new_adjacency(start, Size(n_nodes, len(edges))),
        edges=edges,
        inverse_degrees=1 / np.maximum(np.bincount(start.ravel(), minlength=n_nodes), 1),
        values=np.zeros((3, n_nodes)),
        lists=np.empty((3, n_nodes + 1), np.int32),
        sizes=np.zeros(3, np.int64),
    )
    step = 0
    while step < len(journeys):
        step = _sweep(measures, journeys, depths, step, out)
        progress.report("Summing over walks", (step / len(journeys)) ** 2)


@inlined
def _put(measures: _Measures, row: int, vertex: int, value: float) -> None:
    measures.lists[row, np.uint64(measures.sizes[row])] = vertex
    measures.sizes[row] += (measures.values[row, np.uint64(vertex)] == 0) & (value > 0)
    measures.values[row, np.uint64(vertex)] += value


@inlined
def _clear(measures: _Measures, row: int, n: int) -> None:
    for vertex in range(n if measures.sizes[row] == _EVERYWHERE else 0):
        measures.values[row, vertex] = 0.0
    for vertex in measures.lists[row, : max(measures.sizes[row], 0)]:
        measures.values[row, np.uint64(vertex)] = 0.0
    measures.sizes[row] = 0


@jit
def _hop(measures: _Measures, old: int, new: int, size: Size) -> int:
    """Move measure ``old`` one hop, into ``new``. Return the work."""
    before, after, work = measures.values[old], measures.values[new], 0
    listed = measures.lists[old, : max(measures.sizes[old], 0)]
    for vertex in listed:
        work += degree(measures.adjacency, vertex)
    if measures.sizes[old] == _EVERYWHERE or 4 * work > size.n_edges + 64:
        for index in range(size.n_edges):
            first, second = np.uint32(measures.edges[index, 0]), np.uint32(measures.edges[index, 1])
            after[first] += before[second]
            after[second] += before[first]
        for vertex in range(size.n_nodes):
            after[vertex] *= measures.inverse_degrees[vertex]
        measures.sizes[new], work = _EVERYWHERE, size.n_edges
    else:
        for vertex in listed:
            for other in measures.adjacency.pool[neighbours(measures.adjacency, vertex)]:
                _put(measures, new, other, before[vertex] * measures.inverse_degrees[other])
    _clear(measures, old, size.n_nodes)
    return work


@jit
def _meet(measures: _Measures, first: int, second: int, n: int) -> float:
    if np.uint64(measures.sizes[second]) < np.uint64(measures.sizes[first]):  # everywhere is most
        first, second = second, first
    left, right, total = measures.values[first], measures.values[second], 0.0
    for vertex in range(n if measures.sizes[first] == _EVERYWHERE else 0):
        total += left[vertex] * right[vertex] / measures.inverse_degrees[vertex]
    for vertex in measures.lists[first, : max(measures.sizes[first], 0)]:
        total += left[vertex] * right[vertex] / measures.inverse_degrees[vertex]
    return total


@jit
def _journey(measures: _Measures, origin: int, end: int, size: Size, out: Floats) -> int:
    if degree(measures.adjacency, origin) == 0:  # a walk stays at an isolated vertex
        for length in range(len(out)):
            out[length] = end in (origin, NEIGHBOURHOOD)
        return 0
    moving, waiting, spare, work = 0, 1, 2, 0
    _put(measures, moving, origin, measures.inverse_degrees[origin])
    _put(measures, waiting, origin if end == NEIGHBOURHOOD else end, 1.0)
    if end == NEIGHBOURHOOD:
        for other in measures.adjacency.pool[neighbours(measures.adjacency, origin)]:
            _put(measures, waiting, other, 1 - measures.values[waiting, other])
    for length in range(len(out)):
        if length:
            work += _hop(measures, moving, spare, size)
            moving, waiting, spare = waiting, spare, moving
        out[length] = _meet(measures, moving, waiting, size.n_nodes)
    for row in moving, waiting:
        _clear(measures, row, size.n_nodes)
    return work


@jit
def _sweep(
    measures: _Measures, journeys: Vertices, depths: Offsets, first_step: int, out: Floats
) -> int:
    edges, work = measures.edges, 0
    n_start_edges, n = len(edges) - len(journeys), len(measures.inverse_degrees)
    while degree(measures.adjacency, n - 1) == 0:
        n -= 1  # vertices that have no edge yet hold no measure
    for step in range(first_step, len(journeys)):
        if work > _WORK_PER_CALL:
            return step
        size = Size(n, n_start_edges + step)
        source, target = edges[size.n_edges, 0], edges[size.n_edges, 1]
        n = max(n, source + 1, target + 1)
        if depths[step] >= 0:
            origin, end = int64(journeys[step, 0]), int64(journeys[step, 1])
            row = out[step, : depths[step] + 1]
            work += _journey(measures, origin, end, Size(n, size.n_edges), row)
        link(measures.adjacency, source, target)
        for vertex in source, target:
            measures.inverse_degrees[vertex] = 1 / degree(measures.adjacency, vertex)
    return len(journeys)
