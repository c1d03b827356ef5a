import itertools
import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import agreement
import netgrow as ng
import reference
from histories import KITE, PATH, STAR, from_rows, rows_of, snapshot, with_step

BA, Nonlinear = ng.BarabasiAlbert, ng.NonlinearAttachment

MODELS = [
    BA(1),
    BA(2),
    BA(3, -0.5),
    BA(2, 7.5),
    BA(3, 0, replace=True),
    BA(2, -1),
    BA(2, 1e200),
    Nonlinear(2, 0),
    Nonlinear(2, 0.5),
    Nonlinear(3, 1),
    Nonlinear(1, 1.1),
    Nonlinear(2, 1.25),
    Nonlinear(3, 2),
    Nonlinear(2, 500),
]
each_model = pytest.mark.parametrize("model", MODELS, ids=repr)


def weight_of(model):
    if isinstance(model, BA):
        return lambda d: d + Fraction(model.delta)
    return lambda d: d ** (int(model.beta) if model.beta.is_integer() else model.beta)


def law_of_steps(model, edges, n_nodes, n_steps):
    """The probability of each sequence of target sets, by enumeration."""
    if not n_steps:
        return {(): 1}
    first = reference.step_law(edges, n_nodes, weight_of(model), model.m, model.with_replacement)
    return {
        (targets, *later): p * q
        for targets, p in first.items()
        for later, q in law_of_steps(
            model, edges + [(n_nodes, v) for v in targets], n_nodes + 1, n_steps - 1
        ).items()
    }


def steps_of(history, start):
    steps = itertools.groupby(history.edges[start.n_edges :].tolist(), lambda edge: edge[0])
    return tuple(tuple(sorted(v for _, v in edges)) for _, edges in steps)


@pytest.mark.parametrize(
    ("model", "start", "targets", "ordered", "expected"),
    [
        (BA(2), KITE, [1, 2], True, 3 / 20),
        (BA(3, -0.5), KITE, [0, 1, 2], False, 295 / 1848),
        (BA(3, replace=True), KITE, [1, 1, 2], False, 27 / 256),
        (BA(2, -1), PATH, [0, 1], False, 1 / 2),
    ],
)
def test_exact_values(model, start, targets, ordered, expected):
    history = with_step(start, np.max(start) + 1, targets)
    assert model.log_likelihood(history, ordered=ordered) == pytest.approx(math.log(expected))


@each_model
def test_the_likelihood_of_every_tiny_history(model):
    for steps, p in law_of_steps(model, KITE, 4, 2).items():
        rows = [(4 + s, v, 1 + s) for s, targets in enumerate(steps) for v in targets]
        history = from_rows([(u, v, 0) for u, v in KITE] + rows)
        assert model.log_likelihood(history) == pytest.approx(reference.log(p), abs=1e-10)


@each_model
@pytest.mark.parametrize("edges", [KITE, [(0, 0), (0, 1), (0, 1), (2, 3)]], ids=["kite", "multi"])
def test_simulated_frequencies_match_the_likelihood(model, edges):
    start = snapshot(edges)
    outcomes = (steps_of(model.grow(6, start=start, rng=seed), start) for seed in range(3_000))
    assert agreement.pvalue(outcomes, law_of_steps(model, edges, 4, 2)) > agreement.LEVEL


def test_the_frequency_check_notices_a_wrong_exponent():
    start, model = snapshot(KITE), Nonlinear(2, 0.5)
    outcomes = (steps_of(model.grow(6, start=start, rng=seed), start) for seed in range(3_000))
    assert agreement.pvalue(outcomes, law_of_steps(Nonlinear(2, 0.75), KITE, 4, 2)) < 1e-6


@pytest.mark.parametrize(
    "model",
    [BA(1), BA(3), BA(2, replace=True), *(Nonlinear(3, b) for b in (0, 0.5, 1.1, 2))],
    ids=repr,
)
@pytest.mark.parametrize(("edges", "n_nodes"), [([], 1), ([], 4), ([(0, 1)], 5)])
def test_starts_with_few_vertices_or_zero_weights(model, edges, n_nodes):
    start = snapshot(edges, n_nodes)
    law = law_of_steps(model, edges, n_nodes, 2)
    grown = [model.grow(steps=2, start=start, rng=seed) for seed in range(1_000)]
    assert agreement.pvalue((steps_of(h, start) for h in grown), law) > agreement.LEVEL
    for history in grown[:20]:
        expected = reference.log(law[steps_of(history, start)])
        assert model.log_likelihood(history) == pytest.approx(expected, abs=1e-10)


@each_model
@settings(max_examples=12)
@given(st.integers(0, 2**64), st.integers(4, 3_000), st.booleans())
def test_two_legs_equal_one(model, seed, cut, from_kite):
    start = snapshot(KITE) if from_kite else None
    whole, first = (model.grow(n, start=start, rng=seed) for n in (3_000, cut))
    second = model.grow(3_000, start=first, rng=seed)
    assert np.array_equal(second.edges, whole.edges)
    assert second == whole
    assert whole.select(cut) == first


@pytest.mark.parametrize("model", [BA(5), Nonlinear(5, 0.5), Nonlinear(5, 1.2)], ids=repr)
def test_two_legs_equal_one_across_chunks(model):
    second = model.grow(300_000, start=model.grow(77_777, rng=3), rng=3)
    assert np.array_equal(second.edges, model.grow(300_000, rng=3).edges)


@pytest.mark.parametrize(
    "model",
    [BA(5), BA(5, -4.99), BA(90), Nonlinear(5, 0.5), Nonlinear(5, 1.2), Nonlinear(5, 9)],
    ids=repr,
)
def test_no_loop_or_repeat_without_replacement(model):
    sources, targets = model.grow(20_000, rng=1).edges.astype(np.int64).T
    assert (sources > targets).all()
    assert np.diff(np.sort(sources << 32 | targets)).min() > 0
    assert len(sources) == model.m * (20_000 - model.m - 1) + math.comb(model.m + 1, 2)


def test_with_one_edge_each_two_thirds_are_leaves():
    assert np.mean(BA(1).grow(10**6, rng=1).degrees() == 1) == pytest.approx(2 / 3, abs=0.0015)


def test_the_hub_of_a_star_is_among_two_targets_four_times_in_five():
    likelihoods = (BA(2).log_likelihood(with_step(STAR, 4, [0, leaf])) for leaf in (1, 2, 3))
    assert sum(map(math.exp, likelihoods)) == pytest.approx(0.8)
    start = snapshot(STAR)
    chosen = [0 in BA(2).grow(5, start=start, rng=seed).edges[3:] for seed in range(10_000)]
    assert np.mean(chosen) == pytest.approx(0.8, abs=0.012)


def test_a_start_keeps_its_edges_labels_and_times():
    rows = [(1, 2, 10), (2, 3, 20)]
    grown = BA(2).grow(5, start=from_rows(rows), rng=1)
    assert grown.labels.tolist() == [1, 2, 3, 4, 5]
    assert grown.node_times.tolist() == [10, 10, 20, 21, 22]
    assert rows_of(grown)[:2] == rows
    assert math.isfinite(BA(2).log_likelihood(grown, given=20))


@pytest.mark.parametrize("beta", [1e-9, 0.3, 0.9, 1.15, 1.35, 1.5])
def test_each_sampler_is_unbiased_in_a_long_run(beta):
    estimate = ng.fit(Nonlinear(3, beta).grow(200_000, rng=2), "power").params["beta"]
    assert abs(estimate.estimate - beta) < 3.5 * estimate.stderr < 0.03


@pytest.mark.parametrize("beta", [50, 1e4, 1e100])
@pytest.mark.parametrize("m", [1, 3])
def test_a_huge_exponent_gives_m_hubs(m, beta):
    model = Nonlinear(m, beta)
    history = model.grow(5_000, rng=1)
    assert (np.sort(history.degrees())[-m:] > 4_990).all()
    assert -30 < model.log_likelihood(history) < 0


def test_a_seed_is_drawn_and_reported():
    history = BA(2).grow(100)
    assert BA(2).grow(100, rng=history.provenance.seed) == history != BA(2).grow(100)


def test_a_generator_gives_a_new_network_each_time():
    rng = np.random.default_rng(5)
    assert BA(2).grow(100, rng=rng) == BA(2).grow(100, rng=5) != BA(2).grow(100, rng=rng)


def test_the_likelihood_is_a_product_over_steps():
    model = Nonlinear(3, 0.8)
    whole = model.grow(500, rng=1)
    early = whole.select(200)
    later = model.log_likelihood(whole, given=early)
    assert model.log_likelihood(early) + later == pytest.approx(model.log_likelihood(whole))


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ([(4, 0, 2)], "brings 1 edge"),
        ([(4, 0, 2), (4, 4, 2)], "does not join a newcomer"),
        ([(0, 3, 2)], "does not join a newcomer"),
        ([(4, 0, 2), (5, 1, 2)], "several vertices arrive together"),
        ([(4, 0, 2), (4, 0, 2)], "chooses a vertex twice"),
    ],
)
def test_an_impossible_step_is_named(step, cause):
    history = from_rows([*rows_of(with_step(PATH, 3, [1, 2])), *step])
    assert BA(2).log_likelihood(history) == -math.inf
    with pytest.raises(ng.InputError, match=f"at time 2, .*{cause}.*--rule"):
        ng.fit(history, BA(2))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: BA(0), "m must be a whole number, at least 1, .*; got 0"),
        (lambda: BA(2.5), "m must be a whole number"),
        (lambda: BA(10**400), "m must be"),
        (lambda: BA(2, -2), r"delta must be .* above -m \(-2\); got -2"),
        (lambda: BA(2, math.nan), "delta must be a finite number"),
        (lambda: BA(2, replace="no"), "replace must be true or false"),
        (lambda: Nonlinear(2, -1), "beta must be .* at least 0"),
        (lambda: BA(5).grow(3), r"at least that of the start graph \(6\); got 3"),
        (lambda: BA(5).grow(), "either the number of vertices or the number of steps"),
        (lambda: BA(5).grow(steps=-1), "steps must be"),
        (lambda: BA(5).grow(10, rng=-1), "seed must be"),
        (lambda: BA(5).grow(10**12), "at most 2,147,483,647 vertices"),
        (lambda: BA(10**6).grow(10**9), "GB of memory"),
        (lambda: BA(2, -1.5).grow(9, start=snapshot(KITE)), "delta must be at least -1"),
        (lambda: BA(2).grow(9, start=from_rows([(0, 1, 0)], True)), "undirected model"),
        (lambda: BA(2).grow(9, start=KITE), "History.from_edges"),
    ],
)
def test_impossible_requests_are_refused(call, message):
    with pytest.raises(ng.InputError, match=message):
        call()
