"""What every network model has to do."""

import math
import pickle

import numpy as np
import pytest
from scipy import stats

import agreement
import netgrow as ng
import processes
from histories import KITE, PATH, from_rows

CITATIONS = [(1, 0), (2, 0), (2, 1), (3, 0), (3, 2)]
FITNESSES = np.random.default_rng(0).uniform(0.05, 1, 5_000)
BRO = ng.BloemReddyOrbanz

MODELS = [
    *(ng.ErdosRenyi(theta) for theta in (0, 0.3, 1)),
    ng.ErdosRenyi(0.2, directed=True),
    ng.BarabasiAlbert("poisson(1, loc=1)", 0.5),
    ng.BarabasiAlbert({2: 0.5, 3: 0.5}, 1, replace=True),
    *(ng.NonlinearAttachment({1: 0.6, 3: 0.4}, beta) for beta in (0.5, 2)),
    ng.Fitness(2, FITNESSES),
    ng.Fitness({1: 0.5, 2: 0.5}, FITNESSES, strength=4),
    *(ng.Aging(2, nu) for nu in (-40, -1.5, 0.7, 6, 400)),
    ng.Aging("geom(0.6)", 1),
    ng.from_weight(lambda d, age: (d + 1) ** 2, m=2),
    ng.from_weight(lambda d, age: d**0.5 * (1.0 if age < 3 else 0.0), m=3),
    ng.from_weight(lambda d, age: d + 3 / age, m=2),
    *(ng.Price(1.5, rho) for rho in (0, 0.4, 1)),
    ng.Price(2, 0.3, "fixed"),
    ng.Price(2, 0.3, "fixed", replace=True),
    *(ng.Copying(2, delta) for delta in (0, 0.6, 1)),
    *(ng.Duplication(p, r) for p, r in [(0.4, 0), (0.3, 1.5), (0, 1), (0.5, 4.5), (1, 0.5)]),
    *(ng.ConnectedDuplication(p) for p in (1e-9, 0.07, 0.6, 1)),
    ng.DirectedScaleFree(0.5, 0.25, 0.25, 1, 2),
    ng.DirectedScaleFree(0, 0.6, 0.4, 0, 0.3),
    ng.RandomWalk("size-biased", 2),
    ng.RandomWalk("uniform", "poisson(2)"),
    ng.RandomWalk(lambda g: g.degrees() ** 2 + 1, lambda g: stats.binom(g.n_edges % 3 + 2, 0.5)),
    BRO(0.3, 1.5),
    BRO(0, 4, "size-biased"),
    BRO(0.4, 0.7, simple=False),
]
each_model = pytest.mark.parametrize(
    "model", MODELS, ids=lambda model: repr(model)[:70].partition(" at ")[0]
)


def starts(model):
    """A plain start, and one with an isolated vertex and, where allowed, a loop and a repeat."""
    odd = [(1, 0), (2, 0)] + ([] if "duplication" in model.name else [(1, 0), (2, 2)])
    for edges in CITATIONS if model.is_directed else KITE, odd:
        yield ng.History.from_edges(edges, directed=model.is_directed, nodes=range(4))


def added(history, start):
    steps = np.split(
        history.edges[start.n_edges :], np.searchsorted(history.times[start.n_edges :], [2])
    )
    return tuple(processes.canonical(edges.tolist(), history.directed) for edges in steps)


@pytest.mark.parametrize(
    ("model", "start", "step", "expected"),
    [
        (ng.ErdosRenyi(1 / 3), KITE, [(4, 0), (4, 2)], 4 / 81),
        (ng.ErdosRenyi(1 / 3, True), CITATIONS, [(4, 0), (4, 1), (1, 4)], 32 / 6561),
        (ng.Aging(1, 1), KITE, [(4, 3)], 8 / 17),
        (ng.Price(2, 0.5, "fixed"), CITATIONS, [(4, 0), (4, 3)], 493 / 3220),
        (ng.Copying(2, 0.5), CITATIONS, [(4, 0), (4, 1)], 1 / 8),
        (ng.Duplication(0.5, 1), KITE, [(4, 1), (4, 2)], 37 / 512),
        (ng.ConnectedDuplication(0.5), KITE, [(4, 1)], 8 / 23),
        (ng.DirectedScaleFree(0.5, 0.25, 0.25, 1, 2), CITATIONS, [(2, 0)], 4 / 117),
        (ng.RandomWalk("size-biased", 2), KITE, [(4, 1)], 1 / 4),
        (BRO(0.5, 1), PATH, [(0, 2)], (1 - math.exp(-2)) / 12),
    ],
)
def test_exact_values(model, start, step, expected):
    history = from_rows([(*e, 0) for e in start] + [(*e, 1) for e in step], model.is_directed)
    assert model.log_likelihood(history) == pytest.approx(math.log(expected), abs=1e-11)


@each_model
def test_the_likelihood_is_the_law_of_the_process(model):
    for start in starts(model):
        law = {added(after, start)[0]: p for after, p in model.step_law(start).items()}
        expected = processes.step_law(model, start)
        assert sum(law.values()) == pytest.approx(1, abs=1e-9)
        for step in law.keys() | expected.keys():
            assert law.get(step, 0) == pytest.approx(expected.get(step, 0), rel=1e-7, abs=1e-15)


@each_model
def test_simulated_frequencies_match_the_likelihood(model):
    for start in starts(model):
        grown = [model.grow(steps=2, start=start, rng=seed) for seed in range(1_000)]
        outcomes, law = (
            [added(history, start) for history in grown],
            processes.step_law(model, start),
        )
        assert agreement.pvalue((first for first, _ in outcomes), law) > agreement.LEVEL
        commonest = max(law, key=law.get)
        after = next(
            h for h, steps in zip(grown, outcomes, strict=True) if steps[0] == commonest
        ).until(1)
        seconds = (second for first, second in outcomes if first == commonest)
        assert agreement.pvalue(seconds, processes.step_law(model, after)) > agreement.LEVEL


@each_model
def test_each_term_of_a_history_is_its_steps_probability(model):
    history = model.grow(steps=3, start=next(starts(model)), rng=5)
    for time, term in enumerate(model.step_log_likelihoods(history)):
        before, after = history.until(time), history.until(time + 1)
        step = processes.canonical(after.edges[before.n_edges :].tolist(), history.directed)
        assert math.exp(term) == pytest.approx(processes.step_law(model, before)[step], rel=1e-7)


@each_model
def test_two_legs_equal_one(model):
    n_steps = 100 if callable(getattr(model, "origin", None)) else 700
    for seed, start in enumerate([None, *starts(model)]):
        whole = model.grow(steps=n_steps, start=start, rng=seed)
        assert math.isfinite(model.log_likelihood(whole.until(150)))
        for cut in 0, 1, 67:
            first = model.grow(steps=cut, start=start, rng=seed)
            second = model.grow(steps=n_steps - cut, start=first, rng=seed)
            assert np.array_equal(second.edges, whole.edges)
            assert second == whole
            assert whole.until(cut) == first


@pytest.mark.parametrize(
    "model",
    [
        ng.ErdosRenyi(2e-5),
        ng.BarabasiAlbert("zipf(3)"),
        ng.Fitness(4, "beta(1, 3)"),
        ng.Aging(4, 0.5),
        ng.Price(4, 0.3),
        ng.Copying(4, 0.5),
        ng.Duplication(0.4, 1),
        ng.ConnectedDuplication(0.45),
        ng.DirectedScaleFree(0.1, 0.8, 0.1),
        BRO(0.1, 1, "size-biased"),
    ],
    ids=repr,
)
def test_two_long_legs_equal_one(model):
    whole, first = (model.grow(n, rng=1) for n in (330_000, 123_457))
    second = pickle.loads(pickle.dumps(model)).grow(330_000, start=first, rng=1)
    assert whole.n_nodes == 330_000
    assert np.array_equal(second.edges, whole.edges)


def test_legs_of_different_models_are_independent_under_one_seed():
    first, second = ng.ErdosRenyi(0.5), ng.ErdosRenyi(0.4)
    graphs = (second.grow(3, start=first.grow(2, rng=seed), rng=seed) for seed in range(2_000))
    law = {
        graph: p * q
        for small, p in first.step_law(first.default_start()).items()
        for graph, q in second.step_law(small).items()
    }
    assert agreement.pvalue(graphs, law) > agreement.LEVEL


@pytest.mark.parametrize(
    ("model", "start", "step", "cause"),
    [
        (ng.ErdosRenyi, KITE, [(5, 0), (0, 5)], "chooses a vertex twice"),
        (ng.Price, CITATIONS, [(0, 5)], "runs from an older vertex"),
        (ng.Copying, CITATIONS, [(5, 0), (5, 1), (5, 2)], "brings 3 edges, and no prototype"),
        (ng.ConnectedDuplication, KITE, [(5, 0), (5, 1)], "has probability zero"),
        (ng.Duplication, KITE, [(5, 0), (6, 0)], "several vertices"),
        (ng.DirectedScaleFree, CITATIONS, [(5, 6)], "not joined to an older vertex"),
        (BRO, KITE, [(5, 0), (5, 1)], "2 edges arrive"),
        (ng.RandomWalk, KITE, [(1, 1)], "joins a vertex to itself"),
    ],
)
def test_the_first_impossible_step_is_named(model, start, step, cause):
    rows = [(*e, 0) for e in start] + [(4, 1, 1)] + [(*e, 2) for e in step] + [(7, 7, 3)]
    with pytest.raises(ng.InputError, match=f"at time 2, .*{cause}.*--rule") as raised:
        ng.fit(from_rows(rows, model.DIRECTED), model)
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ng.ErdosRenyi(0.5).grow(10**7), "GB of memory"),
        (lambda: ng.Duplication(0.99, 1).grow(10**7), "GB of memory"),
        (lambda: ng.ConnectedDuplication(0.99).grow(10**7), "GB of memory"),
        (lambda: ng.DirectedScaleFree(1e-9, 1 - 1e-9, 0).grow(10**5), "GB of memory"),
        (lambda: ng.RandomWalk(length=1).grow(10), "may never reach"),
        (lambda: ng.RandomWalk(length={3: 0.5, 5: 0.5}).grow(10), "may never reach"),
        (lambda: BRO(0, 1, simple=False).grow(10), "never adds a vertex"),
        (lambda: BRO(0.5, 1e9).grow(10**4), "hops"),
        (lambda: BRO(0.5, 5).log_likelihood(BRO(0.5, 0).grow(steps=10**6)), "would sweep"),
        (lambda: ng.Aging(1, 99).grow(10**6), "every vertex at every step"),
        (lambda: ng.DirectedScaleFree(0.5, 0.5, 0.5), "must sum to 1"),
        (lambda: ng.DirectedScaleFree(0, 1, 0), "no vertex ever arrives"),
        (lambda: ng.ConnectedDuplication(0), "p must be a finite number, above 0, at most 1"),
        (lambda: ng.Price(2.5, 0.5, "fixed"), "c must be a whole number"),
        (lambda: ng.Price(2, 0.5, "normal"), "out_degree must be poisson or fixed"),
        (lambda: ng.BarabasiAlbert("poisson(2)"), "not a whole number from 1 up"),
        (lambda: ng.BarabasiAlbert("zipf(1.5)"), "its mean is infinite"),
        (lambda: ng.BarabasiAlbert("describe(1)"), "m must be"),
        (lambda: ng.BarabasiAlbert({2: 0.5, 5: 0.5}, -2), r"above -m \(-2\)"),
        (lambda: ng.Fitness(2, stats.expon()), "bounded distribution"),
        (lambda: ng.Fitness(2, [1, 2, 3]).grow(5), "vertex 3 needs a positive fitness"),
        (lambda: ng.fit(ng.BarabasiAlbert(2).grow(9), ng.Fitness), "needs a positive fitness"),
        (lambda: ng.Duplication(0.5).grow(9, start=from_rows([(0, 0, 0)])), "without loops"),
        (lambda: BRO(0.5, 1).grow(9, start=ng.ErdosRenyi(0).grow(3)), "at least one edge"),
        (lambda: ng.Price(2, 0.5).grow(9, start=from_rows([(0, 1, 0)])), "is a directed model"),
        (lambda: ng.Aging(2, 0.5).degree_law(), "no limit law is known"),
    ],
)
def test_impossible_requests_are_refused(call, message):
    with pytest.raises(ng.InputError, match=message):
        call()


@pytest.mark.parametrize("directed", [False, True])
def test_erdos_renyi_at_its_extremes(directed):
    def grow(theta, n):
        return ng.ErdosRenyi(theta, directed).grow(n, rng=1)

    assert (grow(0.5, 1).n_nodes, grow(0.5, 1).n_edges, grow(0, 65_536).n_edges) == (1, 0, 0)
    assert (
        grow(1, 700).density()
        == 1
        == len(np.unique(grow(1, 700).edges, axis=0)) / grow(1, 700).n_edges
    )
    for theta, n in (1e-4, 65_536), (1e-10, 30_000_000), (1e-14, 2**31 - 1):
        graph = grow(theta, n)
        assert graph.density() == pytest.approx(theta, rel=4 / math.sqrt(graph.n_edges))
        assert stats.kstest(graph.edges.ravel() / n, "uniform").pvalue > agreement.LEVEL


def test_a_pace_that_would_outgrow_memory_is_refused_on_the_way(monkeypatch):
    monkeypatch.setattr("netgrow.core.limits.memory_size", lambda: 2 * 10**9)
    assert ng.RandomWalk("size-biased", 0).grow(5 * 10**6).n_nodes == 5 * 10**6
    with pytest.raises(ng.InputError, match="GB of memory"):
        ng.RandomWalk("size-biased", 6).grow(5 * 10**6)  # about 25 edges for each vertex
