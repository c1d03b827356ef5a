"""When each vertex and edge arrives, given rows in any order."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from netgrow.core.arrays import Array, Floats, Vertices
from netgrow.core.errors import InputError
from netgrow.core.times import Times

NO_TARGET = -1


class Rows(NamedTuple):
    """Input rows, with vertices as positions in the sorted ``labels``.

    A row whose target is `NO_TARGET` only declares its source. ``node_times`` dates the
    vertices ``dated_nodes``, which may repeat, and ``attributes`` holds numbers for them.
    """

    labels: Array
    ends: Array
    times: Times | None
    dated_nodes: Array
    node_times: Times | None
    attributes: Mapping[str, Floats] = {}


class Ordered(NamedTuple):
    """Dated vertices and edges in time order, with `Provenance`'s counts of the others."""

    labels: Array
    node_times: Array
    edges: Vertices
    times: Array
    attributes: dict[str, Floats]
    counts: dict[str, Any]


def order_by_arrival(rows: Rows) -> Ordered:
    """Date everything, and number the vertices by arrival.

    A vertex arrives at its own time or with the earliest row that names it, whichever is
    first. Where only vertices have times, an edge arrives with its later end.
    """
    dtype = _common_type([times for times in (rows.times, rows.node_times) if times is not None])
    never = np.inf if dtype.kind == "f" else np.iinfo(np.int64).max
    tick_type = np.float64 if dtype.kind == "f" else np.int64

    def ticks(times: Times) -> Array:
        return np.where(np.ma.getmaskarray(times), never, times.data.astype(dtype).view(tick_type))

    is_edge = rows.ends[:, 1] != NO_TARGET
    sources, targets = rows.ends[:, 0], np.where(is_edge, rows.ends[:, 1], rows.ends[:, 0])
    own, n_conflicting = np.full(len(rows.labels), never, tick_type), 0
    if rows.node_times is not None:
        given = ticks(rows.node_times)
        np.minimum.at(own, rows.dated_nodes, given)
        differs = (given != own[rows.dated_nodes]) & (given != never)
        n_conflicting = len(np.unique(rows.dated_nodes[differs]))
    elif rows.times is None:
        own[:] = 0

    arrivals = own.copy()
    if rows.times is None:
        times = np.maximum(own[sources], own[targets])
    else:
        times = ticks(rows.times)
        np.minimum.at(arrivals, sources, times)
        np.minimum.at(arrivals, targets, times)

    nodes = np.argsort(arrivals, kind="stable")[: np.count_nonzero(arrivals != never)]
    numbers = np.zeros(len(rows.labels), np.int32)
    numbers[nodes] = np.arange(len(nodes))
    kept = np.flatnonzero(is_edge & (times != never))
    kept = kept[np.argsort(times[kept], kind="stable")]
    counts = {
        "n_undated": int(is_edge.sum()) - len(kept),
        "n_declarations": int((~is_edge).sum()),
        "n_undated_nodes": len(rows.labels) - len(nodes),
        "n_backdated_nodes": int(((arrivals < own) & (own != never)).sum()),
        "n_conflicting_nodes": n_conflicting,
    }
    edges = numbers.take(rows.ends.take(kept, axis=0))
    attributes = {name: _by_vertex(rows, values)[nodes] for name, values in rows.attributes.items()}
    node_times, times = arrivals[nodes].view(dtype), times[kept].view(dtype)
    return Ordered(rows.labels[nodes], node_times, edges, times, attributes, counts)


def _by_vertex(rows: Rows, values: Floats) -> Floats:
    """Return each vertex's value, or NaN if its rows give none or disagree."""
    low, high = np.full((2, len(rows.labels)), np.nan)
    np.fmin.at(low, rows.dated_nodes, values)
    np.fmax.at(high, rows.dated_nodes, values)
    return np.where(low == high, low, np.nan)


def _common_type(times: list[Times]) -> np.dtype:
    if len({array.dtype.kind == "M" for array in times}) > 1:
        raise InputError(
            "the times of edges and of vertices must be both numbers or both dates; "
            "convert one, or leave the edges' times out with --no-time"
        )
    return np.result_type(*(array.dtype for array in times)) if times else np.dtype(np.int64)
