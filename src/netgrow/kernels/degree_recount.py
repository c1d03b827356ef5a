"""Exact weights for the events whose running sums cancelled or underflowed.

It keeps a histogram of degrees and sums it in logs, so no weight is too steep for it.
"""

import math
from typing import NamedTuple

import numpy as np

from netgrow.core import progress
from netgrow.core.arrays import Floats, Offsets
from netgrow.kernels.events import EventTable, LogWeights, first_gaining_end, last_edges
from netgrow.kernels.jit import inlined, jit
from netgrow.kernels.sets import add_in_logs

_END = -1


class _Census(NamedTuple):
    log_weights: Floats
    degrees: Offsets
    counts: Offsets  # of old vertices, by degree
    present: Offsets  # the degrees with a count
    slots: Offsets  # of each degree in `present`
    sizes: Offsets  # of `present`, and the number of old vertices
    last_link: Offsets  # each vertex's links are a chain of indices 2 * edge + end
    earlier_link: Offsets


def recount(table: EventTable, log_weights: Floats, out: LogWeights) -> None:
    """Redo each event that has a NaN: a set in ``rest``, and a pair in ``second[:, 0]``."""
    n_batches = 0
    pairs = out.second[:, 0]
    for values, offsets in (out.rest, table.batch_sets), (pairs, table.batch_pairs):
        last = np.flatnonzero(np.isnan(values)).max(initial=-1)
        n_batches = max(n_batches, int(np.searchsorted(offsets, last, side="right")))
    if not n_batches:
        return
    counts, present, slots = np.zeros((3, len(log_weights)), np.int64)
    census = _Census(
        log_weights=log_weights,
        degrees=np.zeros(table.n_nodes, np.int64),
        counts=counts,
        present=present,
        slots=slots,
        sizes=np.zeros(2, np.int64),
        last_link=np.full(table.n_nodes, _END, np.int64),
        earlier_link=np.empty(2 * table.batch_edges[n_batches], np.int64),
    )
    for batches in progress.chunks(n_batches, 2**14):
        _recount(table, census, batches, out)


@inlined
def _count(census: _Census, degree: int, change: int) -> None:
    if census.counts[degree] == 0:
        census.present[census.sizes[0]], census.slots[degree] = degree, census.sizes[0]
        census.sizes[0] += 1
    census.counts[degree] += change
    if census.counts[degree] == 0:
        census.sizes[0] -= 1
        moved = census.present[census.sizes[0]]
        census.present[census.slots[degree]], census.slots[moved] = moved, census.slots[degree]


@jit
def _total(census: _Census, skipped_degree: int) -> tuple[float, float]:
    """Return the largest log weight, and the log of the total over that weight."""
    top, total = -math.inf, 0.0
    for degree in census.present[: census.sizes[0]]:
        if census.counts[degree] and degree != skipped_degree:
            top, total = add_in_logs(top, total, census.log_weights[degree], census.counts[degree])
    return (top, math.log(total)) if total else (0.0, -math.inf)


@jit
def _candidates_total(
    table: EventTable, census: _Census, chooser: int, first: int, last: int
) -> tuple[float, float]:
    """Return the `_total` of a chooser's candidates, less ``table.targets[first:last]``."""
    result = 0.0, 0.0
    for change in (-1, 1):
        for index in range(first, last):
            census.counts[census.degrees[table.targets[index]]] += change
        if chooser < census.sizes[1]:
            census.counts[census.degrees[chooser]] += change
        link = census.last_link[chooser]
        while link != _END:
            census.counts[census.degrees[table.edges[link // 2, 1 - link % 2]]] += change
            link = census.earlier_link[link]
        if change < 0:
            result = _total(census, _END)
    return result


@jit
def _pair(table: EventTable, census: _Census, p: int, out: LogWeights) -> None:
    first_top, first_total = _total(census, census.sizes[1] - 1)
    for end in range(2):
        u, v = table.pairs[p, end], table.pairs[p, 1 - end]
        second_top, second_total = _candidates_total(table, census, u, 0, 0)
        out.first[p, end] = census.log_weights[census.degrees[u]] - first_top - first_total
        out.second[p, end] = census.log_weights[census.degrees[v]] - second_top - second_total


@jit
def _recount(table: EventTable, census: _Census, batches: tuple[int, int], out: LogWeights) -> None:
    for batch in range(*batches):
        if table.n_old[batch] > census.sizes[1]:
            _count(census, 0, table.n_old[batch] - census.sizes[1])
            census.sizes[1] = table.n_old[batch]
        for index in last_edges(table, batch):
            for end in range(first_gaining_end(table), 2):
                vertex, link = table.edges[index, end], 2 * index + 1 - end
                _count(census, census.degrees[vertex], -1)
                census.degrees[vertex] += 1
                _count(census, census.degrees[vertex], 1)
                chooser = table.edges[index, 1 - end]
                census.earlier_link[link], census.last_link[chooser] = (
                    census.last_link[chooser],
                    link,
                )
        for s in range(table.batch_sets[batch], table.batch_sets[batch + 1]):
            if math.isnan(out.rest[s]):
                first, last = table.set_targets[s], table.set_targets[s + 1]
                top, out.rest[s] = _candidates_total(table, census, table.choosers[s], first, last)
                for index in range(first, last):
                    degree = census.degrees[table.targets[index]]
                    out.chosen[index] = census.log_weights[degree] - top
        for p in range(table.batch_pairs[batch], table.batch_pairs[batch + 1]):
            if math.isnan(out.second[p, 0]):
                _pair(table, census, p, out)
