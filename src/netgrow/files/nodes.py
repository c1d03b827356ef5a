"""A table of vertices: their arrival times and attributes."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

import polars as pl

from netgrow.core.arrays import Array
from netgrow.core.errors import InputError
from netgrow.core.times import Times
from netgrow.files import columns, names
from netgrow.files.table import Column, Decoder, Table


class Nodes(NamedTuple):
    """A row for each vertex."""

    name: str
    labels: pl.Series
    decode: Decoder | None = None
    times: Times | None = None
    attributes: Mapping[str, Array] = {}
    description: tuple[str, ...] = ()
    time_column: int | None = None  # from 1


def of_table(
    table: Table, time_column: Column | Literal[False] | None, *, day_first: bool | None
) -> Nodes:
    """Read a table that the user gives for its vertices. ``False`` says that it has no times."""
    columns.refuse_total(table)
    time = None
    if time_column is not None and time_column is not False:
        time = table.find(time_column, "--node-time-column")
    vertex = columns.find_vertex(table, time)
    if time_column is None:
        others = [index for index in range(table.width) if index != vertex]
        found = columns.evident_times(table, others) or columns.possible_times(table, others)
        time = _only(table, found, is_optional=names.FITNESS in table.keys)
    nodes = _read(table, vertex, time, day_first)
    timing = "" if time is None else f" and timed by {table.title(time)}"
    lead = f"Read {table.name}: {table.description}."
    sentence = f"{lead} Vertices are named in {table.title(vertex)}{timing}."
    return nodes._replace(description=(sentence + _listed(nodes.attributes),))


def of_graph(
    table: Table, time_column: Column | None, wanted: set[str], *, day_first: bool | None
) -> Nodes:
    """Read a graph's own vertices, timed by an attribute with one of the ``wanted`` names."""
    found = [index for index in table.filled_columns()[1:] if table.keys[index] in wanted]
    if time_column is None:
        time = _only(table, [index for index in found if table.keys[index] == "time"] or found)
    else:
        time = table.find(time_column, "--node-time-column")
    nodes = _read(table, 0, time, day_first)
    timing = "" if time is None else f"Vertices are timed by their {table.keys[time]}."
    sentence = (timing + _listed(nodes.attributes)).strip()
    return nodes._replace(description=(sentence,) if sentence else ())


def _only(table: Table, found: list[int], *, is_optional: bool = True) -> int | None:
    if len(found) > 1 or not (found or is_optional):
        raise table.question(
            "it is not evident which column holds the vertices' times", "Pass --node-time-column"
        )
    return found[0] if found else None


def _read(table: Table, vertex: int, time: int | None, day_first: bool | None) -> Nodes:
    is_empty = table.column(vertex).is_null()
    table.refuse_first(is_empty, "its label is empty; fill it in or remove the line")
    return Nodes(
        table.name,
        columns.read_labels(table, vertex),
        table.decode,
        None if time is None else columns.read_times(table, time, day_first=day_first),
        _attributes(table, [i for i in table.filled_columns() if i not in (vertex, time)]),
        time_column=None if time is None else time + 1,
    )


def _attributes(table: Table, indices: list[int]) -> dict[str, Array]:
    """Return each named column as numbers if it can be, and otherwise as text."""
    decode = table.decode or (lambda texts: texts)
    header = decode(pl.Series(table.header or (), dtype=pl.String))
    attributes: dict[str, Array] = {}
    for index in (index for index in indices if table.keys[index]):
        name = header[index].lower() if table.separator else header[index]
        if name in attributes:
            raise table.question(f"several columns are named {name!r}", "Rename or remove one")
        try:
            attributes[name] = columns.read_numbers(table, index)
        except InputError:
            if name == names.FITNESS:
                raise
            attributes[name] = decode(table.column(index).cast(pl.String)).to_numpy()
    return attributes


def _listed(attributes: Mapping[str, Array]) -> str:
    return f" Kept as attributes: {', '.join(attributes)}." if attributes else ""
