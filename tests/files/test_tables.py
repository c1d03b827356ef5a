import contextlib
import csv
import io
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import netgrow as ng

HEADER = "source,target,time\n"
ROWS = "1,2,1400000020\n2,3,1400000010\n"
TIMED = ng.History.from_edges([(1, 2), (2, 3)], [1400000020, 1400000010], directed=True)


def pairs(history):
    return history.labels[history.edges].tolist()


@pytest.mark.parametrize("separator", [",", ";", "\t", " ", "|", ", ", " ; ", "   "])
@pytest.mark.parametrize(
    "above",
    [
        "",
        HEADER,
        "SRC,DST,Time(s)\n",
        "# a note\n#" + HEADER,
        "Messages from students to staff\n\n" + HEADER,
        "My big message network\n",
    ],
)
def test_separators_headers_and_titles(read, separator, above):
    assert read((above + ROWS).replace(",", separator), directed=True) == TIMED


@pytest.mark.parametrize(
    "text",
    [
        "time,to,from\n1400000020,2,1\n1400000010,3,2",
        "user,item,created_at\n" + ROWS,
        HEADER + "\n,,\n1,2,1400000020,\n  \n2,3,1400000010,\n\n",
        "Report,,\n,,\n" + ROWS,
        HEADER + "1,2,1400000020,first contact\n2,3,1400000010\n",
        "from,to,time,note\n1,2,1400000020\n2,3,1400000010,x\n",
        "sep=,\n" + ROWS,
        "```csv\n" + HEADER + ROWS + "```\n",
        "| from | to | time |\n|---|---|---|\n| 1 | 2 | 1400000020 |\n| 2 | 3 | 1400000010 |\n",
        HEADER + ROWS.replace("\n", "\n" + HEADER),
        "," + HEADER + "0,1,2,1400000020\n1,2,3,1400000010\n",
        '"from" "to" "time"\n"1" 1 2 1400000020\n"2" 2 3 1400000010\n',
        "1 2\t1\t1400000020\n 2  3\t\t1\t1400000010\n",
        "1\t2\t\t1400000020\n2\t3\t5\t1400000010\n",
        HEADER + "1,2.0,1400000020\n2,3.0,1400000010\n",
        "1.00e+00 2.00e+00 1.40000002e+09\n2.00e+00 3.00e+00 1.40000001e+09\n",
        'from,to,time,text\n1,2,1400000020,"a,\n# b ""c"""\n# d "\n2,3,1400000010,e\n',
    ],
)
def test_files_as_people_save_them(read, text):
    assert read(text, directed=True) == TIMED


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("from,to\n007,7\n7,NA\n", [["007", "7"], ["7", "NA"]]),
        ("+7,7\n", [["+7", "7"]]),
        ("x1x,x1b中x\n", [["x1x", "x1b中x"]]),
        ("1.0,1\n1.5,1\n", [["1.0", "1"], ["1.5", "1"]]),
        ("-1,99999999999\n", [[-1, 99999999999]]),
        ("from,to\n\u00e9,e\u0301\n", [["é", "é"]]),
        ("u,v\nv,w\n", [["u", "v"], ["v", "w"]]),
        ("s,a\na,b\nu,v\n", [["s", "a"], ["a", "b"], ["u", "v"]]),
        ("n1,n2\nn3,n4\n", [["n1", "n2"], ["n3", "n4"]]),
        ("Gene A,Gene B\nx,y\n", [["x", "y"]]),
        ("from,to\n#a,#b\n# note\n", [["#a", "#b"]]),
        ('from,to\n"Li, Bo",5 ft\n', [["Li, Bo", "5 ft"]]),
        ('from,to\n "a, ""b""" , c\n', [['a, "b"', "c"]]),
        ("from,to,tags\na,b,x;y\nb,c,y;z\n", [["a", "b"], ["b", "c"]]),
        ("Source,Target,Type,Id,timeset,Weight\na,b,Directed,0,,2000\n", [["a", "b"]]),
        (f"{2**63 + 1},{2**63 + 2}\n", [[str(2**63 + 1), str(2**63 + 2)]]),
        (f"{2**62 + 1},{2**62 + 2}\n", [[2**62 + 1, 2**62 + 2]]),
    ],
)
def test_labels_and_untimed_tables(read, text, expected):
    history = read(text)
    assert pairs(history) == expected
    assert not history.times.any()


@pytest.mark.parametrize(
    ("text", "options", "edge", "time"),
    [
        ("a,b,c\n1,2,3\n", {"source": "C", "target": "a", "time": "b"}, [3, 1], 2),
        ("1,2,3\n", {"source": 2, "target": "1", "time": 3}, [2, 1], 3),
        ("1,2,3\n", {"time": 1}, [2, 3], 1),
        ("1,2\n", {"source": 2}, [2, 1], 0),
        (HEADER + "1,2,3\n", {"time": False}, [1, 2], 0),
        ("boss,aide\nx,y\n", {"source": "boss", "target": "aide"}, ["x", "y"], 0),
        ("w,x\ny,z\nz,y\n", {"source": 1, "target": 2}, ["w", "x"], 0),
    ],
)
def test_column_options(read, text, options, edge, time):
    history = read(text, **options)
    assert (pairs(history)[0], history.times[0]) == (edge, time)


@pytest.mark.parametrize(
    ("first", "option", "expected"),
    [("", None, False), ("", True, True), ("% asym\n", None, True), ("% asym\n", False, False)],
)
def test_direction(read, first, option, expected):
    assert read(first + "1 2\n", directed=option).directed is expected


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (HEADER + "1,2,3\n1,2,3\n\n4;5;6\n", {}, r"line 5 \('4;5;6'\): it has no commas"),
        (HEADER + "1,2,3\n1,2,3\nLi, Bo,5,6\n", {}, "line 4 .* more fields"),
        (HEADER + "1,2,3\n1,2,3\n4,5,6,7\n", {}, "line 4 .* more fields"),
        (HEADER + '"a\nb",2,3\n# note\n,2,3\n', {}, "line 5 .* source is empty"),
        (HEADER + '1,2,3\n"4,5,6\n7,8,9\n', {}, "line 3: a quote is unpaired"),
        ("1,2,3\n4,5,6\nfrom,to", {}, "no rows of data"),
        (HEADER + ROWS, {"time": "day"}, "no column 'day'.*Give --time"),
        (HEADER + ROWS, {"source": 4}, "no column 4.*Give --source"),
        (HEADER + ROWS, {"source": 1, "target": 1}, "two roles"),
        ("1,2,5\n2,3,-1\n", {}, "no column evidently holds.*--no-time"),
        ("from,to,size\n1,2,2000\n", {}, "no column evidently holds"),
        ("from,to,year,time\n1,2,2000,5\n", {}, "several columns could hold"),
        ("id,left,right\n1,2,3\n", {}, "Pass --source and --target"),
        ("boss,aide\nx,y\ny,z\n", {}, "'boss' and 'aide', could be a heading or an edge"),
        ("Edges 2021\n1 2\n2 3\n", {}, "could be a heading or an edge"),
    ],
)
def test_errors_name_file_and_cause(read, text, options, message):
    with pytest.raises(ng.InputError, match=f"edges.csv.*{message}"):
        read(text, **options)


def test_short_rows_are_counted(read):
    history = read(HEADER + "1,2,3\n1,3,4\n4,5\n6\n2,3,5\n")
    assert (history.provenance.n_undated, history.provenance.n_declarations) == (1, 1)
    assert read("1 2\n2 3\n4\n").labels.tolist() == [1, 2, 3, 4]


def test_list_in_a_column_is_not_the_separator(read):
    history = read("a1,b1,x;y\nb1,c1,y;z\nc1,b1,z;x\n", time=False)
    assert pairs(history)[0] == ["a1", "b1"]


@pytest.mark.parametrize(
    ("text", "directed", "edges", "times"),
    [
        ("% sym weighted\n1 2 2001\n", False, [[1, 2]], [0]),
        ("% asym multiweighted\n1 2 2001 17\n", True, [[1, 2]], [17]),
        ("% bip unweighted\n1 1\n", False, [["L1", "R1"]], [0]),
        ("% sym dynamic\n1 2 +1 5\n1 2 -1 6\n", False, [[1, 2]], [5]),
        ("# Directed graph: x\n# FromNodeId\tToNodeId\n1\t2\n", True, [[1, 2]], [0]),
        ('Source,Target,Type,timeset\n1,2,Directed,"<[2004.0, 2008.0]>"\n', True, [[1, 2]], [2004]),
    ],
)
def test_what_konect_snap_and_gephi_declare(read, text, directed, edges, times):
    history = read(text)
    assert (history.directed, pairs(history), history.times.tolist()) == (directed, edges, times)


def test_every_row_is_accounted_for(read):
    rows = "1,2,5\n1,2,5\n3,3,6\n# note\n4,,2\n1,5,\n2,3,NA\n"
    history = read("Title\n" + HEADER + rows + HEADER)
    source = history.provenance
    assert pairs(history) == [[1, 2], [1, 2], [3, 3]]
    assert history.labels.tolist() == [4, 1, 2, 3]
    assert (source.n_undated, source.n_declarations, source.n_undated_nodes) == (2, 1, 1)
    assert "1 title line and 1 comment line and 1 repeated header" in source.description[0]


LABELS = st.text('ab1 ,;"#éя中', min_size=1, max_size=4).map(lambda text: f"x{text}x")


@given(st.lists(st.tuples(LABELS, LABELS, st.integers(-9, 9)), min_size=1), st.sampled_from(",;\t"))
def test_what_the_csv_module_writes_is_read(rows, separator):
    csv.writer(text := io.StringIO(), delimiter=separator).writerows([("from", "to", "t"), *rows])
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "edges.csv")).write_bytes(text.getvalue().encode())
        assert ng.read(path) == ng.History.from_edges([r[:2] for r in rows], [r[2] for r in rows])


PIECES = ["from", "to", "time", "a", "1", "2.0", "2020-01-02", "1:30", "---", *'\n\n\n,,; \t"#']


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_is_read_or_refused(text):
    with tempfile.TemporaryDirectory() as folder, contextlib.suppress(ng.InputError):
        (path := Path(folder, "edges.csv")).write_bytes(text.encode())
        ng.read(path)


@pytest.mark.parametrize(
    "text",
    [
        "to_user,from_user\nb,a\nc,b\n",
        "SOURCE_SUBREDDIT\tTARGET_SUBREDDIT\tPOST\na\tb\tx\nb\tc\ty\n",
        "paper_cited,paper_citing,note\nb,a,x\nc,b,y\n",
        "  source target\n0      a      b\n1      b      c\n",
    ],
)
def test_ends_by_their_headings(read, text):
    expected = ng.History.from_edges([("a", "b"), ("b", "c")], directed=True)
    assert read(text, directed=True) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("from to\n1 5 6\n2 6 7\n", "one heading fewer"),
        ("A pp B\nB pp C\nC pd A\n", "--source and --target"),
        ("start_year,end_year,a,b\n2001,2002,x,y\n", "--source and --target"),
        (",a,b,c\na,1,1,0\nb,1,0,1\nc,0,1,0\n", "adjacency matrix"),
        ("0,1,0\n1,0,1\n0,1,0\n", "adjacency matrix"),
        ("source,target\n5,6\n1.23457E+11,5\n", r"line 3 .* was rounded"),
        ("source,target\n1.2345678901234568e+18,5\n", "was rounded"),
    ],
)
def test_tables_that_no_time_does_not_settle(read, text, message):
    with pytest.raises(ng.InputError, match=message):
        read(text, time=False)


def test_times_that_excel_shortened(read):
    with pytest.raises(ng.InputError, match=r"\(time\) was rounded"):
        read(HEADER + "1,2,1.60001E+12\n2,3,1.60001E+12\n")


def test_a_text_can_start_as_parquet_does(read):
    assert read("PAR1,F2\nF2,PAR1\n").labels.tolist() == ["F2", "PAR1"]


def test_labels_that_look_like_a_pair_of_headings(read):
    assert read("parent1,child1\nparent2,child2\n").n_edges == 2
