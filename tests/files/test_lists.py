import pytest

import netgrow as ng
from netgrow.files.values import read_values
from netgrow.files.words import read_words


@pytest.fixture
def file(tmp_path):
    def file(content):
        (path := tmp_path / "list.txt").write_bytes(content.encode())
        return path

    return file


@pytest.mark.parametrize(
    ("content", "column", "n_empty"),
    [
        ("1.5\n20\n3e2\n", None, 0),
        ("\ufeff# sizes\r\n1.5\r\n\r\n20\r\nNA\r\n300", None, 2),
        ("Towns, by size\n\npeople in 2020\n1.5\n20\n300\n", None, 0),
        ("Towns\n2020-01-31\nsize\n1.5\n20\n300\n", None, 0),
        ("Size\n1,5\n20,0\n300,0\n", None, 0),
        ('"1,5"\n"20"\n"300"\n', None, 0),
        ("birth,death,size\n1,2,\n1,,1.5\n2,,20\n3,,300\n", None, 1),
        (",area\n0,1.5\n1,20\n2,300\n", None, 0),
        ("town;area\nA;1,5\nB;20\nC;300\n", "area", 0),
        ("7 1.5\n8 20\n9 300\n", 2, 0),
    ],
)
def test_values(file, content, column, n_empty):
    sample = read_values(file(content), column=column)
    assert sample.values.tolist() == [1.5, 20, 300]
    assert (f"{n_empty} empty cell" in sample.provenance.description[1]) == (n_empty > 0)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "one row for each value"),
        ("1x\n2\n3\n", "line 1 .* not a finite number"),
        ("1\n2\ninf\n", "line 3 .* not a finite number"),
        ("7\n8\n1,050\n", "line 3 .* thousands"),
        ("1,5\n2,5\n", "--column"),
        ("inf\n1\n2\n", "line 1 .* not a finite number"),
        ("size\nabout 1\n2\n", "line 2 .* not a finite number"),
        ("town,size\nA,1\nB,2\nTotal,3\n", "line 4 .* total"),
        ("a,b\n1,2\n", "--column"),
        ("id,size\n1,\n2,\n", "is empty"),
    ],
)
def test_refused_values(file, content, message):
    with pytest.raises(ng.InputError, match=message):
        read_values(file(content))


@pytest.mark.parametrize("cells", ["1,050\n2,000.5", "1.050\n2.000,5", "1\xa0050\n2 000,5"])
def test_proven_digit_grouping_is_read(file, cells):
    assert read_values(file(f"size\n{cells}\n")).values.tolist() == [1050, 2000.5]


def test_words(file):
    words = read_words(file("\ufeff[[Straße]] STRASSE, it's 2_b\r\nCafe\u0301 café हिंदी"))
    assert list(words) == ["strasse", "strasse", "it", "s", "2", "b", "café", "café", "हिंदी"]
    with pytest.raises(ng.InputError, match="no words"):
        read_words(file("?!"))


def test_a_node_tables_other_columns_become_attributes(read):
    history = read("a,b\nb,c\n", nodes="id;title;year;Fitness\nb;x;2;0,5\na;y;1;2\nc;3;3;4\n")
    assert {k: v.tolist() for k, v in history.attributes.items()} == {
        "title": ["y", "x", "3"],
        "fitness": [2, 0.5, 4],
    }
    history = read("from,to,time\n1,2,7\n", nodes="id,fitness\n1,5\n2,6\n")
    assert (history.node_times.tolist(), list(history.attributes)) == ([7, 7], ["fitness"])
    with pytest.raises(ng.InputError, match=r"line 3 .* not a finite number"):
        read("1,2\n", nodes="id,time,fitness\n1,1,2\n2,2,high\n")
