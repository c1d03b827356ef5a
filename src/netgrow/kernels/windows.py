"""A weight that counts a vertex's edges among the latest so many, for several such windows.

An edge's age is the number of edges in later batches, so those of one batch fade together.
"""

from typing import NamedTuple

import numpy as np

from netgrow.core.arrays import Floats, Offsets, Vertices
from netgrow.kernels.events import Past, last_arrivals, last_edges
from netgrow.kernels.jit import inlined, jit
from netgrow.kernels.weights import Sink

BOTH_ENDS = 2


class Windows(NamedTuple):
    """The weight ``baseline + counts @ coefficients``."""

    baseline: float
    lengths: Offsets
    ends: Offsets  # the column of the edges that each window counts, or `BOTH_ENDS`
    coefficients: Floats
    counts: Vertices  # by vertex and window
    oldest: Offsets  # the first batch that each window holds

    @inlined
    def update(self, sink: Sink, past: Past, batch: int) -> None:
        """Set each weight that has changed since the previous batch started."""
        for vertex in last_arrivals(past, batch):
            sink.set_weight(vertex, self.baseline)
        n_edges = past.batch_edges[batch]
        for window in range(len(self.lengths)):
            _count(self, sink, past, window, last_edges(past, batch), 1)
            first = past.batch_edges[self.oldest[window]]
            while n_edges - past.batch_edges[self.oldest[window] + 1] >= self.lengths[window]:
                self.oldest[window] += 1
            _count(
                self, sink, past, window, range(first, past.batch_edges[self.oldest[window]]), -1
            )


def new_windows(
    baseline: float, lengths: Offsets, ends: Offsets, coefficients: Floats, n_nodes: int
) -> Windows:
    """Return windows that hold no edges yet."""
    counts = np.zeros((n_nodes, len(lengths)), np.int32)
    return Windows(baseline, lengths, ends, coefficients, counts, np.zeros_like(lengths))


@inlined
def _count(
    windows: Windows, sink: Sink, past: Past, window: int, edges: range, change: int
) -> None:
    for index in edges:
        for end in range(2):
            if windows.ends[window] != 1 - end:
                vertex = past.edges[index, end]
                counts, weight = windows.counts[vertex], windows.baseline
                counts[window] += change
                for other in range(len(counts)):
                    weight += counts[other] * windows.coefficients[other]
                sink.set_weight(vertex, weight)


@jit
def combine(counts: Vertices, coefficients: Floats, out: Floats) -> None:
    """Write ``coefficients @ counts``, without NumPy's copy of the counts as floats."""
    for first in range(0, len(out), 2048):
        part = out[first : first + 2048]
        for index in range(len(part)):
            part[index] = 0.0
        for window in range(len(coefficients)):
            row = counts[window, first : first + 2048]
            for index in range(len(part)):
                part[index] += coefficients[window] * row[index]
