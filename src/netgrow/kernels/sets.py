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
_BERNOULLI = (  # B(0), B(2) and so on
    *(1, 1 / 6, -1 / 30, 1 / 42, -1 / 30, 5 / 66, -691 / 2730, 7 / 6, -3617 / 510),
    *(43867 / 798, -174611 / 330, 854513 / 138, -236364091 / 2730),
)
# The terms of the series of ln sinhc(x) in x^2, each times its order.
_LOG_SINHC = tuple(4**j * b / (2 * math.factorial(2 * j)) for j, b in enumerate(_BERNOULLI))
_N_TERMS = len(_LOG_SINHC)
_SHORT, _LARGEST_RECURSION = 3, 8  # sets; for a short one the recursion is quickest
_NEGLIGIBLE = 34.0  # in log units
_SMALL = 0.2  # ta, at the largest t that counts


class Scratch(NamedTuple):
    """Buffers for sets up to a given size."""

    log_factorials: Floats
    odds: Floats
    terms: Floats
    subsets: Floats


def new_scratch(log_factorials: Floats) -> Scratch:
    """Return buffers for the sets whose sizes have these log factorials."""
    subsets = np.empty((2, 2**_LARGEST_RECURSION))
    return Scratch(log_factorials, np.empty(len(log_factorials)), np.empty((2, _N_TERMS)), subsets)


@jit
def _series(odds: Floats, h: float, terms: Floats) -> float:
    """Return E ∏ sinhc(T a / 2h) for T ~ Gamma(k + 1), or NaN if it converges too slowly.

    Since 1 - exp(-x) = x exp(-x/2) sinhc(x/2), P is this times k! ∏ a / h^(k + 1).
    """
    logs, product = terms[0], terms[1]
    product[0], total, moment = 1.0, 1.0, 1.0
    for j in range(_N_TERMS):
        logs[j] = 0.0
    for a in odds:
        power = square = (a / (2 * h)) ** 2
        for j in range(1, _N_TERMS):
            logs[j] += power
            power *= square
    for j in range(1, _N_TERMS):  # the exponential of a series, term by term
        logs[j], term = logs[j] * _LOG_SINHC[j], 0.0
        for i in range(1, j + 1):
            term += logs[i] * product[j - i]
        product[j] = term / j
        moment *= (len(odds) + 2.0 * j - 1) * (len(odds) + 2.0 * j)
        total += product[j] * moment
        if abs(product[j]) * moment < 1e-12:
            return total
    return math.nan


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
    k = len(odds)
    spacing, centre = 0.5 / math.sqrt(k + 1), math.log(max((k + 1) / h, 1.0))
    # For small odds, ln(1 - exp(-ta)) is a short series, so only their power sums are needed.
    n_large, smallest, log_small, product = 0, math.inf, 0.0, 1.0
    p1 = p2 = p4 = p6 = 0.0
    for a in odds:
        if a * (3 * k + 48) > _SMALL:
            odds[n_large], n_large, smallest = a, n_large + 1, min(smallest, a)
        else:
            p1, p2, p4, p6, product = p1 + a, p2 + a**2, p4 + a**4, p6 + a**6, product * a
            if product < 1e-200:
                log_small, product = log_small + math.log(product), 1.0
    log_small += math.log(product)
    top, total = -math.inf, 0.0
    for direction in (1, -1):
        node, value = min(direction, 0), math.inf
        while value > top - _NEGLIGIBLE:
            x = centre + node * spacing
            t, product = math.exp(x), 1.0
            series = t**2 * (p2 / 24 - t**2 * (p4 / 2880 - t**2 * p6 / 181440))
            value = (1 + k - n_large) * x - t * (1 + p1 / 2) + log_small + series
            for v in range(n_large if t * smallest < _NEGLIGIBLE + 6 else 0):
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
def log_odds_probability(odds: Floats, log_product: float, scratch: Scratch) -> float:
    """Return ln P, given the odds, which it uses up, and the log of their product."""
    k, total, squares = len(odds), 0.0, 0.0
    for a in odds:
        total += a
        squares += a**2
    if k == 1:
        return log_product - math.log1p(total) if total < 1 else -math.log1p(1 / total)
    h = 1 + total / 2
    leading = scratch.log_factorials[k] + log_product - (k + 1) * math.log(h)
    first_term = (k + 1.0) * (k + 2.0) * squares / (24 * h * h)
    if first_term < 1e-6:  # the next term is below its square
        return leading + first_term
    is_long = k > _SHORT and first_term < 1
    factor = _series(odds, h, scratch.terms) if is_long else math.nan
    if not math.isnan(factor):
        return leading + math.log(factor)
    if k <= _LARGEST_RECURSION:
        return math.log(_recursion(odds, scratch.subsets))
    return _log_quadrature(odds, h)


@inlined
def _log_set_probability(chosen: Floats, rest: float, scratch: Scratch) -> float:
    if rest == -math.inf:
        return 0.0  # every candidate was chosen
    odds, log_product, underflow = scratch.odds[: len(chosen)], 0.0, 0.0
    for j in range(len(chosen)):
        log_odds = max(min(chosen[j] - rest, _LOG_LIMIT), -_LOG_LIMIT)
        odds[j] = math.exp(log_odds)
        log_product += log_odds
        underflow += min(chosen[j] - rest + _LOG_LIMIT, 0.0)
    return underflow + log_odds_probability(odds, log_product, scratch)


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


@jit
def normalize(chosen: Floats, offsets: Offsets, rest: Floats) -> None:
    """Turn each set's log weights into the log-probabilities of a first draw."""
    for s in range(len(rest)):
        top, total = rest[s], 1.0
        for weight in chosen[offsets[s] : offsets[s + 1]]:
            top, total = add_in_logs(top, total, weight, 1.0)
        log_total = math.log(total)
        rest[s] = rest[s] - top - log_total
        for index in range(offsets[s], offsets[s + 1]):
            chosen[index] = chosen[index] - top - log_total
