"""A fitness distribution as weighted points, which resolve its upper end."""

import math

import numpy as np
from scipy import special

from netgrow.core.arrays import Floats
from netgrow.core.distributions import describe
from netgrow.core.errors import InputError
from netgrow.laws.quadrature import gauss
from netgrow.laws.scipy_laws import Distribution, ends, listed_atoms

# A density is integrated over t, the logit of the place in its range, between these edges.
_EDGES = np.r_[-640, -320, -160, -80, -40:-8:4, -8:12:2, 12:41:4].astype(float)
# Closer to an end than this share of its size, rounding blurs the distance to it.
_NEAR = 2.0**-30
_MOST_POINTS = 100_000


def fitness_nodes(fitness: Distribution) -> tuple[Floats, Floats]:
    """Return ln(η / h) at each point, where h is the supremum, and the point's ln probability."""
    low, high = ends("fitness", fitness)
    discrete = hasattr(fitness, "logpmf")
    if high == math.inf or low < 0 or (discrete and low == 0):
        raise InputError(
            f"fitness must be above 0, with a finite upper bound; got {describe(fitness)}, "
            f"which runs from {low:g} to {high:g}"
        )
    with np.errstate(all="ignore"):
        if not discrete:
            log_ratios, logs = _Density(fitness, low, high).nodes()
        elif atoms := listed_atoms(fitness):
            log_ratios, logs = np.log(atoms[0] / high), np.log(atoms[1])
        elif high - low < _MOST_POINTS:
            values = np.arange(low, high + 1)
            log_ratios, logs = np.log(values / high), fitness.logpmf(values)
        else:
            raise InputError(
                f"a discrete fitness must have at most {_MOST_POINTS:,} values; "
                f"got {describe(fitness)}"
            )
    # A point that fitter ones far outweigh matters at no degree.
    fitter = np.logaddexp.accumulate(logs[::-1])[::-1]
    kept = logs > fitter - 36
    return log_ratios[kept], logs[kept] - fitter[0]


class _Density:
    """A continuous fitness. Very near its supremum, the density is a power of the gap to it."""

    def __init__(self, fitness: Distribution, low: float, high: float) -> None:
        self.fitness, self.low, self.high, self.width = fitness, low, high, high - low
        self.least_gap = min(_NEAR * high, self.width / 64)
        x = high - self.least_gap * np.array([1, 8])
        slope = np.diff(fitness.logpdf(x)) / np.diff(np.log(high - x))
        self.slope = round(float(slope[0]), 6)
        if not -1 < self.slope < math.inf:
            raise InputError(
                f"fitness must have a positive density just below its upper bound ({high:g}); "
                f"got {describe(fitness)}"
            )

    def nodes(self) -> tuple[Floats, Floats]:
        """Return what `fitness_nodes` does, in rising order, with a point for each end."""
        edges = self._edges()
        t, weights = (values.ravel() for values in gauss(edges[:-1], edges[1:]))
        bottom, top = self._place(edges[0]), edges[-1:]
        # The last point lies where it adds as much to ∫ η / (h - η) as the stretch it stands for.
        last_gap = self._gap(top) * max(self.slope, 0) / (self.slope + 1)
        near_top = np.log1p(-self._gap(t) / self.high)
        log_ratios = np.where(t > 0, near_top, np.log(self._place(t) / self.high))
        return (
            np.r_[np.log(bottom / self.high), log_ratios, -last_gap / self.high],
            np.r_[
                np.log(self.fitness.cdf(bottom)),
                self._log_density(t) + np.log(weights),
                self._log_density(top) - math.log1p(self.slope),
            ],
        )

    def _edges(self) -> Floats:
        """Halve each panel until it holds the probability that the cdf gives it."""
        n_parts = min(math.ceil(math.sqrt(1 + self.slope) / 2), 8)  # steep ends make sharp peaks
        steps = np.arange((_EDGES.size - 1) * n_parts + 1) / n_parts
        edges: Floats = np.interp(steps, np.arange(_EDGES.size), _EDGES)
        edges = edges[self.width * special.expit(edges) >= min(_NEAR * self.low, self.least_gap)]
        for _ in range(40):
            t, weights = gauss(edges[:-1], edges[1:])
            masses = (np.exp(self._log_density(t)) * weights).sum(axis=1)
            x = self._place(edges)
            rounding = 1e-14 * x[1:] / np.diff(x) * masses
            wrong = np.abs(masses - np.diff(self.fitness.cdf(x))) > 1e-12 + rounding
            wrong &= self._gap(edges[1:]) > self.least_gap
            if not wrong.any() or t.size > _MOST_POINTS:
                break
            edges = np.union1d(edges, (edges[:-1] + edges[1:])[wrong] / 2)
        return edges

    def _place(self, t: Floats) -> Floats:
        return self.low + self.width * special.expit(t)

    def _gap(self, t: Floats) -> Floats:
        return self.width * special.expit(-t)

    def _log_density(self, t: Floats) -> Floats:
        """Return the logarithm of the density of t."""
        x, gap = np.minimum(self._place(t), self.high - self.least_gap), self._gap(t)
        log_pdf = self.fitness.logpdf(x) + self.slope * np.log(gap / (self.high - x))
        logs: Floats = log_pdf + np.log(gap) + special.log_expit(t)
        return logs
