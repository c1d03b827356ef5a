"""Simulate, then fit."""

import numpy as np
import pytest

import netgrow as ng

BRO = ng.BloemReddyOrbanz


@pytest.mark.parametrize(
    ("model", "steps", "n_runs"),
    [
        (ng.ErdosRenyi(0.01), 300, 200),
        (ng.ErdosRenyi(0.2, directed=True), 30, 200),
        (ng.Fitness(2), 300, 100),
        (ng.Aging(2, 0.5), 300, 100),
        (ng.Price(3, 0.3), 300, 60),
        (ng.Price(2, 0.6, "fixed", replace=True), 300, 100),
        (ng.Copying(3, 0.6), 200, 100),
        (ng.Duplication(0.4, 1), 300, 25),
        (ng.ConnectedDuplication(0.4), 300, 100),
        (ng.DirectedScaleFree(0.3, 0.5, 0.2, 1, 2), 1_000, 100),
        (BRO(0.4, 2), 400, 12),
        (BRO(0.4, 1, "size-biased", simple=False), 300, 25),
        (ng.Simon(0.2), 500, 200),
    ],
    ids=repr,
)
def test_intervals_cover_and_settings_are_read(model, steps, n_runs):
    fits = [ng.fit(model.grow(steps=steps, rng=seed), type(model)) for seed in range(n_runs)]
    assert all(fit.converged for fit in fits)
    assert np.mean([fit.fitted.settings() == model.settings() for fit in fits]) > 0.9
    for name in model.estimated():
        truth = getattr(model, name)
        low, high = np.transpose([fit.params[name].interval for fit in fits])
        assert np.mean((low <= truth) & (truth <= high)) > 0.95 - 3 * (0.0475 / n_runs) ** 0.5
        assert np.median(high - low) < 1.5 * truth


def test_a_random_m_is_read_as_its_frequencies():
    fit = ng.fit(ng.BarabasiAlbert({1: 0.25, 4: 0.75}, 2).grow(50_000, rng=1), "barabasi-albert")
    assert fit.fitted.m.law.pmf([1, 2, 4]) == pytest.approx([0.25, 0, 0.75], abs=0.01)
    assert abs(fit.params["delta"].estimate - 2) < 3 * fit.params["delta"].stderr < 0.3


def test_a_walks_origin_and_length_are_read():
    fixed = ng.RandomWalk("size-biased", 4)
    assert ng.fit(fixed.grow(steps=600, rng=1), ng.RandomWalk).fitted == fixed
    fit = ng.fit(ng.RandomWalk("uniform", "poisson(1.5)").grow(steps=2_000, rng=1), ng.RandomWalk)
    assert fit.settings == {"origin": "uniform"}
    assert abs(fit.params["length"].estimate - 1.5) < 3 * fit.params["length"].stderr < 0.2


def test_scores_that_do_not_matter_have_no_strength():
    history = ng.BarabasiAlbert(2).grow(5_000, rng=1)
    scored = history.with_attributes(fitness=np.random.default_rng(1).random(5_000))
    assert ng.fit(scored, ng.Fitness).params["strength"].interval[1] < 0.06


def test_closed_forms_are_exact():
    graph, tokens = ng.ErdosRenyi(0.1).grow(100, rng=1), ng.Simon(0.3).grow(1_000, rng=1)
    assert ng.fit(graph, ng.ErdosRenyi).params["theta"].estimate == graph.density()
    assert ng.fit(tokens, ng.Simon).params["rho"].estimate == (tokens.n_words - 1) / 999


@pytest.mark.parametrize("theta", [0, 1])
def test_a_probability_at_its_end_is_on_the_boundary(theta):
    estimate = ng.fit(ng.ErdosRenyi(theta).grow(30, rng=1), ng.ErdosRenyi).params["theta"]
    assert (estimate.estimate, estimate.on_boundary) == (theta, True)
    assert np.ptp(estimate.interval) == pytest.approx(1 - np.exp(-1.9207 / 435), rel=0.02)
