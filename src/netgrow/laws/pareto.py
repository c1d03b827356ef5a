"""The law of sizes that grow exponentially for an exponential time."""

import dataclasses
import math

import numpy as np
from numpy.typing import ArrayLike

from netgrow.core.arrays import Floats
from netgrow.laws.base import Law, Values


@dataclasses.dataclass(frozen=True, repr=False)
class Pareto(Law):
    """The continuous power law.

    P(X > x) = (x / x0)^−a for x ≥ x0, and the density has the exponent a + 1.

    Parameters
    ----------
    a
        Above 0. The mean is finite if a > 1, and the variance if a > 2.
    x0
        The least value, above 0.

    Examples
    --------
    >>> law = Pareto(2, x0=10)
    >>> law.sf([20, 100]).round(6)
    array([0.25, 0.01])
    """

    a: float
    x0: float = 1.0

    def __post_init__(self) -> None:
        self._check("a", above=0)
        self._check("x0", above=0)

    @property
    def exponent(self) -> float:
        """The exponent a + 1."""
        return self.a + 1

    def support(self) -> tuple[float, float]:
        """Return x0 and infinity."""
        return self.x0, math.inf

    def mean(self) -> float:
        """Return a·x0 / (a − 1), or infinity."""
        return self.a * self.x0 / (self.a - 1) if self.a > 1 else math.inf

    def var(self) -> float:
        """Return the squared mean over a·(a − 2), or infinity."""
        return self.mean() ** 2 / (self.a * (self.a - 2)) if self.a > 2 else math.inf

    def logpdf(self, x: ArrayLike) -> Values:
        """Return the logarithm of the density."""
        x = np.asarray(x, float)
        log_hazard = math.log(self.a) - np.log(np.maximum(x, self.x0))
        return np.where(x < self.x0, -np.inf, log_hazard + self.logsf(x))[()]

    def pdf(self, x: ArrayLike) -> Values:
        """Return the density."""
        return np.exp(self.logpdf(x))

    def _logsf(self, x: Floats) -> Floats:
        return -self.a * np.log1p((x - self.x0) / self.x0)

    def _quantile(self, q: Floats, upper: bool) -> Floats:
        with np.errstate(over="ignore"):
            return self.x0 * np.exp(-(np.log(q) if upper else np.log1p(-q)) / self.a)
