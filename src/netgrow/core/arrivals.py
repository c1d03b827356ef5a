"""When each vertex and edge arrives, given rows in any order."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from netgrow.core.arrays import Array, Vertices, blocks
from netgrow.core.errors import InputError
from netgrow.core.times import Times

NO_TARGET = -1


class NodeRows(NamedTuple):
    """Rows that name a vertex each, perhaps one several times, and may date or describe it."""

    vertices: Array
    times: Times | None = None
    attributes: Mapping[str, Array] = {}


class Rows(NamedTuple):
    """Input rows, with vertices as positions in the sorted ``labels``.

    A row whose target is `NO_TARGET` only declares its source. Ordering uses ``ends`` up.
    """

    labels: Array
    ends: Vertices
    times: Times | None
    nodes: Sequence[NodeRows] = ()


class Ordered(NamedTuple):
    """Dated vertices and edges in time order, with `Provenance`'s counts of the others."""

    labels: Array
    node_times: Array
    edges: Vertices
    times: Array
    attributes: dict[str, Array]
    counts: dict[str, Any]


def order_by_arrival(rows: Rows) -> Ordered:
    """Date everything, and number the vertices by arrival.

    A vertex arrives at its own time or with the earliest row that names it, whichever is
    first. Where only vertices have times, an edge arrives with its later end.
    """
    dated = [part for part in rows.nodes if part.times is not None]
    given = [rows.times, *(part.times for part in dated)]
    dtype = _common_type([times for times in given if times is not None])
    never = np.inf if dtype.kind == "f" else np.iinfo(np.int64).max
    tick_type = np.float64 if dtype.kind == "f" else np.int64

    def ticks(times: Any) -> Array:
        values: Array = times.data.astype(dtype, copy=False).view(tick_type)
        return np.where(times.mask, never, values) if np.ma.is_masked(times) else values

    sources, targets = rows.ends.T
    if n_declarations := int(np.count_nonzero(targets == NO_TARGET)):
        targets = np.where(targets == NO_TARGET, sources, targets)
    own = np.full(len(rows.labels), never if dated or rows.times is not None else 0, tick_type)
    n_conflicting = 0
    for part in dated:
        np.minimum.at(own, part.vertices, theirs := ticks(part.times))
        differs = (theirs != own[part.vertices]) & (theirs != never)
        n_conflicting += len(np.unique(part.vertices[differs]))

    arrivals = own.copy()
    times = np.maximum(own[sources], own[targets]) if rows.times is None else ticks(rows.times)
    for block in blocks(len(times)) if rows.times is not None else ():
        for ends in sources, targets:
            np.minimum.at(arrivals, ends[block].astype(np.intp), times[block])

    nodes = np.argsort(arrivals, kind="stable")[: np.count_nonzero(arrivals != never)]
    numbers = np.zeros(len(rows.labels), np.int32)
    numbers[nodes] = np.arange(len(nodes))
    ends, n_rows = rows.ends, len(times)
    if not (is_kept := (rows.ends[:, 1] != NO_TARGET) & (times != never)).all():
        ends, times = ends.compress(is_kept, axis=0), times[is_kept]
    order, times = _in_order(times)
    if order is not None:  # each row, as one 64-bit number, takes the place of its position
        ends = _replaced(order, ends.view(np.int64).ravel()).view(np.int32).reshape(-1, 2)
    edges = _replaced(ends, numbers)
    counts = {
        "n_undated": n_rows - n_declarations - len(times),
        "n_declarations": n_declarations,
        "n_undated_nodes": len(rows.labels) - len(nodes),
        "n_backdated_nodes": int(((arrivals < own) & (own != never)).sum()),
        "n_conflicting_nodes": n_conflicting,
    }
    attributes = {
        name: _by_vertex(len(rows.labels), part.vertices, values)[nodes]
        for part in rows.nodes
        for name, values in part.attributes.items()
    }
    node_times = arrivals[nodes].view(dtype)
    return Ordered(rows.labels[nodes], node_times, edges, times.view(dtype), attributes, counts)


def _replaced(positions: Array, values: Array) -> Array:
    """Return ``values[positions]`` in the memory of the positions."""
    for block in blocks(len(positions)):
        positions[block] = values.take(positions[block])
    return positions


def _in_order(times: Array) -> tuple[Array | None, Array]:
    """Return the stable order of times, or None if they are in it, and the times in order."""
    if (times[1:] >= times[:-1]).all():
        return None, times
    n_bits, first = len(times).bit_length(), times.min()
    if times.dtype.kind == "f" or (int(times.max()) - int(first)).bit_length() + n_bits > 63:
        return (order := np.argsort(times, kind="stable")), times[order]
    keys = times - first  # sorting values is several times quicker than sorting positions
    keys <<= n_bits
    keys |= np.arange(len(times), dtype=np.uint32 if n_bits <= 32 else np.int64)
    keys.sort()
    order = keys & (2**n_bits - 1)
    keys >>= n_bits
    keys += first
    return order, keys


def _by_vertex(n_labels: int, vertices: Array, values: Array) -> Array:
    """Return each vertex's value: NaN, or None among texts, if its rows give none or disagree."""
    unknown = None if values.dtype == object else np.nan
    is_known = values != unknown if unknown is None else ~np.isnan(values)
    vertices, values = vertices[is_known], values[is_known]
    result = np.full(n_labels, unknown, values.dtype)
    result[vertices] = values
    result[vertices[result[vertices] != values]] = unknown
    return result


def _common_type(times: list[Times]) -> np.dtype:
    """Return the type that holds all the times without rounding any."""
    times = [array for array in times if array.count()] or times[:1]
    if len({array.dtype.kind == "M" for array in times}) > 1:
        raise InputError(
            "the times of edges and of vertices must be both numbers or both dates; "
            "convert one, or leave the edges' times out with --no-time"
        )
    kinds: list[np.dtype] = list(dict.fromkeys(array.dtype for array in times))
    if len(kinds) < 2:
        return kinds[0] if kinds else np.dtype(np.int64)
    with np.errstate(invalid="ignore"):
        for kind in np.result_type(*kinds), *kinds:
            known = (array.compressed() for array in times)
            if all(np.array_equal(x.astype(kind).astype(x.dtype), x) for x in known):
                return kind
    raise InputError(
        "the times of edges and of vertices cannot be kept exactly in one unit; "
        "write both with the same precision"
    )
