import bz2
import gzip
import io
import lzma
import tracemalloc
import zipfile

import polars as pl
import pytest

import netgrow as ng
from netgrow.files import content

TEXT = "source,target\nJosé,Zoë\n"
PACKED = gzip.compress(b"1,2\n" * 999)


def zipped():
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("edges.csv", TEXT)
    return buffer.getvalue()


def parquet():
    pl.DataFrame({"source": [1], "target": [2]}).write_parquet(buffer := io.BytesIO())
    return buffer.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(read, encoding, line_end):
    assert read(TEXT.replace("\n", line_end).encode(encoding)).labels.tolist() == ["José", "Zoë"]


@pytest.mark.parametrize(
    ("name", "module"), [("e.csv.gz", gzip), ("e.csv", gzip), ("e.bz2", bz2), ("e.xz", lzma)]
)
def test_compression(read, name, module):
    assert read(module.compress(TEXT.encode()), name=name) == read(TEXT)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("e.csv", "", "is empty"),
        ("e.csv", " \n\n", "is empty"),
        ("e.csv", "source,target\n", "no rows of data"),
        ("e.csv", "1\n2\n", "is not a table"),
        ("e.gz", PACKED[:-5], "cannot be read"),
        ("e.gz", PACKED[:10] + b"\xff" * 40, "cannot be read"),
        ("e.zst", "1,2\n", "cannot be read"),
        ("e.zip", zipped(), "not plain text"),
        ("e.parquet", parquet(), "not plain text"),
        ("e.csv", "source,target\n1,2\n".encode("utf-16-le"), "not plain text"),
        ("e.net", '% note\n*Vertices 2\n1 "a"\n2 "b"\n', "Pajek"),
        ("e.mtx", "%%MatrixMarket matrix coordinate real general\n3 3 1\n1 2 1\n", "Matrix Market"),
        ("e.graphml", "<?xml version='1.0'?>\n<graphml>\n", "GraphML"),
        ("e.gml", "graph [\n node [\n", "GML"),
        ("e.json", '{"from": 1, "to": 2}\n', "JSON"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refused_files(read, name, data, cause):
    with pytest.raises(ng.InputError, match=f"{name} .*{cause}"):
        read(data, name=name)


@pytest.mark.parametrize(
    ("path", "cause"),
    [("no.csv", "no.csv: no such file"), (".", "folder"), ("-", "standard input")],
)
def test_refused_paths(tmp_path, monkeypatch, path, cause):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ng.InputError, match=cause):
        ng.read(path)


def test_text_beyond_memory_is_refused(read, monkeypatch):
    monkeypatch.setattr(content, "memory_size", lambda: 1000)
    with pytest.raises(ng.InputError, match="more than this machine's memory"):
        read(PACKED)


def test_small_file_allocates_little(read):
    read(TEXT)
    tracemalloc.start()
    try:
        read(TEXT)
        assert tracemalloc.get_traced_memory()[1] < 10**7
    finally:
        tracemalloc.stop()
