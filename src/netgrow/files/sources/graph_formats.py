"""GraphML, GML, Pajek, GEXF and Matrix Market, through other libraries' readers.

Each text is first mended where its reader would lose digits, times or a direction.
"""

import contextlib
import dataclasses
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
from netgrow.files.table import Declared, Source

Attributes = dict[str, list[Any]]

# Memory at the peak of reading, for each byte of the file.
_BYTES_PER_BYTE = {"GraphML": 8, "GML": 22, "Pajek": 22, "GEXF": 32, "Matrix Market": 12}
_XML_START = r"(<\?.*?\?>\s*|<!--.*?-->\s*|<!DOCTYPE[^>]*>\s*)*+<(\w+:)?"
_XML_DECLARATION = re.compile(r"\A\s*(<\?xml.*?\?>)?", re.DOTALL)
_GRAPHML_KEY = re.compile(r"(?s)<key(\s[^<]*?)(?:/>|>((?:(?!</?key\b).)*+)</key>)")
_GML_VALUE = re.compile(
    r'"[^"]*"|\b(?P<key>id|source|target)\s+(?P<id>"[^"]*"|[^\s\[\]]+)'
    r"|(?<!\S)(?P<long>-?[\d.]{16,}+)(?!\S)"
)
_GEXF_EDGE_TYPE = re.compile(r"""<edge\b[^<>]*?\stype=(["'])(\w+)""")
_GEXF_STARTS = "(?:timestamps?|intervals|startopen)="
_NAMES = "name", "label", "id"
_PAJEK_COUNT = re.compile(r"(?im)^\s*\*vertices\s+(\S+)")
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
            require_room_to_read(name, _BYTES_PER_BYTE[kind] * text.content.size())
            with _refusing(name, kind):
                source = reader(name, text.read())
            description = source.table.description + text.describe()
            return source._replace(table=dataclasses.replace(source.table, description=description))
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
    titles: dict[str, str] = {}

    def as_text(key: re.Match[str]) -> str:
        # igraph rounds numbers, skips keys for all, and refuses two of one name.
        fields = _fields(key[1])
        titles[alias := f"k{len(titles)}"] = html.unescape(fields.get("attr.name", fields["id"]))
        return "".join(
            f'<key id="{fields["id"]}" for="{owner}" attr.name="{alias}" attr.type="string">'
            f"{key[2] or ''}</key>"
            for owner in ("node", "edge")
            if fields.get("for", "all") in (owner, "all") and "yfiles.type" not in fields
        )

    def titled(columns: Attributes) -> Attributes:
        merged: Attributes = {}
        for alias, values in columns.items():  # networkx writes a key for each type of value
            earlier = merged.get(titles[alias], values)
            merged[titles[alias]] = [a or b for a, b in zip(earlier, values, strict=True)]
        return merged

    text = _GRAPHML_KEY.sub(as_text, _bare_xml(text))
    n_edges = len(re.findall(r"<(?:\w+:)?(?:hyper)?edge\s", text))
    marks = re.findall(r"""<edge\b[^<>]*?\sdirected=["'](\w+)""", text)
    # igraph ignores single edges' directions, and keeps their ends in order only if directed.
    text, n_undirected = re.subn(r"(edgedefault=.)un", r"\1", text, count=1)
    directed = _direction([mark in ("true", "1") for mark in marks], n_edges, not n_undirected)
    graph = _igraph("graphml", text)
    edges, nodes = map(graphs.attributes_of_igraph, (graph.es, graph.vs))
    ids = [label.replace("&#38;", "&") for label in nodes.pop("id", [])]  # left by libxml2
    edges.pop("id", None)
    edges, nodes = titled(edges), titled(nodes)
    if labels.OWN_GRAPH not in text:
        ids = _named(ids, nodes)
    _require_all(name, n_edges, graph.ecount())
    return _source(name, "GraphML", ids, graph.get_edgelist(), edges, nodes, directed)


def _bare_xml(text: str) -> str:
    """Remove the comments, and the declaration, whose encoding no longer holds."""
    return re.sub(r"(?s)<!--.*?(-->|\Z)", "", _XML_DECLARATION.sub("", text))


def _fields(tag: str) -> dict[str, str]:
    return {key: value for key, _, value in re.findall(r"""\s([\w.]+)\s*=\s*(["'])(.*?)\2""", tag)}


def _gml(name: str, text: str) -> Source:
    serials: dict[str, int] = {}

    def exact(found: re.Match[str]) -> str:
        # igraph holds every number as a float, and takes no text for an id.
        if found["id"]:
            serial = serials.setdefault(found["id"].strip('"'), len(serials))
            return f"{found['key']} {serial}"
        return f'"{found["long"]}"' if found["long"] else found[0]

    graph = _igraph("gml", _GML_VALUE.sub(exact, text.replace("Creator Gephi", "", 1)))
    edges, nodes = (
        {key: [_from_gml(value) for value in values] for key, values in columns.items()}
        for columns in map(graphs.attributes_of_igraph, (graph.es, graph.vs))
    )
    spellings = dict(enumerate(map(_from_gml, serials)))
    for key in nodes.keys() & {"id", "source", "target"}:
        nodes[key] = list(map(spellings.get, nodes[key]))
    edges.pop("id", None)
    ids = nodes.pop("id", [])
    ids = graphs.take_names(nodes, ["label"]) or _named(ids, nodes)
    is_mixed = not {None, graph.is_directed()}.issuperset(edges.pop("directed", ()))
    directed: Declared = "mixed" if is_mixed else graph.is_directed()
    return _source(name, "GML", ids, graph.get_edgelist(), edges, nodes, directed)


def _from_gml(value: Any) -> Any:
    if isinstance(value, str):  # igraph leaves numeric entities as they are
        return re.sub(r"&#x?\w+;", lambda found: html.unescape(found[0]), value) or None
    return int(value) if float(value).is_integer() and abs(value) < 2**53 else value


def _pajek(name: str, text: str) -> Source:
    text = re.sub(r"(?m)^[ \t]*+(%.*)?$", "%", text.rstrip()) + "\n"  # an empty line would end it
    if count := _PAJEK_COUNT.search(text):
        require_plausible_count(name, int(float(count[1])), len(text))
    # The last heading would set the direction, though Pajek saves empty sections too.
    text = re.sub(r"(?im)^\s*\*(arcs|edges).*\n(?=(%\n)*+(\s*\*|\Z))", "%\n", text)
    text = re.sub(r"(?m)^(\s*\*\w+)\s*:.*", r"\1", text)  # the name of one relation among several
    headings = list(re.finditer(r"(?im)^\s*\*(arcs|edges|matrix)", text))
    if not headings and count and re.fullmatch(r"(\s*[^\s\"]+ *\n)+", text[count.end() :]):
        return _partition(name, text[count.end() :], int(count[1]))
    # igraph has no time intervals, such as [5-8,12], but takes a named value at an edge's end.
    interval = r'(?m)^([ \t]*(\d++)(?:[^"\[\n]|"[^"\n]*")*+)(?<=[\s"])\[(\d++)[^\]\n]*\]'
    cut = headings[0].start() if headings else len(text)
    head, tail = text[:cut], text[cut:]
    starts = {int(number): start for _, number, start in re.findall(interval, head)}
    graph = _igraph(
        "pajek", re.sub(interval, r"\1", head) + re.sub(interval, r'\1 time "\3"', tail)
    )
    edges, nodes = map(graphs.attributes_of_igraph, (graph.es, graph.vs))
    numbers = list(range(1, graph.vcount() + 1))
    nodes = {key: values for key, values in nodes.items() if key not in ("x", "y", "z", "shape")}
    nodes |= {"time": list(map(starts.get, numbers))} if starts else {}
    directed = _direction([found[1].lower() != "edges" for found in headings], 0, True)
    ids = _named(numbers, nodes)
    return _source(name, "Pajek", ids, graph.get_edgelist(), edges, nodes, directed)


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

    text = _bare_xml(text)
    n_edges = len(re.findall(r"<edge\s", text))
    marked = [kind != "undirected" for _, kind in _GEXF_EDGE_TYPE.findall(text)]
    is_default = bool(re.search(r"""defaultedgetype=["']directed""", text))
    directed = _direction(marked, n_edges, is_default)
    # networkx knows few namespaces and types, refuses an edge of another kind than its graph's,
    # has no timestamps, needs both ends of a spell, and would round long times.
    opening = f'<graph timeformat="string" defaultedgetype="{"" if directed else "un"}directed">'
    for pattern, replacement in [
        (r"""(xmlns=["'])https?://(?:www\.)?gexf\.net/[\w.]+""", r"\1http://gexf.net/1.3"),
        (r"<graph\b[^<>]*>", opening),
        (r"""(<attribute\s[^<>]*?\btype=["'])\w+""", r"\1string"),
        (r"""(<edge\b[^<>]*?)\stype=["'](?:un)?directed["']""", r"\1"),
        (r"(<(?:node|edge|spell|attvalue)\b[^<>]*?\s)" + _GEXF_STARTS, r"\1start="),
    ]:
        text = re.sub(pattern, replacement, text)
    graph = nx.read_gexf(io.BytesIO(text.encode()))
    for kind, items in [
        ("node", graph.nodes.values()),
        ("edge", (data for _, _, data in graph.edges(data=True))),
    ]:
        for data in items:
            starts = [spell[0] for spell in data.get("spells", ()) if spell[0] != "None"]
            data.update(graph.graph.get(f"{kind}_default", {}) | data)
            for key in [key for key, value in data.items() if isinstance(value, list | dict)]:
                del data[key]  # drawing, and values that change
            data.pop("end", None)
            data.update({"start": starts[0]} if starts else {})
    ends, columns = graphs.parts_of_networkx(graph)
    edges, nodes = map(dict, columns)
    _require_all(name, n_edges, len(ends))
    return _source(name, "GEXF", _named(list(graph), nodes), ends, edges, nodes, directed)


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


def _direction(marked: list[bool], n_edges: int, default: bool) -> Declared:
    """Return a graph's direction, given that of each edge which states its own."""
    kinds = {*marked, default} if len(marked) < max(n_edges, 1) else set(marked)
    return "mixed" if len(kinds) > 1 else kinds.pop()


def _named(ids: list[Any], nodes: Attributes) -> list[Any]:
    """Return the labels: where the ids only count the vertices, an attribute that names them."""
    numbers = as_column(ids).cast(pl.String).str.strip_prefix("n").cast(pl.Float64, strict=False)
    is_count = not numbers.has_nulls() and set(numbers) <= set(range(len(ids) + 1))
    nodes.update({key: _trimmed(nodes[key]) for key in nodes.keys() & set(_NAMES)})
    if is_count and (names := graphs.take_names(nodes, _NAMES)):
        ids = names
    if nodes.get("label") == ids:
        del nodes["label"]
    return ids


def _trimmed(values: list[Any]) -> list[Any]:
    return [value.strip() or None if isinstance(value, str) else value for value in values]


def _source(
    name: str,
    kind: str,
    ids: list[Any],
    ends: Any,
    edges: Attributes,
    nodes: Attributes,
    directed: Declared,
) -> Source:
    edge_columns, node_columns = (
        [(key, _trimmed(values)) for key, values in part.items()] for part in (edges, nodes)
    )
    columns, decode = (edge_columns, node_columns), labels.from_markup
    source = graphs.graph_source(
        name, kind, ids, ends, columns, directed=directed is True, decode=decode
    )
    return source._replace(directed=directed)


def _require_all(name: str, n_written: int, n_read: int) -> None:
    if n_written > n_read:
        raise InputError(
            f"{name} lists {n_written:,} edges, of which {n_read:,} can be read; "
            "export one flat graph, with two ends and a different id for each edge"
        )


_FORMATS: dict[str, tuple[str, Callable[[str, str], Source] | None]] = {
    "Matrix Market": (r"%+MatrixMarket", _matrix_market),
    "Pajek": (r"(%[^\n]*\n\s*)*+\*(network|vertices)\b", _pajek),
    "GraphML": (_XML_START + r"graphml\b", _graphml),
    "GEXF": (_XML_START + r"gexf\b", _gexf),
    "GML": (r"((#|Creator\b|Version\b)[^\n]*\n\s*)*+graph\s*\[", _gml),
    "HTML or XML": (r"<(\?xml|!doctype|html)\b", None),
    "DOT": (r"(/\*.*?\*/\s*)?(strict )?(di)?graph\b( \S+)?\s*\{", None),
    "JSON": (r'\{\s*"|\[\s*[\[{]', None),
}
