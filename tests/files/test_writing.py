import csv
import errno
import subprocess
import sys
import tempfile
from pathlib import Path

import networkx as nx
import numpy as np
import polars as pl
import pytest
from hypothesis import given

import netgrow as ng
from histories import odd_histories
from netgrow.files.output import sheets

# Vertex 2 arrives before its first edge, and vertex 3 has none.
SPARSE = ng.History.from_edges([(1, 0), (2, 0)], [0, 5], node_times={2: 1, 3: 7})

AWKWARD = [
    "=1+1",
    "+x",
    "-x",
    "@x",
    "-5",
    "'=a",
    "'b",
    "#c",
    "# d",
    "%e",
    "---",
    'f"g',
    '"h"',
    "NA",
]
AWKWARD += ["i,j", "k;l", "m\tn", "o  p", "q|r", "s\nt", "source", "target", "007", "é", "1,2E+12"]


@pytest.mark.parametrize(
    "name",
    ["e.csv", "e.tsv", "e.txt", "e.csv.gz", "E.TXT.GZ", "e.parquet", "e.graphml", "e.graphml.bz2"],
)
def test_write_then_read_is_equal(tmp_path, name):
    for history in ng.BarabasiAlbert(m=2).grow(50, rng=1), SPARSE:
        ng.write(history, tmp_path / name)
        assert ng.read(tmp_path / name) == history
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_written_text(tmp_path):
    ng.write(SPARSE, path := tmp_path / "e.csv")
    assert path.read_bytes() == b"source,target,time\n1,0,0\n2,0,5\n2,,1\n3,,7\n"


def test_compressed_bytes_depend_only_on_the_history(tmp_path):
    for name in "a.csv.gz", "b.csv.gz":
        ng.write(SPARSE, tmp_path / name)
    assert (tmp_path / "a.csv.gz").read_bytes() == (tmp_path / "b.csv.gz").read_bytes()


@pytest.mark.parametrize(
    ("failure", "raised"),
    [(OSError(errno.ENOSPC, "No space"), ng.InputError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_failure_leaves_only_the_old_file(tmp_path, monkeypatch, failure, raised):
    def fail(sheet, stream, separator):
        stream.write(b"source,")
        raise failure

    monkeypatch.setattr(sheets, "write", fail)
    (path := tmp_path / "e.csv").write_text("old")
    with pytest.raises(raised):
        ng.write(SPARSE, path)
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "old")]


@pytest.mark.parametrize(
    ("name", "message"),
    [("e.xlsx", "end the name in"), ("no/e.csv", "no folder"), ("folder.csv", "cannot write")],
)
def test_refused_destinations(tmp_path, name, message):
    (tmp_path / "folder.csv").mkdir()
    with pytest.raises(ng.InputError, match=message):
        ng.write(SPARSE, tmp_path / name)
    assert [path.name for path in tmp_path.iterdir()] == ["folder.csv"]


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".txt"])
@pytest.mark.parametrize(
    "labels", [AWKWARD, ["a,b", "c,d"], ["a;b", "c\td"], ["#a", "%b"], [-1, 5]]
)
@pytest.mark.parametrize("time", [3, 0.1, "2020-01-02", "2020-01-02T03:04:05.000006"])
def test_labels_times_and_attributes_read_back(tmp_path, suffix, labels, time):
    pairs = list(zip(labels, labels[::-1], strict=True))
    history = ng.History.from_edges(pairs, [time] * len(pairs), node_times={99: time})
    history = history.with_attributes(
        **{"fitness": {labels[0]: 0.1 + 0.2}, "=a b": {labels[1]: 1e-300}}
    )
    edges, nodes = tmp_path / f"e{suffix}", tmp_path / f"n{suffix}"
    ng.write(history, edges, nodes=nodes)
    assert ng.read(edges, node_times=nodes) == history


def test_no_cell_is_a_formula(tmp_path):
    ng.write(ng.History.from_edges([(label, "z") for label in AWKWARD]), path := tmp_path / "e.csv")
    with path.open(encoding="utf-8") as lines:
        assert not any(cell[0] in "=+-@" for row in csv.reader(lines) for cell in row)


def test_one_failure_keeps_both_files_back(tmp_path):
    with pytest.raises(ng.InputError, match="only a network"):
        ng.write(SPARSE, tmp_path / "e.csv", nodes=tmp_path / "n.parquet")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("suffix", [".parquet", ".graphml", ".csv", ".tsv", ".txt"])
@given(odd_histories())
def test_any_history_reads_back(suffix, history):
    with tempfile.TemporaryDirectory() as folder:
        edges, nodes = Path(folder, f"e{suffix}"), Path(folder, "n.csv")
        ng.write(history, edges, nodes=nodes)
        is_table = suffix not in (".parquet", ".graphml")
        options = {"directed": history.directed, "node_times": nodes} if is_table else {}
        again = ng.read(edges, **options)
    assert again == history
    assert hash(again) == hash(history)
    if suffix == ".parquet":
        assert (again.labels.dtype, again.times.dtype) == (
            history.labels.dtype,
            history.times.dtype,
        )
        assert np.array_equal(again.edges, history.edges)


def test_parquet_keeps_the_run_and_is_a_plain_table(tmp_path):
    history = ng.Price(2, 0.3).grow(50_000, rng=7)
    ng.write(history, path := tmp_path / "e.parquet")
    source = ng.read(path).provenance
    assert (source.seed, source.settings["model"]) == (7, "price")
    assert ng.Price(**source.settings["params"]) == ng.Price(2, 0.3)
    edges = pl.read_parquet(path).drop_nulls()
    assert edges["source", "target"].to_numpy().tolist() == history.edges.tolist()


def test_format_1_still_opens():
    history = ng.read(Path(__file__).with_name("format_1.parquet"))
    times = np.array(["1585-01-02", "1585-03-04"], "datetime64[D]")
    expected = ng.History.from_edges(
        [("007", "=b"), ("7", "007")], times, directed=True, node_times={"alone": times[1]}
    )
    assert history == expected.with_attributes(mass={"7": 0.5}, town={"007": "Delft"})
    assert (history.provenance.seed, history.provenance.n_undated) == (5, 1)


def test_newer_format_is_refused(tmp_path):
    metadata = {"netgrow": '{"format": 99, "version": "9.0"}'}
    pl.DataFrame({"a": [1]}).write_parquet(path := tmp_path / "e.parquet", metadata=metadata)
    with pytest.raises(ng.InputError, match="newer format; upgrade"):
        ng.read(path)


def test_graphml_opens_elsewhere_with_markup_as_text(tmp_path):
    history = ng.History.from_edges([("<b>", 'a&"b"')], [2**62], directed=True)
    ng.write(history, path := tmp_path / "e.graphml")
    assert list(nx.read_graphml(path).edges(data="time")) == [("<b>", 'a&"b"', 2**62)]


def test_an_input_is_never_replaced(tmp_path):
    ng.write(SPARSE, path := tmp_path / "e.csv")
    with pytest.raises(ng.InputError, match="also an input"):
        ng.write(ng.read(path).select(1), path)
    assert ng.read(path) == SPARSE


@pytest.mark.skipif(sys.platform == "win32", reason="it limits the size of files")
@pytest.mark.parametrize("name", ["e.csv", "e.parquet", "e.graphml", "e.csv.gz"])
def test_full_disk_keeps_the_old_file(tmp_path, name):
    (path := tmp_path / name).write_text("old")
    program = f"""
import resource, signal, numpy as np, netgrow as ng
history = ng.History.from_edges(np.random.default_rng(1).integers(10**6, size=(10**4, 2)))
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (9999, 9999))
try:
    ng.write(history, {str(path)!r})
except ng.InputError as error:
    print(error)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.stdout.startswith("cannot write"), done.stderr) == (True, "")
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "old")]


@pytest.mark.parametrize("name", ["name", "label"])
def test_graphml_keeps_numbers_as_labels_beside_names(tmp_path, name):
    history = SPARSE.with_attributes(**{name: list("abcd")})
    ng.write(history, path := tmp_path / "e.graphml")
    assert ng.read(path) == history
