"""What all laws share: SciPy's conventions, and agreement among their own methods."""

import math
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

from netgrow.core.errors import InputError
from netgrow.laws import (
    AgingLaw,
    FitnessLaw,
    Mixture,
    NonlinearLaw,
    Pareto,
    RandomOutDegreeLaw,
    Waring,
    YuleSimon,
)

LIGHT = [
    Waring(2.5, 9, loc=-3),
    Mixture([Waring(0, 1), Waring(3, 8, loc=1)], [1, 2]),
    RandomOutDegreeLaw(stats.poisson(2, loc=1), 20),
    NonlinearLaw(3, 0.6),
    AgingLaw(0.9),
]
HEAVY = [
    YuleSimon(0.7),
    RandomOutDegreeLaw(stats.zipf(2.5), -0.5),
    NonlinearLaw(2, 1),
    FitnessLaw(2, stats.uniform()),
    AgingLaw(-20),
]


@pytest.mark.parametrize("law", LIGHT + HEAVY, ids=repr)
def test_methods_agree(law):
    k = law.support()[0] + np.arange(12)
    assert_allclose(law.pmf(k).cumsum(), law.cdf(k), rtol=1e-11)
    assert_array_equal(law.ppf(law.cdf(k)), k)
    assert_array_equal(law.isf(law.sf(k)), k)
    assert_array_equal(law.cdf(k + 0.5), law.cdf(k))
    assert not law.pmf(k + 0.5).any()
    far = law.isf(1e-8)
    assert law.sf(far) <= 1e-8 < law.sf(far - 1)
    assert_array_equal(pickle.loads(pickle.dumps(law)).logpmf(k), law.logpmf(k))
    observed = (law.rvs(20_000, random_state=1)[:, None] <= k).mean(axis=0)
    assert_allclose(observed, law.cdf(k), atol=0.012)


@pytest.mark.parametrize("law", LIGHT, ids=repr)
def test_moments_are_those_of_the_pmf(law):
    k = np.arange(-3, 5000)
    p = law.pmf(k)
    assert_allclose([1, law.mean(), law.std() ** 2], [p.sum(), p @ k, p @ k**2 - (p @ k) ** 2])


@pytest.mark.parametrize("law", HEAVY, ids=repr)
def test_heavy_tails_have_their_exponent(law):
    slope = np.diff(law.logpmf([1e80, 1e70]))[0] / math.log(1e10)
    assert slope == pytest.approx(law.exponent, abs=0.01 if isinstance(law, FitnessLaw) else 1e-9)
    assert law.var() == math.inf


@pytest.mark.parametrize(
    ("ours", "theirs", "density"),
    [
        (YuleSimon(2.5), stats.yulesimon(2.5), "pmf"),
        (Waring(3, 4.5, loc=2), stats.betanbinom(3, 4.5, 1, loc=2), "pmf"),
        (Pareto(2.5, 3), stats.pareto(2.5, scale=3), "pdf"),
    ],
    ids=["yule-simon", "waring", "pareto"],
)
def test_behaves_like_scipy(ours, theirs, density):
    x = [[-np.inf, -1, 0, 1, 2], [3, 4, 7, 40, np.nan]]
    q = [-0.1, 0, 0.3, 0.97, 1, 1.1, np.nan]
    calls = [(name, x) for name in (density, "log" + density, "cdf", "logcdf", "sf", "logsf")]
    for name, argument in [*calls, ("ppf", q), ("isf", q), ("interval", 0.9)]:
        assert_allclose(getattr(ours, name)(argument), getattr(theirs, name)(argument), 1e-9)
    for name in ("support", "mean", "var", "std", "median"):
        assert_allclose(getattr(ours, name)(), getattr(theirs, name)())
    assert (ours.cdf(np.inf), getattr(ours, density)(np.inf)) == (1, 0)
    assert all(np.isscalar(value) for value in (ours.sf(4), ours.ppf(0.5), ours.rvs()))
    assert ours.rvs((2, 3), np.random.RandomState(1)).dtype == theirs.rvs(2).dtype


def test_draws_beyond_int64_are_capped():
    draws = YuleSimon(0.01).rvs(20, random_state=1)
    assert draws.min() >= 1
    assert draws.max() == 2**63 - 1024


def test_repr_shows_the_arguments():
    assert repr(HEAVY[0]) == "YuleSimon(alpha=0.7)"
    assert repr(LIGHT[2]) == "RandomOutDegreeLaw(m=poisson(2, loc=1), delta=20.0)"


@pytest.mark.parametrize(
    ("law", "arguments", "message"),
    [
        (Waring, (-1, 2), "a must be .*at least 0; got -1"),
        (Waring, (1, 0), "s must be above 0; got 0"),
        (Waring, (1, 2, 0.5), "loc must be a whole number"),
        (YuleSimon, (math.nan,), "alpha must be a finite"),
        (Pareto, (1, 0), "x0 must be above 0"),
        (Mixture, ([Pareto(1)], [1]), "discrete laws"),
        (Mixture, ([YuleSimon(1)], [0]), "not all 0"),
        (Mixture, ([YuleSimon(1)], [1, 1]), "for each law"),
        (RandomOutDegreeLaw, (3, 0), "frozen SciPy"),
        (RandomOutDegreeLaw, (stats.poisson, 0), "frozen SciPy"),
        (RandomOutDegreeLaw, (stats.poisson(3), 0), "positive integers"),
        (RandomOutDegreeLaw, (stats.rv_discrete(values=([1, 1.5], [0.5, 0.5])), 0), "integers"),
        (RandomOutDegreeLaw, (stats.zipf(2), 0), "finite mean"),
        (RandomOutDegreeLaw, (stats.randint(2, 5), -2), "delta must be above -2"),
        (NonlinearLaw, (1, 1.1), "at most 1"),
        (FitnessLaw, (1, stats.expon()), "finite upper bound"),
        (FitnessLaw, (1, stats.bernoulli(0.5)), "above 0"),
        (FitnessLaw, (1, stats.beta(-1, 1)), "valid parameters"),
        (FitnessLaw, (1, stats.rv_histogram(([1, 0], [0, 1, 2]))), "positive density"),
        (AgingLaw, (1,), "nu must be"),
    ],
)
def test_bad_arguments(law, arguments, message):
    with pytest.raises(InputError, match=message):
        law(*arguments)
