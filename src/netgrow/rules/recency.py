"""Attention to the vertices that have had edges lately."""

import dataclasses
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from netgrow.core import text
from netgrow.core.arrays import Floats, Offsets, Vertices
from netgrow.core.parameters import parameter
from netgrow.core.result import Estimate
from netgrow.core.tasks import run_all
from netgrow.kernels.events import EventTable, LogWeights
from netgrow.kernels.linked_weight import plan_routes
from netgrow.kernels.mixed_urn import BY_END, Either
from netgrow.kernels.urn import Urn
from netgrow.kernels.weight_sums import Sums, sum_weights
from netgrow.kernels.weight_tree import tree_urn
from netgrow.kernels.weights import NO_AFFINITY
from netgrow.kernels.windows import BOTH_ENDS, combine, new_windows
from netgrow.rules.base.events import Events
from netgrow.rules.base.rule import Rule
from netgrow.rules.base.sums import log_weights

_RATIO = 4  # between the ages at which an edge's weight steps down


def _positive(help: str, default: float, low: float, high: float) -> Any:
    return parameter(help, default, low=low, high=high, logarithmic=True)


@dataclasses.dataclass(frozen=True)
class Recency(Rule):
    """A baseline, plus each of the vertex's edges times a power of its age.

    The power is (1 + age / (decay * scale)) ** -decay, which nears exp(-age / scale) as the decay
    grows. An edge's age is the number of edges since, and its weight steps down at ages 1, 4, 16
    and so on. The end of a pair that chooses has its own decay, since activity comes in bursts.
    """

    decay: float = parameter("exponent of the decay with an edge's age", 1.0, low=0, high=10)
    scale: float = _positive("age, in edges, over which the weight first falls", 30.0, 0.01, 1e8)
    baseline: float = _positive("weight of a vertex without edges", 0.01, 1e-9, 1e3)
    chooser_decay: float = parameter(
        "decay for the end of a pair that chooses", 1.0, low=0, high=10
    )
    outgoing: float = parameter("weight of an edge out, over one in", 0.5, low=0, high=100)

    def adapted(self, events: Events) -> Rule:
        """Leave out the parameters that need pairs, or a direction."""
        needs = {"chooser_decay": len(events.table.pairs), "outgoing": events.table.directed}
        return dataclasses.replace(self, unused=tuple(name for name in needs if not needs[name]))

    def weigh(self, events: Events) -> LogWeights:
        """Return the weights that the events met."""
        counted, sums = events.derived(_count), []
        for name, counts in zip(Sums._fields, counted, strict=True):
            decay = self.chooser_decay if name.startswith("first") else self.decay
            coefficients = np.append(self._coefficients(events.table, decay), self.baseline)
            sums.append(np.empty(counts.shape[1:]))
            combine(counts.reshape(len(counts), -1), coefficients, sums[-1].reshape(-1))
        return log_weights(Sums(*sums))

    def urn(self, events: Events) -> Urn:
        """Return an empty urn, with room to replay the events."""
        table = events.table

        def urn(decay: float) -> Urn:
            coefficients = self._coefficients(table, decay)
            windows = new_windows(self.baseline, *_Layout.of(table), coefficients, table.n_nodes)
            return tree_urn(windows, NO_AFFINITY, table.n_nodes)

        if not len(table.pairs):
            return urn(self.decay)
        return Either(urn(self.chooser_decay), urn(self.decay), BY_END, np.zeros(1, np.int64))

    def explain(self, params: Mapping[str, Estimate]) -> str:
        """Say how quickly an edge stops counting."""
        decay = params["decay"]
        if decay.allows(0):
            return f"The data allow old edges to count as much as new ones: the decay is {decay}."
        half = self.decay * self.scale * (2 ** min(1 / self.decay, 100) - 1)
        return (
            f"Vertices with recent edges are favoured: an edge counts half after about "
            f"{text.counted(max(int(float(f'{half:.2g}')), 1), 'more edge')}, and fades with the "
            f"exponent {decay}."
        )

    def _coefficients(self, table: EventTable, decay: float) -> Floats:
        """Return what each window adds: an edge is in every window longer than its age."""
        lengths, ends = _Layout.of(table)
        ages = np.array([lengths, _RATIO * lengths]) // 2  # typical of this window, and the next
        weights, longer = (1 + ages / (max(decay, 1e-9) * self.scale)) ** -decay
        steps: Floats = weights - longer * (lengths < lengths[-1])
        return steps * np.where(ends == 0, self.outgoing, 1)


class _Layout(NamedTuple):
    """Windows, up to one that holds every edge."""

    lengths: Offsets
    ends: Offsets

    @classmethod
    def of(cls, table: EventTable) -> "_Layout":
        lengths = _RATIO ** np.arange(len(table.edges).bit_length() // 2 + 2)
        lengths = lengths[: np.searchsorted(lengths, len(table.edges)) + 1]
        ends = [0, 1] if table.directed else [BOTH_ENDS]
        return cls(np.repeat(lengths, len(ends)), np.tile(ends, len(lengths)))


def _count(events: Events) -> list[Vertices]:
    """Return each of `Sums` for every window, and last for the baseline."""
    table, (lengths, ends) = events.table, _Layout.of(events.table)
    routes = plan_routes(table, 2 * np.bincount(table.edges.ravel(), minlength=table.n_nodes))

    def sums(index: int) -> list[Vertices]:
        own = slice(index, index + 1)
        baseline, ones = float(index == len(lengths)), np.ones(len(lengths[own]))
        windows = new_windows(baseline, lengths[own], ends[own], ones, table.n_nodes)
        most = 2 * len(table.edges) + table.n_nodes
        return [x.astype(np.int32) for x in sum_weights(table, routes, windows, NO_AFFINITY, most)]

    return list(map(np.stack, zip(*run_all(sums, range(len(lengths) + 1)), strict=True)))
