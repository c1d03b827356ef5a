"""Fitting, ranking and following over time the rules with several parameters."""

import networkx as nx
import numpy as np
import pytest
from scipy import optimize, stats

import netgrow as ng
from netgrow import rules

BA, Nonlinear = ng.BarabasiAlbert, ng.NonlinearAttachment
MIXTURE = rules.Mixture([ng.Power(0.7), rules.Recency(1.5, 10), rules.Walk()], [0.4, 0.3, 0.3])


def by_number(graph):
    edges = np.array(graph.edges)
    return ng.History.from_edges(edges, edges.max(axis=1))


def messages(n_edges, seed, directed=False):
    ends = np.random.default_rng(seed).random((n_edges, 2)) * (10 + np.arange(n_edges) / 4)[:, None]
    return ng.History.from_edges(ends.astype(int), np.arange(n_edges), directed)


def test_the_peak_is_that_of_another_optimizer():
    history = ng.Aging(2, 0.7).grow(2_000, rng=1)
    fit = ng.fit(history, "aging")
    found = optimize.minimize(
        lambda x: -(ng.Power(x[0]) * rules.Aging(x[1])).log_likelihood(history), [1, 0.5]
    )
    assert fit.log_likelihood == pytest.approx(-found.fun, abs=0.02)
    assert fit.log_likelihood == pytest.approx(fit.fitted.log_likelihood(history))
    assert fit.params["nu"].allows(0.7)


@pytest.mark.parametrize(
    "rule", [ng.Power(0.8) * rules.Aging(0.5) * rules.Fitness(0.5), MIXTURE], ids=lambda r: r.name
)
def test_intervals_cover_and_are_no_wider_than_they_need_be(rule):
    fits = [ng.fit(ng.replay(messages(6_000, s), rule, rng=s), rule.name) for s in range(40)]
    truth = rule.values()
    errors = [(e.estimate - truth[k]) / e.stderr for fit in fits for k, e in fit.params.items()]
    assert 0.8 < np.sqrt(np.nanmean(np.square(errors))) < 1.2
    assert np.mean([e.allows(truth[k]) for fit in fits for k, e in fit.params.items()]) > 0.9


def test_attributes_are_recovered_in_any_unit():
    schedule, rng = messages(20_000, 1, directed=True), np.random.default_rng(1)
    size = rng.normal(5e6, 1e6, schedule.n_nodes)
    size[rng.random(len(size)) < 0.1] = np.nan
    schedule = schedule.with_attributes(size=size, town=rng.choice(list("abcd"), len(size)))
    rule = ng.Power(0.5) * rules.Covariate("size", 4e-7, unknown=-1) * rules.Same("town", 1.0)
    fit = ng.fit(ng.replay(schedule, rule, rng=1), "covariate(Size)*same(town)")
    for name, estimate in fit.params.items():
        truth = rule.values()[name]
        assert abs(estimate.estimate - truth) < 3 * estimate.stderr < 0.3 * abs(truth)


def test_the_kernels_band_holds_a_curve_that_no_power_fits():
    table = ng.fit(BA(3, delta=6).grow(30_000, rng=1), "kernel").table()
    degree, weight, low, high = (column.to_numpy() for column in table)
    truth = (degree + 6) / (degree[weight == 1] + 6)
    assert np.mean((low <= truth * 1.01) & (truth <= high * 1.01)) > 0.85
    assert np.median(high / low) < 1.15


def test_hidden_fitnesses_are_recovered():
    history = ng.Fitness(5, "uniform(0.05, 0.95)").grow(10_000, rng=1)
    fit = ng.fit(history, "kernel*fitness")
    table, truth = fit.table("fitness"), history.attributes["fitness"]
    assert table["vertex"].to_list() == history.labels.tolist()
    assert table["chosen"].sum() == fit.data.n_scored
    assert stats.spearmanr(table["fitness"][:200], truth[:200]).statistic > 0.9
    low, high = table["low", "high"].to_numpy().T
    is_inside = (low < truth / truth.mean()) & (truth / truth.mean() < high)
    assert is_inside.mean() > 0.85
    with pytest.raises(ng.InputError, match="kernel, fitness"):
        fit.table()


def test_a_needless_share_is_on_its_boundary_and_a_held_one_is_kept():
    history = BA(3).grow(3_000, rng=3)
    assert ng.fit(history, "recency+walk").params["walk_share"].estimate < 0.01
    held = ng.fit(history, "walk", walk_share=0.25)
    assert held.fitted.shares == pytest.approx([0.75, 0.25], abs=1e-5)


@pytest.mark.parametrize(
    ("grow", "names"),
    [
        (lambda: by_number(nx.barabasi_albert_graph(10_000, 3, seed=1)), "power linear"),
        (lambda: by_number(nx.powerlaw_cluster_graph(10_000, 3, 0.5, seed=1)), "walk"),
        (
            lambda: by_number(nx.duplication_divergence_graph(5_000, 0.4, 1)),
            "copying linear+copying",
        ),
        (lambda: ng.Aging(3, 0.5).grow(10_000, rng=1), "aging"),
        (lambda: ng.Fitness(3).grow(10_000, rng=1), "fitness"),
        (lambda: ng.replay(messages(30_000, 1), MIXTURE, rng=1), MIXTURE.name),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_planted_mechanism_is_named_first(grow, names):
    assert ng.compare(grow()).ranking[0].name in names.split()


def test_holme_and_kims_share_is_recovered():
    history = by_number(nx.powerlaw_cluster_graph(10_000, 2, 0.6, seed=1))
    assert ng.fit(history, "walk").params["walk_share"].estimate == pytest.approx(0.6, abs=0.015)


def test_the_held_out_part_reaches_neither_the_fits_nor_the_search(monkeypatch):
    from netgrow.inference.held_out import HeldOut

    trained, predict = [], HeldOut.predict
    monkeypatch.setattr(HeldOut, "predict", lambda *both: trained.append(both[1]) or predict(*both))
    early = by_number(nx.powerlaw_cluster_graph(1_603, 2, 0.5, seed=1))
    for model in Nonlinear(2, 2.0), ng.Aging(2, 2.0):
        ng.compare(model.grow(2_002, start=early, rng=1))
    assert trained[: len(trained) // 2] == trained[len(trained) // 2 :]


@pytest.mark.parametrize("beta", [0.5, 1.2])
def test_the_bias_of_coarse_times_is_corrected(beta):
    fine = Nonlinear(3, beta).grow(50_000, rng=1)
    periods = np.searchsorted(np.geomspace(500, 50_001, 20), fine.times)
    fit, truth = ng.fit(ng.History.from_edges(fine.edges, periods), "power"), ng.fit(fine, "power")
    best = truth.params["beta"].estimate
    assert abs(fit.corrected["beta"] - best) < 0.4 * abs(fit.params["beta"].estimate - best)
    assert "Times are coarse" in fit.caveats[0]
    assert not truth.corrected


def test_the_test_for_change_holds_its_level():
    pvalues = [ng.changes(BA(2).grow(2_000, rng=s), n_periods=1).pvalue for s in range(150)]
    assert stats.kstest(pvalues, "uniform").pvalue > 0.01
    assert np.mean(np.less_equal(pvalues, 0.05)) < 0.09


def test_changes_are_found_and_estimated():
    history = None
    for beta, n_nodes in (0.4, 3_000), (1.0, 7_000), (0.2, 10_000):
        history = Nonlinear(3, beta).grow(n_nodes, start=history, rng=1)
    found = ng.changes(history, n_periods=4)
    assert found.change_points == pytest.approx([3_000, 7_000], abs=100)
    assert [s.params["beta"].estimate for s in found.segments] == pytest.approx(
        [0.4, 1, 0.2], abs=0.06
    )
    assert found.periods[0].params == ng.fit(history.until(found.periods[0].last), "power").params
    assert sum(period.n_scored for period in found.periods) == found.data.n_scored
