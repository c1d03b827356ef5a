"""What every law derives from the logarithms of its probabilities.

SciPy's base classes are not used: they find a discrete cdf or moment by adding up terms, which
on a heavy tail is slow, or stops early with a wrong answer.
"""

import abc
import dataclasses
import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from netgrow.core.arrays import Floats
from netgrow.core.distributions import describe
from netgrow.core.errors import InputError
from netgrow.core.parameters import Parameter
from netgrow.core.seeds import Rng

Values = Any  # a NumPy scalar for a scalar argument, else an array of the argument's shape
Function = Callable[[Floats], Floats]

_LARGEST_DRAW = 2.0**63 - 1024  # the last float that fits an int64


@dataclasses.dataclass(frozen=True, repr=False)
class Law(abc.ABC):
    """An immutable distribution with the methods of a frozen ``scipy.stats`` one."""

    @property
    @abc.abstractmethod
    def exponent(self) -> float:
        """The γ in a pmf or density like x^−γ; infinite if the tail is lighter than any power."""

    @abc.abstractmethod
    def support(self) -> tuple[float, float]:
        """Return the least and the greatest possible value."""

    @abc.abstractmethod
    def mean(self) -> float:
        """Return the mean, which may be infinite."""

    @abc.abstractmethod
    def var(self) -> float:
        """Return the variance, which may be infinite."""

    @abc.abstractmethod
    def _logsf(self, x: Floats) -> Floats:
        """Return ln P(X > x) for a flat array of possible values below the greatest."""

    @abc.abstractmethod
    def _quantile(self, q: Floats, upper: bool) -> Floats:
        """Return `isf` if ``upper``, else `ppf`, for a flat array strictly between 0 and 1."""

    def logsf(self, x: ArrayLike) -> Values:
        """Return ln P(X > x)."""
        x, (low, high) = np.asarray(x, float), self.support()
        result = np.select([x < low, x >= high], [0.0, -np.inf], np.nan)
        inside = (x >= low) & (x < high)
        result[inside] = np.minimum(self._logsf(x[inside]), 0)
        return result[()]

    def sf(self, x: ArrayLike) -> Values:
        """Return P(X > x)."""
        return np.exp(self.logsf(x))

    def cdf(self, x: ArrayLike) -> Values:
        """Return P(X ≤ x)."""
        return 0.0 - np.expm1(self.logsf(x))

    def logcdf(self, x: ArrayLike) -> Values:
        """Return ln P(X ≤ x)."""
        logsf = self.logsf(x)
        with np.errstate(divide="ignore"):
            return np.where(logsf < -1, np.log1p(-np.exp(logsf)), np.log(-np.expm1(logsf)))[()]

    def ppf(self, q: ArrayLike) -> Values:
        """Return the least x with cdf(x) ≥ q."""
        return self._invert(q, upper=False)

    def isf(self, q: ArrayLike) -> Values:
        """Return the least x with sf(x) ≤ q."""
        return self._invert(q, upper=True)

    def rvs(self, size: int | tuple[int, ...] | None = None, random_state: Rng = None) -> Values:
        """Draw values. ``random_state`` is a seed or one of NumPy's generators."""
        if not isinstance(random_state, np.random.RandomState):
            random_state = np.random.default_rng(random_state)
        return np.maximum(self.ppf(random_state.random(size)), self.support()[0])

    def std(self) -> float:
        """Return the standard deviation, which may be infinite."""
        return math.sqrt(self.var())

    def median(self) -> float:
        """Return the median."""
        return float(self.ppf(0.5))

    def interval(self, confidence: ArrayLike) -> tuple[Values, Values]:
        """Return the range that holds this probability and leaves out equal tails."""
        share = np.asarray(confidence, float)
        if np.any((share < 0) | (share > 1)):
            raise InputError(f"confidence must be from 0 to 1; got {confidence!r}")
        return self.ppf((1 - share) / 2), self.isf((1 - share) / 2)

    def _invert(self, q: ArrayLike, upper: bool) -> Values:
        q, (low, high) = np.asarray(q, float), self.support()
        ends = [low - isinstance(self, DiscreteLaw), high]  # SciPy's convention
        result = np.select([q == upper, q == (not upper)], np.array(ends, float), np.nan)
        inside = (q > 0) & (q < 1)
        result[inside] = self._quantile(q[inside], upper)
        return result[()]

    def _check(self, name: str, *, above: float = -math.inf, **domain: Any) -> None:
        """Make a field a plain number above a limit and within a `Parameter`'s domain."""
        value = Parameter(name, None, **domain).validate(name, vars(self))
        if not value > above:
            raise InputError(f"{name} must be above {above:g}; got {value!r}")
        self._set(**{name: value})

    def _set(self, **attributes: Any) -> None:
        """Set attributes while the frozen law is being built."""
        vars(self).update(attributes)

    def _arguments(self) -> dict[str, Any]:
        return {f.name: getattr(self, f.name) for f in dataclasses.fields(self) if f.init}

    def __repr__(self) -> str:
        arguments = (f"{name}={describe(value)}" for name, value in self._arguments().items())
        return f"{type(self).__name__}({', '.join(arguments)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(self._arguments().values())  # tables are rebuilt, not stored


class DiscreteLaw(Law):
    """A law on the integers."""

    @abc.abstractmethod
    def _logpmf(self, k: Floats) -> Floats:
        """Return ln P(X = k) for a flat array of possible values."""

    def logpmf(self, k: ArrayLike) -> Values:
        """Return ln P(X = k)."""
        k, (low, high) = np.asarray(k, float), self.support()
        result = np.where(np.isnan(k), np.nan, -np.inf)
        possible = (k >= low) & (k <= high) & (k == np.floor(k)) & np.isfinite(k)
        result[possible] = self._logpmf(k[possible])
        return result[()]

    def pmf(self, k: ArrayLike) -> Values:
        """Return P(X = k)."""
        return np.exp(self.logpmf(k))

    def logsf(self, x: ArrayLike) -> Values:
        """Return ln P(X > x)."""
        return super().logsf(np.floor(np.asarray(x, float)))

    def rvs(self, size: int | tuple[int, ...] | None = None, random_state: Rng = None) -> Values:
        """Draw 64-bit integers, capped just below 2^63, given a seed or a NumPy generator."""
        return np.minimum(super().rvs(size, random_state), _LARGEST_DRAW).astype(np.int64)

    def _quantile(self, q: Floats, upper: bool) -> Floats:
        """Double the distance from the least value until q is passed, then bisect."""
        origin = self.support()[0] - 1.0
        short, enough = np.full_like(q, origin), np.full_like(q, np.inf)
        searching = np.arange(q.size)
        while searching.size:
            low, high = short[searching], enough[searching]
            with np.errstate(over="ignore"):
                doubled = low + np.maximum(low - origin, 1)
            k = np.where(np.isinf(high), doubled, np.floor(low / 2 + high / 2))
            between = (low < k) & (k < high)
            k, searching = k[between], searching[between]
            # Searches share most of their probes, so a large sample costs few evaluations.
            probes, which = np.unique(k, return_inverse=True)
            if upper:
                passed = self.sf(probes)[which] <= q[searching]
            else:
                passed = self.cdf(probes)[which] >= q[searching]
            enough[searching[passed]], short[searching[~passed]] = k[passed], k[~passed]
        return enough
