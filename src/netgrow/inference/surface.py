"""A likelihood that is a sum over events, as a surface over its free parameters."""

import math
from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np

from netgrow.core import progress
from netgrow.core.arrays import Floats
from netgrow.core.likelihood import Likelihood, Values
from netgrow.core.tasks import run_all
from netgrow.inference.maximize import Axis

_NUDGE = 1e-6


class Space:
    """The free parameters as coordinates: their values, or their logs where they are scales."""

    def __init__(self, likelihood: Likelihood, fixed: Collection[str]) -> None:
        free = {name: p for name, p in likelihood.free.items() if name not in fixed}
        axes = [Axis.of(name, p, likelihood.regions[0]) for name, p in free.items()]
        self.names, self.is_log = (
            tuple(free),
            np.array([p.logarithmic for p in free.values()], bool),
        )
        self._ends = [[axis.clip(end) for axis in axes] for end in (-math.inf, math.inf)]
        self.low, self.high = (self.point(dict(zip(free, e, strict=True))) for e in self._ends)

    def point(self, values: Mapping[str, float]) -> Floats:
        """Return the coordinates of some values."""
        point = np.array([values[name] for name in self.names], np.float64)
        return np.log(point, out=point, where=self.is_log)

    def values(self, point: Floats) -> Values:
        """Return the values at some coordinates."""
        lows, highs = self._ends
        values = np.clip(np.exp(point, out=point.copy(), where=self.is_log), lows, highs)
        values = np.select([point <= self.low, point >= self.high], self._ends, values)
        return dict(zip(self.names, values.tolist(), strict=True))

    def clip(self, point: Floats) -> Floats:
        """Return the nearest point that is searched."""
        return np.clip(point, self.low, self.high)

    def sizes(self, point: Floats) -> Floats:
        """Return a large step in each coordinate. Near an end at 0, small changes matter."""
        sizes = np.where(self.is_log, 3, np.maximum(abs(point), 1))
        sizes = np.where((self.low == 0) & ~self.is_log, np.minimum(sizes, 4 * point + 0.01), sizes)
        return np.minimum(sizes, self.high - self.low)


class Place(NamedTuple):
    """A point, with each event's log-probability and the penalty's terms there."""

    point: Floats
    terms: Floats
    penalty: Floats
    log_likelihood: float

    @property
    def height(self) -> float:
        """What is maximized."""
        return self.log_likelihood - float(self.penalty @ self.penalty) / 2


class Surface:
    """A likelihood over its `Space`."""

    def __init__(self, likelihood: Likelihood, fixed: Collection[str], task: str) -> None:
        self.likelihood, self.space, self.task = likelihood, Space(likelihood, fixed), task

    def at(self, point: Floats) -> Place:
        """Score every event."""
        progress.report(self.task)
        assert self.likelihood.terms
        terms, penalty = self.likelihood.terms(self.likelihood.build(self.space.values(point)))
        return Place(point, terms, penalty, float(terms.sum(dtype=np.longdouble)))

    def slopes(self, place: Place) -> tuple[Floats, Floats]:
        """Return the slope of each event's score, and of each penalty, in each coordinate."""
        nudges = _NUDGE * self.space.sizes(place.point)
        nudges[place.point + nudges > self.space.high] *= -1
        terms, penalty = (np.empty((len(nudges), len(x))) for x in (place.terms, place.penalty))

        def fill(index: int) -> None:
            moved = self.at(place.point + np.diag(nudges)[index])
            np.subtract(moved.terms, place.terms, out=terms[index])
            terms[index] /= nudges[index]
            penalty[index] = (moved.penalty - place.penalty) / nudges[index]

        run_all(fill, range(len(nudges)))
        return terms, penalty
