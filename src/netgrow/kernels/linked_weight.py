"""The weight of the vertices that each old chooser already links to.

Summing a chooser's neighbours at every event is quadratic in a hub's degree. So each link
is served from its cheaper side: the chooser *pulls* the neighbour's weight when it chooses,
or the neighbour *pushes* its changes to the chooser. On sparse graphs that is near-linear.
"""

from typing import NamedTuple

import numpy as np

from netgrow.core import progress
from netgrow.core.arrays import Array, Indices, Offsets, Vertices
from netgrow.kernels.degree_trace import DegreeTrace, first_gaining_end
from netgrow.kernels.events import EventTable
from netgrow.kernels.jit import inlined, jit
from netgrow.kernels.primitives import prefetch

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


def plan_routes(table: EventTable, trace: DegreeTrace) -> Routes | None:
    """Choose a side for every link, or return None if no old vertex ever chooses."""
    is_old = table.choosers < np.repeat(table.n_old, np.diff(table.batch_sets))
    choosers = np.concatenate([table.choosers[is_old], table.pairs.ravel()])
    if not len(choosers):
        return None
    n_choices = np.bincount(choosers, minlength=table.n_nodes)
    kinds = np.full(table.edges.shape, _UNUSED, np.uint8)
    lengths = np.zeros((table.n_nodes, 2), np.int64)
    work = _plan(table, n_choices, trace.final, kinds, lengths)
    starts = np.cumsum(lengths).reshape(lengths.shape) - lengths
    n_calls = 1 + work // _WORK_PER_CALL
    return Routes(kinds, starts, int(lengths.sum()), max(len(table.n_old) // n_calls, 1))


@jit
def _plan(
    table: EventTable, n_choices: Offsets, final: Indices, kinds: Array, lengths: Offsets
) -> int:
    work = 0
    for index in range(len(table.edges)):
        for end in range(1 if table.directed else 2):
            chooser, linked = table.edges[index, end], table.edges[index, 1 - end]
            if n_choices[chooser] > final[linked]:
                kinds[index, end] = _PUSH
                lengths[linked, _PUSH] += 1
            elif n_choices[chooser]:
                kinds[index, end] = _PULL
                lengths[chooser, _PULL] += 1
            work += min(n_choices[chooser], final[linked])
    return work


class _State(NamedTuple):
    lists: Offsets  # by vertex and kind, the start and the end so far
    entries: Indices
    weights: Array  # of each vertex
    pushed: Array  # to each vertex


def linked_weights(
    table: EventTable, trace: DegreeTrace, routes: Routes, weight_of: Array
) -> tuple[Array, Array]:
    """Return the linked weight of each set's chooser and of each pair's ends."""
    sets = np.empty(len(table.choosers), weight_of.dtype)
    pairs = np.empty(table.pairs.shape, weight_of.dtype)
    state = _State(
        lists=np.repeat(routes.starts[:, :, None], 2, axis=2),
        entries=np.empty(routes.n_entries, np.uint32),
        weights=np.full(table.n_nodes, weight_of[0]),
        pushed=np.zeros(table.n_nodes, weight_of.dtype),
    )
    for batches in progress.chunks(len(table.n_old), routes.n_batches_per_call):
        _sweep(table, trace.ends, routes, weight_of, state, batches, sets, pairs)
    return sets, pairs


@inlined
def _list(state: _State, vertex: int, kind: int) -> range:
    bounds = state.lists[np.uint32(vertex), kind]
    return range(np.uint64(bounds[_START]), np.uint64(bounds[_END]))


@inlined
def _linked_weight(state: _State, chooser: int) -> complex:
    total = state.pushed[chooser]
    for entry in _list(state, chooser, _PULL):
        total += state.weights[state.entries[entry]]
    return total


@inlined
def _prefetch_lists(edges: Vertices, index: int, state: _State) -> None:
    """Ask memory for the lists of a later edge's ends, and for where a still later's are."""
    for end in range(2):
        far = edges[min(index + 2 * _AHEAD, len(edges) - 1), end]
        prefetch(state.lists, 4 * far)
        prefetch(state.weights, far)
        prefetch(state.pushed, far)
        near = state.lists[edges[min(index + _AHEAD, len(edges) - 1), end]]
        for kind in _PULL, _PUSH:
            prefetch(state.entries, near[kind, _START])
            prefetch(state.entries, near[kind, _START] + _LINE)
            prefetch(state.entries, near[kind, _END])


@jit
def _sweep(
    table: EventTable,
    degrees: Indices,
    routes: Routes,
    weight_of: Array,
    state: _State,
    batches: tuple[int, int],
    sets: Array,
    pairs: Array,
) -> None:
    lists, first_end = state.lists, first_gaining_end(table)
    for batch in range(*batches):
        for s in range(table.batch_sets[batch], table.batch_sets[batch + 1]):
            sets[s] = _linked_weight(state, table.choosers[s])
        for p in range(table.batch_pairs[batch], table.batch_pairs[batch + 1]):
            for end in range(2):
                pairs[p, end] = _linked_weight(state, table.pairs[p, end])
        for index in range(table.batch_edges[batch], table.batch_edges[batch + 1]):
            _prefetch_lists(table.edges, index, state)
            for end in range(first_end, 2):
                vertex = table.edges[index, end]
                weight = weight_of[degrees[index if table.directed else 2 * index + end] + 1]
                change, state.weights[vertex] = weight - state.weights[vertex], weight
                for entry in _list(state, vertex, _PUSH):
                    state.pushed[state.entries[entry]] += change
            for end in range(2):
                chooser, linked = table.edges[index, end], table.edges[index, 1 - end]
                kind = routes.kinds[index, end]
                if kind != _UNUSED:
                    owner, other = (chooser, linked) if kind == _PULL else (linked, chooser)
                    state.entries[lists[owner, kind, _END]] = other
                    lists[owner, kind, _END] += 1
                if kind == _PUSH:
                    state.pushed[chooser] += state.weights[linked]
