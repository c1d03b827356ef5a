"""The rules beyond degree, their products and their mixtures."""

import itertools
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import agreement
import netgrow as ng
from histories import from_rows, random_node_times, random_rows, rows_of
from netgrow import rules
from netgrow.rules import Aging, Copying, Covariate, Fitness, Mixture, Recency, Reply, Same, Walk
from netgrow.rules.base.events import Events
from own_rules import Cooling, Seniority, Transitive
from reference_rules import event_probabilities

KERNEL = rules.Kernel((1, 3), (1.5, -0.5), zero=-1.0)
PRODUCT = KERNEL * Cooling(0.3) * Fitness(2.0) * Covariate("x", 0.7) * Same("kind", 1.2)
RECENCY = Recency(1.5, 0.7, 0.05, chooser_decay=0.4, outgoing=0.3)
MIXTURE = Mixture([Aging(0.8), RECENCY, Walk(), Copying(), Reply()], [0.2, 0.1, 0.3, 0.25, 0.15])
RULES = [
    KERNEL,
    Aging(1.3),
    Fitness(0.8),
    PRODUCT,
    RECENCY,
    Walk(),
    Copying(),
    Transitive(),
    MIXTURE,
]
RULES += [rules.Reciprocation(), Mixture([ng.Power(2), ng.Uniform()], [0.7, 0.3])]
every_rule = pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)


def described(rows, directed, node_times=None):
    history = from_rows(rows, directed, node_times)
    return history.with_attributes(x=np.sin(history.labels), kind=history.labels % 2)


def probabilities(rule, history):
    return np.sort(np.exp(np.concatenate(rule.score(Events.of(history)))))


@every_rule
@settings(max_examples=60)
@given(random_rows, st.booleans(), random_node_times)
def test_it_equals_the_slow_reference(rule, rows, directed, node_times):
    history = described(rows, directed, node_times)
    expected = sorted(event_probabilities(rule, history))
    assert probabilities(rule, history) == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("rule", [PRODUCT, MIXTURE, Aging(9.0)], ids=lambda rule: rule.name)
def test_a_longer_history_with_hubs_equals_the_slow_reference(rule, directed):
    rng = np.random.default_rng(1)
    times = np.sort(rng.integers(0, 60, 150))
    ends = (rng.random((150, 2)) ** [1, 4] * (5 + times[:, None] / 2)).astype(int)
    rows = np.column_stack([ends, times]).tolist()
    rows += [(40 + n, int(v), 60 + n) for n in range(4) for v in rng.choice(12, 4, replace=False)]
    history = described(rows, directed)
    assert history.degrees().max() > 12  # past the links that copying looks at
    expected = sorted(event_probabilities(rule, history))
    assert probabilities(rule, history) == pytest.approx(expected, rel=1e-8)


PAST = [(1, 0, 0), (2, 0, 1), (2, 1, 1), (0, 3, 2), (4, 3, 3), (4, 0, 3), (3, 2, 4), (5, 4, 5)]
OUTCOMES = {
    "pair": (
        False,
        [[(u, v)] for u in range(6) for v in range(u) if {u, v} not in [{*r[:2]} for r in PAST]],
    ),
    "newcomer": (False, [[(6, v) for v in three] for three in itertools.combinations(range(6), 3)]),
    "directed newcomer": (
        True,
        [[(6, v) for v in two] for two in itertools.combinations(range(6), 2)],
    ),
    "old source": (
        True,
        [[(3, v) for v in two] for two in itertools.combinations([0, 1, 4, 5], 2)],
    ),
}


def law_of_last_event(rule, directed, outcomes):
    before = rule.log_likelihood(described(PAST, directed))
    histories = [described(PAST + [(*edge, 9) for edge in edges], directed) for edges in outcomes]
    return histories, [math.exp(rule.log_likelihood(history) - before) for history in histories]


@every_rule
@pytest.mark.parametrize("event", OUTCOMES)
def test_the_outcomes_of_an_event_sum_to_one(rule, event):
    assert sum(law_of_last_event(rule, *OUTCOMES[event])[1]) == pytest.approx(1, abs=1e-10)


@pytest.mark.parametrize("size", [6, 10, 12])
def test_large_sets_sum_to_one(size):
    past = rows_of(ng.BarabasiAlbert(2).grow(13, rng=1))
    before, outcomes = (
        MIXTURE.log_likelihood(from_rows(past)),
        itertools.combinations(range(13), size),
    )
    histories = (from_rows(past + [(13, v, 99) for v in targets]) for targets in outcomes)
    assert sum(math.exp(MIXTURE.log_likelihood(h) - before) for h in histories) == pytest.approx(1)


@pytest.mark.parametrize("rule", [PRODUCT, MIXTURE], ids=lambda rule: rule.name)
@pytest.mark.parametrize("directed", [False, True])
def test_a_rule_draws_what_it_scores(rule, directed):
    """Every choice is redrawn, so each whole history must come up as often as it is scored."""
    start = [(1, 0, 0), (2, 1, 0), (3, 2, 0), (0, 3, 0)]
    schedule = described([*start, (4, 0, 1), (4, 1, 1), (2, 0, 2), (5, 0, 3)], directed)
    drawn = [ng.replay(schedule, rule, rng=seed) for seed in range(4_000)]
    law = {history: math.exp(rule.log_likelihood(history)) for history in set(drawn)}
    assert 0.97 < sum(law.values()) < 1 + 1e-9
    law[None] = max(1 - sum(law.values()), 1e-9)
    assert agreement.pvalue(drawn, law) > agreement.LEVEL


@every_rule
@settings(max_examples=30)
@given(random_rows, random_rows, st.booleans())
def test_the_future_does_not_change_a_score(rule, rows, later, directed):
    future = [(u + 3, v, time + 10) for u, v, time in later]
    early, whole = (rule.score(Events.of(described(r, directed))) for r in (rows, rows + future))
    assert early.sets == pytest.approx(whole.sets[: len(early.sets)], abs=1e-10)
    assert early.pairs == pytest.approx(whole.pairs[: len(early.pairs)], abs=1e-10)


@pytest.mark.parametrize("directed", [False, True])
def test_row_order_and_labels_change_nothing(directed):
    rng, grown = np.random.default_rng(1), ng.BloemReddyOrbanz(0.1, 2).grow(300, rng=1)
    order, names = rng.permutation(grown.n_edges), rng.permutation(grown.n_nodes)
    history = ng.History.from_edges(grown.edges, grown.times // 40, directed)
    changed = ng.History.from_edges(names[grown.edges[order]], grown.times[order] // 40, directed)
    for rule in MIXTURE, Aging(0.5) * Fitness(1.0):
        assert rule.log_likelihood(changed) == pytest.approx(
            rule.log_likelihood(history), rel=1e-12
        )


def test_a_users_rule_with_its_own_urn_is_mixed():
    rule = Mixture([Seniority(0.9), Walk()], [0.6, 0.4])
    fit = ng.fit(
        ng.replay(ng.BarabasiAlbert(3).grow(1_500, rng=1), rule, rng=2), Seniority() + Walk()
    )
    for name, truth in rule.values().items():
        assert abs(fit.params[name].estimate - truth) < 3 * fit.params[name].stderr < 0.1


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Power * Aging", "aging"),
        ("fitness*kernel", "kernel*fitness"),
        ("uniform*fitness", "uniform*fitness"),
        ("power + walk", "walk"),
        ("walk+copying", "power+walk+copying"),
        ("same(a+b) * log-covariate( c*d ) + recency", "same(a+b)*log-covariate(c*d)+recency"),
    ],
)
def test_names(text, name):
    assert rules.as_rule(text).name == rules.as_rule(name).name == name


def test_shared_parameters_get_their_parts_name():
    values = rules.as_rule("aging + fitness").with_values({"aging_beta": 2.0}).values()
    assert (values["aging_beta"], values["fitness_beta"], values["nu"]) == (2, 1, 0)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("power+", "expected one of"),
        ("walk*power", "cannot be multiplied"),
        ("power+power", "twice"),
        ("same", r"same\(ATTRIBUTE\)"),
        ("walk(3)", "no brackets"),
        ("same(x)*same(kind)", "one category"),
        ("same(y)", "no attribute 'y', only x, kind"),
        ("log-covariate(x)", "not always positive"),
        ("reciprocation", "needs a directed history"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(ng.InputError, match=message):
        ng.fit(described(PAST, False), text)
