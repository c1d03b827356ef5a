"""From a time-ordered edge list to the choices that were made in it."""

from typing import Any, NamedTuple

import numpy as np

from netgrow.core.arrays import Flags, Floats, Offsets, Vertices
from netgrow.kernels.jit import inlined, jit

_NO_SET = -1
_NO_PAIRS = np.empty((0, 2))


class EventTable(NamedTuple):
    """Events by batch: batch b has the sets ``batch_sets[b]`` up to ``batch_sets[b + 1]``.

    Vertices are numbered by arrival, so those below ``n_old[b]`` are old in batch b.
    """

    directed: bool
    n_nodes: int
    edges: Vertices  # scored or not
    n_old: Offsets
    batch_edges: Offsets
    batch_sets: Offsets
    batch_pairs: Offsets
    choosers: Vertices  # one for each set
    set_targets: Offsets  # set s has the targets from set_targets[s] up to set_targets[s + 1]
    targets: Vertices
    pairs: Vertices


class LogWeights(NamedTuple):
    """What a rule makes of a table's events, as natural logarithms.

    Each set may have a scale of its own, since only ratios within it matter.

    Attributes
    ----------
    chosen
        The weight of each target of a set, in the order of ``EventTable.targets``.
    rest
        For each set, the total weight of the candidates left out; -inf if there are none.
    first, second
        With each end of a pair as the chooser, the probability of it and then of the other.
    """

    chosen: Floats
    rest: Floats
    first: Floats = _NO_PAIRS
    second: Floats = _NO_PAIRS


Past = Any  # an `EventTable` or a `Regrown`: both have directed, edges, n_old and batch_edges


@inlined
def last_edges(past: Past, batch: int) -> range:
    """Return the edges of the batch before."""
    return range(past.batch_edges[max(batch - 1, 0)], past.batch_edges[batch])


@inlined
def last_arrivals(past: Past, batch: int) -> range:
    """Return the vertices that are old for the first time in a batch."""
    return range(past.n_old[batch - 1] if batch else 0, past.n_old[batch])


@inlined
def first_gaining_end(past: Past) -> int:
    """Return the first column of the edges whose vertices gain degree."""
    return 1 if past.directed else 0


def find_repeats(edges: Vertices, n_nodes: int, *, directed: bool) -> Flags:
    """Flag the edges, loops aside, that an earlier edge already made."""
    repeats = np.zeros(len(edges), np.bool_)
    ends, order = np.zeros(n_nodes + 1, np.int64), np.empty(len(edges), np.int64)
    _find_repeats(edges, directed, ends, order, np.full(n_nodes, -1, np.int32), repeats)
    return repeats


@inlined
def _oriented(edges: Vertices, index: int, directed: bool) -> tuple[np.uint32, np.uint32]:
    """Return an edge's ends, with the later arrival first if it has no direction."""
    first, second = np.uint32(edges[index, 0]), np.uint32(edges[index, 1])
    return (first, second) if directed else (max(first, second), min(first, second))


@jit
def _find_repeats(
    edges: Vertices, directed: bool, ends: Offsets, order: Offsets, seen_by: Vertices, out: Flags
) -> None:
    # A counting sort by first end keeps time order, and needs no hash table.
    for index in range(len(edges)):
        ends[_oriented(edges, index, directed)[0] + 1] += 1
    for vertex in range(1, len(ends)):
        ends[vertex] += ends[vertex - 1]
    for index in range(len(edges)):
        first = _oriented(edges, index, directed)[0]
        order[ends[first]] = index
        ends[first] += 1
    for index in order:
        first, second = _oriented(edges, index, directed)
        out[index] = seen_by[second] == first and first != second
        seen_by[second] = first


def tabulate(
    edges: Vertices, batch_edges: Offsets, n_old: Offsets, n_nodes: int, *, directed: bool
) -> EventTable:
    """Group each batch's edges into sets and pairs."""
    n_edges, n_offsets = len(edges), len(batch_edges)
    # Room for the most there can be: pages that stay untouched cost nothing.
    table = EventTable(
        directed=directed,
        n_nodes=n_nodes,
        edges=edges,
        n_old=n_old,
        batch_edges=batch_edges,
        batch_sets=np.zeros(n_offsets, np.int64),
        batch_pairs=np.zeros(n_offsets, np.int64),
        choosers=np.empty(n_edges, np.int32),
        set_targets=np.zeros(n_edges + 2, np.int64),
        targets=np.empty(n_edges, np.int32),
        pairs=np.empty((n_edges, 2), np.int32),
    )
    _tabulate(table, np.full(n_nodes, _NO_SET, np.int64))
    return head(table, len(n_old))


def head(table: EventTable, n_batches: int) -> EventTable:
    """Return the first batches of a table."""
    n_sets = table.batch_sets[n_batches]
    return table._replace(
        edges=table.edges[: table.batch_edges[n_batches]],
        n_old=table.n_old[:n_batches],
        batch_edges=table.batch_edges[: n_batches + 1],
        batch_sets=table.batch_sets[: n_batches + 1],
        batch_pairs=table.batch_pairs[: n_batches + 1],
        choosers=table.choosers[:n_sets],
        set_targets=table.set_targets[: n_sets + 1],
        targets=table.targets[: table.set_targets[n_sets]],
        pairs=table.pairs[: table.batch_pairs[n_batches]],
    )


@jit
def _tabulate(table: EventTable, set_of: Offsets) -> None:
    n_sets = n_pairs = n_targets = 0
    cursors = table.set_targets[1:]  # each holds its set's size, then its start, then its end
    for batch in range(len(table.n_old)):
        n_old, first_set = table.n_old[batch], n_sets
        for index in range(table.batch_edges[batch], table.batch_edges[batch + 1]):
            chooser, target = _oriented(table.edges, index, table.directed)
            if chooser < n_old and not table.directed:
                table.pairs[n_pairs, 0], table.pairs[n_pairs, 1] = chooser, target
                n_pairs += 1
            elif target < n_old:
                if set_of[chooser] < first_set:
                    set_of[chooser], table.choosers[n_sets] = n_sets, chooser
                    n_sets += 1
                cursors[set_of[chooser]] += 1
        for s in range(first_set, n_sets):
            cursors[s], n_targets = n_targets, n_targets + cursors[s]
        for index in range(table.batch_edges[batch], table.batch_edges[batch + 1]):
            chooser, target = _oriented(table.edges, index, table.directed)
            if target < n_old and (table.directed or chooser >= n_old):
                table.targets[cursors[set_of[chooser]]] = target
                cursors[set_of[chooser]] += 1
        table.batch_sets[batch + 1], table.batch_pairs[batch + 1] = n_sets, n_pairs
