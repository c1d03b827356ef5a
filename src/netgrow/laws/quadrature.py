"""Sums and integrals of positive functions, kept as logarithms so that nothing underflows."""

from collections.abc import Callable

import numpy as np

from netgrow.core.arrays import Floats

_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(12)
_BLOCK = 2**14  # elements evaluated at once: few enough to stay in the processor's cache


def gauss(low: Floats, high: Floats) -> tuple[Floats, Floats]:
    """Return Gauss–Legendre nodes and weights, in a row for each interval."""
    half = (high - low)[:, None] / 2
    return low[:, None] + half * (1 + _NODES), half * _WEIGHTS


def log_row_sums(logs: Floats) -> Floats:
    """Return ln ∑ exp along each row, with a fraction of the overhead of SciPy's logsumexp."""
    top = np.maximum(logs.max(axis=1), np.finfo(float).min)
    with np.errstate(divide="ignore"):
        sums: Floats = top + np.log(np.exp(logs - top[:, None]).sum(axis=1))
    return sums


def log_mixture(log_term: Callable[[Floats], Floats], log_weights: Floats, k: Floats) -> Floats:
    """Return ln ∑ weight·term, where ``log_term`` maps a column of k to a column per weight."""
    blocks = np.array_split(k, min(k.size, k.size * log_weights.size // _BLOCK) or 1)
    return np.concatenate([log_row_sums(log_term(ks[:, None]) + log_weights) for ks in blocks])


class Series:
    """The partial sums and remainders of a positive series, each in constant time.

    The first ``n_exact`` terms are added up. Beyond them a term is taken as the integral of the
    summand f over the unit interval around it, which is off by about (f′/f)²/24: 10^−10 for a
    power law at the default. There ``log_term`` must be smooth, and accept any real number.
    Terms that grow like a high power of their index need that power, or a bound, as ``rise``.
    """

    def __init__(
        self,
        log_term: Callable[[Floats], Floats],
        first: float,
        last: float,
        n_exact: int = 2**16,
        rise: float = 0,
    ) -> None:
        self._log_term = log_term
        # A steeply rising integrand is cut into parts that halve towards its upper end.
        n_parts = int(rise / 8).bit_length() + 1
        self._cuts = np.append(1 - 0.5 ** np.arange(n_parts), 1)
        exact = first + np.arange(min(last - first + 1, n_exact), dtype=float)
        start, stop = exact[-1] + 0.5, last + 0.5
        panels = np.geomspace(start, stop, int(np.ceil(np.log2(stop / start))) + 1)
        logs = np.concatenate([log_term(exact), self._log_integral(panels[:-1], panels[1:])])
        self._edges = np.concatenate([exact - 0.5, panels])
        self._before = np.logaddexp.accumulate(np.append(-np.inf, logs))
        self._after = np.logaddexp.accumulate(np.append(-np.inf, logs[::-1]))[::-1]
        self.log_total = float(self._after[0])

    def log_through(self, k: Floats) -> Floats:
        """Return the logarithm of the sum of the terms up to and including the k-th."""
        x = np.minimum(k + 0.5, self._edges[-1])
        i = np.searchsorted(self._edges, x, side="right") - 1
        logs: Floats = np.logaddexp(self._before[i], self._log_integral(self._edges[i], x))
        return logs

    def log_beyond(self, k: Floats) -> Floats:
        """Return the logarithm of the sum of the terms after the k-th."""
        x = np.minimum(k + 0.5, self._edges[-1])
        i = np.searchsorted(self._edges, x, side="left")
        logs: Floats = np.logaddexp(self._after[i], self._log_integral(x, self._edges[i]))
        return logs

    def _log_integral(self, low: Floats, high: Floats) -> Floats:
        result, wide = np.full(low.shape, -np.inf), low < high
        if wide.any():
            shares, weights = (part.ravel() for part in gauss(self._cuts[:-1], self._cuts[1:]))
            start, width = low[wide, None], (high - low)[wide, None]
            logs = self._log_term(start + width * shares) + np.log(width * weights)
            result[wide] = log_row_sums(logs)
        return result
