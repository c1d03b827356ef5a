import decimal
import math

import numpy as np
import pytest
from scipy import special

import reference
from netgrow.kernels import sets


def log_probability(log_weights, log_rest):
    out, k = np.empty(1), len(log_weights)
    chosen, rest = np.array(log_weights, float), np.array([log_rest], float)
    sets.score_sets(
        chosen, np.array([0, k]), rest, sets.new_scratch(special.gammaln(np.arange(k + 1) + 1)), out
    )
    return out[0]


def by_inclusion_exclusion(weights, rest):
    """Expand the race's integral: the sum over subsets A of (-1)^|A| rest / (rest + w(A))."""
    terms = {0: 1}
    for weight in weights:
        shifted = {total + weight: -sign for total, sign in terms.items()}
        terms = {total: terms.get(total, 0) + shifted.get(total, 0) for total in terms | shifted}
    with decimal.localcontext(prec=1000):
        total = sum(decimal.Decimal(sign * rest) / (rest + w) for w, sign in terms.items())
        return float(total.ln(decimal.Context(prec=30)))


def test_the_two_slow_routes_agree():
    exact = reference.set_probability({"a": 1, "b": 5, "c": 5, "rest": 7}, "abc")
    assert by_inclusion_exclusion([1, 5, 5], 7) == pytest.approx(math.log(exact), abs=1e-14)


@pytest.mark.parametrize("k", [1, 2, 3, 5, 8, 9, 20, 60])
@pytest.mark.parametrize("rest", [1, 30, 300, 3_000, 10**4, 10**5, 10**6, 10**9])
def test_every_route_is_exact(k, rest):
    weights = np.random.default_rng([k, rest]).geometric(0.1, k).tolist()
    expected = by_inclusion_exclusion(weights, rest)
    assert log_probability(np.log(weights), math.log(rest)) == pytest.approx(expected, abs=2e-11)


def test_a_few_heavy_targets_among_light_ones():
    rng = np.random.default_rng(1)
    for _ in range(150):
        n_light, heavy = rng.integers(1, 30), int(10 ** rng.uniform(2, 6.5))
        weights = [3] * n_light + [heavy] * rng.integers(1, 4) + [heavy // 3] * rng.integers(3)
        expected = by_inclusion_exclusion(weights, 10**6)
        assert log_probability(np.log(weights), math.log(1e6)) == pytest.approx(expected, abs=2e-11)


@pytest.mark.parametrize("n_ordinary", [1, 3, 9])
@pytest.mark.parametrize("extremes", [[10**400], [1], [1, 10**400], [10**55, 10**70, 10**25]])
def test_weights_beyond_the_range_of_a_float(n_ordinary, extremes):
    weights, rest = [10**50] * n_ordinary + extremes, 3 * 10**50
    actual = log_probability([math.log(w) for w in weights], math.log(rest))
    assert actual == pytest.approx(by_inclusion_exclusion(weights, rest), abs=1e-10)


@pytest.mark.parametrize(("k", "n"), [(1_000, 1_001), (1_000, 3_000), (20_000, 10**7)])
def test_a_large_set_of_equal_weights_is_uniform(k, n):
    expected = -math.log(math.comb(n, k))
    assert log_probability(np.zeros(k), math.log(n - k)) == pytest.approx(expected, rel=1e-11)
