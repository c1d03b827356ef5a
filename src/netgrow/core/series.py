"""A history's arrays as columns, which every export is made from."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from netgrow.core.arrays import Array, blocks

if TYPE_CHECKING:
    from netgrow.core.history import History


def as_series(values: Array) -> pl.Series:
    """Return labels, times or attributes as a column, with None where one is unknown."""
    if values.dtype == object:
        return pl.Series(values.tolist(), dtype=pl.String)
    if values.dtype.kind == "M":  # Polars has four of NumPy's units
        unit = np.datetime_data(values.dtype)[0]
        nearest = "D" if unit in "YMWD" else unit if unit in ("us", "ns") else "ms"
        return pl.Series(values.astype(f"datetime64[{nearest}]"))
    return pl.Series(values, nan_to_null=True)


def early_vertices(history: "History") -> Array:
    """Return the vertices that have no edge when they arrive, so that no edge dates them."""
    is_early = np.ones(history.n_nodes, np.bool_)
    for block in blocks(history.n_edges):
        edges, times = history.edges[block], history.times[block]
        is_early[edges[history.node_times[edges] == times[:, None]]] = False
    return np.flatnonzero(is_early)


def attribute_names(names: Iterable[str], taken: Iterable[str] = ("id", "time")) -> dict[str, str]:
    """Return the name under which to export each attribute, where some names are taken."""
    return {name: f"{name}_attribute" if name.lower() in taken else name for name in names}
