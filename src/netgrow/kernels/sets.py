"""The probability that successive weighted draws, without replacement, give a set.

With a_v the odds of a chosen vertex against all the candidates left out, an exponential
race gives P = ∫ exp(-t) ∏ (1 - exp(-t a_v)) dt. Three routes evaluate it, each to a
relative error below 1e-11: a series, a recursion over subsets, and the trapezoid rule.
"""

import math
from typing import NamedTuple

import numpy as np

from netgrow.core.arrays import Floats, Offsets
from netgrow.kernels.jit import inlined, jit

# Stands for the log of a zero weight. It is finite so that such vertices tie with each
# other, which makes a draw uniform when nobody else is left.
LOG_ZERO = -1e307
IMPOSSIBLE = LOG_ZERO / 10

_LOG_LIMIT = 69.0  # past these log odds, P is proportional to the odds or blind to them
_N_TERMS = 9
_SINHC = tuple(1 / math.factorial(2 * j + 1) for j in range(_N_TERMS))
_LARGEST_RECURSION = 8
_NEGLIGIBLE = 34.0  # in log units


class Scratch(NamedTuple):
    """Buffers for sets up to a given size."""

    log_factorials: Floats
    odds: Floats
    terms: Floats
    subsets: Floats


def new_scratch(largest_set: int) -> Scratch:
    """Return buffers for sets of up to so many vertices."""
    log_factorials = np.array([math.lgamma(k + 1) for k in range(largest_set + 1)])
    subsets = np.empty((2, 2**_LARGEST_RECURSION))
    return Scratch(log_factorials, np.empty(largest_set), np.empty(_N_TERMS), subsets)


@jit
def _series(odds: Floats, h: float, terms: Floats) -> float:
    """Return E ∏ sinhc(T a / 2h) for T ~ Gamma(k + 1), or NaN if it converges too slowly.

    Since 1 - exp(-x) = x exp(-x/2) sinhc(x/2), P is this times k! ∏ a / h^(k + 1).
    """
    for j in range(_N_TERMS):
        terms[j] = j == 0
    for a in odds:
        square = (a / (2 * h)) ** 2
        for j in range(_N_TERMS - 1, 0, -1):
            added = 0.0
            for i in range(j, 0, -1):
                added = (added + _SINHC[i] * terms[j - i]) * square
            terms[j] += added
    total, moment, last = 0.0, 1.0, 1.0
    for j in range(_N_TERMS):
        last = terms[j] * moment
        total += last
        moment *= (len(odds) + 2.0 * j + 1) * (len(odds) + 2.0 * j + 2)
    return total if last < 1e-12 else math.nan


@jit
def _recursion(odds: Floats, subsets: Floats) -> float:
    """Return P by summing, for each subset still to draw, over its first draw."""
    probability, weight = subsets[0], subsets[1]
    probability[0], weight[0] = 1.0, 1.0
    for top in range(len(odds)):
        for subset in range(1 << top, 2 << top):
            weight[subset] = weight[subset - (1 << top)] + odds[top]
            total = 0.0
            for v in range(top + 1):
                if subset >> v & 1:
                    total += odds[v] * probability[subset - (1 << v)]
            probability[subset] = total / weight[subset]
    return probability[(1 << len(odds)) - 1]


@jit
def _log_quadrature(odds: Floats, h: float) -> float:
    """Return ln P by the trapezoid rule in x = ln t, outward from near the single peak."""
    spacing, centre = 0.25 / math.sqrt(len(odds) + 1), math.log(max((len(odds) + 1) / h, 1.0))
    smallest = math.inf
    for a in odds:
        smallest = min(smallest, a)
    top, total = -math.inf, 0.0
    for direction in (1, -1):
        node, value = min(direction, 0), math.inf
        while value > top - _NEGLIGIBLE:
            x = centre + node * spacing
            t = math.exp(x)
            value, product = x - t, 1.0
            for v in range(len(odds) if t * smallest < _NEGLIGIBLE + 6 else 0):
                product *= -math.expm1(-t * odds[v])
                if product < 1e-200:
                    value, product = value + math.log(product), 1.0
            value += math.log(product)
            top, total = add_in_logs(top, total, value, 1.0)
            node += direction
    return top + math.log(total * spacing)


@inlined
def add_in_logs(top: float, total: float, value: float, count: float) -> tuple[float, float]:
    """Add ``count * exp(value)`` to the sum ``total * exp(top)``."""
    if value > top:
        return value, total * math.exp(top - value) + count
    return top, total + count * math.exp(value - top)


@inlined
def _log_set_probability(chosen: Floats, rest: float, scratch: Scratch) -> float:
    k, odds = len(chosen), scratch.odds[: len(chosen)]
    if rest == -math.inf:
        return 0.0  # every candidate was chosen
    log_product = total = squares = 0.0
    for j in range(k):
        log_odds = min(chosen[j] - rest, _LOG_LIMIT)
        odds[j] = math.exp(log_odds)
        log_product += log_odds
        total += odds[j]
        squares += odds[j] ** 2
    if k == 1:
        return log_product - math.log1p(total) if total < 1 else -math.log1p(1 / total)
    h = 1 + total / 2
    leading = scratch.log_factorials[k] + log_product - (k + 1) * math.log(h)
    first_term = (k + 1.0) * (k + 2.0) * squares / (24 * h * h)
    if first_term < 1e-6:  # the next term is below its square
        return leading + first_term
    factor = _series(odds, h, scratch.terms) if first_term < 0.2 else math.nan
    if not math.isnan(factor):
        return leading + math.log(factor)
    underflow = 0.0
    for j in range(k):
        underflow += min(chosen[j] - rest + _LOG_LIMIT, 0.0)
        odds[j] = max(odds[j], math.exp(-_LOG_LIMIT))
    if k <= _LARGEST_RECURSION:
        return underflow + math.log(_recursion(odds, scratch.subsets))
    return underflow + _log_quadrature(odds, h)


@jit
def score_sets(
    chosen: Floats, offsets: Offsets, rest: Floats, scratch: Scratch, out: Floats
) -> None:
    """Write each set's log-probability, given its members' log weights and the rest's."""
    for s in range(len(out)):
        out[s] = _log_set_probability(chosen[offsets[s] : offsets[s + 1]], rest[s], scratch)


@jit
def score_sequences(chosen: Floats, offsets: Offsets, rest: Floats, out: Floats) -> None:
    """Write the log-probability of drawing each set in the order given."""
    for s in range(len(out)):
        top, total, out[s] = rest[s], 1.0, 0.0
        for index in range(offsets[s + 1] - 1, offsets[s] - 1, -1):
            top, total = add_in_logs(top, total, chosen[index], 1.0)
            out[s] += chosen[index] - top - math.log(total)
