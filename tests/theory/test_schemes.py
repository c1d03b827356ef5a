import math

import numpy as np
import pytest

import agreement
import netgrow as ng
from histories import PATH, snapshot

FIRST = ng.scheme(ng.ErdosRenyi(0.3), 1, 3)
SECOND = ng.scheme(ng.BarabasiAlbert(2, 1), 3, 5)


def test_a_models_schemes_compose_to_the_model():
    model = ng.Aging(2, 0.5)
    joined = ng.scheme(model, 40, 90) @ ng.scheme(model, 3, 40)
    assert joined(rng=7) == ng.scheme(model, 3, 90)(rng=7) == model.grow(90, rng=7)


def test_schemes_of_different_models_draw_list_and_score_one_law():
    both = FIRST.then(SECOND)
    law = both.law()
    assert sum(law.values()) == pytest.approx(1)
    assert len(law) == 2**3 * 3 * 6
    for history, probability in law.items():
        assert both.log_likelihood(history) == pytest.approx(math.log(probability))
    assert agreement.pvalue((both(rng=seed) for seed in range(3_000)), law) > agreement.LEVEL


def test_the_product_formula_by_hand():
    edges = [(2, 0), (3, 0), (3, 1), (4, 0), (4, 3)]
    history = ng.History.from_edges(edges, node_times={v: v for v in range(5)})
    third = 2 / 5 * 1 / 3 + 1 / 5 * 2 / 4  # weights 2, 1, 2
    fourth = 2 * 3 / 10 * 3 / 7  # weights 3, 2, 2, 3
    terms = FIRST.then(SECOND).step_log_likelihoods(history)
    assert np.exp(terms) == pytest.approx([0.7, 0.3 * 0.7, third, fourth])


def test_a_leg_in_edge_time_is_scored_edge_by_edge():
    walk = ng.BloemReddyOrbanz(0.3, 1)
    both = ng.scheme(walk, 2, 30).then(ng.scheme(ng.BarabasiAlbert(1), 30, 50))
    history = both(rng=1)
    terms, early = both.step_log_likelihoods(history), walk.grow(30, rng=1)
    assert len(terms) == history.n_edges - 1
    assert terms[:-20].sum() == pytest.approx(walk.log_likelihood(early))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: SECOND.then(FIRST), "must start with as many"),
        (lambda: FIRST.then(ng.scheme(ng.Price(1, 0.5), 3, 5)), "both are directed"),
        (lambda: FIRST(snapshot(PATH)), "takes a graph of 1 vertices; got 3"),
        (lambda: SECOND.log_likelihood(snapshot(PATH)), "ends with 5 vertices"),
        (lambda: ng.scheme(ng.ErdosRenyi(0.5), 1, 30).law(most=500), "too many outcomes"),
        (lambda: ng.scheme(ng.ErdosRenyi, 1, 3), "expected a network model"),
    ],
)
def test_bad_schemes_are_refused(call, message):
    with pytest.raises(ng.InputError, match=message):
        call()
