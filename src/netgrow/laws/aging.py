"""The degree law of attachment that fades, or grows, with a power of age."""

import dataclasses
import math

import numpy as np
from scipy import optimize, special

from netgrow.core.arrays import Floats
from netgrow.laws.base import DiscreteLaw
from netgrow.laws.quadrature import gauss, log_mixture

# Integrals over the birth time x use the trapezoid rule in t = ln((1 - x) / x), where their
# integrands are smooth and vanish at both ends, so that its error is exponentially small.
_STEP = 0.25
_MARGIN = 40.0  # e^-40 is below rounding
_POWER_LAW_FROM = 1e20  # corrections to the power law are of order 1/k


@dataclasses.dataclass(frozen=True, repr=False)
class AgingLaw(DiscreteLaw):
    """Degrees under the weight degree·age^−nu, with m = 1 (Dorogovtsev and Mendes 2000).

    A vertex born at the share x of the history has a geometric degree with the mean
    κ(x) = exp(b·Φ(x)), where Φ(x) = ∫_x^1 (1 − y)^−nu / y dy and b makes the mean degree 2::

        P(X > k) = ∫_0^1 (1 − 1/κ(x))^k dx

    Parameters
    ----------
    nu
        Below 1, from where there is no power law. Supported from −1000 to 0.9999.

    Attributes
    ----------
    rate
        The b above. The oldest vertices' degrees grow like time^b.

    Examples
    --------
    >>> [round(AgingLaw(nu).exponent, 3) for nu in (-1, 0, 0.5)]
    [2.422, 3.0, 4.293]
    """

    nu: float
    rate: float = dataclasses.field(init=False, compare=False)
    _log_weights: Floats = dataclasses.field(init=False, compare=False)
    _log_means: Floats = dataclasses.field(init=False, compare=False)
    _log_ratios: Floats = dataclasses.field(init=False, compare=False)

    def __post_init__(self) -> None:
        self._check("nu", low=-1000, high=0.9999)
        b = self._solve()
        # Degree k comes from around t = ln(k) / b, within about 1/√b: widen the steps to match.
        stretch = b**-0.5 - 1
        last = math.log(_POWER_LAW_FROM) / b + _MARGIN * (1 + stretch)
        u = np.arange(-_MARGIN, last / (1 + stretch) + _MARGIN / 2, _STEP)
        t = u + stretch * np.logaddexp(0, u - _MARGIN / 4)
        log_weights = _log_dx(t) + np.log1p(stretch * special.expit(u - _MARGIN / 4))
        log_means = np.maximum(b * self._phi(t), np.finfo(float).tiny)
        log_ratios = -np.log1p(1 / np.expm1(log_means))  # ln(1 - 1/κ)
        self._set(rate=b, _log_weights=log_weights, _log_means=log_means, _log_ratios=log_ratios)

    def _solve(self) -> float:
        """Find the b at which the mean degree is 2."""
        if self.nu == 0:
            return 0.5  # exactly, as rounding would make the variance finite
        most = min(2 - 2 * self.nu, 1 - 1e-9)
        return optimize.brentq(lambda b: self._moment(b) - 2, 0, most, xtol=1e-18)

    def _phi(self, t: Floats) -> Floats:
        """Return Φ at rising t, the first of which is so low that 1 − x = e^t."""
        nodes, weights = gauss(t[:-1], t[1:])
        gains = (np.exp((1 - self.nu) * special.log_expit(nodes)) * weights).sum(axis=1)
        return np.cumsum(np.append(math.exp((1 - self.nu) * t[0]) / (1 - self.nu), gains))

    def _moment(self, b: float) -> float:
        """Return ∫ exp(b·Φ(x)) dx, for b < 1."""
        # Φ(x) tends to offset - ln x. That part converges too slowly, but has a closed form.
        offset = special.digamma(1) - special.digamma(1 - self.nu)
        t = np.arange(-_MARGIN, _MARGIN, _STEP)
        limit = offset - special.log_expit(-t)
        rest = np.exp(_log_dx(t) + b * limit) * np.expm1(b * (self._phi(t) - limit))
        return float(math.exp(b * offset) / (1 - b) + rest.sum())

    @property
    def exponent(self) -> float:
        """The exponent 1 + 1/b."""
        return 1 + 1 / self.rate

    def support(self) -> tuple[float, float]:
        """Return 1 and infinity."""
        return 1, math.inf

    def mean(self) -> float:
        """Return 2."""
        return 2.0

    def var(self) -> float:
        """Return 2·∫κ² − 6, which is finite if nu > 0."""
        return 2 * self._moment(2 * self.rate) - 6 if self.rate < 0.5 else math.inf

    def _logpmf(self, k: Floats) -> Floats:
        return self._average(k - 1, self._log_weights - self._log_means, self.exponent)

    def _logsf(self, x: Floats) -> Floats:
        return self._average(x, self._log_weights, self.exponent - 1)

    def _average(self, k: Floats, log_weights: Floats, exponent: float) -> Floats:
        """Return ln ∑ weight·(1 − 1/κ)^k, which far out falls with the given exponent."""
        near = np.minimum(k, _POWER_LAW_FROM)
        further = np.log(np.maximum(k / _POWER_LAW_FROM, 1))
        return log_mixture(lambda j: j * self._log_ratios, log_weights, near) - exponent * further


def _log_dx(t: Floats) -> Floats:
    """Return the logarithm of the length of x that a step in t covers."""
    return special.log_expit(t) + special.log_expit(-t) + math.log(_STEP)
