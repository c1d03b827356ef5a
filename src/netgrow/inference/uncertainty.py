"""Standard errors and intervals around a likelihood's peak."""

import itertools
import math
from collections.abc import Callable

import numpy as np
from scipy import optimize

from netgrow.core.result import Z_95, Estimate
from netgrow.inference.maximize import Axis, Objective, Peak, climb


def estimates(function: Objective, peak: Peak) -> dict[str, Estimate]:
    """Return each parameter's estimate, standard error and profile-likelihood interval."""
    inside = [
        name
        for name, axis in peak.axes.items()
        if axis.clip(-math.inf) < peak.values[name] < axis.clip(math.inf)
    ]
    stderrs = dict(zip(inside, _standard_errors(function, peak, inside), strict=True))
    result = {}
    for name, axis in peak.axes.items():
        value, stderr = peak.values[name], stderrs.get(name, math.nan)
        deviate = _profile_deviate(function, peak, name)
        step = 1.0 if math.isnan(stderr) else Z_95 * stderr
        interval = _limit(deviate, axis, value, -step), _limit(deviate, axis, value, step)
        result[name] = Estimate(value, stderr, interval, on_boundary=name not in inside)
    return result


def _standard_errors(function: Objective, peak: Peak, names: list[str]) -> list[float]:
    """Invert the observed information, found by central differences."""
    centre = np.array([peak.values[name] for name in names])
    steps = [
        1e-3 * min(max(abs(x), 1.0), x - peak.axes[name].low, peak.axes[name].high - x)
        for name, x in zip(names, centre, strict=True)
    ]
    moves = np.diag(steps)

    def fall(move: np.ndarray) -> float:
        points = (dict(zip(names, (centre + s * move).tolist(), strict=True)) for s in (1, -1))
        return 2 * peak.height - sum(function(peak.values | point) for point in points)

    information = np.diag([fall(move) for move in moves])
    for i, j in itertools.combinations(range(len(names)), 2):
        shared = (fall(moves[i] + moves[j]) - information[i, i] - information[j, j]) / 2
        information[i, j] = information[j, i] = shared
    if (
        not names
        or not np.isfinite(information).all()
        or np.linalg.eigvalsh(information).min() <= 0
    ):
        return [math.nan] * len(names)
    return [float(x) for x in np.sqrt(np.diag(np.linalg.inv(information))) * steps]


def _profile_deviate(function: Objective, peak: Peak, name: str) -> Callable[[float], float]:
    """Return the normal deviate of the likelihood-ratio test of one parameter's value."""
    others = {other: axis for other, axis in peak.axes.items() if other != name}

    def deviate(value: float) -> float:
        height = climb(lambda values: function(values | {name: value}), others).height
        return math.sqrt(2 * min(max(peak.height - height, 0.0), 1e6))

    return deviate


def _limit(deviate: Callable[[float], float], axis: Axis, estimate: float, step: float) -> float:
    """Walk from the estimate, by ever longer steps, to where the test rejects."""
    inner = estimate
    while (outer := axis.clip(estimate + step)) != inner:
        z = deviate(outer)
        if abs(z - Z_95) < 0.02:  # with much data the deviate is a straight line
            return axis.clip(estimate + (outer - estimate) * Z_95 / z)
        if z > Z_95:
            root = optimize.brentq(lambda x: deviate(x) - Z_95, inner, outer, rtol=1e-6, xtol=1e-9)
            return float(root)
        inner, step = outer, 4 * step
    return float(axis.high if step > 0 else axis.low)
