"""The chance that a walk of random length made each step."""

import collections
from collections.abc import Callable
from typing import Any

import numpy as np

from netgrow.core.arrays import Floats, Offsets
from netgrow.core.distributions import Count
from netgrow.core.errors import InputError
from netgrow.core.history import History
from netgrow.core.limits import require_room
from netgrow.kernels import walks
from netgrow.kernels.walk_ends import NEIGHBOURHOOD, walk_ends
from netgrow.models.base import counts
from netgrow.models.base.steps import Steps

TOLERANCE = 1e-8  # the most that longer walks can add to a step's probability, as a share
_FIRST_TAIL = 1e-14
_LOCAL = 4  # walks up to this long stay near their ends
_MOST_WORK = 2e12  # edges swept


class WalkSums:
    """For each step, the chance of its walk at each length. No parameter changes those."""

    def __init__(self, steps: Steps, returns: int) -> None:
        self.steps, self.journeys = steps, np.sort(steps.edges, axis=1)
        is_new = self.journeys[:, 1] == steps.n_old
        at_origin = NEIGHBOURHOOD if returns == walks.NEAR_ORIGIN else self.journeys[is_new, 0]
        self.journeys[is_new, 1] = at_origin
        self.has_walk = ~is_new | (returns != walks.NEVER)
        self.depths, self.table = np.full(len(steps), -1), np.zeros((len(steps), 0))

    def over(self, length: Count | Callable[[History], Count]) -> Floats:
        """Sum over the lengths, until those left out are within `TOLERANCE`."""
        rows_of: dict[Count, Any] = collections.defaultdict(list)
        if callable(length):
            for step in range(len(self.steps)):
                rows_of[length(self.steps.before(step))].append(step)
        else:
            rows_of[length] = slice(None)
        sums, left_out, wanted = (
            np.empty(len(self.steps)),
            np.empty(len(self.steps)),
            self.depths.copy(),
        )
        for count, rows in rows_of.items():
            wanted[rows] = _first_depth(count)
        while True:
            self._deepen(wanted)
            for count, rows in rows_of.items():
                lengths = np.arange(self.table.shape[1])
                sums[rows] = self.table[rows] @ np.exp(counts.log_equal(count, lengths))
                left_out[rows] = counts.above(count, np.append(lengths, -1))[self.depths[rows]]
            if not (is_short := self.has_walk & (left_out > TOLERANCE * sums)).any():
                return sums
            wanted = np.where(is_short, self.depths * 3 // 2 + 2, -1)

    def _deepen(self, wanted: Offsets) -> None:
        depths = np.where(self.has_walk & (wanted > self.depths), wanted, -1)
        if depths.max() < 0:
            return
        work = np.where(depths > _LOCAL, depths * self.steps.n_old_edges.astype(float), 0).sum()
        if work > _MOST_WORK:
            raise InputError(
                f"scoring these walks would sweep {work:.0e} edges, and the limit is "
                f"{_MOST_WORK:.0e}; score the start of the history, or use shorter walks"
            )
        require_room(0, 16 * len(depths) * int(depths.max()))
        self.table = np.pad(
            self.table, [(0, 0), (0, max(depths.max() + 1 - self.table.shape[1], 0))]
        )
        history = self.steps.history
        walk_ends(history.edges, history.n_nodes, self.journeys, depths, self.table)
        self.depths = np.maximum(self.depths, depths)


def _first_depth(count: Count) -> int:
    """Return the longest walk, or one of a few lengths that hardly any walk passes."""
    if isinstance(count, int):
        return count
    candidates = np.minimum(np.ceil(12 * 1.4 ** np.arange(32)), count.law.support()[1])
    return next((int(k) for k in candidates if count.law.sf(k) < _FIRST_TAIL), int(candidates[-1]))
