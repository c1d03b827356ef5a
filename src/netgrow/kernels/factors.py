"""A weight that is a product: of degree, age, the vertex's own factor and its hidden fitness.

A weight is worked out anew when its vertex gains a link or enters a new class of age. The
classes widen geometrically, so a vertex costs the logarithm of the history's length.
"""

from typing import NamedTuple

import numpy as np

from netgrow.core.arrays import Array, Floats, Offsets, Vertices
from netgrow.kernels.events import Past, first_gaining_end, last_arrivals, last_edges
from netgrow.kernels.jit import inlined
from netgrow.kernels.primitives import prefetch
from netgrow.kernels.weights import Sink

_N_CHOSEN, _EXPOSURE, _PLAIN, _SEEN = range(4)
_AHEAD = 8  # edges between asking memory for a vertex and using it


class Factors(NamedTuple):
    """The tables of a product, and each vertex's state."""

    by_degree: Floats
    by_age: Floats  # by class
    first_ages: Offsets  # of the classes, from 1
    by_vertex: Floats  # or empty
    variance: float  # of fitness
    n_draws: Offsets  # by batch
    degrees: Vertices
    classes: Array
    records: Floats  # by vertex, or empty where there is no fitness
    clock: Floats  # one value: the times that a vertex of weight 1 would have been chosen

    @inlined
    def update(self, sink: Sink, past: Past, batch: int) -> None:
        """Set each weight that has changed since the previous batch started."""
        if batch and len(self.records) and self.n_draws[batch - 1]:
            self.clock[0] += self.n_draws[batch - 1] / sink.total()
        for vertex in last_arrivals(past, batch):
            _reweigh(self, sink, vertex)
        for index in last_edges(past, batch):
            for end in range(first_gaining_end(past), 2):
                later = past.edges[min(index + _AHEAD, len(past.edges) - 1), end]
                prefetch(self.degrees, later)
                prefetch(self.records, 4 * later)
                vertex = past.edges[index, end]
                self.degrees[vertex] += 1
                if len(self.records) and vertex < past.n_old[batch - 1]:
                    self.records[vertex, _N_CHOSEN] += 1
                _reweigh(self, sink, vertex)
        for age_class in range(1, len(self.first_ages)):
            if self.first_ages[age_class] > batch + 1:
                break
            for vertex in last_arrivals(past, batch + 1 - self.first_ages[age_class]):
                self.classes[np.uint64(vertex)] = age_class
                _reweigh(self, sink, vertex)


@inlined
def _reweigh(factors: Factors, sink: Sink, vertex: int) -> None:
    v = np.uint64(vertex)
    weight = factors.by_degree[np.uint32(factors.degrees[v])] * factors.by_age[factors.classes[v]]
    if len(factors.by_vertex):
        weight *= factors.by_vertex[v]
    if len(factors.records):
        record, variance = factors.records[v], factors.variance
        record[_EXPOSURE] += record[_PLAIN] * (factors.clock[0] - record[_SEEN])
        record[_PLAIN], record[_SEEN] = weight, factors.clock[0]
        weight *= (1 + variance * record[_N_CHOSEN]) / (1 + variance * record[_EXPOSURE])
    sink.set_weight(vertex, weight)


def evidence(factors: Factors) -> tuple[Floats, Floats]:
    """Return how often each vertex has been chosen, and how often fitness 1 would have been."""
    n_chosen, exposure, plain, seen = factors.records.T
    return n_chosen, exposure + plain * (factors.clock[0] - seen)
