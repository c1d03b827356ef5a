import itertools
import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import netgrow as ng
import reference
from histories import EXAMPLE, from_rows, random_node_times, random_rows
from netgrow.rules.base.events import Events

RULES = [
    (ng.Uniform(), lambda d: 1),
    (ng.Linear(0.5), lambda d: d + 0.5),
    (ng.Linear(-1.5), lambda d: max(d - 1.5, 1e-6)),
    (ng.Power(0.7), lambda d: max(d, 1) ** 0.7),
    (ng.Power(-3), lambda d: Fraction(1, max(d, 1) ** 3)),
    (ng.Power(40), lambda d: max(d, 1) ** 40),
    (ng.Power(2000), lambda d: max(d, 1) ** 2000),
    (ng.Power(-2000), lambda d: Fraction(1, max(d, 1) ** 2000)),
    (ng.Linear(-1, floor=0), lambda d: max(d - 1, 0)),
]


def probabilities(rule, history):
    return sorted(np.exp(np.concatenate(rule.score(Events.of(history)))))


@pytest.mark.parametrize(
    ("directed", "expected"),
    [
        (False, [1 / 2, 5 / 12, 1 / 2, 1 / 5, 11 / 56]),
        (True, [1 / 3, 2 / 3, 1 / 7, 1 / 6, 1 / 5]),
    ],
)
def test_the_worked_example(directed, expected):
    history = from_rows(EXAMPLE, directed)
    by_hand, _ = reference.choice_events(EXAMPLE, lambda d: max(d, 1), directed)
    assert sorted(by_hand) == pytest.approx(sorted(expected))
    assert probabilities(ng.Power(1), history) == pytest.approx(sorted(expected), rel=1e-13)
    assert Events.of(history).n_scored == 6


@pytest.mark.parametrize(("rule", "weight"), RULES, ids=[repr(rule) for rule, _ in RULES])
@settings(max_examples=150)
@given(random_rows, st.booleans(), random_node_times)
def test_it_equals_the_slow_reference(rule, weight, rows, directed, node_times):
    expected = reference.choice_log_likelihood(rows, weight, directed, node_times)
    actual = rule.log_likelihood(from_rows(rows, directed, node_times))
    assert actual == pytest.approx(expected, rel=1e-10, abs=1e-10)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize(("rule", "weight"), RULES[3:6], ids=["0.7", "-3", "40"])
def test_a_longer_history_with_hubs_equals_the_slow_reference(rule, weight, directed):
    rng = np.random.default_rng(1)
    ends = rng.permuted((40 * rng.random((400, 2)) ** [1, 3]).astype(int), axis=1)
    rows = np.column_stack([ends, rng.integers(0, 150, 400)]).tolist()
    expected = reference.choice_log_likelihood(rows, weight, directed)
    assert rule.log_likelihood(from_rows(rows, directed)) == pytest.approx(expected, rel=1e-11)


@given(random_rows, st.booleans(), random_node_times)
def test_every_row_is_accounted_for(rows, directed, node_times):
    _, expected = reference.choice_events(rows, lambda d: 1, directed, node_times)
    counts = Events.of(from_rows(rows, directed, node_times)).summary().to_dict()
    assert counts["rows"] == len(rows)
    for kind in "scored", "conditioned", "loops", "repeats":
        assert counts[kind] == expected[kind]


@given(random_rows, st.booleans(), st.randoms(use_true_random=False))
def test_row_order_and_labels_change_nothing(rows, directed, random):
    names = random.sample("abcdefg", 7)
    changed = [(names[u], names[v], time) for u, v, time in random.sample(rows, len(rows))]
    if not directed:
        changed = [(*random.sample(row[:2], 2), row[2]) for row in changed]
    expected = ng.Power(0.7).log_likelihood(from_rows(rows, directed))
    actual = ng.Power(0.7).log_likelihood(from_rows(changed, directed))
    assert actual == pytest.approx(expected, rel=1e-14)


@pytest.mark.parametrize("rule", [rule for rule, _ in RULES], ids=repr)
def test_the_outcomes_of_an_event_sum_to_one(rule):
    past = [(0, v, 0) for v in range(1, 5)] + [(1, 2, 0), (2, 3, 0)]  # 0 has no candidate

    def total(outcomes, directed=False):
        histories = (from_rows(past + [(*e, 1) for e in edges], directed) for edges in outcomes)
        return sum(math.exp(rule.log_likelihood(history)) for history in histories)

    assert total([pair] for pair in [(1, 3), (1, 4), (2, 4), (3, 4)]) == pytest.approx(1)
    triples = itertools.combinations(range(5), 3)
    assert total([(5, v) for v in triple] for triple in triples) == pytest.approx(1)
    pairs = itertools.combinations([0, 3, 4], 2)
    assert total(([(1, v) for v in pair] for pair in pairs), True) == pytest.approx(1)


@given(random_rows, st.booleans())
def test_the_future_does_not_change_a_score(rows, directed):
    history = from_rows(rows, directed)
    early, whole = (ng.Power(1.5).score(Events.of(h)) for h in (history.until(4), history))
    assert early.sets == pytest.approx(whole.sets[: len(early.sets)])
    assert early.pairs == pytest.approx(whole.pairs[: len(early.pairs)])
