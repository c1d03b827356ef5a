import json
import math

import numpy as np
import pytest
from scipy import optimize, stats

import netgrow as ng
import reference
from histories import EXAMPLE, from_rows, rows_of, snapshot
from own_rules import ShiftedPower

BA, Nonlinear = ng.BarabasiAlbert, ng.NonlinearAttachment


def busy_schedule(n_edges, directed, seed=0):
    """Old vertices keep choosing, and times tie."""
    rng = np.random.default_rng(seed)
    ends = (rng.random((n_edges, 2)) * (5 + np.arange(n_edges) / 4)[:, None]).astype(int)
    return ng.History.from_edges(ends, np.arange(n_edges) // 3, directed)


def covers(estimate, truth):
    return estimate.interval[0] <= truth <= estimate.interval[1]


@pytest.mark.parametrize("directed", [False, True])
def test_a_fit_agrees_with_maximizing_the_slow_reference(directed):
    history = ng.replay(busy_schedule(90, directed), ng.Power(0.8), rng=1)

    def slow(beta):
        rows = rows_of(history)
        times = dict(zip(history.labels.tolist(), history.node_times.tolist(), strict=True))
        return reference.choice_log_likelihood(rows, lambda d: max(d, 1) ** beta, directed, times)

    best = optimize.minimize_scalar(lambda beta: -slow(beta), (0, 1), tol=1e-6).x
    curvature = (2 * slow(best) - slow(best - 0.01) - slow(best + 0.01)) / 0.01**2
    fit = ng.fit(history, "power")
    beta = fit.params["beta"]
    assert fit.converged
    assert not fit.on_boundary
    assert fit.log_likelihood == pytest.approx(slow(best), rel=1e-10)
    assert beta.estimate == pytest.approx(best, abs=1e-5)
    assert beta.stderr == pytest.approx(curvature**-0.5, rel=1e-3)
    for end in beta.interval:
        assert 2 * (slow(best) - slow(end)) == pytest.approx(stats.chi2.ppf(0.95, 1), abs=0.01)


@pytest.mark.parametrize(
    "model",
    [BA(1), BA(3, -2), BA(2, 3), BA(3, 1, True), *(Nonlinear(2, b) for b in (0.4, 1, 1.2, 1.6))],
    ids=repr,
)
def test_a_models_intervals_cover(model):
    ((name, _),) = model.estimated().items()
    truth = getattr(model, name)
    fits = [ng.fit(model.grow(600, rng=seed), model).params[name] for seed in range(300)]
    assert 0.91 <= np.mean([covers(estimate, truth) for estimate in fits]) <= 0.985
    assert abs(np.median([(e.estimate - truth) / e.stderr for e in fits])) < 0.3
    wrong = truth + 5 * np.median([e.stderr for e in fits])
    assert np.mean([covers(estimate, wrong) for estimate in fits]) < 0.2


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("rule", [ng.Power(0.7), ng.Linear(2)], ids=repr)
def test_a_rules_intervals_cover(rule, directed):
    ((name, truth),) = rule.values().items()
    schedule = busy_schedule(1_500, directed)
    fits = [ng.fit(ng.replay(schedule, rule, rng=seed), rule) for seed in range(200)]
    assert 0.905 <= np.mean([covers(fit.params[name], truth) for fit in fits]) <= 0.99


@pytest.mark.parametrize(
    "model", [BA(5, 2), BA(4, -3, True), Nonlinear(5, 0.5), Nonlinear(5, 1.1)], ids=repr
)
def test_a_large_run_gives_back_its_model(model):
    fit = ng.fit(model.grow(100_000, rng=1), type(model))
    ((name, estimate),) = fit.params.items()
    assert abs(estimate.estimate - getattr(model, name)) < 3.5 * estimate.stderr < 0.2
    assert fit.settings == {k: v for k, v in model.values().items() if k != name}


def test_the_choice_likelihood_of_a_models_run_is_the_models_own():
    history = BA(3, 1).grow(2_000, rng=1)
    by_rule, by_model = ng.fit(history, "linear"), ng.fit(history, BA)
    assert by_rule.log_likelihood == pytest.approx(by_model.log_likelihood, rel=1e-10)


def test_a_negative_delta_is_found_past_the_floor():
    history = ng.replay(busy_schedule(3_000, False), ng.Linear(-0.5), rng=1)
    grid = max(ng.Linear(delta).log_likelihood(history) for delta in np.linspace(-4, 4, 161))
    assert ng.fit(history, "linear").log_likelihood >= grid


@pytest.mark.parametrize("seed", [33, *range(8)])
def test_the_highest_of_many_peaks_is_found(seed):
    history = Nonlinear(3, 3).grow(1_000, rng=seed)
    grid = max(ng.Linear(delta).log_likelihood(history) for delta in np.arange(-60, 0, 0.37))
    fit = ng.fit(history, "linear")
    assert fit.log_likelihood >= grid
    assert ("several peaks" in str(fit.caveats)) == (fit.params["delta"].estimate < -3)


def test_a_parameter_can_be_held_fixed():
    history = Nonlinear(2, 0.5).grow(2_000, rng=1)
    fit = ng.fit(history, ShiftedPower, beta=1)
    assert list(fit.params) == ["appeal"]
    assert fit.log_likelihood == pytest.approx(ng.fit(history, "linear").log_likelihood)


@pytest.mark.parametrize(
    ("history", "target", "words"),
    [
        (from_rows([(0, v, v) for v in range(1, 60)]), "power", "keeps rising toward infinity"),
        (from_rows([(v, v + 1, v) for v in range(60)]), "linear", "keeps rising toward infinity"),
        (from_rows([(v, v + 1, v) for v in range(60)]), Nonlinear, "end of its range, 0"),
    ],
)
def test_a_boundary_is_reported(history, target, words):
    fit = ng.fit(history, target)
    (estimate,) = fit.params.values()
    assert fit.on_boundary
    assert math.isnan(estimate.stderr)
    assert words in " ".join(fit.summary().split())
    assert json.loads(json.dumps(fit.to_dict(), allow_nan=False))["on_boundary"]


def test_a_likelihood_that_ignores_the_parameter_did_not_converge():
    fit = ng.fit(from_rows([(0, 1, 0), (2, 1, 1)]), "power")
    assert not fit.converged
    assert "did not converge" in fit.summary()


def test_an_impossible_choice_did_not_converge():
    history = from_rows([(0, 1, 0), (3, 2, 1)], node_times={2: 0})  # 2 weighs 0 without a floor
    fit = ng.fit(history, ng.Power(floor=0), beta=1)
    assert not fit.converged
    assert fit.to_dict()["log_likelihood"] is None


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ng.fit(snapshot([(0, 1), (1, 2)]), "power"), "order of rows is never"),
        (lambda: ng.fit(snapshot([(0, 1), (1, 2)]), BA), "order of rows is never"),
        (lambda: ng.fit(from_rows([(0, 1, 0), (1, 2, 1)], True), "power"), "--source"),
        (lambda: ng.fit(snapshot([]), "power"), "it has no edges"),
        (lambda: ng.fit(from_rows(EXAMPLE), "powr"), "expected one of uniform, linear, power"),
        (lambda: ng.fit(from_rows(EXAMPLE), "power", delta=1), "no parameter 'delta'"),
        (lambda: ng.fit("edges.csv", "power"), "no such file"),
    ],
)
def test_what_cannot_be_fitted_is_refused(call, message):
    with pytest.raises(ng.InputError, match=message):
        call()
