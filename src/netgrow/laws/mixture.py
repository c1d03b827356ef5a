"""A weighted choice among discrete laws."""

import dataclasses
import math
from collections.abc import Sequence

import numpy as np

from netgrow.core.arrays import Floats
from netgrow.core.errors import InputError
from netgrow.laws.base import DiscreteLaw
from netgrow.laws.quadrature import log_row_sums


@dataclasses.dataclass(frozen=True, repr=False)
class Mixture(DiscreteLaw):
    """A mixture of discrete laws: P(X = k) = ∑ w_i·P_i(k) / ∑ w_i.

    Parameters
    ----------
    laws
        Discrete laws of this package.
    weights
        One for each law, at least 0 and not all 0. A law that weighs 0 has no effect.

    Examples
    --------
    >>> from netgrow.laws import Waring
    >>> law = Mixture([Waring(0, 2), Waring(1, 2, loc=1)], [1, 3])
    >>> law.pmf([0, 1, 2]).round(6), law.exponent
    (array([0.25 , 0.5  , 0.125]), 3.0)
    """

    laws: Sequence[DiscreteLaw]
    weights: Sequence[float]
    _parts: list[tuple[float, DiscreteLaw]] = dataclasses.field(init=False, compare=False)

    def __post_init__(self) -> None:
        laws = tuple(self.laws) if np.iterable(self.laws) else ()
        if not laws or not all(isinstance(law, DiscreteLaw) for law in laws):
            raise InputError(f"laws must be one or more discrete laws; got {self.laws!r}")
        try:
            weights = tuple(map(float, self.weights))
        except (TypeError, ValueError):
            weights = ()
        if len(weights) != len(laws) or min(weights) < 0 or not 0 < sum(weights) < math.inf:
            raise InputError(
                f"weights must be one finite number for each law ({len(laws)}), "
                f"at least 0 and not all 0; got {self.weights!r}"
            )
        parts = [(w / sum(weights), law) for w, law in zip(weights, laws, strict=True) if w]
        self._set(laws=laws, weights=weights, _parts=parts)

    @property
    def exponent(self) -> float:
        """The smallest exponent among the laws of positive weight."""
        return min(law.exponent for _, law in self._parts)

    def support(self) -> tuple[float, float]:
        """Return the least and the greatest possible value."""
        lows, highs = zip(*(law.support() for _, law in self._parts), strict=True)
        return min(lows), max(highs)

    def mean(self) -> float:
        """Return the mean, which may be infinite."""
        return sum(w * law.mean() for w, law in self._parts)

    def var(self) -> float:
        """Return the variance, which may be infinite."""
        mean = self.mean()
        if mean == math.inf:
            return math.inf
        return sum(w * (law.var() + (law.mean() - mean) ** 2) for w, law in self._parts)

    def _logpmf(self, k: Floats) -> Floats:
        return self._log_average([law.logpmf(k) for _, law in self._parts])

    def _logsf(self, x: Floats) -> Floats:
        return self._log_average([law.logsf(x) for _, law in self._parts])

    def _log_average(self, logs: list[Floats]) -> Floats:
        return log_row_sums(np.stack(logs, axis=1) + np.log([w for w, _ in self._parts]))
