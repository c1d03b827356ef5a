"""Redraw a history's choices from an urn, keeping its schedule."""

from typing import NamedTuple

import numpy as np

from netgrow.core.arrays import Offsets, Vertices
from netgrow.kernels.events import EventTable
from netgrow.kernels.jit import inlined, jit
from netgrow.kernels.philox import Stream, seek
from netgrow.kernels.primitives import int64
from netgrow.kernels.urn import NO_VERTEX, Urn

MAX_PAIR_ATTEMPTS = 1_000_000
_SCATTER = np.uint64(0x9E3779B97F4A7C15)


class Regrown(NamedTuple):
    """The graph being drawn."""

    edges: Vertices
    batch_edges: Offsets
    n_links: Vertices  # by vertex, at the start of the batch
    slots: Offsets  # a hash table of 1 + index in `edges`


def new_regrown(table: EventTable) -> Regrown:
    """Return an empty graph with room for a table's schedule."""
    return Regrown(
        edges=np.empty(table.edges.shape, np.int32),
        batch_edges=np.zeros(len(table.batch_edges), np.int64),
        n_links=np.zeros(table.n_nodes, np.int32),
        slots=np.zeros(2 << len(table.edges).bit_length(), np.int64),
    )


@inlined
def _slot(graph: Regrown, source: int, target: int, directed: bool) -> int:
    """Return the slot that holds an edge, or the empty one that would."""
    if not directed:
        source, target = max(source, target), min(source, target)
    slot = int64((np.uint64(source << 32 | target) * _SCATTER) >> np.uint64(30))
    while True:
        slot = (slot + 1) & (len(graph.slots) - 1)
        index = graph.slots[slot] - 1
        if index < 0 or (graph.edges[index, 0] == source and graph.edges[index, 1] == target):
            return slot


@jit
def _add(graph: Regrown, source: int, target: int, directed: bool, n_edges: int) -> int:
    """Add an edge unless it is there, and return the number of edges."""
    slot = _slot(graph, source, target, directed)
    if graph.slots[slot]:
        return n_edges
    graph.slots[slot] = n_edges + 1
    graph.edges[n_edges, 0] = source if directed else max(source, target)
    graph.edges[n_edges, 1] = target if directed else min(source, target)
    return n_edges + 1


@inlined
def _draw_candidate(
    urn: Urn, stream: Stream, graph: Regrown, chooser: int, directed: bool, n_frozen: int
) -> int:
    """Draw and withhold a vertex that none of the first ``n_frozen`` edges rules out."""
    while True:
        vertex = urn.draw(chooser, stream)
        if vertex == NO_VERTEX:
            return vertex
        urn.withhold()
        found = graph.slots[_slot(graph, chooser, vertex, directed)]
        if vertex != chooser and not 0 < found <= n_frozen:
            return vertex


@inlined
def _draw_pair(
    urn: Urn, stream: Stream, graph: Regrown, n_old: int, n_frozen: int
) -> tuple[int, int]:
    chooser = urn.draw(NO_VERTEX, stream)
    while graph.n_links[chooser] == n_old - 1:
        urn.withhold()
        chooser = urn.draw(NO_VERTEX, stream)
    urn.release()
    target = _draw_candidate(urn, stream, graph, chooser, False, n_frozen)
    urn.release()
    return chooser, target


@jit
def replay(
    table: EventTable, urn: Urn, stream: Stream, graph: Regrown, batches: tuple[int, int]
) -> bool:
    """Draw some batches. Return False if a batch kept drawing a pair that it already had."""
    directed = table.directed
    for batch in range(*batches):
        n_old, n_frozen = table.n_old[batch], graph.batch_edges[batch]
        for vertex in range(table.n_old[batch - 1] if batch else 0, n_old):
            urn.arrive(vertex)
        for index in range(graph.batch_edges[max(batch - 1, 0)], n_frozen):
            urn.link(graph.edges[index, 0], graph.edges[index, 1])
            graph.n_links[graph.edges[index, 0]] += 1
            graph.n_links[graph.edges[index, 1]] += 1
        seek(stream, batch)
        n_edges = n_frozen

        n_open = n_old * (n_old - 1) // 2 - n_frozen
        for _ in range(min(table.batch_pairs[batch + 1] - table.batch_pairs[batch], n_open)):
            before, n_attempts = n_edges, 0
            while n_edges == before:
                n_attempts += 1
                if n_attempts > MAX_PAIR_ATTEMPTS:
                    return False
                source, target = _draw_pair(urn, stream, graph, n_old, n_frozen)
                n_edges = _add(graph, source, target, directed, n_edges)

        for s in range(table.batch_sets[batch], table.batch_sets[batch + 1]):
            source = int(table.choosers[s])
            for _ in range(table.set_targets[s + 1] - table.set_targets[s]):
                target = _draw_candidate(urn, stream, graph, source, directed, n_frozen)
                if target != NO_VERTEX:
                    n_edges = _add(graph, source, target, directed, n_edges)
            urn.release()

        for index in range(table.batch_edges[batch], table.batch_edges[batch + 1]):
            source, target = int(table.edges[index, 0]), int(table.edges[index, 1])
            if target >= n_old and (directed or source >= n_old):
                n_edges = _add(graph, source, target, directed, n_edges)
        graph.batch_edges[batch + 1] = n_edges
    return True
