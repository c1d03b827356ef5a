"""Whole numbers that may be drawn anew at each step."""

import functools
from typing import Any

import numpy as np

from netgrow.core.arrays import Array, Floats, Vertices, log
from netgrow.core.distributions import Count, Distribution, as_count
from netgrow.core.parameters import parameter
from netgrow.kernels.philox import uniforms_by_step
from netgrow.kernels.schedule import quantiles

# Uniforms that no step's other draws reach.
COUNT_INDEX, FITNESS_INDEX = 2**62, 2**62 + 2


def count_parameter(help: str, *, low: int) -> Any:
    """Declare a whole number that may also be a distribution."""
    expected = f"a whole number, at least {low}, or a distribution such as 'poisson(2, loc={low})'"
    convert = functools.partial(as_count, low=low)
    return parameter(help, kind=str, convert=convert, expected=expected)


def poisson(mean: float, *, loc: int = 0) -> Distribution:
    """Return the law of ``loc`` plus a Poisson count."""
    from scipy import stats  # slow to import

    text = f"poisson({mean}, loc={loc})" if loc else f"poisson({mean})"
    return Distribution(text, stats.poisson(mean, loc=loc))


def draw_counts(count: Count, key: np.uint64, first_step: int, n_steps: int) -> Vertices:
    """Return a count for each of some consecutive steps."""
    if isinstance(count, int):
        return np.full(n_steps, count, np.int32)
    uniforms = uniforms_by_step(key, first_step, n_steps, COUNT_INDEX)
    counts, n_listed = quantiles(count.cumulative, uniforms), len(count.cumulative)
    if len(beyond := np.flatnonzero(counts == n_listed)):
        counts[beyond] = np.minimum(count.law.ppf(uniforms[beyond]), 2**31 - 1)
    return counts


def usual(count: Count) -> int:
    """Return a positive value that a count seldom exceeds."""
    return max(count if isinstance(count, int) else int(np.searchsorted(count.cumulative, 0.95)), 1)


def log_equal(count: Count, values: Array) -> Floats:
    """Return ln P(K = k) for each of some values."""
    if isinstance(count, int):
        return log(values == count)
    table: Floats = count.law.logpmf(np.arange(values.max(initial=0) + 1))
    return table[values]


def above(count: Count, values: Array) -> Floats:
    """Return P(K > k) for each of some values."""
    if isinstance(count, int):
        return (values < count).astype(np.float64)
    distinct, inverse = np.unique(values, return_inverse=True)
    table: Floats = np.maximum(count.law.sf(distinct), 0) * (distinct < count.law.support()[1])
    return table[inverse]
