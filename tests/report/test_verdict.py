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
