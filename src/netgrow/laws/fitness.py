"""The degree law of attachment in proportion to fitness times degree."""

import dataclasses
import math

import numpy as np
from scipy import optimize

from netgrow.core.arrays import Floats
from netgrow.laws.base import DiscreteLaw
from netgrow.laws.fitness_nodes import fitness_nodes
from netgrow.laws.quadrature import log_mixture
from netgrow.laws.scipy_laws import Distribution, ends
from netgrow.laws.waring import log_reach, log_stop

_LOG_TINY = -200.0  # stands for ln 0


@dataclasses.dataclass(frozen=True, repr=False)
class FitnessLaw(DiscreteLaw):
    """Degrees under the weight η·degree (Bianconi and Barabási 2001).

    This is the mixture over η of m + Waring(m, c / η). Let h be the supremum of η, and I(c) the
    mean of η / (c − η). If I(h) > 1, c solves I(c) = 1. Otherwise c = h, and a share 1 − I(h)
    of all attachments goes to a vanishing share of the vertices (Borgs et al. 2007).

    Parameters
    ----------
    m
        The number of edges that a newcomer brings, at least 1.
    fitness
        A frozen SciPy distribution, continuous or discrete, on bounded positive values.
    power
        At least 0. η is a draw from ``fitness`` raised to this power.

    Attributes
    ----------
    rate
        The c above: the total weight per edge.
    condensate
        The share 1 − I(h), or 0. The law leaves these attachments out.

    Examples
    --------
    >>> from scipy import stats
    >>> round(FitnessLaw(1, stats.uniform()).rate, 6)
    1.255001
    >>> law = FitnessLaw(2, stats.beta(1, 3))
    >>> round(law.condensate, 6), round(law.mean(), 6)
    (0.5, 3.0)
    """

    m: int
    fitness: Distribution
    power: float = 1.0
    rate: float = dataclasses.field(init=False, compare=False)
    condensate: float = dataclasses.field(init=False, compare=False)
    _least_s: float = dataclasses.field(init=False, compare=False)
    _s: Floats = dataclasses.field(init=False, compare=False)
    _log_weights: Floats = dataclasses.field(init=False, compare=False)

    def __post_init__(self) -> None:
        self._check("m", kind=int, low=1)
        self._check("power", low=0)
        log_ratios, log_weights = fitness_nodes(self.fitness)
        log_eta = np.maximum(self.power * log_ratios, _LOG_TINY)  # in units of h
        pulls, gaps = np.exp(log_weights + log_eta), -np.expm1(log_eta)

        def surplus(log_lead: float) -> float:
            """Return ln I(c) at c = 1 + lead: the lead can be far below the rounding of c."""
            return math.log(np.sum(pulls / (gaps + math.exp(log_lead))))

        if (at_top := surplus(_LOG_TINY)) > 0:
            lead = math.exp(optimize.brentq(surplus, _LOG_TINY, 1, xtol=1e-14))
        else:
            lead = 0.0
        c = 1 + lead if np.any(gaps) else 2.0  # equal fitnesses, without the rounding
        with np.errstate(over="ignore"):
            rate = float(c * np.power(ends("fitness", self.fitness)[1], self.power))
        condensate = -math.expm1(at_top) if at_top < -1e-10 else 0.0
        self._set(rate=rate, condensate=condensate)
        self._set(_least_s=c, _s=c * np.exp(-log_eta), _log_weights=log_weights)

    @property
    def exponent(self) -> float:
        """The exponent 1 + c / h. Unless η has an atom at h, powers of ln k multiply the tail."""
        return 1 + self._least_s

    def support(self) -> tuple[float, float]:
        """Return m and infinity."""
        return self.m, math.inf

    def mean(self) -> float:
        """Return m·(2 − condensate)."""
        return self.m * (2 - self.condensate)

    def var(self) -> float:
        """Return infinity, as the exponent is never above 3."""
        return math.inf

    def _logpmf(self, k: Floats) -> Floats:
        return log_mixture(lambda j: log_stop(j, self.m, self._s), self._log_weights, k - self.m)

    def _logsf(self, x: Floats) -> Floats:
        n_gained = x - self.m + 1
        return log_mixture(lambda j: log_reach(j, self.m, self._s), self._log_weights, n_gained)
