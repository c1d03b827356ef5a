"""Read an edge list as a history."""

import os
import re
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
import polars as pl

from netgrow.core import labels as labelling
from netgrow.core import progress
from netgrow.core.arrays import Array
from netgrow.core.arrivals import NO_TARGET, Rows
from netgrow.core.errors import InputError
from netgrow.core.history import History
from netgrow.core.provenance import Provenance
from netgrow.core.times import Times
from netgrow.files import columns
from netgrow.files.table import Column, Table

_FLOAT = r"^-?(0|[1-9][0-9]*)(\.0|(\.[0-9]+)?[eE]\+[0-9]+)$"


class _NodeTimes(NamedTuple):
    labels: pl.Series
    times: Times | None = None
    description: tuple[str, ...] = ()
    column: int | None = None  # from 1


def read(
    path: str | os.PathLike[str],
    *,
    directed: bool | None = None,
    source: Column | None = None,
    target: Column | None = None,
    time: Column | Literal[False] | None = None,
    node_times: str | os.PathLike[str] | None = None,
    node_time_column: Column | None = None,
) -> History:
    """Read a delimited edge list, plain or compressed.

    The order of rows is never taken for time. ``provenance`` of the result says how the
    file was read. Each keyword is the command line's option of the same name.

    Parameters
    ----------
    directed
        By default false, unless the file declares its direction.
    source, target
        The columns of an edge's ends, each a name or a position from 1.
    time
        The column of an edge's time, or False to use none (``--no-time``). By default a
        column is used only if it evidently holds times.
    node_times, node_time_column
        A table of the vertices' arrival times, and its column that holds them.

    Raises
    ------
    InputError
        If the file cannot be read, or could be read in more than one way.
    """
    if node_time_column is not None and node_times is None:
        raise InputError(
            "--node-time-column names a column of the --node-times file; give that too"
        )
    progress.report("Reading")
    table = Table.read(Path(path), [source, target, time or None])
    time_index = None if time is None or time is False else table.find(time, "--time")
    ends = columns.find_ends(table, source, target, time_index)
    for index, role in zip(ends, ("source", "target"), strict=True):
        table.require_field(index, role)
    sources, targets = map(table.column, ends)
    table.refuse_first(sources.is_null(), "its source is empty; fill it in or remove the line")
    if time is None:
        time_index = _find_time(table, ends, is_optional=node_times is not None)
    times = None if time_index is None else columns.read_times(table, time_index)
    nodes = _NodeTimes(sources.clear())
    if node_times is not None:
        nodes = _read_node_times(Path(node_times), node_time_column)

    labels, (source_codes, target_codes, dated) = _index(
        sources, targets.drop_nulls(), nodes.labels
    )
    codes = np.full((len(sources), 2), NO_TARGET, np.int32)
    codes[:, 0], codes[targets.is_not_null().to_numpy(), 1] = source_codes, target_codes
    if node_times is not None and not np.isin(dated, codes, kind="table").any():
        raise InputError(
            f"{node_times} dates none of the vertices in {path}: its labels are like "
            f"{nodes.labels[0]!r}, and the edges' like {sources[0]!r}; make them match"
        )

    directed, reason = _direction(table, directed)
    timing = (
        "have no times of their own"
        if time_index is None
        else f"are timed by {table.title(time_index)}"
    )
    link = "run from {} to {}" if directed else "join {} and {}"
    description = (
        f"Read {path}: {table.describe()}.",
        f"Edges {link.format(*map(table.title, ends))}, and {timing}. {reason}".rstrip(),
        *nodes.description,
    )
    settings: dict[str, Any] = {
        "path": str(path),
        "separator": table.layout.separator,
        "header": table.layout.header is not None,
        "source": ends[0] + 1,
        "target": ends[1] + 1,
        "time": None if time_index is None else time_index + 1,
        "node_times": None if node_times is None else str(node_times),
        "node_time_column": nodes.column,
    }
    rows = Rows(labels, codes, times, dated, nodes.times)
    return History.from_rows(rows, directed=directed, provenance=Provenance(description, settings))


def _find_time(table: Table, ends: tuple[int, int], *, is_optional: bool) -> int | None:
    others = [index for index in range(table.layout.width) if index not in ends]
    found = columns.evident_times(table, others)
    if len(found) > 1 or (not found and not is_optional and columns.possible_times(table, others)):
        problem = "several columns could hold" if found else "no column evidently holds"
        raise table.question(
            f"{problem} the edges' times", "Pass --time with the column, or --no-time"
        )
    return found[0] if found else None


def _read_node_times(path: Path, column: Column | None) -> _NodeTimes:
    table = Table.read(path, [column])
    index = None if column is None else table.find(column, "--node-time-column")
    vertex = columns.find_vertex(table, index)
    if index is None:
        others = [other for other in range(table.layout.width) if other != vertex]
        found = columns.evident_times(table, others) or columns.possible_times(table, others)
        if len(found) != 1:
            raise table.question(
                "it is not evident which column holds the times", "Pass --node-time-column"
            )
        index = found[0]
    labels = table.column(vertex)
    table.refuse_first(labels.is_null(), "its label is empty; fill it in or remove the line")
    description = (
        f"Read {path}: {table.describe()}. Vertices are named in {table.title(vertex)} and "
        f"timed by {table.title(index)}."
    )
    return _NodeTimes(labels, columns.read_times(table, index), (description,), index + 1)


def _direction(table: Table, directed: bool | None) -> tuple[bool, str]:
    """Return whether edges are directed, and why if the user did not say."""
    if directed is not None:
        return directed, ""
    if declared := re.match(r"%\s*(asym|sym)\b", table.first_line):  # KONECT's header
        return declared[1] == "asym", "The file declares whether they have a direction."
    return False, "They are taken as undirected; pass --directed if they are not."


def _index(*groups: pl.Series) -> tuple[Array, list[Array]]:
    """Index labels as `labels.index` does. They are integers only if that merges none."""
    numbers = [integers for group in groups if (integers := _as_integers(group)) is not None]
    if len(numbers) == len(groups):
        return labelling.index(*numbers)
    texts = pl.concat(groups)
    cuts = np.cumsum([len(group) for group in groups])[:-1]
    spellings = texts.unique()
    # An accent may be saved as part of its letter or apart from it.
    composed = spellings.str.normalize("NFC")
    positions = composed.rank("dense").to_numpy() - 1
    codes = positions[texts.cast(pl.Enum(spellings)).to_physical().to_numpy()]
    return composed.unique().sort().to_numpy(), np.split(codes, cuts)


def _as_integers(labels: pl.Series) -> Array | None:
    """Return the labels as integers, if all are written as plain ones."""
    # pandas and NumPy write a whole column of integers as 7.0 or 7.0e+00, given one gap or float.
    if labels.head(1).str.contains(_FLOAT).any() and labels.str.contains(_FLOAT).all():
        floats = labels.cast(pl.Float64)
        if ((floats == floats.floor()) & (floats.abs() < 2**53)).all():
            return floats.cast(pl.Int64).to_numpy()
    numbers = labels.cast(pl.Int64, strict=False)
    if numbers.has_nulls() or labels.str.contains(r"^(\+|-0|0.)").any():
        return None
    return numbers.to_numpy()
