"""Drawing and scoring by a weight that has no structure to exploit."""

import itertools
from collections.abc import Callable

import numpy as np

from netgrow.core import progress
from netgrow.core.arrays import Floats, Offsets, Vertices
from netgrow.core.errors import InputError
from netgrow.core.history import History
from netgrow.kernels.philox import uniform
from netgrow.kernels.schedule import Schedule

LogWeight = Callable[[Floats, Floats], Floats]  # of degrees and ages

_MOST_SCANNED = 2e10  # weights evaluated in one run


class Scan:
    """Weighs every vertex at every step, in logs."""

    def __init__(
        self, log_weight: LogWeight, start: History, n_nodes: int, key: np.uint64 | None = None
    ) -> None:
        if (n_nodes**2 - start.n_nodes**2) / 2 > _MOST_SCANNED:
            raise InputError(
                "this weight has to be evaluated for every vertex at every step, which allows "
                f"about {(2 * _MOST_SCANNED) ** 0.5:,.0f} vertices; use fewer, or a less steep "
                "weight that is one of degree times one of age"
            )
        self.log_weight, self.key, self.n = log_weight, key, start.n_nodes
        self.degrees = np.pad(start.degrees(), (0, n_nodes - start.n_nodes)).astype(np.float64)
        self.ages = np.arange(n_nodes, 0.0, -1)

    def _logs(self) -> Floats:
        progress.report("Weighing every vertex", (self.n / len(self.ages)) ** 2)
        return self.log_weight(self.degrees[: self.n].copy(), self.ages[-self.n :].copy())

    def _add(self, targets: Vertices) -> None:
        self.degrees[targets] += 1
        self.degrees[self.n] = len(targets)
        self.n += 1

    def attach(self, edges: Vertices, schedule: Schedule) -> int:
        """Write the steps' edges from the top of ``edges``, and return their number."""
        n_edges = 0
        for index in range(schedule.n_steps):
            step = edges[n_edges:][: schedule.sizes[min(index, len(schedule.sizes) - 1)]]
            step[:, 0], step[:, 1] = self.n, self._draw(len(step))
            self._add(step[:, 1])
            n_edges += len(step)
        return n_edges

    def _draw(self, size: int) -> list[int]:
        assert self.key is not None
        logs, chosen, n_used = self._logs(), list[int](), 0
        while len(chosen) < size:  # the sums are renewed only after a repeat
            logs[chosen] = -np.inf
            weights = np.exp(logs - top) if (top := logs.max()) > -np.inf else np.ones(self.n)
            weights[chosen] = 0
            sums = np.cumsum(weights)
            while len(chosen) < size:
                place, n_used = uniform(self.key, self.n, n_used) * sums[-1], n_used + 1
                if (target := int(np.searchsorted(sums, place, side="right"))) in chosen:
                    break
                chosen.append(target)
        return chosen

    def weigh(self, targets: Vertices, offsets: Offsets) -> tuple[Floats, Floats]:
        """Return the log weight of each target, and of all that each step did not choose."""
        chosen, rest = np.empty(len(targets)), np.empty(len(offsets) - 1)
        for step, (first, last) in enumerate(itertools.pairwise(offsets)):
            logs, vertices = self._logs(), targets[first:last]
            chosen[first:last], logs[vertices] = logs[vertices], -np.inf
            rest[step] = top = logs.max()
            if top > -np.inf:
                rest[step] += np.log(np.exp(logs - top).sum())
            self._add(vertices)
        return chosen, rest
