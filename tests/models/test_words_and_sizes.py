import collections
import itertools
import math

import numpy as np
import pytest
from scipy import integrate, stats

import agreement
import netgrow as ng

Growth = ng.MultiplicativeGrowth


def test_simons_exact_value():
    assert ng.Simon(1 / 3).log_likelihood(list("abaab")) == pytest.approx(math.log(2 / 243))


def test_simons_sequences_sum_to_one_match_frequencies_and_give_the_expected_counts():
    model = ng.Simon(0.3)
    texts = {
        tuple(ng.Tokens.of(words).words.tolist()) for words in itertools.product(range(5), repeat=5)
    }
    law = {words: math.exp(model.log_likelihood(words)) for words in texts}
    assert sum(law.values()) == pytest.approx(1)
    assert (
        agreement.pvalue((tuple(model.grow(5, rng=s)) for s in range(5_000)), law) > agreement.LEVEL
    )
    expected = sum(p * np.bincount(np.bincount(words), minlength=6) for words, p in law.items())
    assert model.expected_counts(5, 5) == pytest.approx(expected)


def test_expected_counts_tend_to_the_limit():
    model = ng.Simon(0.3)
    limit = 0.3 * model.count_law().pmf(np.arange(11))
    assert model.expected_counts(10**6, 10) / 10**6 == pytest.approx(limit, rel=1e-4)


def test_a_text_is_continued_in_legs():
    model, start = ng.Simon(0.2), ["to", "be", "or", "not", "to", "be"]
    whole = model.grow(100_000, start=start, rng=1)
    assert list(whole)[:6] == start
    assert model.grow(100_000, start=whole.select(40_001), rng=1) == whole
    assert collections.Counter(whole)["to"] == whole.counts()[0]


@pytest.mark.parametrize("births", ["exponential", "killed", "constant"])
def test_populations(births):
    model = Growth(2, 0.5, 0.8, births, rate=30_000)
    whole = model.grow(3, rng=1)
    assert model.grow(3, start=model.grow(1.7, rng=1), rng=1) == whole
    assert whole.until(1.7) == model.grow(1.7, rng=1)
    assert np.array_equal(whole.sizes(1.7), whole.until(1.7).sizes())
    expected = 30_000 * (math.expm1(2.4) / 0.8 if births == "exponential" else 3)
    assert abs(len(whole.births) - expected) < 4 * math.sqrt(expected)

    grid = np.geomspace(2, 2 * math.exp(1.5), 2_000)
    density = np.exp(model.step_log_likelihoods(grid, horizon=3))
    cumulative = integrate.cumulative_trapezoid(density, grid, initial=0)
    assert cumulative[-1] == pytest.approx(1, abs=1e-5)
    assert stats.kstest(whole.sizes(), lambda x: np.interp(x, grid, cumulative)).pvalue > 1e-3


@pytest.mark.parametrize("births", ["exponential", "killed"])
def test_a_short_horizon_does_not_bias_the_fit(births):
    model = Growth(2, 0.5, 0.8, births, rate=200)
    fits = [ng.fit(model.grow(2, rng=seed), Growth) for seed in range(200)]
    low, high = np.transpose([fit.params["lam"].interval for fit in fits])
    assert 0.9 < np.mean((low < 0.8) & (high > 0.8)) < 0.99
    assert fits[0].fitted.births == births


def test_sizes_alone_give_the_pareto_index():
    sizes = stats.pareto(1.7, scale=3).rvs(1_000, random_state=1)
    fit = ng.fit(sizes, Growth, x0=3)
    assert fit.params["lam"].estimate == pytest.approx(1 / np.log(sizes / 3).mean())
    assert fit.log_likelihood == pytest.approx(
        stats.pareto(fit.fitted.lam, scale=3).logpdf(sizes).sum()
    )
    assert "only lam / mu" in fit.caveats[0]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ng.Simon(1), "rho must be a finite number, above 0, below 1"),
        (lambda: ng.Simon(0.5).log_likelihood("to be"), r"text.split\(\)"),
        (lambda: ng.fit(["one"], ng.Simon), "no token follows"),
        (lambda: Growth().grow(100), "GB of memory"),
        (lambda: Growth().grow(1e300), "GB of memory"),
        (lambda: Growth().grow(2).sizes(3), "at most 2"),
        (lambda: Growth(births="constant").size_law(), "ages are uniform"),
        (lambda: ng.fit([1, 2, 0], Growth), "positive numbers"),
        (lambda: ng.fit([1, 2], Growth, x0=1.5), "below x0"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(ng.InputError, match=message):
        call()
