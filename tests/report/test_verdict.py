import pytest

import netgrow as ng
from histories import EXAMPLE, from_rows


def verdict(history):
    return " ".join(ng.analyze(history).verdict)


@pytest.mark.parametrize(
    ("model", "words"),
    [
        (ng.NonlinearAttachment(3, 0.5), "(sublinear)"),
        (ng.NonlinearAttachment(3, 1.3), "(superlinear)"),
        (ng.BarabasiAlbert(3), "(linear)"),
        (ng.BarabasiAlbert(3, -2), "poorly linked vertices do worse"),
        (ng.NonlinearAttachment(3, 0), "No rule tried predicts"),
    ],
    ids=str,
)
def test_it_names_what_was_planted_and_claims_no_fit(model, words):
    text = verdict(model.grow(20_000, rng=1))
    assert words in text
    assert "does not show that any of them fits" in text


def test_avoiding_hubs_is_not_called_preferential():
    text = verdict(ng.replay(ng.BarabasiAlbert(3).grow(5_000, rng=1), ng.Power(-1), rng=1))
    assert "well-linked vertices are avoided" in text
    assert "preferential" not in text


def test_a_tiny_history_gets_no_verdict():
    assert verdict(from_rows(EXAMPLE)).startswith("There is too little to go on")


def test_coarse_times_are_pointed_out():
    history = ng.BarabasiAlbert(3).grow(5_000, rng=1)
    assert "coarse" not in verdict(history)
    assert "coarse" in verdict(ng.History.from_edges(history.edges, history.times // 250))


def test_many_undated_rows_are_pointed_out():
    history = ng.BarabasiAlbert(3).grow(5_000, rng=1)
    times = [None if index % 4 == 0 else time for index, time in enumerate(history.times)]
    assert "no time" not in verdict(history)
    assert "25% of the rows have no time" in verdict(ng.History.from_edges(history.edges, times))


def test_a_rule_that_clearly_beats_uniform_is_not_denied():
    for seed in range(370, 385):
        analysis = ng.analyze(ng.NonlinearAttachment(2, 1).grow(100, rng=seed))
        ranking = analysis.comparison.ranking
        is_found = any(entry.held_out_gain > 2 * entry.held_out_stderr for entry in ranking)
        assert is_found == (ranking[0].name != "uniform") == ("No rule" not in analysis.verdict[0])


def test_a_directed_verdict_says_which_links_count():
    history = ng.BarabasiAlbert(3).grow(5_000, rng=1)
    assert "incoming" not in verdict(history)
    assert "incoming" in verdict(ng.History.from_edges(history.edges, history.times, True))


@pytest.mark.parametrize("target", [lambda v: 0, lambda v: v - 1], ids=["star", "path"])
def test_what_is_predicted_perfectly_is_not_said_not_to_matter(target):
    edges = [(v, target(v)) for v in range(1, 300)]
    text = verdict(ng.History.from_edges(edges, range(299)))
    assert "cannot tell degree apart" in text
    assert "not to matter" not in text


def test_preference_that_only_age_hid_is_not_said_to_remain():
    rule = ng.Power(1) * ng.rules.Aging(1.5)
    text = verdict(ng.replay(ng.BarabasiAlbert(3).grow(3_000, rng=1), rule, rng=1))
    assert "allowed for, attachment is preferential" in text
    assert "partly stand for" not in text


def test_a_change_names_the_rule_that_changed_and_no_finer_p_than_was_simulated():
    early = ng.NonlinearAttachment(3, beta=0.2).grow(2_000, rng=1)
    analysis = ng.analyze(ng.NonlinearAttachment(3, beta=1.1).grow(6_000, start=early, rng=1))
    command = f"(p < 0.001). `netgrow changes FILE --rule '{analysis.comparison.ranking[0].name}'`"
    assert command in " ".join(analysis.verdict)


def test_a_coarse_verdict_gives_the_corrected_estimate():
    history = ng.NonlinearAttachment(3, 0.5).grow(5_000, rng=1)
    analysis = ng.analyze(ng.History.from_edges(history.edges, history.times // 250))
    best = analysis.comparison.ranking[0]
    corrected = best.params["beta"].format(best.corrected["beta"])
    assert f"Less the bias that this causes, beta = {corrected}." in " ".join(analysis.verdict)
