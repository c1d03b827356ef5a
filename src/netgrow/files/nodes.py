"""Read a table of vertices: their arrival times and attributes."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import polars as pl

from netgrow.core.arrays import Floats
from netgrow.core.errors import InputError
from netgrow.core.times import Times
from netgrow.files import columns, labels, names
from netgrow.files.table import Column, Table


class Nodes(NamedTuple):
    """A row for each vertex."""

    labels: pl.Series
    times: Times | None = None
    attributes: Mapping[str, Floats] = {}
    description: tuple[str, ...] = ()
    time_column: int | None = None  # from 1


def read_nodes(path: Path, time_column: Column | None) -> Nodes:
    """Read the labels, the times, and every other named column of numbers."""
    table = Table.read(path, [time_column], "vertex")
    columns.refuse_total(table)
    time = None if time_column is None else table.find(time_column, "--node-time-column")
    vertex = columns.find_vertex(table, time)
    if time is None:
        time = _find_time(table, vertex)
    vertices = table.column(vertex)
    table.refuse_first(vertices.is_null(), "its label is empty; fill it in or remove the line")
    times = None if time is None else columns.read_times(table, time)
    attributes = _attributes(table, [i for i in table.filled_columns() if i not in (vertex, time)])
    timing = "have no times of their own" if time is None else f"timed by {table.title(time)}"
    description = (
        f"Read {path}: {table.describe()}. Vertices are named in {table.title(vertex)} and "
        f"{timing}." + (f" Kept as attributes: {', '.join(attributes)}." if attributes else "")
    )
    return Nodes(vertices, times, attributes, (description,), None if time is None else time + 1)


def _find_time(table: Table, vertex: int) -> int | None:
    others = [index for index in range(table.layout.width) if index != vertex]
    found = columns.evident_times(table, others) or columns.possible_times(table, others)
    if len(found) > 1 or (not found and names.FITNESS not in table.keys):
        raise table.question(
            "it is not evident which column holds the times", "Pass --node-time-column"
        )
    return found[0] if found else None


def _attributes(table: Table, indices: list[int]) -> dict[str, Floats]:
    header = labels.unescaped(pl.Series(table.layout.header or (), dtype=pl.String))
    attributes = {}
    for index in (index for index in indices if table.keys[index]):
        name = header[index].lower()
        try:
            values = columns.read_numbers(table, index)
        except InputError:
            if name == names.FITNESS:  # any other may be a column of text
                raise
            continue
        if name in attributes:
            raise table.question(f"several columns are named {name!r}", "Rename or remove one")
        attributes[name] = values
    return attributes
