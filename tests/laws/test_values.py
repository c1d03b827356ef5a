"""Each law against an answer reached another way."""

import itertools
import math

import mpmath as mp
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import integrate, special, stats

from netgrow.laws import AgingLaw, FitnessLaw, Mixture, NonlinearLaw, RandomOutDegreeLaw, Waring


def log_reach(j, a, s):
    """ln P(J >= j) for J of the Waring law."""
    with mp.workdps(60):
        j, a, s, log_gamma = mp.mpf(j), mp.mpf(a), mp.mpf(s), mp.loggamma
        return log_gamma(a + j) + log_gamma(a + s) - log_gamma(a) - log_gamma(a + j + s)


def test_waring_keeps_its_digits():
    sizes = [1e-8, 0.3, 2, 9.5, 10, 1234.5, 1e8]
    for a, s, j in itertools.product(sizes, sizes, [0, 1, 7, 1e3, 1e6, 1e9, 1e15]):
        with mp.workdps(60):
            logpmf = log_reach(j, a, s) + mp.log(s / (mp.mpf(j) + a + s))
        expected = [float(logpmf), float(log_reach(j + 1, a, s))]
        assert_allclose([Waring(a, s).logpmf(j), Waring(a, s).logsf(j)], expected, rtol=1e-12)


def test_a_point_mass_has_no_tail():
    point = Waring(0, 0.5, loc=3)
    assert point.pmf([2, 3, 4]).tolist() == [0, 1, 0]
    assert (point.mean(), point.var(), point.median(), point.isf(0)) == (3, 0, 3, 3)
    mixture = Mixture([point, Waring(1, 0.7), Waring(1, 3)], [1, 0, 1])
    assert (mixture.exponent, mixture.mean()) == (4, 1.75)


@pytest.mark.parametrize(
    ("m", "delta", "exponent"),
    [
        (stats.poisson(3, loc=1), -0.5, 2.875),
        (stats.rv_discrete(values=([0, 2, 90_000], [0, 0.5, 0.5])), -1, 3 - 1 / 45_001),
        (stats.zipf(2.2), 1, 2.2),
        (stats.zipf(3.5), 30, 3.5),
    ],
)
def test_random_out_degree_solves_the_master_equation(m, delta, exponent):
    law, s = RandomOutDegreeLaw(m, delta), 2 + delta / float(m.mean())
    p = [0.0]
    for k, born in enumerate(m.pmf(np.arange(1, 150_001)).tolist(), 1):
        p.append((s * born + (k - 1 + delta) * p[-1]) / (s + k + delta))
    k = np.array([1, 2, 3, 50, 65_536, 65_537, 90_000, 150_000])
    assert_allclose(law.pmf(k), np.take(p, k), rtol=1e-8)
    assert law.exponent == pytest.approx(exponent)


def test_random_out_degree_far_along_a_heavy_m():
    # With a Yule-Simon m the sum telescopes, to a difference of two Yule-Simon tails.
    a, k = 1.5, np.array([1, 10, 1e5, 1e9, 1e15])
    law = RandomOutDegreeLaw(stats.betanbinom(1, a, 1, loc=1), 0)
    heavy, light = (np.array([float(mp.exp(log_reach(j, 1, s))) for j in k]) for s in (a, 2))
    assert_allclose(law.sf(k), (2 * heavy - a * light) / (2 - a), rtol=1e-8)


def test_random_out_degree_follows_m_when_its_tail_is_far_heavier():
    m, k = stats.zipf(2.5), [1e13, 3e13, 1e15]
    s = 2 + 1e4 / m.mean()
    assert_allclose(RandomOutDegreeLaw(m, 1e4).pmf(k), m.pmf(k) * s / (s - 1.5), rtol=1e-8)


@pytest.mark.parametrize(("m", "beta"), [(1, 0), (4, 0), (1, 0.5), (3, 0.9), (2, 1)])
def test_nonlinear_solves_the_master_equation(m, beta):
    law, k = NonlinearLaw(m, beta), np.arange(m, 300_000, dtype=float)
    logsf = -np.log1p(law.rate / k**beta).cumsum()
    assert_allclose(law.logsf(k[::997]), logsf[::997], rtol=1e-10)
    beyond = m * (m + 1) / (k[-1] + 2) if beta == 1 else 0
    assert np.exp(logsf).sum() + beyond == pytest.approx(m, rel=1e-10)


def test_nonlinear_near_one():
    # Differentiate ∑ P(X > k) = 1 at beta = 1: the rate's slope is ∑ 4 ln k / ((k + 1)(k + 2)).
    def term(k):
        return 4 * mp.log(k) / ((k + 1) * (k + 2))

    slope = float(sum(map(term, range(1, 50))) + mp.sumem(term, [50, mp.inf]))
    assert (2 - NonlinearLaw(1, 1 - 1e-6).rate) / 1e-6 == pytest.approx(slope, rel=1e-4)


@pytest.mark.parametrize("beta", [0.3, 0.999])
def test_nonlinear_far_tail(beta):
    law, k = NonlinearLaw(1, beta), 10**12
    # Expand ln(1 + rate / j^beta): the sums over j are Hurwitz zeta functions.
    with mp.workdps(25):
        sums = {n: mp.zeta(n * beta, 1001) - mp.zeta(n * beta, k + 1) for n in range(1, 16)}
        far = sum((-law.rate) ** n / n * total for n, total in sums.items())
    assert law.logsf(k) - law.logsf(1000) == pytest.approx(float(far), rel=1e-10)


@pytest.mark.parametrize(
    ("fitness", "power", "rate", "condensate"),
    [
        (stats.uniform(), 1, 1 / (1 + special.lambertw(-2 / math.e**2).real / 2), 0),
        (stats.uniform(0, 3), 0, 2, 0),
        (stats.uniform(), 1000, 1, 0),
        (stats.powerlaw(2, scale=3), 2, 9 / (1 + special.lambertw(-2 / math.e**2).real / 2), 0),
        (stats.beta(0.5, 0.5), 1, 4 / 3, 0),
        (stats.beta(1, 2), 1, 1, 0),
        (stats.beta(1, 3), 1, 1, 0.5),
        (stats.beta(0.05, 1.1), 1, 1, 0.5),
        (stats.rv_discrete(values=([0.5, 1, 9], [0.5, 0.5, 0])), 1, (9 + 17**0.5) / 8, 0),
        (stats.randint(1, 3), 1, (9 + 17**0.5) / 4, 0),
    ],
)
def test_fitness_rate_in_closed_form(fitness, power, rate, condensate):
    law = FitnessLaw(2, fitness, power)
    assert_allclose([law.rate, law.condensate], [rate, condensate], rtol=1e-8)


@pytest.mark.parametrize(
    "fitness",
    [
        stats.uniform(),
        stats.beta(2, 40),
        stats.triang(0.3),
        stats.rv_histogram(([1, 3], [0, 0.3, 1]), density=True),
    ],
)
def test_fitness_is_the_mixture(fitness):
    law = FitnessLaw(3, fitness)
    nodes, weights = special.roots_legendre(100)
    eta = np.r_[0.15 * (1 + nodes), 0.3 + 0.35 * (1 + nodes)]
    weights = np.r_[0.15 * weights, 0.35 * weights] * fitness.pdf(eta)
    k = [3, 10, 1e4, 1e9, 1e15]
    parts = [Waring(3, law.rate / x, loc=3) for x in eta]
    assert_allclose(law.pmf(k), weights @ [part.pmf(k) for part in parts], rtol=1e-8)
    assert law.mean() == pytest.approx(weights @ [part.mean() for part in parts], rel=1e-8)


@pytest.mark.parametrize("nu", [-20, -1, 0, 0.5, 0.95])
def test_aging_is_the_integral(nu):
    law, n = AgingLaw(nu), np.arange(1, 801)
    b, binomials = law.rate, np.cumprod((nu + n - 1) / n)

    def log_kappa(u):  # at x = e^-u, from the power series at either end
        x, z = math.exp(-u), -math.expm1(-u)
        if u < 3:
            return b * np.sum(z ** (n - nu) / (n - nu))
        return b * (u + special.psi(1) - special.psi(1 - nu) - binomials[:30] @ (x**n / n)[:30])

    def integral(log_f):  # over x, in ln u
        def f(v):
            return math.exp(v - math.exp(v) + log_f(max(log_kappa(math.exp(v)), 1e-300)))

        return integrate.quad(f, -30, 8, points=range(-2, 8), epsabs=0, epsrel=1e-11, limit=99)[0]

    assert integral(lambda y: y) == pytest.approx(2, rel=1e-9)
    for k in (1, 5, 1e3, 1e9):
        expected = integral(lambda y, k=k: -y - (k - 1) * math.log1p(1 / math.expm1(min(y, 700))))
        assert law.pmf(k) == pytest.approx(expected, rel=1e-9, abs=0)
