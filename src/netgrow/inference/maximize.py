"""Finding a likelihood's peak. It needs no derivatives, so a rule defines none."""

import functools
import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
from scipy import optimize

from netgrow.core import progress
from netgrow.core.arrays import Floats
from netgrow.core.likelihood import Likelihood, Region, Values
from netgrow.core.parameters import Parameter

Objective = Callable[[Values], float]

_TOLERANCE = 1e-7  # on the unit scale of an axis
_NEAR_END = 0.15
_N_PROBES, _N_CLIMBS = 32, 2  # regions, at least
_PROBED_EDGES = 5_000_000  # small data can afford more probes
_WITHIN_REACH = 20.0  # of the best peak, in log-likelihood
FLAT = 1e-7  # a difference in log-likelihood that is only rounding


class Axis(NamedTuple):
    """A parameter's range, mapped from [0, 1] with a typical value in the middle."""

    low: float
    high: float
    typical: float
    limit: float  # stands for an infinite end

    @classmethod
    def of(cls, name: str, declared: Parameter, region: Region) -> "Axis":
        """Return a parameter's axis within a region."""
        low, high = region.get(name, (declared.low, declared.high))
        low, high = (
            low + 1e-12 * (low in declared.excluded),
            high - 1e-12 * (high in declared.excluded),
        )
        return cls(low, high, declared.typical, declared.search_limit)

    def at(self, position: float) -> float:
        """Return the value at a position, with infinite ends cut at the search limit."""
        position = min(max(position, 1e-300), 1 - 1e-16)
        odds = position / (1 - position)
        if self.low > -math.inf and self.high < math.inf:
            value = self.low + position * (self.high - self.low)
        elif self.low > -math.inf:
            value = self.low + max(self.typical - self.low, 1.0) * odds
        elif self.high < math.inf:
            value = self.high - max(self.high - self.typical, 1.0) / odds
        else:
            value = self.typical + (odds - 1 / odds) / 4
        return self.clip(value)

    def clip(self, value: float) -> float:
        """Return the nearest value that is searched."""
        low = -self.limit if self.low == -math.inf else self.low
        high = self.limit if self.high == math.inf else self.high
        return float(min(max(value, low), high))


class Peak(NamedTuple):
    """The best values found on some axes."""

    values: Values
    height: float
    converged: bool
    axes: Mapping[str, Axis]
    is_one_of_many: bool = False


def objective(likelihood: Likelihood, task: str, known: Values) -> Objective:
    """Return the log-likelihood as a function of the values that are not known yet."""

    def evaluate(values: Values) -> float:
        progress.report(task)
        return likelihood.evaluate(likelihood.build(known | values))

    return evaluate


def highest_peak(likelihood: Likelihood, function: Objective, fixed: Mapping[str, object]) -> Peak:
    """Climb the likelihood's first region, and the most promising of the others."""
    free = {name: p for name, p in likelihood.free.items() if name not in fixed}

    def axes_of(index: int) -> dict[str, Axis]:
        return {name: Axis.of(name, p, likelihood.regions[index]) for name, p in free.items()}

    @functools.cache
    def probe(index: int) -> float:
        return function({name: axis.at(0.5) for name, axis in axes_of(index).items()})

    others = range(1, len(likelihood.regions) if free else 1)
    n_probes = max(_N_PROBES, _PROBED_EDGES // max(likelihood.data.n_scored, 1))
    while len(others) > n_probes:  # close in on the best of a spread of them
        spread = np.unique(np.geomspace(1, len(others), n_probes).round().astype(int) - 1)
        top = int(np.argmax([probe(others[index]) for index in spread]))
        others = others[spread[max(top - 1, 0)] : spread[min(top + 1, len(spread) - 1)] + 1]
    best = climb(function, axes_of(0))
    for rank, index in enumerate(sorted(others, key=probe, reverse=True)):
        if rank >= _N_CLIMBS and probe(index) < best.height - _WITHIN_REACH:
            break
        if (peak := climb(function, axes_of(index))).height > best.height + FLAT:
            best = peak._replace(is_one_of_many=True)
    return best


def climb(function: Objective, axes: Mapping[str, Axis]) -> Peak:
    """Maximize a function that has one peak, which may be at an end of an axis."""

    def values_at(positions: float | Floats) -> Values:
        pairs = zip(axes.items(), np.atleast_1d(positions).tolist(), strict=True)
        return {name: axis.at(position) for (name, axis), position in pairs}

    def cost(positions: float | Floats) -> float:
        return min(-function(values_at(positions)), 1e150)  # the optimizers cannot take inf

    if not axes:
        height = function({})
        return Peak({}, height, math.isfinite(height), axes)
    found: Any
    if len(axes) == 1:
        # Closing in on an end would take three times the steps of finding a peak inside.
        is_closed = next(iter(axes.values())).high < math.inf
        if is_closed and (at_top := cost(1.0)) < cost(1 - 10 * _TOLERANCE) - FLAT:
            return Peak({name: axis.high for name, axis in axes.items()}, -at_top, True, axes)
        found = optimize.minimize_scalar(cost, bounds=(0, 1), options={"xatol": _TOLERANCE})
    else:
        found = optimize.minimize(
            cost,
            np.full(len(axes), 0.5),
            method="COBYQA",
            bounds=[(0, 1)] * len(axes),
            options={"initial_tr_radius": 0.1, "final_tr_radius": _TOLERANCE},
        )
    values, height = values_at(found.x), -float(found.fun) if found.fun < 1e150 else -math.inf

    # An optimizer only approaches an end, and stops anywhere on a plateau that leads to one.
    for (name, axis), position in zip(axes.items(), np.atleast_1d(found.x), strict=True):
        if min(position, 1 - position) < _NEAR_END:
            at_end = values | {name: axis.clip(math.copysign(math.inf, position - 0.5))}
            if (end_height := function(at_end)) >= height - FLAT:
                values, height = at_end, end_height
    return Peak(values, height, bool(found.success) and math.isfinite(height), axes)
