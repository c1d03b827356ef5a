"""The weight of the vertices that each old chooser already links to.

Summing a chooser's neighbours at every event is quadratic in a hub's degree. So each link
is served from its cheaper side: the chooser *pulls* the neighbour's weight when it chooses,
or the neighbour *pushes* its changes to the chooser. On sparse graphs that is near-linear.
"""

from typing import NamedTuple

import numpy as np

from netgrow.core import progress
from netgrow.core.arrays import Array, Indices, Offsets, Vertices
from netgrow.kernels.degree_trace import DegreeTrace
from netgrow.kernels.events import EventTable, first_gaining_end
from netgrow.kernels.jit import inlined, jit
from netgrow.kernels.primitives import prefetch
from netgrow.kernels.weights import NO_AFFINITY, Affinity, affinity_of

_PULL, _PUSH, _UNUSED = range(3)
_START, _END = range(2)
_AHEAD = 4  # edges between asking memory for something and using it
_LINE = 16  # entries in a cache line
_WORK_PER_CALL = 50_000_000


class Routes(NamedTuple):
    """How each link is served. Vertex v's list of kind k starts at ``starts[v, k]``."""

    kinds: Array  # by edge and by the end that chooses
    starts: Offsets
    n_entries: int
    n_batches_per_call: int


def plan_routes(table: EventTable, n_changes: Offsets) -> Routes:
    """Choose a side for every link, given how often each vertex's weight changes."""
    is_old = table.choosers < np.repeat(table.n_old, np.diff(table.batch_sets))
    choosers = np.concatenate([table.choosers[is_old], table.pairs.ravel()])
    n_choices = np.bincount(choosers, minlength=table.n_nodes)
    kinds = np.full(table.edges.shape, _UNUSED, np.uint8)
    lengths = np.zeros((table.n_nodes, 2), np.int64)
    work = _plan(table, n_choices, n_changes, kinds, lengths) if len(choosers) else 0
    starts = np.cumsum(lengths).reshape(lengths.shape) - lengths
    n_calls = 1 + (work + int(n_changes.sum())) // _WORK_PER_CALL
    return Routes(kinds, starts, int(lengths.sum()), max(len(table.n_old) // n_calls, 1))


@jit
def _plan(
    table: EventTable, n_choices: Offsets, n_changes: Offsets, kinds: Array, lengths: Offsets
) -> int:
    work = 0
    for index in range(len(table.edges)):
        for end in range(1 if table.directed else 2):
            chooser, linked = table.edges[index, end], table.edges[index, 1 - end]
            if n_choices[chooser] > n_changes[linked]:
                kinds[index, end] = _PUSH
                lengths[linked, _PUSH] += 1
            elif n_choices[chooser]:
                kinds[index, end] = _PULL
                lengths[chooser, _PULL] += 1
            work += min(n_choices[chooser], n_changes[linked])
    return work


class Links(NamedTuple):
    """The links so far, and each vertex's weight."""

    kinds: Array
    affinity: Affinity
    lists: Offsets  # by vertex and kind, the start and the end so far
    entries: Indices  # empty if no vertex chooses once it has links
    weights: Array
    pushed: Array  # to each vertex


def new_links(table: EventTable, routes: Routes, weight: complex, affinity: Affinity) -> Links:
    """Return no links yet, and the same weight for every vertex."""
    starts = routes.starts if routes.n_entries else routes.starts[:0]
    return Links(
        kinds=routes.kinds,
        affinity=affinity,
        lists=np.repeat(starts[:, :, None], 2, axis=2),
        entries=np.empty(routes.n_entries, np.uint32),
        weights=np.full(table.n_nodes, weight),
        pushed=np.zeros(table.n_nodes, np.complex128),
    )


@inlined
def _list(links: Links, vertex: int, kind: int) -> range:
    bounds = links.lists[np.uint32(vertex), kind]
    return range(np.uint64(bounds[_START]), np.uint64(bounds[_END]))


@inlined
def linked_weight(links: Links, chooser: int) -> complex:
    """Return the weight of the vertices that a chooser links to."""
    total = links.pushed[chooser]
    if len(links.affinity.categories):
        for entry in _list(links, chooser, _PULL):
            linked = links.entries[entry]
            total += links.weights[linked] * affinity_of(links.affinity, chooser, linked)
        return total
    for entry in _list(links, chooser, _PULL):
        total += links.weights[links.entries[entry]]
    return total


@inlined
def set_linked_weight(links: Links, vertex: int, weight: complex) -> complex:
    """Change a vertex's weight, and return the change."""
    change, links.weights[np.uint32(vertex)] = weight - links.weights[np.uint32(vertex)], weight
    if not len(links.entries):
        return change
    if len(links.affinity.categories):
        for entry in _list(links, vertex, _PUSH):
            chooser = links.entries[entry]
            links.pushed[chooser] += change * affinity_of(links.affinity, chooser, vertex)
        return change
    for entry in _list(links, vertex, _PUSH):
        links.pushed[links.entries[entry]] += change
    return change


@inlined
def add_links(links: Links, edges: Vertices, index: int) -> None:
    """Add an edge, as a link from each end that will choose."""
    for end in range(2):
        chooser, linked, kind = edges[index, end], edges[index, 1 - end], links.kinds[index, end]
        if kind != _UNUSED:
            owner, other = (chooser, linked) if kind == _PULL else (linked, chooser)
            links.entries[links.lists[owner, kind, _END]] = other
            links.lists[owner, kind, _END] += 1
        if kind == _PUSH:
            factor = affinity_of(links.affinity, chooser, linked)
            links.pushed[chooser] += links.weights[linked] * factor


@inlined
def prefetch_links(links: Links, edges: Vertices, index: int) -> None:
    """Ask memory for the lists of a later edge's ends, and for where a still later's are."""
    for end in range(2):
        far = edges[min(index + 2 * _AHEAD, len(edges) - 1), end]
        prefetch(links.lists, 4 * far)
        prefetch(links.weights, far)
        prefetch(links.pushed, far)
        near = links.lists[edges[min(index + _AHEAD, len(edges) - 1), end]]
        for kind in _PULL, _PUSH:
            prefetch(links.entries, near[kind, _START])
            prefetch(links.entries, near[kind, _START] + _LINE)
            prefetch(links.entries, near[kind, _END])


def linked_weights(
    table: EventTable, trace: DegreeTrace, routes: Routes, weight_of: Array
) -> tuple[Array, Array]:
    """Return the linked weight of each set's chooser and of each pair's ends, by degree."""
    sets = np.zeros(len(table.choosers), weight_of.dtype)
    pairs = np.zeros(table.pairs.shape, weight_of.dtype)
    if routes.n_entries:
        links = new_links(table, routes, weight_of[0], NO_AFFINITY)
        for batches in progress.chunks(len(table.n_old), routes.n_batches_per_call):
            _sweep(table, trace.ends, weight_of, links, batches, sets, pairs)
    return sets, pairs


@jit
def _sweep(
    table: EventTable,
    degrees: Indices,
    weight_of: Array,
    links: Links,
    batches: tuple[int, int],
    sets: Array,
    pairs: Array,
) -> None:
    for batch in range(*batches):
        for s in range(table.batch_sets[batch], table.batch_sets[batch + 1]):
            sets[s] = linked_weight(links, table.choosers[s])
        for p in range(table.batch_pairs[batch], table.batch_pairs[batch + 1]):
            for end in range(2):
                pairs[p, end] = linked_weight(links, table.pairs[p, end])
        for index in range(table.batch_edges[batch], table.batch_edges[batch + 1]):
            prefetch_links(links, table.edges, index)
            for end in range(first_gaining_end(table), 2):
                weight = weight_of[degrees[index if table.directed else 2 * index + end] + 1]
                set_linked_weight(links, table.edges[index, end], weight)
            add_links(links, table.edges, index)
