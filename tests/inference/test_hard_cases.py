"""Rules with several parts, where their parameters are held, shared or barely determined."""

import numpy as np
import pytest

import netgrow as ng
from netgrow import rules
from netgrow.inference.comparison import _rank
from netgrow.inference.held_out import HeldOut
from netgrow.rules.base.events import Events


@pytest.fixture(scope="module")
def history():
    return ng.BarabasiAlbert(2).grow(1_000, rng=1)


def test_a_mixture_in_a_mixture_keeps_its_proportions():
    inner = rules.Mixture([ng.Power(), rules.Walk()], [0.9, 0.1])
    assert rules.Mixture([inner, rules.Recency()], [0.5, 0.5]).shares == (0.45, 0.05, 0.5)
    assert (inner + rules.Recency()).shares == pytest.approx([0.6, 0.2 / 3, 1 / 3])
    assert (ng.Power() + rules.Walk() + rules.Recency()).shares == pytest.approx([1 / 3] * 3)
    with pytest.raises(ng.InputError, match="twice"):
        inner + rules.Walk()


def test_a_share_that_the_held_ones_fix_is_not_estimated(history):
    fit = ng.fit(history, "walk", walk_share=0.25)
    assert (list(fit.params), fit.settings) == (["beta"], {"power_share": 0.75, "walk_share": 0.25})
    fit = ng.fit(history, "uniform+power+walk", power_share=1)
    assert fit.log_likelihood == pytest.approx(ng.fit(history, "power").log_likelihood, abs=0.02)


@pytest.mark.parametrize(("rule", "share"), [("walk", 0.2), ("power+uniform+walk", 0.8)])
def test_held_shares_must_add_up(history, rule, share):
    with pytest.raises(ng.InputError, match=f"add up to {2 * share}"):
        ng.fit(history, rule, power_share=share, walk_share=share)


def test_two_tables_of_one_name_are_both_kept(history):
    tables = ng.fit(history, "uniform*fitness + fitness").to_dict()["tables"]
    assert list(tables) == ["uniform_fitness_fitness", "fitness_fitness"]


def test_a_kernel_of_one_piece_has_the_band_of_its_exponent(history):
    fit = ng.fit(ng.replay(history, ng.Power(-6), rng=1), "kernel")
    (beta,), (degree, weight, _, high) = fit.params.values(), fit.table().to_numpy().T
    margin = 1.96 * beta.stderr * abs(np.log(degree / degree[weight == 1]))
    assert np.log(high / weight) == pytest.approx(margin, rel=1e-3)


def test_vertices_yet_to_come_give_a_kernel_no_weight_at_zero(history):
    assert all("zero" not in p.params for p in ng.changes(history, "kernel", n_periods=2).periods)


def test_a_covariate_may_vary_only_late(history):
    late = history.with_attributes(x=(np.arange(history.n_nodes) > 900) * 1.0)
    first = ng.changes(late, "covariate(x)", n_periods=2).periods[0]
    assert first.params["effect"].interval == (-60, 60)
    gains = [entry.held_out_gain for entry in ng.compare(late, ["power", "covariate(x)"]).ranking]
    assert gains[0] == pytest.approx(gains[1], abs=0.002)


@pytest.mark.parametrize("attribute", ["R+D (USD)", "a*(b+c)", "two\nlines", "\x1b[31m"])
def test_any_name_of_an_attribute_is_read_and_shown_safely(history, attribute):
    described = history.with_attributes(**{attribute: np.arange(history.n_nodes) % 3})
    fit = ng.fit(described, f"covariate({attribute})*aging")
    assert fit.settings == {"attribute": attribute}
    assert fit.name.isprintable()


@pytest.mark.parametrize("fields", [{}, {"HOPS": "out"}, {"HOPS": ("in",), "MEMORY": 0}])
def test_a_walk_that_cannot_be_taken_is_refused(fields):
    with pytest.raises(ng.InputError, match=r"HOPS|MEMORY"):
        type("Own", (rules.WalkRule,), fields)()


def test_a_wild_score_does_not_shield_a_poor_rule(history):
    held_out = HeldOut(Events.of(history))
    baseline = held_out.predict(ng.Uniform())
    wild = baseline + 0.9
    wild[0] -= 150
    predictions = [wild, baseline + 0.5, baseline + 1]
    assert _rank(held_out, predictions, baseline, [1, 1, 5]) == [(2, True), (1, False), (0, False)]


def test_rules_tied_for_first_come_before_the_others(history):
    held_out = HeldOut(Events.of(history))
    baseline = held_out.predict(ng.Uniform())
    predictions = [baseline + 1, baseline + 1, baseline]
    predictions[1][0] -= 150  # it no longer beats uniform choice, which the first does
    assert _rank(held_out, predictions, baseline, [1, 2, 0]) == [(0, True), (1, True), (2, False)]


def test_a_share_that_nothing_tests_is_not_explained(history):
    citations = ng.History.from_edges(history.edges, history.times, True)
    assert "no limit on the share of reply" in ng.fit(citations, "reply").explain()


def test_a_covariate_is_explained_by_a_step_that_shows():
    effect = ng.Estimate(4e-7, 1e-8, (3.8e-7, 4.2e-7))
    meaning = rules.Covariate("size").explain({"effect": effect})
    assert meaning.startswith("Adding 1,000,000 to size makes a vertex 1.492 times")


@pytest.mark.parametrize(("unit", "words"), [(0, "no two"), (1e300, "unit"), (1e-300, "unit")])
def test_a_covariate_that_cannot_be_fitted_is_refused(history, unit, words):
    with pytest.raises(ng.InputError, match=words):
        ng.fit(history.with_attributes(x=unit * np.arange(history.n_nodes)), "covariate(x)")


@pytest.mark.parametrize("model", [ng.Aging, ng.Aging(2, 0.5)])
def test_a_model_is_not_taken_for_the_rule_of_its_name(history, model):
    with pytest.raises(ng.InputError, match=r'is a model.*"aging"'):
        ng.compare(history, [model])


def test_a_peak_beyond_the_floor_is_corrected_and_tested_where_it_is():
    grown = ng.BarabasiAlbert(3, -2.5).grow(5_000, rng=1)
    edges = np.vstack([grown.edges, [[5_000, 4_999], [5_001, 5_000]]])  # degree 1 is chosen once
    times = np.append(grown.times, [5_000, 5_001])
    fit = ng.fit(ng.History.from_edges(edges, np.append(grown.times // 250, [30, 31])), "linear")
    assert fit.corrected["delta"] == pytest.approx(-2.5, abs=0.05)
    assert ng.changes(ng.History.from_edges(edges, times), "linear", n_periods=1).pvalue > 0.05


def test_a_share_of_zero_does_not_seem_to_change():
    histories = (ng.BarabasiAlbert(2).grow(1_000, rng=seed) for seed in range(40))
    assert sum(ng.changes(h, "walk", n_periods=1).pvalue <= 0.05 for h in histories) <= 5


def test_a_share_that_falls_to_zero_does():
    schedule = ng.BarabasiAlbert(2).grow(2_000, rng=1)
    early = ng.replay(schedule, ng.rules.Walk(), rng=1).until(1_000)
    history = ng.BarabasiAlbert(2).grow(2_000, start=early, rng=1)
    assert ng.changes(history, "walk").change_points == pytest.approx([1_000], abs=30)


def test_a_curvature_that_rounding_makes_singular():
    rng = np.random.default_rng(77)
    n, m = rng.integers(3, 25), rng.choice([3, 6, 12, 30, 200])
    edges, times = rng.integers(0, n, (m, 2)), rng.integers(0, rng.choice([2, 3, 6, 1000]), m)
    history = ng.History.from_edges(edges, times, True)
    x = [np.nan if i % 4 == 3 else i % 3 + 1.0 for i in range(history.n_nodes)]
    fit = ng.fit(history.with_attributes(x=x), "same(x)*log-covariate(x)+walk")
    assert ng.Power().log_likelihood(history) <= fit.log_likelihood <= 0


def test_a_tiny_effect_is_written_with_its_digits():
    assert str(ng.Estimate(4e-11, 1e-12, (3.8e-11, 4.2e-11))).startswith(
        "4e-11 (95% interval 3.8e-11"
    )
