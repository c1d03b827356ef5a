"""The weights of a history's events under any function of degree, by running sums.

What a chooser left out is the total weight less a few terms, and with a dominant hub that
difference would lose its digits. So each weight is split in two and carried as a complex
number: the real part is a multiple of a power of two, whose sums are exact, and the
imaginary part is the tiny remainder. An event that cancels even then is marked NaN, for
`degree_recount`.
"""

import math
from typing import NamedTuple

import numpy as np

from netgrow.core.arrays import Array, Floats, Offsets
from netgrow.kernels.degree_trace import DegreeTrace
from netgrow.kernels.events import EventTable, LogWeights
from netgrow.kernels.jit import inlined, jit

_CANCELLED = 1e-4  # of the largest sum of remainders so far
_UNDERFLOWED = 1e-140  # a product of two such sums is still a normal number


class SplitWeights(NamedTuple):
    """Weights by degree, scaled so that the largest is 1."""

    logs: Floats
    parts: Array


def split_weights(log_weights: Floats, final_counts: Offsets) -> SplitWeights:
    """Split the weights, given how many vertices end with each degree."""
    logs = log_weights - log_weights.max()
    weights = np.exp(logs)
    largest_sum = (final_counts * np.maximum.accumulate(weights)).sum()
    unit = 2.0 ** (math.frexp(largest_sum)[1] - 52)
    coarse = np.floor(weights / unit) * unit
    return SplitWeights(logs, coarse + 1j * (weights - coarse))


@inlined
def _joined(parts: complex, smallest: float) -> float:
    total = parts.real + parts.imag
    return total if total > smallest else math.nan


@jit
def sum_weights(
    table: EventTable,
    trace: DegreeTrace,
    weights: SplitWeights,
    linked: tuple[Array, Array],
    out: LogWeights,
) -> None:
    """Fill ``out``. ``linked`` is what `linked_weights` returns, read only for old choosers."""
    parts, (set_links, pair_links) = weights.parts, linked
    n_ends, ends = 1 if table.directed else 2, trace.ends
    total, peak, n_old = 0j, 0.0, 0
    for batch in range(len(table.n_old)):
        total += (table.n_old[batch] - n_old) * parts[0]
        n_old = table.n_old[batch]
        peak = max(peak, total.imag)
        for index in range(
            n_ends * table.batch_edges[max(batch - 1, 0)], n_ends * table.batch_edges[batch]
        ):
            degree = ends[np.uint64(index)]
            total += parts[np.uint64(degree + 1)] - parts[degree]
            peak = max(peak, total.imag)
        smallest = max(_CANCELLED * peak, _UNDERFLOWED)

        for s in range(table.batch_sets[batch], table.batch_sets[batch + 1]):
            rest = total
            if table.choosers[s] < n_old:
                rest -= parts[trace.choosers[s]] + set_links[s]
            for index in range(
                np.uint64(table.set_targets[s]), np.uint64(table.set_targets[s + 1])
            ):
                rest -= parts[trace.targets[index]]
                out.chosen[index] = weights.logs[trace.targets[index]]
            out.rest[s] = math.log(_joined(rest, smallest))

        for p in range(table.batch_pairs[batch], table.batch_pairs[batch + 1]):
            u, v = trace.pairs[p, 0], trace.pairs[p, 1]
            open_total = total
            if trace.n_saturated[batch]:
                open_total -= trace.n_saturated[batch] * parts[n_old - 1]
            z = math.log(_joined(open_total, smallest))
            for_u = math.log(_joined(total - parts[u] - pair_links[p, 0], smallest))
            for_v = math.log(_joined(total - parts[v] - pair_links[p, 1], smallest))
            out.first[p, 0], out.first[p, 1] = weights.logs[u] - z, weights.logs[v] - z
            out.second[p, 0] = math.nan if math.isnan(z + for_v) else weights.logs[v] - for_u
            out.second[p, 1] = weights.logs[u] - for_v
