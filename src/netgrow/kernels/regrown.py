"""The graph that a replay draws."""

from typing import NamedTuple

import numpy as np

from netgrow.core.arrays import Flags, Offsets, Vertices
from netgrow.kernels.events import EventTable
from netgrow.kernels.jit import inlined, jit
from netgrow.kernels.primitives import int64

MAX_ATTEMPTS = 1_000_000  # at drawing something that a batch does not have yet
_SCATTER = np.uint64(0x9E3779B97F4A7C15)


class Regrown(NamedTuple):
    """A graph with the fields of an `EventTable`'s, drawn up to the current batch."""

    directed: bool
    edges: Vertices
    n_old: Offsets
    batch_edges: Offsets
    n_links: Vertices  # that each vertex had made when the batch started
    slots: Offsets  # a hash table of 1 + index in `edges`
    batch: Offsets  # one value
    is_stuck: Flags  # one value


def new_regrown(table: EventTable) -> Regrown:
    """Return an empty graph with room for a table's schedule."""
    return Regrown(
        directed=table.directed,
        edges=np.empty(table.edges.shape, np.int32),
        n_old=table.n_old,
        batch_edges=np.zeros(len(table.batch_edges), np.int64),
        n_links=np.zeros(table.n_nodes, np.int32),
        slots=np.zeros(2 << len(table.edges).bit_length(), np.int64),
        batch=np.zeros(1, np.int64),
        is_stuck=np.zeros(1, np.bool_),
    )


@inlined
def _slot(graph: Regrown, source: int, target: int) -> int:
    """Return the slot that holds an edge, or the empty one that would."""
    if not graph.directed:
        source, target = max(source, target), min(source, target)
    slot = int64((np.uint64(source << 32 | target) * _SCATTER) >> np.uint64(30))
    while True:
        slot = (slot + 1) & (len(graph.slots) - 1)
        index = graph.slots[slot] - 1
        if index < 0 or (graph.edges[index, 0] == source and graph.edges[index, 1] == target):
            return slot


@jit
def add_edge(graph: Regrown, source: int, target: int, n_edges: int) -> int:
    """Add an edge unless it is there, and return the number of edges."""
    slot = _slot(graph, source, target)
    if graph.slots[slot]:
        return n_edges
    graph.slots[slot] = n_edges + 1
    graph.edges[n_edges, 0] = source if graph.directed else max(source, target)
    graph.edges[n_edges, 1] = target if graph.directed else min(source, target)
    return n_edges + 1


@inlined
def was_linked(graph: Regrown, source: int, target: int) -> bool:
    """Tell whether an edge was there when the batch started."""
    return 0 < graph.slots[_slot(graph, source, target)] <= graph.batch_edges[graph.batch[0]]


@inlined
def n_candidates(graph: Regrown, chooser: int) -> int:
    """Return the number of old vertices that a chooser may choose."""
    n_old = graph.n_old[graph.batch[0]]
    return n_old - (chooser < n_old) - graph.n_links[chooser]
