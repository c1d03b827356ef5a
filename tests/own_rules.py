"""Rules written as a user would write them, outside the package."""

import dataclasses
from typing import NamedTuple

import numpy as np

import netgrow as ng
from netgrow.kernels.events import LogWeights
from netgrow.kernels.jit import inlined
from netgrow.kernels.philox import next_uniform
from netgrow.kernels.urn import NO_VERTEX


@dataclasses.dataclass(frozen=True)
class ShiftedPower(ng.DegreeRule):
    """Two parameters, on the shared degree machinery."""

    beta: float = ng.parameter("exponent", 1.0)
    appeal: float = ng.parameter("weight at degree 0", 1.0, low=1e-3)

    def log_weight(self, degrees):
        return np.log(np.where(degrees > 0, degrees**self.beta, 0) + self.appeal)


class _ScanUrn(NamedTuple):
    weights: np.ndarray
    available: np.ndarray
    state: np.ndarray  # the number of vertices, and the last one drawn

    @inlined
    def advance(self, graph, batch):
        self.state[0] = graph.n_old[batch]
        self.available[: self.state[0]] = 1

    @inlined
    def draw(self, graph, chooser, stream):
        total, self.state[1] = 0.0, NO_VERTEX
        for vertex in range(self.state[0]):
            total += self.weights[vertex] * self.available[vertex]
            if self.available[vertex] and next_uniform(stream) * total <= self.weights[vertex]:
                self.state[1] = vertex
        return self.state[1]

    @inlined
    def withhold(self):
        self.available[self.state[1]] = 0

    @inlined
    def release(self):
        for vertex in range(self.state[0]):
            self.available[vertex] = 1


@dataclasses.dataclass(frozen=True)
class Seniority(ng.Rule):
    """A weight that ignores degree, with its own scorer and urn. Newcomers' sets only."""

    decay: float = ng.parameter("exponent of the order of arrival", 0.0, low=-5, high=5)

    def _weights(self, events):
        return np.arange(1.0, events.table.n_nodes + 1) ** -self.decay

    def weigh(self, events):
        table, weights = events.table, self._weights(events)
        totals = np.cumsum(weights)[np.repeat(table.n_old, np.diff(table.batch_sets)) - 1]
        rest = totals - np.add.reduceat(weights[table.targets], table.set_targets[:-1])
        return LogWeights(np.log(weights[table.targets]), np.log(rest))

    def urn(self, events):
        weights = self._weights(events)
        return _ScanUrn(weights, np.zeros(len(weights)), np.zeros(2, np.int64))


@dataclasses.dataclass(frozen=True)
class Cooling(ng.rules.AgeRule):
    rate: float = ng.parameter("decay for each unit of age", 0.1, low=0, high=5)

    def log_decay(self, ages):
        return -self.rate * ages


@dataclasses.dataclass(frozen=True)
class Transitive(ng.rules.WalkRule):
    HOPS = "out", "out"
