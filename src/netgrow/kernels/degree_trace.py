"""The degrees that a history's events met. No parameter changes them, so they are found once."""

from typing import NamedTuple

import numpy as np

from netgrow.core.arrays import Indices, Offsets, Vertices
from netgrow.kernels.events import EventTable, first_gaining_end
from netgrow.kernels.jit import jit


class DegreeTrace(NamedTuple):
    """Degrees at the start of an event's batch; in-degrees in a directed history."""

    ends: Indices  # of each end that gains from an edge, just before it does
    targets: Indices
    choosers: Indices
    pairs: Indices
    n_saturated: Indices  # by batch with pairs: old vertices linked to all the others
    final: Indices


def trace_degrees(table: EventTable) -> DegreeTrace:
    """Replay a table and note the degrees."""
    trace = DegreeTrace(
        ends=np.empty(len(table.edges) * (1 if table.directed else 2), np.uint32),
        targets=np.empty(len(table.targets), np.uint32),
        choosers=np.empty(len(table.choosers), np.uint32),
        pairs=np.empty(table.pairs.shape, np.uint32),
        n_saturated=np.zeros(len(table.n_old), np.uint32),
        final=np.zeros(table.n_nodes, np.uint32),
    )
    _trace(table, trace, np.zeros(table.n_nodes + 1 if len(table.pairs) else 0, np.int64))
    return trace


@jit
def _trace(table: EventTable, trace: DegreeTrace, n_reached: Offsets) -> None:
    degrees, first_end, n_ends = trace.final, first_gaining_end(table), 0
    for batch in range(len(table.n_old)):
        first_set, last_set = table.batch_sets[batch], table.batch_sets[batch + 1]
        for s in range(first_set, last_set):
            trace.choosers[s] = degrees[table.choosers[s]]
        for index in range(table.set_targets[first_set], table.set_targets[last_set]):
            trace.targets[index] = degrees[np.uint32(table.targets[index])]
        for p in range(table.batch_pairs[batch], table.batch_pairs[batch + 1]):
            trace.n_saturated[batch] = n_reached[table.n_old[batch] - 1]
            for end in range(2):
                trace.pairs[p, end] = degrees[table.pairs[p, end]]
        for index in range(table.batch_edges[batch], table.batch_edges[batch + 1]):
            for end in range(first_end, 2):
                vertex = np.uint32(table.edges[index, end])
                trace.ends[np.uint64(n_ends)] = degrees[vertex]
                n_ends += 1
                degrees[vertex] += 1
                if len(n_reached):
                    n_reached[degrees[vertex]] += 1


def earlier_copies(values: Vertices) -> Vertices:
    """Return how often each value has come before: for edge ends, the degree that it met."""
    out, values = np.empty(len(values), np.int32), values.view()
    values.flags.writeable = False  # so that the kernel compiles once
    _count_copies(values, np.zeros(values.max(initial=0) + 1, np.int32), out)
    return out


@jit
def _count_copies(values: Vertices, counts: Vertices, out: Vertices) -> None:
    for index in range(len(values)):
        out[index] = counts[np.uint32(values[index])]
        counts[np.uint32(values[index])] += 1
