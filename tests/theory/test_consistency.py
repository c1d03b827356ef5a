import pytest

import netgrow as ng

each_check = pytest.mark.parametrize(
    "check", [ng.check_generative_consistency, ng.check_selection_consistency]
)
STRICT = [
    ng.ErdosRenyi(0.3),
    ng.BarabasiAlbert(2, 1),
    ng.NonlinearAttachment(1, 1.5),
    ng.Aging(1, 0.5),
    ng.Price(1, 0.4),
    ng.Copying(1, 0.5),
    ng.Duplication(0.4, 0.5),
    ng.ConnectedDuplication(0.4),
    ng.from_weight(lambda d, age: d + age, 1),
    ng.from_step(lambda g: {0: 0.5, (0, g.n_nodes - 1): 0.5}),
]
EDGEWISE = [
    ng.RandomWalk("uniform", {0: 0.3, 2: 0.7}),
    ng.BloemReddyOrbanz(0.3, 2),
    ng.DirectedScaleFree(0.3, 0.5, 0.2),
]


def name(model):
    return model.name


@each_check
@pytest.mark.parametrize("model", STRICT, ids=name)
def test_a_strict_model_is_exactly_consistent(check, model):
    result = check(model, 3, 4)
    assert result.exact
    assert result.consistent
    assert result.in_edge_time is None


@each_check
@pytest.mark.parametrize("model", [*STRICT[:-2], ng.Fitness(2), ng.Simon(0.2)], ids=name)
def test_a_strict_model_passes_on_samples(check, model):
    result = check(model, 30, 60, n_samples=100, rng=1)
    assert not result.exact
    assert result.consistent


@each_check
def test_erdos_renyi_of_constant_mean_degree_is_rejected(check):
    def family(n):
        return ng.ErdosRenyi(1.5 / n)

    assert check(family, 2, 3).distance == pytest.approx(1.5 / 2 - 1.5 / 3)
    assert check(family, 100, 120, rng=1).pvalue < 1e-10
    assert check(family, 2, 3).summary().startswith("Not consistent")


def test_the_wrong_scheme_is_rejected():
    model, other = ng.BarabasiAlbert(1), ng.BarabasiAlbert(1, 1)
    for n, n_to in (3, 5), (10, 200):
        scheme = ng.scheme(other, n, n_to)
        assert not ng.check_generative_consistency(model, n, n_to, scheme=scheme, rng=1)


@each_check
@pytest.mark.parametrize("model", EDGEWISE, ids=name)
def test_a_model_that_joins_old_vertices_is_consistent_in_edge_time_only(check, model):
    result = check(model, 10, 25, n_samples=100, rng=1)
    assert not result.consistent
    assert result.to_dict()["in_edge_time"]["consistent"]
    assert result.summary().startswith("Consistent in edge time only")


@each_check
def test_a_users_step_that_joins_old_vertices_fails_exactly(check):
    result = check(ng.from_step(lambda g: {0: 0.75, (0, (1, 0)): 0.25}), 3, 4)
    assert result.exact
    assert not result.consistent


@each_check
@pytest.mark.parametrize(
    "model", [ng.BloemReddyOrbanz(0.9999, 1), ng.DirectedScaleFree(0.5, 1e-6, 0.5 - 1e-6)], ids=name
)
def test_a_rare_edge_between_old_vertices_is_not_missed(check, model):
    assert check(model, 3, 4, n_samples=50, rng=1).summary().startswith("Consistent in edge time")


@each_check
def test_edge_time_is_exact_when_tiny(check):
    assert (
        check(ng.BloemReddyOrbanz(0.3, 1), 2, 3, n_samples=20, rng=1).in_edge_time.distance < 1e-9
    )
    result = check(lambda n: ng.BloemReddyOrbanz(1 / n, 1), 2, 3, n_samples=20, rng=1)
    assert result.in_edge_time.distance > 0.01


def test_reversed_arcs_are_noticed():
    def family(n):
        return ng.DirectedScaleFree(*((1, 0, 0) if n < 15 else (0, 0, 1)))

    assert ng.check_selection_consistency(family, 10, 20, n_samples=50, rng=1).pvalue < 1e-9


def test_evolution_maps():
    def add_leaf(graph):
        return ng.History.from_edges([*graph.edges.tolist(), (4, 0)], nodes=range(5))

    def drop_edge(graph):
        return ng.History.from_edges(graph.edges[1:], nodes=range(5))

    assert ng.is_evolution_map(add_leaf).n_trials == 64 * 20
    assert ng.is_evolution_map(ng.ConnectedDuplication(0.5), n_repeats=2, rng=1)
    assert ng.is_evolution_map(ng.scheme(ng.Price(2, 0.5), 30, 40), n_repeats=1, rng=1)
    assert not ng.is_evolution_map(drop_edge)
    before, after = ng.is_evolution_map(EDGEWISE[1], rng=1).counterexample
    assert after.select(4).n_edges > before.n_edges
