"""GraphML, GML, Pajek, GEXF and Matrix Market, through other libraries' readers.

Each text is first mended where its reader would lose digits, times or a direction.
"""

import contextlib
import html
import io
import re
import tempfile
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import polars as pl

from netgrow.core.errors import InputError
from netgrow.core.limits import require_plausible_count, require_room_to_read
from netgrow.files import labels
from netgrow.files.sources import graphs
from netgrow.files.sources.decoding import Text
from netgrow.files.sources.frames import as_column, table_of
from netgrow.files.table import Source

_BYTES_PER_BYTE = 12  # at the peak of reading GEXF
_XML_START = r"(<\?.*?\?>\s*|<!--.*?-->\s*|<!DOCTYPE[^>]*>\s*)*+<(\w+:)?"
_XML_DECLARATION = re.compile(r"\A\s*(<\?xml.*?\?>)?", re.DOTALL)  # its encoding no longer holds
_PAJEK_COUNT = re.compile(r"(?im)^\s*\*vertices\s+(\d+)")
_PAJEK_MISSING = "9999998", "9999999"


def read_graph(text: Text) -> Source | None:
    """Read a text if it begins as a graph format does."""
    start, name = text.read(2**16).lstrip(), text.content.name
    for kind, (beginning, reader) in _FORMATS.items():
        if re.match(beginning, start, re.IGNORECASE | re.DOTALL):
            if reader is None:
                raise InputError(
                    f"{name} is in {kind} format, which netgrow does not read; export it as "
                    "GraphML, or as CSV with a row for each edge"
                )
            require_room_to_read(name, _BYTES_PER_BYTE * text.content.size())
            with _refusing(name, kind):
                return reader(name, text.read())
    return None


@contextlib.contextmanager
def _refusing(name: str, kind: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of drawing attributes that a reader leaves out
            yield
    except (InputError, MemoryError):
        raise
    except Exception as error:  # the readers raise whatever their parsing runs into
        cause = re.sub(r"^Error at \S+ | -- [\w ]+$", "", " ".join(str(error).split()))
        raise InputError(
            f"{name} cannot be read as {kind} ({cause[:200]}); check that it is whole, or export "
            "it again"
        ) from None


def _graphml(name: str, text: str) -> Source:
    # igraph holds every number as a float, and ignores the direction of single edges.
    text = re.sub(r"""attr\.type=(["'])(int|long|float|double)\1""", 'attr.type="string"', text)
    graph = _igraph("graphml", _XML_DECLARATION.sub("", text))
    edges, nodes = map(graphs.attributes_of_igraph, (graph.es, graph.vs))
    edges.pop("id", None)
    ids = [label.replace("&#38;", "&") for label in nodes.pop("id", [])]  # left by libxml2
    source = _source(name, "GraphML", ids, graph.get_edgelist(), edges, nodes, graph.is_directed())
    _require_all(source, r"<(\w+:)?(hyper)?edge\s", re.sub(r"(?s)<!--.*?-->", "", text))
    other = "false" if graph.is_directed() else "true"
    is_mixed = re.search(rf"""<edge\s[^>]*\bdirected=["']{other}""", text)
    return source._replace(directed="mixed", keeps_arrows=False) if is_mixed else source


def _gml(name: str, text: str) -> Source:
    long_number = r'("[^"]*")|(?<!\bid )(?<!source )(?<!target )(?<!\S)(-?[\d.]{16,})(?!\S)'
    graph = _igraph("gml", re.sub(long_number, lambda found: found[1] or f'"{found[2]}"', text))
    edges, nodes = (
        {key: [_from_gml(value) for value in values] for key, values in columns.items()}
        for columns in map(graphs.attributes_of_igraph, (graph.es, graph.vs))
    )
    ids = graphs.take_names(nodes, ["label"]) or nodes["id"]
    nodes.pop("id", None)
    return _source(name, "GML", ids, graph.get_edgelist(), edges, nodes, graph.is_directed())


def _from_gml(value: Any) -> Any:
    if isinstance(value, str):  # igraph leaves numeric entities as they are
        return re.sub(r"&#x?\w+;", lambda found: html.unescape(found[0]), value) or None
    return int(value) if float(value).is_integer() and abs(value) < 2**53 else value


def _pajek(name: str, text: str) -> Source:
    text = re.sub(r"(?m)^[ \t]*(%.*)?$", "%", text.rstrip()) + "\n"  # an empty line would end it
    if count := _PAJEK_COUNT.search(text):
        require_plausible_count(name, int(count[1]), len(text))
    # The last heading would set the direction, though Pajek saves empty sections too.
    text = re.sub(r"(?im)^\s*\*(arcs|edges).*\n(?=(%\n)*+(\s*\*|\Z))", "%\n", text)
    kinds = {kind.lower() for kind in re.findall(r"(?im)^\s*\*(arcs|edges|matrix)", text)}
    if not kinds and count and re.fullmatch(r"(\s*[^\s\"]+ *\n)+", text[count.end() :]):
        return _partition(name, text[count.end() :], int(count[1]))
    # igraph has no time intervals, such as [5-8,12], but takes a named value at an edge's end.
    cut = found.start() if (found := re.search(r"(?im)^\s*\*(arcs|edges|matrix)", text)) else None
    interval = r'(?m)^( *(\d+)(?:[^"\[\n]|"[^"\n]*")*+)\[(\d+)[^\]\n]*\]'
    head, tail = text[:cut], text[cut:] if cut else ""
    starts = {int(number): start for _, number, start in re.findall(interval, head)}
    graph = _igraph(
        "pajek", re.sub(interval, r"\1", head) + re.sub(interval, r'\1 time "\3"', tail)
    )
    edges, nodes = map(graphs.attributes_of_igraph, (graph.es, graph.vs))
    numbers = list(range(1, graph.vcount() + 1))
    nodes = {key: nodes[key] for key in nodes.keys() - {"x", "y", "z", "shape"}}
    nodes |= {"time": list(map(starts.get, numbers))} if starts else {}
    source = _source(
        name, "Pajek", numbers, graph.get_edgelist(), edges, nodes, "edges" not in kinds
    )
    is_mixed = "edges" in kinds and len(kinds) > 1
    return source._replace(directed="mixed", keeps_arrows=False) if is_mixed else source


def _partition(name: str, lines: str, n_nodes: int) -> Source:
    """Read Pajek's ``.clu`` or ``.vec``: a value for each vertex, in their order."""
    values = [word for word in lines.split() if word != "%"]
    if len(values) != n_nodes:
        raise InputError(
            f"{name} declares {n_nodes:,} vertices and has {len(values):,} values; "
            "check that it is whole"
        )
    known = [None if value in _PAJEK_MISSING else value for value in values]
    table = table_of(name, [("time", known)], "a Pajek partition, in the order of the vertices")
    return Source(table, is_in_vertex_order=True)


def _gexf(name: str, text: str) -> Source:
    import networkx as nx

    # networkx knows no timestamps, needs both ends of a spell, and would round long times.
    text = re.sub(
        r"(<(?:node|edge|spell|attvalue)\b[^>]*\s)(?:timestamp|startopen)=", r"\1start=", text
    )
    text = re.sub(r"""\stimeformat=(["']).*?\1""", "", _XML_DECLARATION.sub("", text))
    text = re.sub(r"<graph\b", '<graph timeformat="string"', text, count=1)
    graph = nx.read_gexf(io.BytesIO(text.encode()))
    for data in [*graph.nodes.values(), *(data for _, _, data in graph.edges(data=True))]:
        starts = [spell[0] for spell in data.get("spells", ()) if spell[0] != "None"]
        for key in [key for key, value in data.items() if isinstance(value, list | dict)]:
            del data[key]  # drawing, and values that change
        data.pop("end", None)
        data.update({"start": starts[0]} if starts else {})
    ends, (edges, nodes) = graphs.parts_of_networkx(graph)
    source = _source(name, "GEXF", list(graph), ends, dict(edges), dict(nodes), graph.is_directed())
    _require_all(source, r"<edge\s", re.sub(r"(?s)<!--.*?-->", "", text))
    return source


def _matrix_market(name: str, text: str) -> Source:
    from scipy import io as scipy_io

    data = b"%%" + text.lstrip().lstrip("%").encode()  # Network Repository writes one %
    n_rows, n_columns, n_entries, _, _, symmetry = scipy_io.mminfo(io.BytesIO(data))
    require_plausible_count(name, max(n_rows, n_columns), len(data))
    if n_entries > len(data):
        raise ValueError(f"it declares {n_entries:,} entries, more than it holds")
    matrix = scipy_io.mmread(io.BytesIO(data))
    numbers = range(1, n_rows + 1), range(1, n_columns + 1)
    return graphs.of_matrix(matrix, name, "Matrix Market", numbers, symmetry == "general")


def _igraph(kind: str, text: str) -> Any:
    import igraph

    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "graph")).write_bytes(text.encode())
        return igraph.read(str(path), format=kind)


def _source(
    name: str,
    kind: str,
    ids: list[Any],
    ends: Any,
    edges: dict[str, list[Any]],
    nodes: dict[str, list[Any]],
    directed: bool,
) -> Source:
    """Return a file's graph. Where its ids only count the vertices, their names are the labels."""
    edges, nodes = (
        {key: [None if value == "" else value for value in values] for key, values in part.items()}
        for part in (edges, nodes)
    )
    numbers = as_column(ids).cast(pl.String).str.strip_prefix("n").cast(pl.Float64, strict=False)
    is_count = not numbers.has_nulls() and set(numbers) <= set(range(len(ids) + 1))
    if is_count and (names := graphs.take_names(nodes, ["name", "label"])):
        ids = names
    if nodes.get("label") == ids:
        del nodes["label"]
    columns = list(edges.items()), list(nodes.items())
    return graphs.graph_source(
        name, kind, ids, ends, columns, directed=directed, decode=labels.from_markup
    )


def _require_all(source: Source, tag: str, text: str) -> None:
    if (n_written := len(re.findall(tag, text))) > (n_read := len(source.table.cells)):
        raise InputError(
            f"{source.table.name} lists {n_written:,} edges, of which {n_read:,} can be read; "
            "export one flat graph, with two ends and a different id for each edge"
        )


_FORMATS: dict[str, tuple[str, Callable[[str, str], Source] | None]] = {
    "Matrix Market": (r"%+MatrixMarket", _matrix_market),
    "Pajek": (r"(%[^\n]*\n\s*)*+\*(network|vertices)\b", _pajek),
    "GraphML": (_XML_START + r"graphml\b", _graphml),
    "GEXF": (_XML_START + r"gexf\b", _gexf),
    "GML": (r"((#|Creator\b|Version\b)[^\n]*\n\s*)*+graph\s*\[", _gml),
    "HTML or XML": (r"<(\?xml|!doctype|html)\b", None),
    "DOT": (r"(strict )?(di)?graph\b( \S+)?\s*\{", None),
    "JSON": (r'\{\s*"|\[\s*[\[{]', None),
}
