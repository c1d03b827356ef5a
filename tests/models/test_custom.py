import dataclasses
import itertools
import math

import numpy as np
import pytest

import agreement
import netgrow as ng


@dataclasses.dataclass(frozen=True)
class Following(ng.StepModel):
    loyalty: float = ng.parameter("chance of linking to the last vertex", low=0, high=1)

    def step(self, graph):
        n = graph.n_nodes
        return [(n - 1, self.loyalty), *((v, (1 - self.loyalty) / n) for v in range(n))]


@dataclasses.dataclass(frozen=True)
class Forgetting(ng.WeightModel):
    memory: float = ng.parameter("age over which weight fades", 20.0, low=1)

    def weight(self, degree, age):
        return degree * np.exp(-age / self.memory)


def by_degree(graph):
    shares = graph.degrees() / graph.degrees().sum()
    pairs = itertools.permutations(range(graph.n_nodes), 2)
    return [((u, v), shares[u] * shares[v] / (1 - shares[u])) for u, v in pairs]


def test_a_step_in_python_is_the_model_that_it_describes():
    known = ng.BarabasiAlbert(2)
    own = ng.from_step(by_degree, start=known.default_start())
    history = own.grow(25, rng=1)
    assert own.step_log_likelihoods(history) == pytest.approx(known.step_log_likelihoods(history))
    assert own.grow(25, start=history.select(11), rng=1) == history
    law = ng.scheme(known, 3, 5).law()
    assert agreement.pvalue((own.grow(5, rng=seed) for seed in range(1_000)), law) > agreement.LEVEL


@pytest.mark.parametrize(("model", "n_nodes"), [(Following(0.3), 120), (Forgetting(2, 40), 5_000)])
def test_a_users_parameter_is_fitted(model, n_nodes):
    ((name, estimate),) = ng.fit(model.grow(n_nodes, rng=1), type(model)).params.items()
    assert (
        abs(estimate.estimate - getattr(model, name)) < 3 * estimate.stderr < getattr(model, name)
    )


@pytest.mark.parametrize(
    ("weight", "known"),
    [
        (lambda d, age: d / math.sqrt(age), ng.Aging(2, 0.5)),
        (lambda d, age: 7 * d**3, ng.NonlinearAttachment(2, 3)),
        (lambda d, age: 1, ng.NonlinearAttachment(2, 0)),
    ],
)
def test_a_weight_reaches_sizes_that_only_compiled_code_can(weight, known):
    own = ng.from_weight(weight, 2)
    history = own.grow(250_000, rng=1)  # past the limit for weighing every vertex
    assert own.log_likelihood(history) == pytest.approx(known.log_likelihood(history), rel=1e-9)


def test_a_weight_may_depend_on_all_the_vertices():
    own, n = ng.from_weight(lambda d, age: d / d.sum() + 1 / len(d)), 150
    history = own.grow(n, rng=1)
    targets = history.edges[1:, 1]
    met = np.array([history.select(v).degrees()[targets[v - 2]] for v in range(2, n)])
    expected = met / (4 * np.arange(1, n - 1)) + 1 / (2 * np.arange(2, n))
    assert np.exp(own.step_log_likelihoods(history)) == pytest.approx(expected)
    delta = ng.fit(own.grow(3_000, rng=1), ng.BarabasiAlbert).params["delta"]
    assert delta.interval[0] < 2 < delta.interval[1] < 4


def test_a_weight_that_overflows_only_far_away_is_still_compiled():
    assert ng.from_weight(lambda d, age: d * np.exp(age / 9e3)).grow(250_000).n_edges == 249_999


def test_a_weight_need_not_be_defined_where_no_vertex_is():
    assert ng.from_weight(lambda d, age: 1 / (d * age)).grow(250_000, rng=1).n_edges == 249_999


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (ng.from_step(lambda g: {0: 0.5}), "sum to 0.5"),
        (ng.from_step(lambda g: {0: 1.5, 1: -0.5}), "at least 0"),
        (ng.from_step(lambda g: {99: 1}), "a vertex from 0 to 2"),
        (ng.from_step(lambda g: None), "must give each outcome a probability"),
        (ng.from_weight(lambda d, age: d - age), "degree 1 at age 2 has -1"),
        (ng.from_weight(lambda d, age: Following(0).loyalty if d else 0), "numba can compile"),
    ],
)
def test_a_faulty_definition_is_named(model, message):
    with pytest.raises(ng.InputError, match=message):
        model.grow(10)
