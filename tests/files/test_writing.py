import csv
import errno

import pytest

import netgrow as ng
from netgrow.files import sheets, writing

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
AWKWARD += ["i,j", "k;l", "m\tn", "o  p", "q|r", "s\nt", "source", "target", "007", "é"]


def write(history, path):
    writing.write({path: sheets.of_edges(history)})


@pytest.mark.parametrize("name", ["e.csv", "e.tsv", "e.txt", "e.csv.gz", "E.TXT.GZ"])
def test_write_then_read_is_equal(tmp_path, name):
    for history in ng.BarabasiAlbert(m=2).grow(50, rng=1), SPARSE:
        write(history, tmp_path / name)
        assert ng.read(tmp_path / name) == history
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_written_text(tmp_path):
    write(SPARSE, path := tmp_path / "e.csv")
    assert path.read_bytes() == b"source,target,time\n1,0,0\n2,0,5\n2,,1\n3,,7\n"


def test_compressed_bytes_depend_only_on_the_history(tmp_path):
    for name in "a.csv.gz", "b.csv.gz":
        write(SPARSE, tmp_path / name)
    assert (tmp_path / "a.csv.gz").read_bytes() == (tmp_path / "b.csv.gz").read_bytes()


@pytest.mark.parametrize(
    ("failure", "raised"),
    [(OSError(errno.ENOSPC, "No space"), ng.InputError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_failure_leaves_only_the_old_file(tmp_path, monkeypatch, failure, raised):
    def fail(sheet, stream, separator):
        stream.write(b"source,")
        raise failure

    monkeypatch.setattr(writing, "write_rows", fail)
    (path := tmp_path / "e.csv").write_text("old")
    with pytest.raises(raised):
        write(SPARSE, path)
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "old")]


@pytest.mark.parametrize(
    ("name", "message"),
    [("e.xlsx", "end the name in"), ("no/e.csv", "no folder"), ("folder.csv", "cannot write")],
)
def test_refused_destinations(tmp_path, name, message):
    (tmp_path / "folder.csv").mkdir()
    with pytest.raises(ng.InputError, match=message):
        write(SPARSE, tmp_path / name)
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
    writing.write({edges: sheets.of_edges(history), nodes: sheets.of_nodes(history)})
    assert ng.read(edges, node_times=nodes) == history


def test_no_cell_is_a_formula(tmp_path):
    write(ng.History.from_edges([(label, "z") for label in AWKWARD]), path := tmp_path / "e.csv")
    with path.open(encoding="utf-8") as lines:
        assert not any(cell[0] in "=+-@" for row in csv.reader(lines) for cell in row)


def test_one_failure_keeps_both_files_back(tmp_path):
    paths = tmp_path / "e.csv", tmp_path / "no" / "n.csv"
    with pytest.raises(ng.InputError):
        writing.write({path: sheets.of_edges(SPARSE) for path in paths})
    assert not list(tmp_path.iterdir())
