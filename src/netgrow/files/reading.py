"""Read an edge list as a history."""

import os
import re
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np

from netgrow.core import progress
from netgrow.core.arrivals import NO_TARGET, Rows
from netgrow.core.errors import InputError
from netgrow.core.history import History
from netgrow.core.provenance import Provenance
from netgrow.files import columns
from netgrow.files import labels as labelling
from netgrow.files.nodes import Nodes, read_nodes
from netgrow.files.table import Column, Table


class Direction(NamedTuple):
    """Whether edges are directed, and a sentence on why if the user did not say."""

    directed: bool
    reason: str


UNDIRECTED = Direction(False, "They are taken as undirected; pass --directed if they are not.")


def read(
    path: str | os.PathLike[str],
    *,
    directed: bool | None = None,
    source: Column | None = None,
    target: Column | None = None,
    time: Column | Literal[False] | None = None,
    node_times: str | os.PathLike[str] | None = None,
    node_time_column: Column | None = None,
    default_direction: Direction = UNDIRECTED,
) -> History:
    """Read a delimited edge list, plain or compressed.

    The order of rows is never taken for time. ``provenance`` of the result says how the
    file was read. The command line's options have the keywords' names.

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
        A table of the vertices' arrival times, and its column that holds them. Its other
        named columns of numbers become ``attributes``, in lower case.
    default_direction
        What to take, and the reason to give, if neither ``directed`` nor the file says.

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
    table = Table.read(Path(path), [source, target, time or None], "edge")
    time_index = None if time is None or time is False else table.find(time, "--time")
    ends = columns.find_ends(table, source, target, time_index)
    for index, role in zip(ends, ("source", "target"), strict=True):
        table.require_field(index, role)
    sources, targets = map(table.column, ends)
    table.refuse_first(sources.is_null(), "its source is empty; fill it in or remove the line")
    if time is None:
        time_index = _find_time(table, ends, is_optional=node_times is not None)
    times = None if time_index is None else columns.read_times(table, time_index)
    nodes = Nodes(sources.clear())
    if node_times is not None:
        nodes = read_nodes(Path(node_times), node_time_column)

    labels, (source_codes, target_codes, dated) = labelling.index(
        sources, targets.drop_nulls(), nodes.labels
    )
    codes = np.full((len(sources), 2), NO_TARGET, np.int32)
    codes[:, 0], codes[targets.is_not_null().to_numpy(), 1] = source_codes, target_codes
    if node_times is not None and not np.isin(dated, codes, kind="table").any():
        raise InputError(
            f"{node_times} dates none of the vertices in {path}: its labels are like "
            f"{nodes.labels[0]!r}, and the edges' like {sources[0]!r}; make them match"
        )

    directed, reason = _direction(table, directed) or default_direction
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
        "node_time_column": nodes.time_column,
    }
    rows = Rows(labels, codes, times, dated, nodes.times, nodes.attributes)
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


def _direction(table: Table, directed: bool | None) -> Direction | None:
    """Return the direction that the user gives, or else the file."""
    if directed is not None:
        return Direction(directed, "")
    if declared := re.match(r"%\s*(asym|sym)\b", table.first_line):  # KONECT's header
        return Direction(declared[1] == "asym", "The file declares whether they have a direction.")
    return None
