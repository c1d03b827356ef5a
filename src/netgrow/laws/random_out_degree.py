"""The degree law of linear attachment when newcomers bring a random number of edges."""

import dataclasses
import math

import numpy as np

from netgrow.core.arrays import Floats
from netgrow.core.distributions import describe
from netgrow.core.errors import InputError
from netgrow.laws.base import DiscreteLaw
from netgrow.laws.quadrature import Series
from netgrow.laws.scipy_laws import Distribution, ends, tail_exponent
from netgrow.laws.waring import log_reach

_MOST_EXACT = 2**20  # values of m that are summed one by one
_LARGEST_M = 1e100


@dataclasses.dataclass(frozen=True, repr=False)
class RandomOutDegreeLaw(DiscreteLaw):
    """Degrees under the weight degree + delta, if each newcomer brings a random m edges.

    With μ the mean of m and s = 2 + delta / μ, this is the mixture over i of
    i + Waring(i + delta, s), with the weights P(m = i) (Deijfen et al. 2009). Its terms share a
    factor, so that one running sum serves every k::

        P(X = k) = B(k + delta, s + 1) · ∑_{i ≤ k} P(m = i) / B(i + delta, s)

    Parameters
    ----------
    m
        A frozen SciPy distribution on the positive integers, with a finite mean.
    delta
        Above minus the least value of m.

    Examples
    --------
    >>> from scipy import stats
    >>> law = RandomOutDegreeLaw(stats.poisson(3, loc=1), delta=2)
    >>> law.exponent, law.mean()
    (3.5, 8.0)
    >>> RandomOutDegreeLaw(stats.zipf(2.5), delta=2).exponent
    2.5
    """

    m: Distribution
    delta: float = 0.0
    _low: int = dataclasses.field(init=False, compare=False)
    _high: float = dataclasses.field(init=False, compare=False)
    _s: float = dataclasses.field(init=False, compare=False)
    _births: Series = dataclasses.field(init=False, compare=False)
    _lifted: Series = dataclasses.field(init=False, compare=False)

    def __post_init__(self) -> None:
        low, high = ends("m", self.m)
        got = describe(self.m)
        if not hasattr(self.m, "logpmf") or low < 1 or low % 1:
            raise InputError(f"m must be a distribution on the positive integers; got {got}")
        with np.errstate(all="ignore"):  # SciPy also works out moments that may not exist
            mean = float(self.m.mean())
        if not math.isfinite(mean):
            raise InputError(f"m must have a finite mean; got {got}")
        self._check("delta", above=-low)
        high = min(high, _LARGEST_M)
        self._set(_low=int(low), _high=high, _s=2 + self.delta / mean)

        # A bounded m may be ragged anywhere; any m may be so around its mean.
        wanted = high if high <= _MOST_EXACT else 32 * mean + 3000 * self._s
        n_exact = int(np.clip(wanted, 2**16, _MOST_EXACT))
        births = Series(self._log_birth, low, high, n_exact)
        if not abs(births.log_total) < 1e-7:
            raise InputError(
                f"m must be a distribution on the positive integers, and smooth beyond "
                f"{n_exact:,}; got {got}"
            )
        lifted = Series(
            lambda i: self._log_birth(i) - self._log_reach(i), low, high, n_exact, self._s
        )
        self._set(_births=births, _lifted=lifted)

    @property
    def exponent(self) -> float:
        """The exponent 3 + delta / μ, or that of m if it is smaller."""
        return min(self._s + 1, tail_exponent(self.m))

    def support(self) -> tuple[float, float]:
        """Return the least value of m, and infinity."""
        return self._low, math.inf

    def mean(self) -> float:
        """Return 2μ."""
        with np.errstate(all="ignore"):
            return 2 * float(self.m.mean())

    def var(self) -> float:
        """Return the variance, which is finite if delta > 0 and that of m is finite."""
        if self.exponent <= 3:
            return math.inf
        with np.errstate(all="ignore"):
            s, mean, spread = self._s, float(self.m.mean()), float(self.m.var())
        within = s / (s - 2) * (mean + mean**2 + spread / (s - 1) ** 2)
        return within + spread * (s / (s - 1)) ** 2

    def _log_birth(self, i: Floats) -> Floats:
        """Return ln P(m = i), interpolated between the integers."""
        i = np.minimum(i, self._high)
        share, logs = i % 1, self._log_m(np.floor(i))
        between = share > 0
        logs[between] += share[between] * (self._log_m(np.ceil(i[between])) - logs[between])
        return logs

    def _log_m(self, i: Floats) -> Floats:
        """Return ln P(m = i), kept finite so that it can be interpolated."""
        with np.errstate(all="ignore"):
            logs: Floats = np.fmax(self.m.logpmf(i), -1e300)
        return logs

    def _log_reach(self, k: Floats) -> Floats:
        """Return ln P(X ≥ k) for a vertex born with the least m."""
        return log_reach(k - self._low, self._low + self.delta, self._s)

    def _logpmf(self, k: Floats) -> Floats:
        log_stop = math.log(self._s) - np.log(k + self.delta + self._s)
        return self._lifted.log_through(k) + self._log_reach(k) + log_stop

    def _logsf(self, x: Floats) -> Floats:
        grown_past = self._lifted.log_through(x) + self._log_reach(x + 1)
        return np.logaddexp(grown_past, self._births.log_beyond(x))
