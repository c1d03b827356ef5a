"""The peak of a likelihood that is a sum over events, in several parameters at once.

The events' slopes give both the gradient and, as their outer product, about the curvature. So a
step costs one pass for each parameter, and a rule still defines no derivatives.
"""

import itertools
import math
from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from scipy import linalg, optimize

from netgrow.core.arrays import Floats
from netgrow.core.likelihood import Likelihood, Values
from netgrow.core.result import Z_95, Estimate
from netgrow.core.tasks import run_all
from netgrow.inference.surface import Place, Space, Surface

_PRECISE = 0.02  # the gain in log-likelihood that may be left
_MOST_STEPS = 100
_TO_END = 0.95  # of the way there, in one step: slopes at an end say little of the inside
_FLATTEST = 0.01  # curvature, as a share of the outer product


class Summit(NamedTuple):
    """The best values found, with the covariance of their coordinates."""

    values: Values
    log_likelihood: float
    converged: bool
    covariance: Floats
    space: Space

    def estimates(self) -> dict[str, Estimate]:
        """Return each parameter's estimate, with the interval that the information gives."""
        space, at = self.space, self.space.point(self.values)
        errors = np.sqrt(np.diag(self.covariance))
        lows, highs = (space.values(space.clip(at + z * errors)) for z in (-Z_95, Z_95))
        stderrs = np.sqrt(np.diag(self.covariance_of_values()))
        is_end = (at == space.low) | (at == space.high)
        return {
            name: Estimate(
                self.values[name], math.nan if end else stderr, (lows[name], highs[name]), end
            )
            for name, stderr, end in zip(
                space.names, stderrs.tolist(), is_end.tolist(), strict=True
            )
        }

    def undetermined(self) -> list[str]:
        """Return the parameters whose intervals are their whole ranges."""
        space, at = self.space, self.space.point(self.values)
        is_whole = Z_95 * np.sqrt(np.diag(self.covariance)) >= np.maximum(
            at - space.low, space.high - at
        )
        return list(itertools.compress(space.names, is_whole))

    def covariance_of_values(self) -> Floats:
        """Return the covariance on the parameters' own scales."""
        rates = np.where(self.space.is_log, list(self.values.values()), 1.0)
        scaled: Floats = self.covariance * np.outer(rates, rates)
        return scaled


def is_ascended(likelihood: Likelihood) -> bool:
    """Tell whether `ascend` suits a likelihood. One parameter has a surer search."""
    return likelihood.terms is not None and len(likelihood.free) > 1


def ascend(
    likelihood: Likelihood, fixed: Collection[str], task: str, tolerance: float | None = None
) -> Summit:
    """Climb from a likelihood's start to its peak, by steps within a trusted box.

    Given a ``tolerance`` in log-likelihood, the peak and its covariance are only rough.
    """
    surface, left = Surface(likelihood, fixed, task), tolerance or _PRECISE
    space = surface.space
    start = space.clip(space.point(likelihood.start))
    margin = 1e-3 * space.sizes(start)
    here = surface.at(np.clip(start, space.low + margin, space.high - margin))
    if not (len(start) and math.isfinite(here.height)):
        unknown = np.full((len(start), len(start)), math.nan)
        is_possible = math.isfinite(here.height)
        return Summit(space.values(here.point), here.log_likelihood, is_possible, unknown, space)

    last, radius = None, 1.0
    for _ in range(_MOST_STEPS):
        last = quadratic = _Quadratic(surface, here, last)
        expected = gain = math.inf
        while here is quadratic.place and expected > left:
            step, expected = quadratic.best_step(radius)
            there = surface.at(space.clip(here.point + step))
            gain, length = there.height - here.height, abs(step / space.sizes(here.point)).max()
            here = there if gain > 0 else here
            if not gain > 0.25 * expected:
                radius = 0.4 * length
            elif gain > 0.6 * expected:
                radius = min(max(radius, 2.5 * length), 1.0)
        # Twice the promised gain means that the surface is far flatter than was thought.
        if converged := expected <= left and not gain > 1.5 * expected + left / 20:
            break
    covariance = quadratic.covariance(surface, is_measured=tolerance is None)
    if converged:
        here = _snapped(surface, here, np.sqrt(np.diag(covariance)), left)
    return Summit(space.values(here.point), here.log_likelihood, converged, covariance, space)


class _Quadratic:
    """The surface near a place.

    The outer product is its curvature only if the rule is right. So a factor and a correction
    are learned from how the gradient changes, much as NL2SOL does for least squares.
    """

    def __init__(self, surface: Surface, place: Place, last: "_Quadratic | None") -> None:
        self.space, self.place = surface.space, place
        terms, penalty = surface.slopes(place)
        self.slope: Floats = terms.sum(axis=1)
        self.gradient = self.slope - penalty @ place.penalty
        self.outer = terms @ terms.T - np.outer(self.slope, self.slope) / (terms.shape[1] + 1)
        # The widths stand for a flat prior, which bounds what the data do not determine.
        self.outer += np.diag(1e-2 / (self.space.high - self.space.low) ** 2)
        self.prior = penalty @ penalty.T
        self.factor = 1.0
        self.correction: Floats = np.zeros_like(self.outer)
        if last:
            self._learn(place.point - last.place.point, last.slope - self.slope, last)
        self.curvature = self.factor * self.outer + self.correction + self.prior

    def _learn(self, move: Floats, fall: Floats, last: "_Quadratic") -> None:
        along = (self.outer + last.outer) @ move / 2
        ratio = min(max(fall @ move / (along @ move), last.factor / 10, _FLATTEST), 1)
        self.factor = math.sqrt(ratio * last.factor) if ratio > last.factor / 3 else ratio
        missed = fall - self.factor * along
        size = abs(move @ last.correction @ move)
        correction = last.correction * min(abs(move @ missed) / size if size else 1, 1)
        left, along = missed - correction @ move, along / (along @ move)
        correction += np.outer(left, along) + np.outer(along, left)
        correction -= (left @ move) * np.outer(along, along)
        metric = self.outer + 1e-10 * np.diag(np.diag(self.outer))
        ratios, axes = linalg.eigh(correction, metric)
        basis = metric @ axes
        self.correction = basis * np.maximum(ratios, -0.9 * self.factor) @ basis.T

    def best_step(self, radius: float) -> tuple[Floats, float]:
        """Return the step to the highest point within a box, and the gain that it promises."""
        space, point, scale = (
            self.space,
            self.place.point,
            np.sqrt(np.diag(self.outer + self.prior)),
        )
        reach = radius * space.sizes(point)
        low = np.maximum(_TO_END * (space.low - point), -reach) * scale
        high = np.minimum(_TO_END * (space.high - point), reach) * scale
        sizes, axes = np.linalg.eigh(self.curvature / np.outer(scale, scale))
        roots = np.sqrt(np.maximum(sizes, 1e-13))  # rounding can leave one below 0
        root, target = (axes * roots).T, self.gradient / scale @ axes / roots
        found = optimize.lsq_linear(root, target, (low, high), "bvls", tol=1e-14, max_iter=200)
        step = found.x / scale
        return step, float(self.gradient @ step - np.square(root @ found.x).sum() / 2)

    def covariance(self, surface: Surface, *, is_measured: bool) -> Floats:
        """Invert the outer product, or the curvature as measured along each of its axes."""
        information, space, place = self.outer + self.prior, self.space, self.place
        scale = np.sqrt(np.diag(information))
        sizes, axes = np.linalg.eigh(information / np.outer(scale, scale))
        errors = (axes / np.sqrt(np.maximum(sizes, 1e-14))).T / scale  # a standard error a row

        def curvature(error: Floats) -> float:
            for length in 0.5, -0.5:
                if np.array_equal(space.clip(point := place.point + length * error), point):
                    fall = place.height + length * self.gradient @ error - surface.at(point).height
                    return min(max(2 * fall / length**2, _FLATTEST), 1 / _FLATTEST)
            return 1.0

        ratios = np.array(run_all(curvature, errors) if is_measured else [1.0])
        covariance: Floats = errors.T / ratios @ errors
        return covariance


def _snapped(surface: Surface, here: Place, errors: Floats, tolerance: float) -> Place:
    """Move to the ends that the steps were closing in on, if that loses nothing."""
    space, point = surface.space, here.point.copy()
    for end in space.low, space.high:
        is_near = abs(point - end) < 0.02 * np.minimum(errors, space.sizes(point))
        point[is_near] = end[is_near]
    if np.array_equal(point, here.point):
        return here
    there = surface.at(point)
    return there if there.log_likelihood > here.log_likelihood - tolerance else here
