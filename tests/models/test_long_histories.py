"""The fast likelihoods against direct ones, on histories long enough to use every shortcut."""

import collections
import itertools
import math

import numpy as np
import pytest
from scipy import special, stats

import netgrow as ng
import processes
import reference
from netgrow.kernels import matchings


def newcomers(history, n_start):
    """Yield each newcomer, its targets, and the degrees before it."""
    first = history.select(n_start).n_edges
    degrees = np.bincount(history.edges[:first].ravel(), minlength=history.n_nodes)
    bounds = np.searchsorted(history.edges[first:, 0], range(n_start, history.n_nodes + 1)) + first
    for n, (low, high) in enumerate(itertools.pairwise(bounds), n_start):
        yield n, history.edges[low:high, 1], degrees[:n]
        np.add.at(degrees, history.edges[low:high].ravel(), 1)


WEIGHTS = {
    "exponential": lambda d, age: d * np.exp(-age / 300),
    "window": lambda d, age: np.sqrt(d) * np.where(age < 1_500, 1, 0.01),
    "wavy": lambda d, age: (d + 1) * (2 + np.sin(age / 40)),
    "spike": lambda d, age: d * (1 + 500 * (age == 200)),
    "sum": lambda d, age: d + np.sqrt(age),
}


@pytest.mark.parametrize(
    ("model", "weight"),
    [
        *((ng.Aging(2, nu), lambda d, age, nu=nu: d * age**-nu) for nu in (-25, -1, 0.5, 1, 3, 25)),
        *((ng.from_weight(weight, 2), weight) for weight in WEIGHTS.values()),
    ],
    ids=["-25", "-1", "0.5", "1", "3", "25", *WEIGHTS],
)
def test_weights_of_degree_and_age(model, weight):
    history, expected, surprises = model.grow(7_000, rng=1), [], []
    for n, (first, second), degrees in newcomers(history, 3):
        weights = weight(1.0 * degrees, np.arange(n, 0.0, -1))
        a, b, total = weights[first], weights[second], weights.sum()
        surprises += [(weights[:first].sum() + a * np.random.default_rng(n).random()) / total]
        weights[[first, second]] = 0
        rest = weights.sum()
        expected += [math.log(a / total * b / (rest + b) + b / total * a / (rest + a))]
    assert model.step_log_likelihoods(history) == pytest.approx(expected, abs=1e-9)
    assert stats.kstest(surprises, "uniform").pvalue > 1e-4  # the sampler's first draws


def test_fitness_with_a_vertex_that_outweighs_the_rest():
    fitnesses = np.append(1e12, np.random.default_rng(1).random(299))
    history = ng.Fitness(2, fitnesses).grow(300, rng=1)
    expected = [
        reference.log(reference.set_probability(dict(enumerate(degrees * fitnesses[:n])), targets))
        for n, targets, degrees in newcomers(history, 3)
    ]
    assert ng.Fitness(2).step_log_likelihoods(history) == pytest.approx(expected, abs=1e-10)


@pytest.mark.parametrize("by_subsets", [False, True])
@pytest.mark.parametrize("delta", [0.4, 0.9])
def test_copying_by_summing_over_orders(monkeypatch, by_subsets, delta):
    monkeypatch.setattr(matchings, "_SUBSET_COST", 0 if by_subsets else math.inf)
    monkeypatch.setattr(matchings, "_MOST_SUBSETS", 100)
    start = ng.History.from_edges(
        [(0, 1)] * 3 + [(0, 2), (1, 0), (1, 2), (2, 2), (2, 1)], directed=True
    )
    history, lists = (
        ng.Copying(2, delta).grow(120, start=start, rng=1),
        collections.defaultdict(list),
    )
    for source, target in history.edges.tolist():
        lists[source].append(target)

    def probability(n):
        return sum(
            math.prod(
                delta * (a == b) + (1 - delta) / n for a, b in zip(order, lists[u], strict=True)
            )
            for u in range(n)
            if len(lists[u]) == len(lists[n])
            for order in set(itertools.permutations(lists[n]))
        )

    expected = [math.log(probability(n) / n) for n in range(3, 120)]
    assert ng.Copying(2, delta).step_log_likelihoods(history) == pytest.approx(expected, abs=1e-11)


@pytest.mark.parametrize(
    "model",
    [
        ng.Duplication(0.5, 2),
        ng.Duplication(0.01, 30),
        ng.Duplication(0.9, 0),
        ng.ConnectedDuplication(0.5),
    ],
    ids=repr,
)
def test_duplication_by_summing_over_parents(model):
    history, p, expected = model.grow(500, rng=2), model.p, []
    links = np.zeros((500, 500), int)
    links[*history.edges.T] = links[*history.edges.T[::-1]] = 1
    for n, targets, d in newcomers(history, 2):
        h, k, q = links[:n, targets].sum(axis=1), len(targets), min(getattr(model, "r", 0) / n, 1)
        powers = [(h, p), (d - h, 1 - p), (k - h, q), (n - d - k + h, 1 - q)]
        total = n if hasattr(model, "r") else (1 - (1 - p) ** d).sum()
        expected += [
            special.logsumexp(sum(special.xlogy(*pair) for pair in powers)) - math.log(total)
        ]
    assert model.step_log_likelihoods(history) == pytest.approx(expected, abs=1e-10)


@pytest.mark.parametrize(
    "model",
    [
        ng.BloemReddyOrbanz(0.5, 0.3),
        ng.BloemReddyOrbanz(0.4, 12, "size-biased", simple=False),
        ng.RandomWalk("size-biased", {0: 0.5, 2: 0.3, 3: 0.2}),
    ],
    ids=repr,
)
def test_walks_by_matrix_powers(model):
    history = model.grow(steps=250, rng=1)
    terms = model.step_log_likelihoods(history)
    for time in range(0, 250, 31):
        step = processes.canonical([history.edges[time + 1].tolist()], directed=False)
        expected = processes.step_law(model, history.until(time))[step]
        assert terms[time] == pytest.approx(math.log(expected), abs=1e-8)


def test_a_walk_far_longer_than_its_law_expects_is_still_scored():
    path = [(v + 1, v) for v in range(60)]
    history = ng.History.from_edges([*path, (0, 60)], [0] * 60 + [1])
    straight = math.exp(-0.01) * 0.01**59 / math.factorial(59) * 2.0**-59
    expected = math.log(0.5 * 2 / 61 * straight)
    assert ng.BloemReddyOrbanz(0.5, 0.01).log_likelihood(history) == pytest.approx(
        expected, abs=1e-5
    )
