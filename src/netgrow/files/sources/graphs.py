"""The graphs of networkx and igraph, and SciPy's sparse matrices, as tables."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl

from netgrow.core.errors import InputError
from netgrow.core.limits import require_room
from netgrow.files.labels import bipartite, new_codes
from netgrow.files.sources.frames import Columns, as_column, of_records, table_of
from netgrow.files.table import Decoder, Source

_BYTES_PER_NODE = 100


def graph_source(
    name: str,
    kind: str,
    labels: Any,
    ends: Any,
    attributes: tuple[Columns, Columns],
    *,
    directed: bool,
    decode: Decoder | None = None,
) -> Source:
    """Return a graph, given its edges' ends as positions and its edges' and vertices' columns."""
    vertices = as_column(labels)
    if vertices.has_nulls() or vertices.n_unique() < len(vertices):
        raise InputError(f"{name} has vertices whose labels are empty or read alike; rename them")
    if vertices.dtype == pl.String:
        vertices = vertices.cast(new_codes())
    ends = np.asarray(ends, np.int64).reshape(-1, 2)
    sources, targets = ends.T if directed else np.sort(ends).T[::-1]  # the newcomer first, as grown
    edges = [("source", vertices.gather(sources)), ("target", vertices.gather(targets))]
    return Source(
        table_of(name, [*edges, *attributes[0]], kind, decode),
        table_of(name, [("id", vertices), *attributes[1]], kind, decode),
        directed,
        keeps_arrows=directed,
    )


def parts_of_networkx(graph: Any) -> tuple[list[tuple[int, int]], tuple[Columns, Columns]]:
    """Return a networkx graph's edges as positions, and its attributes."""
    position = {node: index for index, node in enumerate(graph)}
    edges = list(graph.edges(data=True))
    columns = of_records([data for _, _, data in edges]), of_records(list(graph.nodes.values()))
    return [(position[u], position[v]) for u, v, _ in edges], columns


def of_networkx(graph: Any) -> Source:
    """Return a networkx graph. Labels that are not integers or strings become their text."""
    name, kind = "the networkx graph", f"a {type(graph).__name__}"
    parts = parts_of_networkx(graph)
    return graph_source(name, kind, list(graph), *parts, directed=graph.is_directed())


def attributes_of_igraph(items: Any) -> dict[str, list[Any]]:
    """Return the attributes of an igraph graph's vertices or edges."""
    return {name: items[name] for name in items.attributes()}


def of_igraph(graph: Any) -> Source:
    """Return an igraph graph, labelled by ``name`` if that tells its vertices apart."""
    edges, nodes = map(attributes_of_igraph, (graph.es, graph.vs))
    labels = take_names(nodes, ["name", "_nx_name"]) or range(graph.vcount())
    columns = list(edges.items()), list(nodes.items())
    name, directed = "the igraph graph", graph.is_directed()
    return graph_source(name, "a Graph", labels, graph.get_edgelist(), columns, directed=directed)


def take_names(nodes: dict[str, list[Any]], keys: Sequence[str]) -> list[Any] | None:
    """Remove and return the first of some attributes that gives each vertex its own value."""
    for key in keys:
        if key in nodes and (names := as_column(nodes[key])).drop_nulls().n_unique() == len(names):
            return nodes.pop(key)
    return None


def of_scipy(
    matrix: Any, labels: Sequence[Any] | None, directed: bool | None, *, keeps_zeros: bool
) -> Source:
    """Return a sparse matrix, which is undirected if it is symmetric, unless the user says."""
    if matrix.ndim != 2:
        raise InputError(f"an adjacency matrix has two dimensions, got shape {matrix.shape}")
    if labels is not None and matrix.shape != (len(labels), len(labels)):
        raise InputError(f"labels has {len(labels):,} labels for a matrix of shape {matrix.shape}")
    entries = matrix.tocoo(copy=True)
    if not keeps_zeros:
        entries.eliminate_zeros()
    names = tuple(map(range, matrix.shape)) if labels is None else (labels, labels)
    return of_matrix(entries, "the SciPy matrix", "an edge for each entry", names, directed)


def of_matrix(
    matrix: Any, name: str, kind: str, labels: Sequence[Any], directed: bool | None
) -> Source:
    """Return an edge for each entry of a matrix, given the labels of its rows and its columns."""
    from scipy import sparse

    require_room(max(matrix.shape), _BYTES_PER_NODE * max(matrix.shape))
    entries = sparse.coo_array(matrix)
    ends, values = np.column_stack(entries.coords).astype(np.int64), np.real(entries.data) * 1
    rows, columns = (np.array(part) if isinstance(part, range) else part for part in labels)
    if len(rows) != len(columns):
        rows = pl.concat(bipartite(as_column(rows), as_column(columns)))
        ends[:, 1], directed, kind = ends[:, 1] + matrix.shape[0], False, f"{kind}, bipartite"
    elif not directed:
        pattern = sparse.coo_array((np.ones(len(ends)), entries.coords), entries.shape)
        sizes = sparse.coo_array((np.nan_to_num(abs(values)), entries.coords), entries.shape)
        is_symmetric = not any((part - part.T).count_nonzero() for part in (pattern, sizes))
        if is_symmetric:
            ends, values = ends[lower := ends[:, 0] >= ends[:, 1]], values[lower]
        directed = not is_symmetric
    return graph_source(name, kind, rows, ends, ([("value", values)], []), directed=directed)
