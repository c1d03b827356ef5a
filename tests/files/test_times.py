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
            for day in (
                "2021/1/14",
                "14.01.2021",
                "14/1/2021",
                "1/14/2021",
                "Jan 14, 2021",
                "1/14/21",
                "14-Jan-21",
                "January 14th, 2021",
            )
        ),
        ("Thu Jan 14 10:00:00 +0100 2021", "2021-01-14T09:00"),
        ("1/14/2021, 1:05:00 PM", "2021-01-14T13:05"),
        ("14/1/65", "1965-01-14"),
        ("0800-12-25", "0800-12-25"),
        ("2021-01-14T10:00:00.123456789", "2021-01-14T10:00:00.123456789"),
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
        (["1/2/20"], "--day-first or --month-first"),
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
        ({"nodes": "01,5\n02,6\n"}, "nodes.csv has none of the vertices"),
        ({"nodes": "id,x,y\n1,2,3\n"}, "nodes.csv.*Pass --node-time-column"),
        ({"nodes": "id,rating\n1,2\n"}, "nodes.csv.*Pass --node-time-column"),
        ({"nodes": "id,year\n1,2\n,3\n"}, "nodes.csv, line 3 .* label is empty"),
        ({"node_time_column": 2}, "--node-times file; give that too"),
    ],
)
def test_refused_node_times(read, options, message):
    with pytest.raises(ng.InputError, match=message):
        read("1,2\n", **options)


@pytest.mark.parametrize(("day_first", "expected"), [(True, "2020-02-01"), (False, "2020-01-02")])
def test_day_or_month_first_can_be_given(read, day_first, expected):
    assert read(timed("01/02/2020"), day_first=day_first).times[0] == np.datetime64(expected)


@pytest.mark.parametrize(
    "pattern", ["160000000000000000{}", "1600000000.00000000{}", "160000000000000000{}.0"]
)
def test_no_false_ties(read, pattern):
    history = read(timed(*map(pattern.format, (2, 1, 3))))
    assert history.labels[history.edges[:, 0]].tolist() == [1, 0, 2]
    assert np.diff(history.times).astype(int).tolist() == [1, 1]


def test_no_false_ties_between_kinds_of_time(read):
    late = 1_600_000_000_000_000_001
    assert read(timed(late, late + 1), nodes="0,5.0\n").times.tolist() == [late, late + 1]
    assert ng.History.from_edges([(0, 1), (1, 2)], [late, np.nan]).times.tolist() == [late]
    with pytest.raises(ng.InputError, match="cannot be kept exactly"):
        read(timed("2020-01-01 00:00:00.000000001"), nodes="0,1585-01-01\n")


def test_dates_without_marks(read):
    assert read("1 2 20210114\n").times[0] == np.datetime64("2021-01-14")


def test_arrows_from_old_to_new_are_found(read):
    edges, years = "1,2\n1,3\n2,3\n2,4\n1,4\n", "1,2001\n2,2002\n3,2003\n4,2004\n"
    assert "--directed --source 2 --target 1" in read(edges, nodes=years).provenance.description[-1]
    with pytest.raises(ng.InputError, match=r"100%.* reverse them, pass --source 2 --target 1"):
        ng.fit(read(edges, nodes=years, directed=True), "power")
    turned = read(edges, nodes=years, directed=True, source=2, target=1)
    assert ng.fit(turned, "uniform").data.n_scored == 5
    assert "reverse" not in " ".join(turned.provenance.description)


def test_attributes_alone(read, tmp_path):
    (path := tmp_path / "more.csv").write_text("id,Age,Town\n1,30,Delft\n2,,Gent\n2,41,Ieper\n")
    history = read("from,to,time\n1,2,5\n", node_attributes=path)
    assert history.node_times.tolist() == [5, 5]
    assert {k: v.tolist() for k, v in history.attributes.items()} == {
        "age": [30, 41],
        "town": ["Delft", None],
    }
