"""The laws of linear preferential attachment."""

import dataclasses
import math

import numpy as np

from netgrow.core.arrays import Floats
from netgrow.laws.base import DiscreteLaw

# ln Γ(x) - (x - ½)·ln x + x - ½·ln 2π in the powers 1/x, 1/x³, ...; good to 10^-13 from x = 10.
_STIRLING = (1 / 12, -1 / 360, 1 / 1260, -1 / 1680, 1 / 1188)
_STIRLING_FROM = 10


def log_reach(j: Floats, a: float, s: Floats | float) -> Floats:
    """Return ln P(J ≥ j) = ln B(a + j, s) − ln B(a, s), to nearly full relative precision.

    This is a second difference of ln Γ, and subtracting values of gammaln or betaln can lose
    every digit of it. Here Stirling's series is differenced on paper instead.
    """
    n_shifts = max(math.ceil(_STIRLING_FROM - a), 0)
    total = j + s
    shifts = sum(np.log1p(j / (total + (a + i)) * (s / (a + i))) for i in range(n_shifts))
    a += n_shifts
    result: Floats = (
        (a - 0.5) * np.log1p(j / (total + a) * (s / a))
        - j * np.log1p(s / (a + j))
        - s * np.log1p(j / (a + s))
        + (_stirling_drop(a + j, s) - _stirling_drop(a, s))
        - shifts
    )
    return result


def log_stop(j: Floats, a: float, s: Floats | float) -> Floats:
    """Return ln P(J = j)."""
    log_hazard: Floats = -np.logaddexp(0, np.log(a + j) - np.log(s))
    return log_reach(j, a, s) + log_hazard


def _stirling_drop(x: Floats | float, s: Floats | float) -> Floats | float:
    """Return Stirling's correction at x less that at x + s, with the factor s taken out."""
    u, v = 1 / x, 1 / (x + s)
    u2, v2 = u * u, v * v
    # Horner's rule for a polynomial p at u², alongside (p(u²) - p(v²)) / (u² - v²).
    value: Floats | float = _STIRLING[-1]
    slope: Floats | float = 0.0
    for coefficient in _STIRLING[-2::-1]:
        value, slope = value * u2 + coefficient, slope * v2 + value
    return s * v * u * (value + v * (u + v) * slope)


@dataclasses.dataclass(frozen=True, repr=False)
class Waring(DiscreteLaw):
    """The Waring law, moved to start at ``loc``.

    P(X = loc + j) = B(a + j, s + 1) / B(a, s) for j = 0, 1, ..., and the exponent is s + 1.
    The degrees of `BarabasiAlbert` tend to ``Waring(m + delta, 2 + delta / m, loc=m)``.

    Parameters
    ----------
    a
        At least 0. With 0, the only possible value is ``loc``.
    s
        Above 0. The mean is finite if s > 1, and the variance if s > 2.
    loc
        The least value, a whole number.

    Examples
    --------
    >>> law = Waring(2, 2, loc=2)
    >>> law.pmf([2, 3, 4]).round(6)
    array([0.5, 0.2, 0.1])
    >>> law.exponent, law.mean(), law.var()
    (3.0, 4.0, inf)
    """

    a: float
    s: float
    loc: int = 0

    def __post_init__(self) -> None:
        self._check("a", low=0)
        self._check("s", above=0)
        self._check("loc", kind=int)

    @property
    def exponent(self) -> float:
        """The exponent s + 1, or infinity if a = 0."""
        return self.s + 1 if self.a else math.inf

    def support(self) -> tuple[float, float]:
        """Return the least and the greatest possible value."""
        return self.loc, math.inf if self.a else self.loc

    def mean(self) -> float:
        """Return loc + a / (s − 1), or infinity."""
        if not self.a:
            return float(self.loc)
        return self.loc + self.a / (self.s - 1) if self.s > 1 else math.inf

    def var(self) -> float:
        """Return a·s·(a + s − 1) / ((s − 1)²·(s − 2)), or infinity."""
        a, s = self.a, self.s
        if not a:
            return 0.0
        return a / (s - 1) * (1 + a / (s - 1)) * s / (s - 2) if s > 2 else math.inf

    def _logpmf(self, k: Floats) -> Floats:
        return log_stop(k - self.loc, self.a, self.s) if self.a else np.zeros_like(k)

    def _logsf(self, x: Floats) -> Floats:
        return log_reach(x - self.loc + 1, self.a, self.s) if self.a else np.full_like(x, -np.inf)


@dataclasses.dataclass(frozen=True, repr=False)
class YuleSimon(Waring):
    """The Yule–Simon law, 1 + Waring(1, alpha).

    P(X = k) = alpha·B(k, alpha + 1) for k = 1, 2, ..., and the exponent is alpha + 1.

    Parameters
    ----------
    alpha
        Above 0. Simon's process, with new words at the rate ρ, has alpha = 1 / (1 − ρ).

    Examples
    --------
    >>> YuleSimon(2).pmf([1, 2, 3]).round(4)
    array([0.6667, 0.1667, 0.0667])
    """

    a: float = dataclasses.field(init=False)
    s: float = dataclasses.field(init=False)
    loc: int = dataclasses.field(init=False)
    alpha: float

    def __post_init__(self) -> None:
        self._check("alpha", above=0)
        self._set(a=1.0, s=self.alpha, loc=1)
