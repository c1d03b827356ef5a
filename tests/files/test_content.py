import bz2
import gzip
import io
import lzma
import sys
import tarfile
import tracemalloc
import zipfile

import pytest

import netgrow as ng
from netgrow.core import limits
from netgrow.files.sources import decoding

TEXT = "source,target\nJosé,Zoë\n"
BANNER = "%%MatrixMarket matrix coordinate pattern general\n"
PACKED = gzip.compress(b"1,2\n" * 999)


def zipped(members):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return buffer.getvalue()


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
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
        ("e.zip", zipped({"e.csv": TEXT})[:-9], "cannot be read"),
        ("e.zip", zipped({"a.csv": TEXT, "b.csv": TEXT}), "files 'a.csv', 'b.csv'.*e.zip/a.csv"),
        ("e.parquet", b"PAR1" + bytes(99), "cannot be read as Parquet"),
        ("e.xlsx", zipped({"xl/workbook.xml": "<"}), "cannot be read as a spreadsheet"),
        ("e.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "neither text nor"),
        ("e.bin", bytes(9999), "neither text nor"),
        ("e.bz2", bz2.compress(b"1,2\n" * 2**25), "over 200 times its size"),
        ("e.csv", b"1,2\n" + b"3" * 2**24, "line of over"),
        ("e.net", "*Vertices 900000000\n*Edges\n1 2\n", "declares 900,000,000 vertices"),
        ("e.net", "*Vertices 2\n*Edges\n1 3\n", "cannot be read as Pajek"),
        ("e.mtx", f"{BANNER}{10**9} {10**9} 1\n1 2\n", "declares 1,000,000,000 vertices"),
        ("e.mtx", f"{BANNER}3 3 {10**11}\n1 2\n", "more than it holds"),
        ("e.mtx", f"{BANNER}3 3 2\n1 2\n", "cannot be read as Matrix Market"),
        ("e.graphml", "<?xml version='1.0'?>\n<graphml>\n", "cannot be read as GraphML"),
        ("e.gexf", "<gexf><graph>", "cannot be read as GEXF"),
        ("e.gml", "graph [\n node [\n", "cannot be read as GML"),
        ("e.json", '{"from": 1, "to": 2}\n', "JSON"),
        ("e.csv", "<!DOCTYPE html>\n<p>Not found, sorry</p>\n", "HTML"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_refused_files(read, name, data, cause):
    with pytest.raises(ng.InputError, match=f"{name} .*{cause}"):
        read(data, name=name)


@pytest.mark.parametrize(
    ("path", "cause"),
    [("no.csv", "no.csv: no such file"), (".", "folder")],
)
def test_refused_paths(tmp_path, monkeypatch, path, cause):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ng.InputError, match=cause):
        ng.read(path)


def test_text_beyond_memory_is_refused(read, monkeypatch):
    monkeypatch.setattr(limits, "memory_size", lambda: 100)
    with pytest.raises(ng.InputError, match="too large to read"):
        read(PACKED)


def test_small_file_allocates_little(read):
    read(TEXT)
    tracemalloc.start()
    try:
        read(TEXT)
        assert tracemalloc.get_traced_memory()[1] < 10**7
    finally:
        tracemalloc.stop()


def test_other_encodings_are_named(read):
    text = "source,target\nŁódź,Šť\n"
    assert read(text.encode("cp1250"), encoding="cp1250") == read(text)
    assert "--encoding" in read(TEXT.encode("cp1252")).provenance.description[0]
    with pytest.raises(ng.InputError, match="not all utf-8 text"):
        read(TEXT.encode("cp1252"), encoding="utf-8")
    with pytest.raises(ng.InputError, match="no encoding 'klingon'"):
        read(TEXT, encoding="klingon")


def test_archives(read, tmp_path):
    members = {"net/e.csv": TEXT, "net/readme.html": "<html>", "__MACOSX/._e.csv": "\0"}
    assert read(zipped(members), name="e.zip") == read(TEXT)
    (tmp_path / "two.zip").write_bytes(zipped({"a.csv": "1,2\n", "d/b.csv": TEXT}))
    assert ng.read(tmp_path / "two.zip" / "b.csv") == read(TEXT)
    (tmp_path / "out.x").write_text("% asym unweighted\n1 2\n")
    with tarfile.open(tmp_path / "x.tar.bz2", "w:bz2") as bundle:
        for name in "x/README.x", "x/out.x", "x/ent.x.name":
            bundle.add(tmp_path / "out.x", name)
    assert ng.read(tmp_path / "x.tar.bz2") == ng.History.from_edges([(1, 2)], directed=True)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_standard_input(read, monkeypatch, pack):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(pack(TEXT.encode()))))
    assert ng.read("-") == read(TEXT)


def test_blocks_agree_with_one_another(read, monkeypatch):
    rows = [f"{i},{i + 1},{i}" for i in range(40)] + ['"a\n\nb",007,2.5', "# note", f"é,{2**40},50"]
    text = "from,to,time\n" + "\n".join(rows) + "\n"
    whole = read(text.encode("cp1252"))
    assert {"007", "7", "a\n\nb", "é"} <= set(whole.labels)
    for size in range(25, 45):
        monkeypatch.setattr(decoding, "LONGEST_LINE", size)
        assert read(text.encode("cp1252")) == whole
        with pytest.raises(ng.InputError, match=r"line 47 \('1,2,soon'\)"):
            read(text + "1,2,soon\n")


def test_a_member_named_in_full(read, tmp_path):
    (tmp_path / "e.zip").write_bytes(zipped({"old/e.csv": "1,2\n", "e.csv": TEXT}))
    assert ng.read(tmp_path / "e.zip" / "e.csv") == read(TEXT)


def test_wide_and_empty_rows_beyond_memory_are_refused(read, monkeypatch):
    monkeypatch.setattr(limits, "memory_size", lambda: 10**7)
    with pytest.raises(ng.InputError, match="too large to read"):
        read("1," * 999 + "1\n" * 2 + "\n" * 9999)


@pytest.mark.skipif(sys.platform != "linux", reason="it reads a cap on the address space")
def test_a_cap_counts_as_the_memory(monkeypatch):
    monkeypatch.setattr(limits.psutil.Process, "rlimit", lambda self, resource: (10**6, -1))
    assert limits.memory_size() == 10**6
