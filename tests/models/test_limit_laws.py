"""A million vertices against each limit law."""

import numpy as np
import pytest
from scipy import stats

import netgrow as ng
from netgrow import laws

BA, BRO, ScaleFree = ng.BarabasiAlbert, ng.BloemReddyOrbanz, ng.DirectedScaleFree
N = 10**6


def pvalue(values, law, *, fewest=100):
    """Pearson's test on bins that double in width. Degrees vary less than independent draws."""
    edges = np.unique(np.append(np.arange(20), 20 * 2 ** np.arange(20))) + law.support()[0]
    above = np.append(1, law.sf(edges)) * len(values)
    n_bins = np.count_nonzero(above >= fewest)
    expected = -np.diff(np.append(above[:n_bins], 0))
    observed = np.bincount(np.searchsorted(edges, values).clip(max=n_bins - 1), minlength=n_bins)
    used = expected >= 5
    return stats.chi2.sf(((observed - expected)[used] ** 2 / expected[used]).sum(), used.sum() - 1)


def distance(values, law):
    """The largest gap between the two distribution functions."""
    k = np.arange(200)
    return np.abs(np.cumsum(np.bincount(values, minlength=200))[k] / len(values) - law.cdf(k)).max()


@pytest.mark.parametrize(
    ("model", "wrong", "kind"),
    [
        (BA(3), BA(3, 0.3), None),
        (BA(2, 3, replace=True), BA(2, 3.6), None),
        (BA("poisson(2, loc=1)", 1), BA("poisson(2, loc=1)", 1.4), None),
        (ng.NonlinearAttachment(1, 0.5), ng.NonlinearAttachment(1, 0.55), None),
        (ng.NonlinearAttachment(3, 0.8), ng.NonlinearAttachment(3, 0.83), None),
        (ng.Fitness(2, {0.5: 0.5, 1: 0.5}), ng.Fitness(2, {0.35: 0.5, 1: 0.5}), None),
        (ng.Aging(1, 0.3), ng.Aging(1, 0.4), None),
        (ng.Aging(1, -1), ng.Aging(1, -0.8), None),
        (ng.Price(3, 0.5), ng.Price(3, 0.52), "in"),
        (ng.Price(3, 0.5), ng.Price(3.03, 0.5), "out"),
        (ng.Price(2, 1, "fixed"), ng.Price(2, 0.97), "in"),
        (ng.Copying(3, 0.4), ng.Copying(3, 0.42), "in"),
        (ScaleFree(0.4, 0.3, 0.3, 1, 2), ScaleFree(0.4, 0.3, 0.3, 1.2, 2), "in"),
        (ScaleFree(0.4, 0.3, 0.3, 1, 2), ScaleFree(0.4, 0.3, 0.3, 1, 2.5), "out"),
        (ng.RandomWalk("size-biased", 0), BA(1, 0.1), None),
        (BRO(1, 2), BA(1, 20), None),
    ],
    ids=repr,
)
def test_degrees_follow_the_law_and_not_a_wrong_one(model, wrong, kind):
    degrees, kinds = model.grow(N, rng=1).degrees(kind or "total"), [kind] if kind else []
    assert pvalue(degrees, model.degree_law(*kinds)) > 1e-3
    assert pvalue(degrees, wrong.degree_law(*kinds)) < 1e-9


def test_erdos_renyi_degrees_are_binomial():
    model = ng.ErdosRenyi(5 / N)
    degrees = model.grow(N, rng=1).degrees()
    assert pvalue(degrees, model.degree_law(N)) > 1e-3
    assert pvalue(degrees, ng.ErdosRenyi(5.05 / N).degree_law(N)) < 1e-9


def test_words_follow_the_yule_simon_law():
    counts = ng.Simon(0.4).grow(2_500_000, rng=1).counts()
    assert pvalue(counts, ng.Simon(0.4).count_law()) > 1e-3
    assert pvalue(counts, ng.Simon(0.42).count_law()) < 1e-9


@pytest.mark.parametrize(
    ("births", "rate", "horizon"), [("exponential", 1, 7.3), ("killed", 3e5, 9)]
)
def test_sizes_follow_the_pareto_law(births, rate, horizon):
    model = ng.MultiplicativeGrowth(3, 1.5, 2, births, rate)
    sizes = model.grow(horizon, rng=1).sizes()
    assert stats.kstest(sizes, model.size_law().cdf).pvalue > 1e-3
    assert stats.kstest(sizes, laws.Pareto(2.05 / 1.5, 3).cdf).pvalue < 1e-4


@pytest.mark.parametrize(
    "model",
    [ng.Fitness(2), ng.Fitness(2, "beta(1, 3)"), BA(3, -2.9), ng.Aging(1, 0.8)],
    ids=repr,
)
def test_a_slow_limit_is_approached(model):
    def mean_distance(n, n_runs):
        return distance(
            np.concatenate([model.grow(n, rng=s).degrees() for s in range(n_runs)]), law
        )

    law = model.degree_law()
    early, middle, late = mean_distance(100, 1_000), mean_distance(3_000, 150), mean_distance(N, 2)
    assert early > 1.15 * middle > 1.15**2 * late


def test_long_walks_approach_their_law():
    law = BRO(0.5, 1, "size-biased", simple=False).degree_law(long_walks=True)
    short, long = (BRO(0.5, lam, "size-biased", False).grow(300_000, rng=1) for lam in (1, 30))
    assert short.degree_law()[1] == pytest.approx(0.5755, abs=0.002)
    assert distance(long.degrees(), law) < 0.002 < distance(short.degrees(), law)


def test_duplication_approaches_its_mean_degree_and_exponent():
    model = ng.Duplication(0.35, 1)
    runs = [model.grow(N, rng=seed) for seed in range(3)]
    sizes = 10**2, 10**4, N
    gaps = [
        model.mean_degree - np.mean([2 * run.select(n).n_edges / n for run in runs]) for n in sizes
    ]
    assert gaps[0] > 2 * gaps[1] > 4 * gaps[2] > 0

    # The limit solves the master equation, and its tail has the model's exponent.
    k = np.arange(1_500)
    born = stats.poisson.pmf(k[:, None] - k, 1) @ stats.binom.pmf(k[:, None], k, 0.35)
    balance = born - np.diag(2 + 0.35 * k) + np.diag(1 + 0.35 * k[:-1], -1)
    limit = np.linalg.solve(np.vstack([balance[:-1], np.ones(len(k))]), k == k[-1])
    near, far = np.log2(limit[[100, 200]] / limit[[200, 400]])  # slopes, off by about 1 / k
    assert 2 * far - near == pytest.approx(model.exponent, abs=0.02)
    law = stats.rv_discrete(values=(k, limit))
    gaps = [distance(np.concatenate([run.select(n).degrees() for run in runs]), law) for n in sizes]
    assert gaps[0] > 2 * gaps[1] > 4 * gaps[2]
