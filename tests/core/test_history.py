import datetime
import pickle

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import netgrow as ng
from histories import EXAMPLE, from_rows, random_rows, rows_of, snapshot

ZONED = "2020-01-01T09:00Z", "", "2020-01-01T10:00+02:00"


def test_vertices_are_numbered_by_arrival():
    history = from_rows([("x", "b", 5), ("z", "y", 1), ("q", "q", 3)])
    assert history.labels.tolist() == ["y", "z", "q", "b", "x"]
    assert history.node_times.tolist() == [1, 1, 3, 5, 5]
    assert rows_of(history) == [("z", "y", 1), ("q", "q", 3), ("x", "b", 5)]


@given(random_rows, st.randoms(use_true_random=False))
def test_row_order_is_not_time(rows, random):
    assert from_rows(random.sample(rows, len(rows))) == from_rows(rows)


@pytest.mark.parametrize(
    "other",
    [
        from_rows(EXAMPLE, directed=True),
        from_rows(EXAMPLE[:-1]),
        from_rows([*EXAMPLE[:-1], ("b", "e", 8)]),
        from_rows([*EXAMPLE[:-1], ("c", "e", 7)]),
        from_rows([(u.upper(), v.upper(), time) for u, v, time in EXAMPLE]),
        from_rows(EXAMPLE, node_times={"f": 0}),
    ],
)
def test_any_difference_makes_histories_unequal(other):
    assert other != from_rows(EXAMPLE)


@given(random_rows)
def test_degrees_agree_with_networkx(rows):
    history, graph = from_rows(rows, directed=True), nx.MultiDiGraph([row[:2] for row in rows])
    for kind, view in ("total", graph.degree), ("in", graph.in_degree), ("out", graph.out_degree):
        assert dict(zip(history.labels, history.degrees(kind), strict=True)) == dict(view)


def test_select_keeps_later_edges_between_old_vertices_and_until_does_not():
    history = from_rows(EXAMPLE)
    assert rows_of(history.until(2)) == EXAMPLE[:2]
    assert rows_of(history.select(3)) == [*EXAMPLE[:2], ("a", "c", 4), ("c", "a", 6)]


def test_an_edge_without_a_time_arrives_with_its_later_end():
    edges = [("a", "b"), ("c", "a"), ("c", "undated")]
    history = ng.History.from_edges(edges, node_times={"a": 1, "b": 7, "c": 3, "alone": 2})
    assert rows_of(history) == [("c", "a", 3), ("a", "b", 7)]
    assert history.labels.tolist() == ["a", "alone", "c", "b"]
    assert (history.provenance.n_undated, history.provenance.n_undated_nodes) == (1, 1)


def test_a_vertex_dated_after_its_first_edge_arrives_with_it():
    history = from_rows([("a", "b", 5)], node_times={"a": 9, "b": 2})
    assert history.node_times.tolist() == [2, 5]
    assert history.provenance.n_backdated_nodes == 1


@pytest.mark.parametrize(
    "times",
    [
        [2, None, 1],
        [2.5, np.nan, 1.5],
        [2**62 + 1, None, 2**62],
        ["1000000000", "", "999"],
        [datetime.timedelta(days=1), None, datetime.timedelta(hours=1)],
        [datetime.datetime.fromisoformat(t) if t else None for t in ZONED],
        ["2020-01-02", np.nan, "2020-01-01"],
        ["1585-03-02", None, "1585-03-01"],
        [datetime.date(2020, 1, 2), None, datetime.date(2020, 1, 1)],
    ],
)
def test_times_of_any_kind_order_the_edges(times):
    history = ng.History.from_edges([(0, 1), (1, 2), (2, 3)], times)
    assert history.labels[history.edges].tolist() == [[2, 3], [0, 1]]
    assert history.provenance.n_undated == 1
    assert history.until(times[2]).n_edges == 1


def test_labels_stay_distinct():
    assert snapshot([("007", "7"), ("NA", "7")]).n_nodes == 3
    assert snapshot([(2**63 + 1, 2**63 + 2)]).n_nodes == 2


def test_a_history_cannot_be_changed_through_its_arrays_or_its_input():
    edges, times = np.array([[0, 1], [1, 2]]), np.array([1, 2])
    history = ng.History.from_edges(edges, times)
    edges[:], times[:] = 0, 0
    assert rows_of(history) == [(0, 1, 1), (1, 2, 2)]
    for array in history.edges, history.times, history.node_times, history.labels:
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 9


def test_a_grown_history_survives_pickling():
    history = ng.BarabasiAlbert(2).grow(50, rng=1)
    copy = pickle.loads(pickle.dumps(history))
    assert copy == history
    assert not copy.edges.flags.writeable


def test_masked_and_pandas_gaps_are_undated():
    edges = [(0, 1), (1, 2), (2, 3)]
    expected = ng.History.from_edges(edges, [2, None, 1], node_times={0: 0})
    for times in np.ma.masked_equal([2, 7, 1], 7), pd.Series([2, pd.NA, 1]):
        assert ng.History.from_edges(edges, times, node_times=pd.Series({0: 0})) == expected


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ng.History.from_edges([(0, 1, 5)]), "pass any times separately"),
        (lambda: ng.History.from_edges([(0, 1)], [1, 2]), "one value for each of the 1 edges"),
        (lambda: ng.History.from_edges([(0, None)]), "integer or a string"),
        (lambda: ng.History.from_edges([(0, 1)], ["soon"]), "numbers or all ISO dates"),
        (lambda: ng.History.from_edges([(0, 1), (1, 2)], [1, "2020-01-01"]), "all numbers or all"),
        (lambda: from_rows([(0, 1, 1)], node_times={0: "2020-01-01"}), "both numbers or both"),
        (lambda: from_rows(EXAMPLE).select(7), "at most 6; got 7"),
        (lambda: from_rows(EXAMPLE).until("2020-01-01"), "must be a number"),
        (lambda: from_rows(EXAMPLE).degrees("all"), "kind must be"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(ng.InputError, match=message):
        call()
