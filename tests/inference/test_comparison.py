import random

import igraph
import networkx as nx
import numpy as np
import pytest

import netgrow as ng
from histories import from_rows

BA, Nonlinear = ng.BarabasiAlbert, ng.NonlinearAttachment


def in_order_of_number(edges):
    edges = np.array(list(edges))
    return ng.History.from_edges(edges, edges.max(axis=1))


def test_held_out_gain_follows_its_definition():
    history = Nonlinear(2, 0.7).grow(1_003, rng=1)  # 1,000 steps
    early = history.until(800)
    trained = ng.fit(early, "power").fitted
    later = [r.log_likelihood(history) - r.log_likelihood(early) for r in (trained, ng.Uniform())]
    comparison = ng.compare(history, ["power"])
    (entry,) = comparison.ranking
    assert comparison.n_held_out == 400
    assert entry.held_out_gain == pytest.approx((later[0] - later[1]) / 400, abs=1e-6)
    assert entry.params == ng.fit(history, "power").params


@pytest.mark.parametrize(
    ("model", "expected"),
    [(Nonlinear(3, 0.4), "power"), (Nonlinear(3, 1.2), "power"), (BA(3, -2), "linear")],
    ids=repr,
)
def test_the_planted_rule_ranks_first(model, expected):
    assert ng.compare(model.grow(50_000, rng=1)).ranking[0].name == expected


def test_without_preference_the_simplest_rule_ranks_first():
    firsts = [ng.compare(Nonlinear(2, 0).grow(1_000, rng=s)).ranking[0].name for s in range(60)]
    assert firsts.count("uniform") >= 56


def test_other_libraries_graphs_give_back_their_parameters():
    history = in_order_of_number(nx.barabasi_albert_graph(20_000, 3, seed=1).edges)
    delta = ng.fit(history, "linear").params["delta"]
    assert abs(delta.estimate) < 3 * delta.stderr < 0.3

    igraph.set_random_number_generator(random.Random(1))
    graph = igraph.Graph.Barabasi(20_000, 3, power=0.6, outpref=True, zero_appeal=1e-9)
    beta = ng.fit(in_order_of_number(graph.get_edgelist()), "power").params["beta"]
    assert abs(beta.estimate - 0.6) < 3 * beta.stderr < 0.05


def test_one_time_cannot_be_split():
    with pytest.raises(ng.InputError, match="give finer times"):
        ng.compare(from_rows([(0, 1, 0), (2, 0, 1), (3, 1, 1)]))


def test_two_values_of_one_rule_are_not_silently_refitted():
    with pytest.raises(ng.InputError, match="name a rule once"):
        ng.compare(BA(2).grow(100, rng=1), [ng.Power(0.5), ng.Power(1)])
