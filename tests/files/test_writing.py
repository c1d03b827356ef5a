import errno

import pytest

import netgrow as ng
from netgrow.files import writing

# Vertex 2 arrives before its first edge, and vertex 3 has none.
SPARSE = ng.History.from_edges([(1, 0), (2, 0)], [0, 5], node_times={2: 1, 3: 7})


@pytest.mark.parametrize("name", ["e.csv", "e.tsv", "e.txt", "e.csv.gz", "E.TXT.GZ"])
def test_write_then_read_is_equal(tmp_path, name):
    for history in ng.BarabasiAlbert(m=2).grow(50, rng=1), SPARSE:
        writing.write(history, tmp_path / name)
        assert ng.read(tmp_path / name) == history
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_written_text(tmp_path):
    writing.write(SPARSE, path := tmp_path / "e.csv")
    assert path.read_bytes() == b"source,target,time\n1,0,0\n2,0,5\n2,,1\n3,,7\n"


def test_compressed_bytes_depend_only_on_the_history(tmp_path):
    for name in "a.csv.gz", "b.csv.gz":
        writing.write(SPARSE, tmp_path / name)
    assert (tmp_path / "a.csv.gz").read_bytes() == (tmp_path / "b.csv.gz").read_bytes()


@pytest.mark.parametrize(
    ("failure", "raised"),
    [(OSError(errno.ENOSPC, "No space"), ng.InputError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_failure_leaves_only_the_old_file(tmp_path, monkeypatch, failure, raised):
    def fail(history, stream, separator):
        stream.write(b"source,")
        raise failure

    monkeypatch.setattr(writing, "write_rows", fail)
    (path := tmp_path / "e.csv").write_text("old")
    with pytest.raises(raised):
        writing.write(SPARSE, path)
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "old")]


@pytest.mark.parametrize(
    ("name", "message"),
    [("e.xlsx", "end the name in"), ("no/e.csv", "no folder"), ("folder.csv", "cannot write")],
)
def test_refused_destinations(tmp_path, name, message):
    (tmp_path / "folder.csv").mkdir()
    with pytest.raises(ng.InputError, match=message):
        writing.write(SPARSE, tmp_path / name)
    assert [path.name for path in tmp_path.iterdir()] == ["folder.csv"]
