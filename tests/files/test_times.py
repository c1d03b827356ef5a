import numpy as np
import pytest

import netgrow as ng


def timed(*times):
    return "source;target;time\n" + "".join(f"{n};9;{time}\n" for n, time in enumerate(times))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *(
            (day, "2021-01-14")
            for day in ("2021/1/14", "14.01.2021", "14/1/2021", "1/14/2021", "Jan 14, 2021")
        ),
        ("2021-03", "2021-03-01"),
        ("Jan 2021", "2021-01-01"),
        ("1/14/2021 1:05 pm", "2021-01-14T13:05"),
        ("2021-01-14T10:00:00Z", "2021-01-14T10:00"),
        ("Thu, 14 Jan 2021 10:00:00 +0100", "2021-01-14T09:00"),
        ("1585-01-01 00:00:00.2500000", "1585-01-01T00:00:00.25"),
    ],
)
def test_date_spellings(read, text, expected):
    assert read(timed(text)).times[0] == np.datetime64(expected)


@pytest.mark.parametrize(
    ("other", "expected"), [("13/03/2020", "2020-02-01"), ("03/13/2020", "2020-01-02")]
)
def test_one_late_date_settles_day_and_month(read, other, expected):
    assert read(timed(*["01/02/2020"] * 300, other)).times[0] == np.datetime64(expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 2 2021-01-14 13:05\n", "2021-01-14T13:05"),
        ("1 2 1/14/2021 1:05 PM\n", "2021-01-14T13:05"),
        ("from,to,date,time\n1,2,2021-01-14,13:05\n", "2021-01-14T13:05"),
        ("from,to,time,date\n1,2,13:05,2021-01-14\n", "2021-01-14T13:05"),
        ("from,to,date,duration\n1,2,2021-01-14,13:05\n", "2021-01-14"),
    ],
)
def test_time_of_day_in_its_own_column(read, text, expected):
    assert read(text).times[0] == np.datetime64(expected)


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["1,125", "0,5"], [0.5, 1.125]),
        (["1.125", "-2.5"], [-2.5, 1.125]),
        (["1600000000000000001", "NA"], [1600000000000000001]),
    ],
)
def test_numbers(read, texts, expected):
    assert read(timed(*texts)).times.tolist() == expected


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (["01/02/2020", "03/04/2020"], "day first or month first"),
        (["13/02/2020", "14/02/2020", "02/15/2020"], "line 4 .* cannot be read"),
        (["1/13/20"], "line 2 .* four-digit years"),
        (["1", "2", "soon"], "line 4 .* cannot be read"),
        (["inf"], "line 2 .* cannot be read"),
        (["980", "1.050"], "line 3 .* thousands or have decimals"),
        (["980", "1,050"], "line 3 .* thousands or have decimals"),
        (["", ""], "holds no times"),
        (["NA"], "holds no times"),
    ],
)
def test_refused_times(read, texts, message):
    with pytest.raises(ng.InputError, match=message):
        read(timed(*texts))


@pytest.mark.parametrize(
    ("nodes", "options"),
    [
        ("3 30\n1 10\n2 20\n4 40\n", {}),
        ("paper,born\n1.0,10\n2.0,20\n3.0,30\n4.0,40\n", {}),
        ('year,title,id\n10,"a, 1",1\n20,b,2\n30,c,3\n40,d,4\n', {}),
        ("id,x,y\n1,0,10\n2,0,20\n3,0,30\n4,0,40\n", {"node_time_column": "y"}),
    ],
)
def test_edges_arrive_with_their_later_end(read, nodes, options):
    history = read("3,1\n2,1\n", nodes=nodes, **options)
    assert history.labels.tolist() == [1, 2, 3, 4]
    assert history.node_times.tolist() == [10, 20, 30, 40]
    assert history.times.tolist() == [20, 30]


def test_gaps_and_conflicts_in_node_times_are_counted(read):
    source = read("1,2\n2,3\n", nodes="1,5\n2,7\n2,6\n").provenance
    assert (source.n_undated, source.n_undated_nodes, source.n_conflicting_nodes) == (1, 1, 1)
    history = read(timed(5), nodes="0,1\n9,8\n")
    assert (history.node_times.tolist(), history.provenance.n_backdated_nodes) == ([1, 5], 1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"nodes": "01,5\n02,6\n"}, "nodes.csv dates none of the vertices"),
        ({"nodes": "id,x,y\n1,2,3\n"}, "nodes.csv.*Pass --node-time-column"),
        ({"nodes": "id,rating\n1,2\n"}, "nodes.csv.*Pass --node-time-column"),
        ({"nodes": "id,year\n1,2\n,3\n"}, "nodes.csv, line 3 .* label is empty"),
        ({"node_time_column": 2}, "--node-times file; give that too"),
    ],
)
def test_refused_node_times(read, options, message):
    with pytest.raises(ng.InputError, match=message):
        read("1,2\n", **options)
