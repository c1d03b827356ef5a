"""The degree law of attachment in proportion to a power of degree."""

import dataclasses
import math

import numpy as np
from scipy import optimize

from netgrow.core.arrays import Floats
from netgrow.laws.base import DiscreteLaw, Function
from netgrow.laws.quadrature import Series

_LARGEST = 1e308


@dataclasses.dataclass(frozen=True, repr=False)
class NonlinearLaw(DiscreteLaw):
    """Degrees under the weight degree^beta (Krapivsky and Redner 2001).

    For k ≥ m, P(X > k) = ∏_{j=m}^k j^beta / (λ + j^beta), where λ makes the mean 2m. The tail
    is geometric at beta = 0, a power law at beta = 1, and a stretched exponential between.

    Parameters
    ----------
    m
        The number of edges that a newcomer brings, at least 1.
    beta
        From 0 to 1.

    Attributes
    ----------
    rate
        The Malthusian parameter λ: the total weight per edge.

    Examples
    --------
    >>> law = NonlinearLaw(1, 0.5)
    >>> round(law.rate, 6), law.exponent
    (1.327249, inf)
    """

    m: int
    beta: float
    rate: float = dataclasses.field(init=False, compare=False)
    _log_tail: Function = dataclasses.field(init=False, compare=False)

    def __post_init__(self) -> None:
        self._check("m", kind=int, low=1, high=1e12)
        self._check("beta", low=0, high=1)
        rate = self._solve()
        self._set(rate=rate, _log_tail=self._tail(rate, _LARGEST))

    def _solve(self) -> float:
        """Find the λ at which ∑ P(X > k), over k ≥ m, is m."""
        if self.beta in (0, 1):
            return 2.0 if self.beta else 1 / self.m
        # λ·m is the mean of X^beta, which lies between m^beta and (2m)^beta.
        unit = math.pow(self.m, self.beta - 1)
        last = 1e20 * self.m  # the terms fall at least as fast as 1/k²

        def excess(factor: float) -> float:
            gained = Series(self._tail(factor * unit, last), self.m, last)
            return gained.log_total - math.log(self.m)

        return unit * optimize.brentq(excess, 0.99, 1.01 * 2**self.beta, xtol=1e-13)

    def _tail(self, rate: float, last: float) -> Function:
        """Return ln P(X > k) as a function of k up to ``last``, if λ were ``rate``."""
        steps = Series(lambda j: np.log(np.log1p(rate * j**-self.beta)), self.m, last)
        return lambda k: -np.exp(steps.log_through(k))

    @property
    def exponent(self) -> float:
        """The exponent: 3 at beta = 1, else infinite."""
        return 3.0 if self.beta == 1 else math.inf

    def support(self) -> tuple[float, float]:
        """Return m and infinity."""
        return self.m, math.inf

    def mean(self) -> float:
        """Return 2m."""
        return 2.0 * self.m

    def var(self) -> float:
        """Return the variance: infinite at beta = 1, and too low within 10^−4 of that."""
        if self.beta == 1:
            return math.inf
        square = Series(lambda k: np.log(2 * (k - self.m) + 1) + self._logsf(k), self.m, 1e300)
        return math.exp(square.log_total) - self.m**2

    def _logpmf(self, k: Floats) -> Floats:
        return self._logsf(k) + math.log(self.rate) - self.beta * np.log(k)

    def _logsf(self, x: Floats) -> Floats:
        return self._log_tail(x)
