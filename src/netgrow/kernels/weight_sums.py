"""The weights that a history's events met, under any process, by running sums.

As in `degree_sums`, a weight is split in two, so that a sum keeps its digits when most of it
is taken away.
"""

import math
from typing import NamedTuple

import numpy as np

from netgrow.core import progress
from netgrow.core.arrays import Array, Floats, Offsets, Vertices
from netgrow.kernels.events import EventTable, last_edges
from netgrow.kernels.jit import inlined, jit
from netgrow.kernels.linked_weight import (
    Links,
    Routes,
    add_links,
    linked_weight,
    new_links,
    prefetch_links,
    set_linked_weight,
)
from netgrow.kernels.weights import Affinity, Process, affinity_of

_NOISE = 1e-14  # of the largest sum of remainders so far


class Sums(NamedTuple):
    """The weights of the events, and the totals that they are shares of.

    Attributes
    ----------
    chosen, rest
        The weight of each target of a set, and of each set's candidates left out.
    first, first_total
        The weight of each end of a pair, and of the vertices that have a candidate.
    second, second_total
        With each end as the chooser: the other end's weight, and its candidates'.
    """

    chosen: Floats
    rest: Floats
    first: Floats
    first_total: Floats
    second: Floats
    second_total: Floats


class _Totals(NamedTuple):
    links: Links
    unit: float
    totals: Array  # of all the vertices, then of each category
    peak: Floats  # one value
    n_links: Vertices
    saturated: Offsets  # their number, then the old vertices that link to all the others

    @inlined
    def set_weight(self, vertex: int, weight: float) -> None:
        coarse = math.floor(weight * (1 / self.unit)) * self.unit
        change = set_linked_weight(self.links, vertex, complex(coarse, weight - coarse))
        self.totals[0] += change
        self.peak[0] = max(self.peak[0], self.totals[0].imag)
        categories = self.links.affinity.categories
        if len(categories) and categories[vertex]:
            self.totals[categories[vertex]] += change

    @inlined
    def total(self) -> float:
        return _joined(self, self.totals[0])


def sum_weights(
    table: EventTable, routes: Routes, process: Process, affinity: Affinity, most: float
) -> Sums:
    """Run a process whose total weight never passes ``most``."""
    totals = _Totals(
        links=new_links(table, routes, 0j, affinity),
        unit=2.0 ** (math.frexp(most)[1] - 52),
        totals=np.zeros(affinity.categories.max(initial=0) + 1, np.complex128),
        peak=np.zeros(1),
        n_links=np.zeros(table.n_nodes, np.int32),
        saturated=np.zeros(table.n_nodes + 1, np.int64),
    )
    n_pairs = len(table.pairs)
    shapes = table.targets.shape, table.choosers.shape, (n_pairs, 2), (n_pairs, 1)
    out = Sums(*(np.empty(shape) for shape in shapes), *np.empty((2, n_pairs, 2)))
    for batches in progress.chunks(len(table.n_old), routes.n_batches_per_call):
        _sweep(table, process, totals, batches, out)
    return out


@inlined
def _joined(totals: _Totals, parts: complex) -> float:
    """Return a sum, but no less than its rounding error: no probability comes out too high."""
    return max(parts.real + parts.imag, _NOISE * totals.peak[0])


@inlined
def _weight(totals: _Totals, chooser: int, vertex: int) -> complex:
    return totals.links.weights[vertex] * affinity_of(totals.links.affinity, chooser, vertex)


@inlined
def _candidates_weight(totals: _Totals, chooser: int) -> complex:
    total, affinity = totals.totals[0], totals.links.affinity
    if len(affinity.categories) and affinity.categories[chooser]:
        total += (affinity.boost - 1) * totals.totals[affinity.categories[chooser]]
    if totals.n_links[chooser]:
        total -= linked_weight(totals.links, chooser)
    return total - _weight(totals, chooser, chooser)  # a newcomer weighs nothing yet


@inlined
def _take_links(table: EventTable, totals: _Totals, batch: int) -> None:
    n_old, saturated = table.n_old[batch], totals.saturated
    if batch and n_old > table.n_old[batch - 1]:
        saturated[0] = 0
    for index in last_edges(table, batch):
        prefetch_links(totals.links, table.edges, index)
        add_links(totals.links, table.edges, index)
        for vertex in table.edges[index, : 1 if table.directed else 2]:
            totals.n_links[vertex] += 1
            if totals.n_links[vertex] == n_old - 1:
                saturated[0] += 1
                saturated[saturated[0]] = vertex


@jit
def _sweep(
    table: EventTable, process: Process, totals: _Totals, batches: tuple[int, int], out: Sums
) -> None:
    weights = totals.links.weights
    for batch in range(*batches):
        n_old = table.n_old[batch]
        process.update(totals, table, batch)
        if len(totals.links.entries):  # as it is wherever there is a pair
            _take_links(table, totals, batch)

        for s in range(table.batch_sets[batch], table.batch_sets[batch + 1]):
            chooser, first, last = table.choosers[s], table.set_targets[s], table.set_targets[s + 1]
            rest = _candidates_weight(totals, chooser)
            for index in range(first, last):
                weight = _weight(totals, chooser, table.targets[index])
                out.chosen[index], rest = weight.real + weight.imag, rest - weight
            n_left = n_old - (chooser < n_old) - totals.n_links[chooser] - (last - first)
            out.rest[s] = _joined(totals, rest) if n_left else 0.0

        open_total = totals.totals[0]
        for vertex in totals.saturated[1 : 1 + totals.saturated[0]]:
            open_total -= weights[vertex]
        for p in range(table.batch_pairs[batch], table.batch_pairs[batch + 1]):
            out.first_total[p, 0] = _joined(totals, open_total)
            for end in range(2):
                chooser, target = table.pairs[p, end], table.pairs[p, 1 - end]
                weight = _weight(totals, chooser, target)
                out.first[p, end] = weights[chooser].real + weights[chooser].imag
                out.second[p, end] = weight.real + weight.imag
                out.second_total[p, end] = _joined(totals, _candidates_weight(totals, chooser))
