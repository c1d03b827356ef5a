"""Independent edges, found by geometric skips along the line of all their slots.

Slots are numbered by their later vertex, so a larger graph's begin with a smaller one's.
The line is cut into cells, each with its own counter, so any stretch can be drawn alone.
"""

import math

import numpy as np

from netgrow.core import progress
from netgrow.core.arrays import Floats, Offsets, Vertices
from netgrow.kernels.jit import jit
from netgrow.kernels.philox import exponentials

_EDGES_PER_CELL = 2**15


def n_slots(n_nodes: int, directed: bool) -> int:
    """Return the number of edges that so many vertices can have."""
    return n_nodes * (n_nodes - 1) // (1 if directed else 2)


def draw_edges(key: np.uint64, theta: float, slots: range, directed: bool, out: Vertices) -> int:
    """Write the edges that fall in some slots, and return their number."""
    if theta == 0 or not slots:
        return 0
    length = math.ceil(min(_EDGES_PER_CELL / theta, 2**62))
    scale = min(-1 / math.log1p(-theta), 1e300) if theta < 1 else 0.0
    cells, n_edges = range(slots.start // length, (slots.stop - 1) // length + 1), 0
    for cell in cells:
        if cell % 64 == 63:
            progress.report("Growing", cells.index(cell) / len(cells))
        slot, end, n_used = cell * length - 1, min((cell + 1) * length, slots.stop), 0
        while slot < end:
            expected = (end - slot) * theta
            waits = exponentials(key, cell, n_used, int(expected + 3 * math.sqrt(expected)) + 4)
            found, n_used = np.empty(len(waits), np.int64), n_used + len(waits)
            slot, n_found = _skip(waits, scale, slot, end, found)
            found = found[np.searchsorted(found[:n_found], slots.start) : n_found]
            _place(found, directed, out[n_edges : n_edges + len(found)].reshape(2 * len(found)))
            n_edges += len(found)
    return n_edges


@jit
def _skip(waits: Floats, scale: float, slot: int, end: int, out: Offsets) -> tuple[int, int]:
    for index in range(len(waits)):
        slot += 1 + int(min(waits[index] * scale, 2.0**62))
        if slot >= end:
            return slot, index
        out[index] = slot
    return slot, len(waits)


@jit
def _place(slots: Offsets, directed: bool, ends: Vertices) -> None:
    for index in range(len(slots)):
        pair, is_inward = slots[index] >> directed, slots[index] & directed
        later = int(0.5 + math.sqrt(0.25 + 2.0 * pair))
        later -= later * (later - 1) >> 1 > pair  # the root may be off by one
        later += later * (later + 1) >> 1 <= pair
        earlier = pair - (later * (later - 1) >> 1)
        ends[2 * index] = earlier if is_inward else later
        ends[2 * index + 1] = later if is_inward else earlier
