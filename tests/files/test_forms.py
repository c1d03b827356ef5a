"""One small network, as other programs save it or hold it in memory."""

import datetime
import io

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pytest
import xlsxwriter
from hypothesis import given
from scipy import io as scipy_io
from scipy import sparse

import netgrow as ng
from histories import odd_histories

LATE = 1_600_000_000_000_000_000
ROWS = [
    ("007", "7", LATE + 2),
    ("NA", "a&é <b>", LATE + 1),
    ("7", "NA", LATE + 3),
    ("007", "7", LATE + 4),
]
COLUMNS = ["source", "target", "time"]


def expected(directed):
    return ng.History.from_edges([row[:2] for row in ROWS], [row[2] for row in ROWS], directed)


def in_networkx(directed, time=int):
    graph = nx.MultiDiGraph() if directed else nx.MultiGraph()
    graph.add_edges_from((u, v, {"time": time(t), "weight": 2001}) for u, v, t in ROWS)
    return graph


def in_igraph(directed, time=int):
    rows = [(u, v, time(t)) for u, v, t in ROWS]
    return igraph.Graph.TupleList(rows, directed, edge_attrs="time")


SAVERS = {
    "graphml": lambda directed, path: nx.write_graphml(in_networkx(directed), path),
    "gml": lambda directed, path: nx.write_gml(in_networkx(directed), path),
    "gexf": lambda directed, path: nx.write_gexf(in_networkx(directed), path),
    "net": lambda directed, path: nx.write_pajek(in_networkx(directed, str), path),
    "igraph.graphml": lambda directed, path: in_igraph(directed, str).write_graphml(path),
    "igraph.gml": lambda directed, path: in_igraph(directed, str).write_gml(path),
}


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("name", SAVERS)
def test_graph_files(tmp_path, name, directed):
    SAVERS[name](directed, path := str(tmp_path / name))
    assert ng.read(path) == expected(directed)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("make", [in_networkx, in_igraph])
def test_graph_objects(make, directed):
    assert ng.read(make(directed)) == expected(directed)


def test_frames_and_plain_parquet(tmp_path):
    frame = pl.DataFrame(ROWS, COLUMNS, orient="row")
    frame.write_parquet(path := tmp_path / "e.parquet")
    tables = frame, frame.lazy(), path, pd.DataFrame(ROWS), pd.DataFrame(ROWS, columns=COLUMNS)
    for table in *tables, tables[-1].set_index("time"), tables[-1].astype("category"):
        assert ng.read(table) == expected(False)


def test_pandas_dates_and_gaps():
    times = pd.to_datetime(["2021-01-14 10:00", None, "2021-01-15 10:00"]).tz_localize("Etc/GMT-1")
    history = ng.read(pd.DataFrame({"u": [1, 2, 3], "v": [2, 3, None], "sent": times}))
    assert history.labels.tolist() == [1, 2, 3]
    assert history.times[0] == np.datetime64("2021-01-14T09:00")
    assert (history.provenance.n_undated, history.provenance.n_declarations) == (1, 1)


def workbook(**sheets):
    with xlsxwriter.Workbook(buffer := io.BytesIO(), {"default_date_format": "d/m/yy"}) as book:
        for name, cells in sheets.items():
            sheet = book.add_worksheet(name)
            for corner, row in cells.items():
                sheet.write_row(corner, row)
    return buffer.getvalue()


def test_workbooks(read, tmp_path):
    day = datetime.date(2021, 2, 1)
    edges = {
        "B2": ["Letters"],
        "B4": ["From", "To", "Date"],
        "B5": ["007", 7, day],
        "B7": ["NA", 7, day],
    }
    nodes = {"A1": ["id", "date"], "A2": [7, day - datetime.timedelta(1)]}
    history = read(workbook(Notes={"A1": ["x"]}, Edges=edges, Nodes=nodes, Empty={}), name="e.xlsx")
    assert history == ng.History.from_edges([("007", "7"), ("NA", "7")], [day, day])
    path = tmp_path / "e.xlsx"
    assert ng.read(path / "edges", node_times=path).node_times[0] == np.datetime64("2021-01-31")
    with pytest.raises(ng.InputError, match="sheets 'A', 'B'"):
        read(workbook(A=edges, B=edges))
    with pytest.raises(ng.InputError, match=r"line 8 .* cannot be read"):
        read(workbook(A=edges | {"B8": [1, 2, "soon"]}))
    with pytest.raises(ng.InputError, match="reaches XFD1000000"):
        read(workbook(A=edges | {"XFD1000000": [1]}))


PAJEK = '*Vertices 3\n1 "a" [1-*]\n2 "b [9]" [2]\n\n3 "c" [2-3,7]\n'


def test_pajek_times_and_empty_sections(read):
    history = read(PAJEK + "*Arcs\n2 1 1 [4-5]\n3 1 [6]\n*Edges\n")
    arrivals = {"a": 1, "b [9]": 2, "c": 2}
    assert history == ng.History.from_edges(
        [("b [9]", "a"), ("c", "a")], [4, 6], True, node_times=arrivals
    )
    assert not read(PAJEK + "*Edges\n2 1\n*Arcs\n").directed


def test_pajek_partition(read):
    net = '*Vertices 3\n1 "x"\n2 "x"\n3 "y"\n*Arcslist\n3 1 2\n'
    history = read(net, nodes="*Vertices 3\r\n 1999\r\n 9999998\r\n 2001\r\n")
    assert (history.labels.tolist(), history.node_times.tolist()) == ([1, 3], [1999, 2001])
    with pytest.raises(ng.InputError, match="values for 2 vertices"):
        read(net, nodes="*Vertices 2\n1\n2\n")


GRAPHML = (
    '<graphml><graph edgedefault="undirected"><node id="a"/><node id="b"/>{}</graph></graphml>'
)
EDGE = '<edge source="a" target="b"{}/>'


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (PAJEK + "*Arcs\n2 1\n*Edges\n1 3\n", {}, "both directed and undirected"),
        (
            GRAPHML.format(EDGE.format(' directed="true"') + EDGE.format("")),
            {},
            "both directed and undirected",
        ),
        (GRAPHML.format(EDGE.format("")), {"directed": True}, "in no order"),
        (
            GRAPHML.format(f'<node id="c"><graph>{EDGE.format("")}</graph></node>'),
            {},
            "lists 1 edges",
        ),
        ("graph [ node [ id 1 ] edge [ source 1 target 1 flow 3 ] ]", {}, "--time .* --no-time"),
    ],
)
def test_graphs_that_could_be_misread(read, text, options, message):
    with pytest.raises(ng.InputError, match=message):
        read(text, **options)


def test_gephi_timestamps_and_spells(read):
    history = read(
        '<gexf xmlns="http://gexf.net/1.3" version="1.3"><graph mode="dynamic" timeformat="date" '
        'defaultedgetype="directed"><nodes><node id="0" label="a" timestamp="2001-01-01"/>'
        '<node id="1" label="b"/></nodes><edges><edge id="0" source="1" target="0"><spells>'
        '<spell start="2002-03-04"/></spells></edge></edges></graph></gexf>'
    )
    arrivals = {"a": "2001-01-01"}
    assert history == ng.History.from_edges([("b", "a")], ["2002-03-04"], True, node_times=arrivals)


def test_a_vertex_year_counts_only_where_edges_have_no_time():
    graph = nx.Graph([(0, 1)])
    nx.set_node_attributes(graph, {0: 1980, 1: 1990}, "year")
    assert ng.read(graph).times.tolist() == [1990]
    assert ng.read(graph, time=False).node_times.tolist() == [0, 0]
    graph.edges[0, 1]["time"] = 1_600_000_000
    assert ng.read(graph).attributes["year"].tolist() == [1980, 1990]


@pytest.mark.parametrize("symmetry", ["general", "symmetric"])
def test_matrix_market(read, symmetry):
    lower = sparse.coo_array(([2001.0, 2002.0], ([1, 2], [0, 2])), (4, 4))
    scipy_io.mmwrite(buffer := io.BytesIO(), lower, symmetry=symmetry)
    snapshot = ng.History.from_edges([(2, 1), (3, 3)], None, symmetry == "general", nodes=[4])
    assert read(buffer.getvalue()) == read(buffer.getvalue()[1:]) == snapshot
    assert read(buffer.getvalue(), time="value").times.tolist() == [2001, 2002]


def test_sparse_matrices():
    for graph in nx.karate_club_graph(), nx.gn_graph(20, seed=1):
        matrix = nx.to_scipy_sparse_array(graph, weight=None)
        history = ng.read(matrix)
        assert history == ng.History.from_edges(graph.edges, None, graph.is_directed())
        assert (history.to_scipy() != matrix).nnz == 0
    stored_zero = sparse.csr_array(([0, 1], [1, 0], [0, 1, 2]))
    assert ng.read(stored_zero).edges.tolist() == [[1, 0]]
    assert ng.read(sparse.csr_array([[1, 1]])).labels.tolist() == ["L0", "R0", "R1"]


@given(odd_histories())
def test_objects_read_back(history):
    assert ng.read(history.to_networkx()) == ng.read(history.to_igraph()) == history
    assert ng.read(history.to_pandas(), node_times=history.to_pandas("nodes")) == history
    frame, nodes = history.to_polars(), history.to_polars("nodes")
    assert ng.read(frame, directed=history.directed, node_times=nodes) == history
    if history.times.dtype.kind != "M":
        options = {"labels": history.labels, "directed": history.directed, "node_times": nodes}
        assert ng.read(history.to_scipy("time"), time="value", **options) == history


def test_labels_that_are_not_numbers_or_text():
    assert ng.read(nx.grid_2d_graph(1, 2)).labels.tolist() == ["(0, 0)", "(0, 1)"]
    with pytest.raises(ng.InputError, match="read alike"):
        ng.read(nx.Graph([(1, "1")]))


@pytest.mark.parametrize("form", ["to_networkx", "to_igraph", "to_pandas", "to_polars"])
def test_every_verb_takes_objects(form):
    model = ng.Price(2, 0.4)
    history = model.grow(300, rng=1)
    other = getattr(history, form)()
    assert model.log_likelihood(other) == pytest.approx(model.log_likelihood(history))
    assert ng.fit(other, ng.Price).params["rho"].estimate == pytest.approx(
        ng.fit(history, ng.Price).params["rho"].estimate
    )
    assert model.grow(310, start=other, rng=1).select(300) == history
    assert ng.fit(other, "power").data.n_scored == ng.info(other).data.n_scored > 500
    assert ng.replay(other, "uniform").n_nodes == ng.growth_path(other).n_nodes[-1] == 300
    assert ng.analyze(other).comparison.data.n_nodes == 300


def graphml(keys, body, default="directed"):
    return f'<graphml>{keys}<graph edgedefault="{default}">{body}</graph></graphml>'


def gexf(edges, *, graph='defaultedgetype="directed"', xmlns="gexf.net/1.3", declared=""):
    nodes = '<nodes><node id="a"/><node id="b"/></nodes>'
    body = f"<graph {graph}>{declared}{nodes}<edges>{edges}</edges></graph>"
    return f'<gexf xmlns="http://{xmlns}">{body}</gexf>'


AB = '<node id="a"/><node id="b"/>'
TIMED = AB + '<edge source="b" target="a"><data key="time">\n 5\n</data></edge>'
ARC = '<edge source="b" target="a" {}/>'
SHORT = '<attributes class="edge"><attribute id="0" title="time" type="short">{}</attribute>'


@pytest.mark.parametrize(
    "text",
    [
        graphml('<key id="time" for="all" attr.name="time" attr.type="int"/>', TIMED),
        graphml('<key id="time"/><key id="d6" for="node" yfiles.type="nodegraphics"/>', TIMED),
        graphml('<key id="time" for="edge"><default>5</default></key>', AB + ARC.format("")),
        graphml('<key id="time"/>', TIMED.replace('"a">', '"a" directed="true">'), "undirected"),
        gexf(ARC.format('start="5"'), xmlns="www.gexf.net/1.3"),
        gexf(ARC.format('start="5"'), xmlns="gexf.net/1.2"),
        gexf(ARC.format('timestamps="&lt;[5, 6]&gt;" type="directed"'), graph=""),
        gexf(ARC.format(""), declared=SHORT.format("<default>5</default>") + "</attributes>"),
        'graph [ Creator Gephi directed 1 node [ id "a" ] node [ id "b" ] '
        'edge [ id 0 source "b" target "a" time 5 directed 1 ] ]',
        '*Vertices 2\n\t1 "a"\n\t2 "b"\n*Arcs :1 "likes"\n\t2\t1\t1\t[5-*]\n',
    ],
)
def test_other_programs_dialects(read, text):
    assert read(text) == ng.History.from_edges([("b", "a")], [5], directed=True)


@pytest.mark.parametrize(
    "text",
    [
        graphml("", AB + ARC.format("") + ARC.format('directed="false"')),
        gexf(ARC.format("") + ARC.format('type="undirected"')),
        'graph [ node [ id "a" ] node [ id "b" ] edge [ source "b" target "a" directed 1 ] '
        'edge [ source "b" target "a" directed 0 ] ]',
    ],
)
def test_edges_of_both_kinds(read, text):
    with pytest.raises(ng.InputError, match="both directed and undirected"):
        read(text)
    assert read(text, directed=False) == ng.History.from_edges([("a", "b")] * 2)


@pytest.mark.parametrize("save", [nx.write_graphml, nx.write_gexf])
def test_an_attribute_of_two_types(tmp_path, save):
    save(nx.Graph([("a", "b", {"time": 3}), ("b", "c", {"time": 4.5})]), path := tmp_path / "e")
    assert ng.read(path) == ng.History.from_edges([("a", "b"), ("b", "c")], [3, 4.5])


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        (f"graph [ node [ id {LATE + 1} ] node [ id {LATE + 2} ] ]", [LATE + 1, LATE + 2]),
        ("graph [ ]", []),
        ("*Vertices 2\n1 a[1]\n2 a[2]\n*Arcs\n2 1\n", ["a[1]", "a[2]"]),
        (
            graphml(
                '<key id="k" for="node" attr.name="id"/>',
                '<node id="a"><data key="k">x</data></node><node id="b"/>',
            ),
            ["a", "b"],
        ),
    ],
)
def test_graphs_labels(read, text, labels):
    assert read(text).labels.tolist() == labels


@pytest.mark.parametrize("name", ["SUID", "shared name", "Edge Id", "_nx_multiedge_key"])
def test_a_programs_own_attributes_are_no_times(name):
    assert ng.read(nx.Graph([(0, 1, {name: 1234})])).times.tolist() == [0]


def test_a_graphs_guessed_encoding_is_reported(read):
    history = read(graphml("", '<node id="José"/>').encode("cp1252"))
    assert "--encoding" in history.provenance.description[0]


def test_unknown_values_leave_a_matrix_symmetric():
    assert not ng.read(sparse.csr_array([[0, np.nan], [np.nan, 0]])).directed


@pytest.mark.parametrize(
    "rows",
    [
        [["Li, B", "Doe, A"], ["Doe, A", "Li, B"]],
        [["1 2", "3"], ["3", "4 5"]],
        [["#a", 'b "c"'], ['b "c"', "d\te"]],
    ],
)
def test_a_sheets_cells_stay_whole(read, rows):
    book = workbook(A={f"A{n}": row for n, row in enumerate(rows, 1)})
    assert read(book) == ng.History.from_edges(rows)


def test_a_damaged_workbook(read):
    book = bytearray(workbook(A={"A1": [1, 2]}))
    book[60:68] = b"\xff" * 8
    with pytest.raises(ng.InputError, match="cannot be read as a spreadsheet"):
        read(bytes(book))


def test_ids_that_a_float_rounded(read):
    with pytest.raises(ng.InputError, match="was rounded"):
        read(workbook(A={"A1": [LATE + 1, LATE + 2]}))
    with pytest.raises(ng.InputError, match=r"row 1: .*\(target\) was rounded"):
        ng.read(pd.DataFrame({"source": [LATE + 1, 5], "target": [LATE + 1, None]}))


def test_pandas_unnamed_indexes(tmp_path):
    frame = pd.DataFrame({"u": ["a"], "v": ["b"]}, pd.to_datetime(["2021-01-14"]))
    assert ng.read(frame).times[0] == np.datetime64("2021-01-14")
    table = pl.DataFrame({"u": [1], "v": [2], "__index_level_0__": [datetime.date(2021, 1, 14)]})
    table.write_parquet(path := tmp_path / "e.parquet")
    assert ng.read(path).times[0] == np.datetime64("2021-01-14")
    nodes = pd.DataFrame({"group": ["b", "a"], "year": [2001, 2002]}, ["a", "b"])
    history = ng.read(frame.reset_index(drop=True), node_times=nodes)
    assert (history.labels.tolist(), history.node_times.tolist()) == (["a", "b"], [2001, 2002])


def test_durations_keep_nanoseconds():
    frame = pd.DataFrame({"u": [1, 2], "v": [2, 3], "time": pd.to_timedelta([1, 2], "ns")})
    assert ng.read(frame).times.tolist() == [1e-9, 2e-9]
