import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import agreement
import netgrow as ng
from histories import from_rows, random_node_times, random_rows, rows_of
from netgrow.rules.base.events import Events
from own_rules import Seniority, ShiftedPower

PAST = [(0, v, 0) for v in range(1, 5)] + [(1, 2, 0), (2, 3, 0)]  # 0 has no candidate


@pytest.mark.parametrize(
    "rule",
    [ng.Uniform(), ng.Linear(-1.5), ng.Power(1.5), ng.Power(-900), ShiftedPower(2, 3)],
    ids=repr,
)
@pytest.mark.parametrize(
    ("directed", "outcomes"),
    [
        (False, [[(3, 1)], [(4, 1)], [(4, 2)], [(4, 3)]]),
        (False, [[(5, u), (5, v)] for u, v in itertools.combinations(range(5), 2)]),
        (True, [[(1, u), (1, v)] for u, v in itertools.combinations([0, 3, 4], 2)]),
    ],
    ids=["pair", "newcomer", "old-source"],
)
def test_a_rule_draws_what_it_scores(rule, directed, outcomes):
    histories = [from_rows(PAST + [(*e, 1) for e in edges], directed) for edges in outcomes]
    law = {history: math.exp(rule.log_likelihood(history)) for history in histories}
    assert sum(law.values()) == pytest.approx(1)
    law = {frozenset(edges): p for edges, p in zip(outcomes, law.values(), strict=True)}
    replays = (ng.replay(histories[0], rule, rng=seed) for seed in range(1_500))
    drawn = (frozenset(row[:2] for row in rows_of(replay)[len(PAST) :]) for replay in replays)
    assert agreement.pvalue(drawn, law) > agreement.LEVEL


@given(random_rows, st.booleans(), random_node_times)
def test_replay_keeps_the_arrivals_and_makes_a_simple_graph(rows, directed, node_times):
    history = from_rows(rows, directed, node_times)
    before, after = Events.of(history), Events.of(ng.replay(history, ng.Power(1), rng=1))
    assert np.array_equal(after.history.node_times, history.node_times)
    assert after.n_loops == after.n_repeats == 0
    assert after.n_scored <= before.n_scored  # a chooser can run out of candidates
    assert len(after.table.edges) - after.n_scored == len(before.table.edges) - before.n_scored


@pytest.mark.parametrize(
    ("rule", "n_nodes"), [(ShiftedPower(1.1, 4), 20_000), (Seniority(0.6), 1_000)], ids=repr
)
def test_a_users_rule_is_drawn_fitted_and_ranked(rule, n_nodes):
    history = ng.replay(ng.BarabasiAlbert(3).grow(n_nodes, rng=1), rule, rng=2)
    best = ng.compare(history, ["uniform", type(rule)]).ranking[0]
    assert best.name == rule.name
    for name, truth in rule.values().items():
        estimate = best.params[name]
        assert abs(estimate.estimate - truth) < 3 * estimate.stderr < 0.5 * truth
