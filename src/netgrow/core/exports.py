"""A history as other libraries' objects. `netgrow.read` takes each of them back."""

from typing import TYPE_CHECKING, Any, Literal

import numpy as np
import polars as pl

from netgrow.core.arrays import Array
from netgrow.core.errors import InputError
from netgrow.core.series import as_series, attribute_names, early_vertices

if TYPE_CHECKING:
    from netgrow.core.history import History

Rows = Literal["edges", "nodes"]


def to_polars(history: "History", rows: Rows) -> pl.DataFrame:
    """See `History.to_polars`."""
    labels = as_series(history.labels)
    if rows == "nodes":
        names = attribute_names(history.attributes)
        attributes = {names[k]: as_series(values) for k, values in history.attributes.items()}
        return pl.DataFrame({"id": labels, "time": as_series(history.node_times)} | attributes)
    if rows != "edges":
        raise InputError(f"rows must be 'edges' or 'nodes', got {rows!r}")
    sources, targets = map(labels.gather, history.edges.T)
    edges = pl.DataFrame({"source": sources, "target": targets, "time": as_series(history.times)})
    early = early_vertices(history)
    rest = pl.DataFrame({"source": labels[early], "time": as_series(history.node_times[early])})
    return pl.concat([edges, rest], how="diagonal")


def to_pandas(history: "History", rows: Rows) -> Any:
    """See `History.to_pandas`."""
    import pandas as pd

    def values(column: pl.Series) -> Any:  # Polars's own conversion needs PyArrow
        if column.dtype.is_integer() and column.has_nulls():  # floats would round long ids
            return pd.arrays.IntegerArray(
                column.fill_null(0).to_numpy(), column.is_null().to_numpy()
            )
        return column.to_numpy()

    frame = pd.DataFrame({column.name: values(column) for column in to_polars(history, rows)})
    frame.attrs["directed"] = history.directed
    return frame


def to_networkx(history: "History") -> Any:
    """See `History.to_networkx`."""
    import networkx as nx

    ends = history.edges if history.directed else np.sort(history.edges, axis=1)
    is_simple = len(np.unique(ends[:, 0].astype(np.int64) << 32 | ends[:, 1])) == len(ends)
    kinds = (nx.Graph, nx.DiGraph) if is_simple else (nx.MultiGraph, nx.MultiDiGraph)
    graph, columns = kinds[history.directed](), _node_columns(history, ["time"])
    graph.add_nodes_from(
        (
            label,
            {name: value for name, value in zip(columns, values, strict=True) if value is not None},
        )
        for label, *values in zip(history.labels.tolist(), *columns.values(), strict=True)
    )
    pairs = zip(history.labels[history.edges].tolist(), _objects(history.times), strict=True)
    graph.add_edges_from((u, v, {"time": time}) for (u, v), time in pairs)
    return graph


def to_igraph(history: "History") -> Any:
    """See `History.to_igraph`."""
    import igraph

    return igraph.Graph(
        history.n_nodes,
        history.edges.tolist(),
        history.directed,
        vertex_attrs={"name": history.labels.tolist()} | _node_columns(history, ["name", "time"]),
        edge_attrs={"time": _objects(history.times)},
    )


def to_scipy(history: "History", values: Literal["count", "time"]) -> Any:
    """See `History.to_scipy`."""
    from scipy import sparse

    if values not in ("count", "time"):
        raise InputError(f"values must be 'count' or 'time', got {values!r}")
    if values == "time" and history.times.dtype.kind == "M":
        raise InputError("a matrix cannot hold dates; use values='count', or to_polars")
    edges = history.edges
    data = history.times if values == "time" else np.ones(len(edges), np.int32)
    if not history.directed:
        is_pair = edges[:, 0] != edges[:, 1]
        edges, data = np.concatenate([edges, edges[is_pair, ::-1]]), np.append(data, data[is_pair])
    matrix = sparse.coo_array((data, tuple(edges.T)), (history.n_nodes,) * 2, copy=True)
    return matrix if values == "time" else matrix.tocsr()


def _node_columns(history: "History", taken: list[str]) -> dict[str, list[Any]]:
    names = attribute_names(history.attributes, taken)
    attributes = {names[name]: _objects(values) for name, values in history.attributes.items()}
    return {"time": _objects(history.node_times)} | attributes


def _objects(values: Array) -> list[Any]:
    """Return Python's values, but NumPy's for the dates that Python cannot hold."""
    if values.dtype.kind != "M":
        return as_series(values).to_list()
    dates: list[Any] = values.tolist()
    return list(values) if int in set(map(type, dates)) else dates
