"""Read a file, a graph or a data frame as a history."""

import dataclasses
import os
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
import polars as pl

from netgrow.core import progress
from netgrow.core.arrays import Array
from netgrow.core.arrivals import NodeRows, Rows
from netgrow.core.errors import InputError
from netgrow.core.history import History
from netgrow.core.provenance import Provenance
from netgrow.files import columns, direction, konect, names, nodes
from netgrow.files.direction import Direction
from netgrow.files.indexing import index_labels
from netgrow.files.nodes import Nodes
from netgrow.files.sources.opening import Request, opened
from netgrow.files.table import Column, Source, Table, first_cells


def read(
    data: Any,
    *,
    directed: bool | None = None,
    source: Column | None = None,
    target: Column | None = None,
    time: Column | Literal[False] | None = None,
    node_times: Any = None,
    node_time_column: Column | None = None,
    node_attributes: Any = None,
    day_first: bool | None = None,
    encoding: str | None = None,
    labels: Sequence[Any] | None = None,
) -> History:
    """Read a network from a file or another library's object.

    The order of rows is never taken for time. ``provenance`` of the result says how the
    data were read. The command line's options have the keywords' names.

    Parameters
    ----------
    data
        The path of a table, spreadsheet, Parquet or graph file, compressed or not, or ``-``
        for standard input. Or a networkx or igraph graph, a SciPy sparse matrix, or a pandas
        or Polars frame with a row for each edge.
    directed
        By default false, unless the data declare their direction.
    source, target
        The columns of an edge's ends, each a name or a position from 1.
    time
        The column or attribute of an edge's time, or False to use none (``--no-time``). By
        default one is used only if it evidently holds times.
    node_times, node_time_column
        A file, frame or dict of the vertices' arrival times, and the column that holds them.
        A table's other named columns become ``attributes``.
    node_attributes
        A file or frame of the vertices' attributes alone.
    day_first
        Whether 01/02/2021 is in February, where no date in the column settles it.
    encoding
        That of a text in neither Unicode nor Windows-1252.
    labels
        The labels of a matrix's rows.

    Raises
    ------
    InputError
        If the data cannot be read, or could be read in more than one way.

    Examples
    --------
    >>> import polars as pl
    >>> frame = pl.DataFrame({"from": ["b", "a"], "to": ["c", "b"], "year": [2002, 2001]})
    >>> read(frame, directed=True).labels.tolist()
    ['a', 'b', 'c']
    """
    options = dict(locals())
    return _Reader(**options).history()


def read_for(model: Any, data: Any, **options: Any) -> History:
    """Read as `read` does, but as directed where nothing else says and a model is."""
    default = direction.UNDIRECTED
    if getattr(model, "is_directed", None) is True or getattr(model, "DIRECTED", False):
        default = Direction(True, f"They are taken as directed: {model.name} is a directed model.")
        if hasattr(data, "tocoo"):  # which may be symmetric by chance
            options.setdefault("directed", True)
    return _Reader(data, **options, default_direction=default).history()


@dataclasses.dataclass(frozen=True)
class _Reader:
    """The arguments of `read`."""

    data: Any
    directed: bool | None = None
    source: Column | None = None
    target: Column | None = None
    time: Column | Literal[False] | None = None
    node_times: Any = None
    node_time_column: Column | None = None
    node_attributes: Any = None
    day_first: bool | None = None
    encoding: str | None = None
    labels: Sequence[Any] | None = None
    default_direction: Direction = direction.UNDIRECTED

    def history(self) -> History:
        progress.report("Reading")
        wanted = self.source, self.target, self.time or None
        request = Request("edge", wanted, self.encoding, self.directed, self.labels)
        with opened(self.data, request) as found:
            found = found._replace(table=konect.interpreted(found.table))
            rows, directed, provenance, ends = self._interpret(found)
        del found  # its cells take as much memory as the history
        history = History.from_rows(rows, directed=directed, provenance=provenance)
        is_dated_by_nodes = rows.times is None and any(n.times is not None for n in rows.nodes)
        return self._with_arrows_checked(history, ends) if is_dated_by_nodes else history

    def _interpret(self, found: Source) -> tuple[Rows, bool, Provenance, tuple[int, int]]:
        table = found.table
        time = None if self.time is None or self.time is False else table.find(self.time, "--time")
        ends = columns.find_ends(table, self.source, self.target, time)
        table.refuse_first(
            table.column(ends[0]).is_null(), "its source is empty; fill it in or remove the line"
        )
        directed, reason = direction.settle(found, self.directed, self.default_direction)
        others = [index for index in range(table.width) if index not in ends]
        if self.time is None:
            time = _evident_time(table, others)
        dated = self._given_nodes(found, self.node_times, self.node_time_column)
        own = self._own_nodes(found, time, is_overruled=bool(dated and dated.times is not None))
        described = self._given_nodes(found, self.node_attributes, False)
        vertex_tables = [part for part in (own, dated, described) if part is not None]
        is_timed = time is not None or any(part.times is not None for part in vertex_tables)
        if self.time is None and not is_timed and columns.possible_times(table, others):
            raise _time_question(table, "no column evidently holds")

        labels, codes, node_rows = _indexed(table, ends, vertex_tables)
        times = None if time is None else columns.read_times(table, time, day_first=self.day_first)
        if times is not None and found.time_type:
            times = np.ma.asarray(times, found.time_type)
        for part, part_rows in zip(vertex_tables, node_rows, strict=True):
            if part is not own:
                _require_shared_vertices(table.column(ends[0]), table.name, codes, part, part_rows)

        timing = (
            "have no times of their own" if time is None else f"are timed by {table.title(time)}"
        )
        link = "run from {} to {}" if directed else "join {} and {}"
        stored = found.provenance or Provenance()
        description = (
            *stored.description,
            f"Read {table.name}: {table.description}.",
            f"Edges {link.format(*map(table.title, ends))}, and {timing}. {reason}".rstrip(),
            *(sentence for part in vertex_tables for sentence in part.description),
        )
        settings = stored.settings | {
            "path": _path(self.data),
            "separator": table.separator or None,
            "header": table.header is not None,
            "source": ends[0] + 1,
            "target": ends[1] + 1,
            "time": None if time is None else time + 1,
            "node_times": _path(self.node_times),
            "node_time_column": dated and dated.time_column,
            "node_attributes": _path(self.node_attributes),
        }
        objection = stored.objection if self.source is self.target is None else ""
        provenance = dataclasses.replace(
            stored, description=description, settings=settings, objection=objection
        )
        return Rows(labels, codes, times, node_rows), directed, provenance, ends

    def _given_nodes(
        self, found: Source, data: Any, time: Column | Literal[False] | None
    ) -> Nodes | None:
        if data is None:
            if time and found.nodes is None:
                raise InputError(
                    "--node-time-column names a column of the --node-times file; give that too"
                )
            return None
        with opened(data, Request("vertex", [time or None], self.encoding)) as given:
            table = given.table
            if given.is_in_vertex_order:
                table = _labelled_in_order(table, found)
            elif given.nodes is not None:
                raise InputError(f"{table.name} holds a graph; give a table of vertices")
            return nodes.of_table(table, time, day_first=self.day_first)

    def _own_nodes(self, found: Source, time: int | None, *, is_overruled: bool) -> Nodes | None:
        if found.nodes is None:
            return None
        is_timeless = is_overruled or self.time is False
        if isinstance(found.nodes, Nodes):
            return found.nodes._replace(times=None) if is_timeless else found.nodes
        # Beside the edges' times, a vertex's `year` may be anything, such as a year of birth.
        wanted = names.TIMES if time is None else {found.table.keys[time]}
        column = self.node_time_column if self.node_times is None else None
        return nodes.of_graph(
            found.nodes, column, set() if is_timeless else wanted, day_first=self.day_first
        )

    def _with_arrows_checked(self, history: History, ends: tuple[int, int]) -> History:
        if not (warning := direction.backward_arrows(history, ends)):
            return history
        is_meant = not history.directed or (self.source, self.target) != (None, None)
        keep = f"; to keep them, --source {ends[0] + 1} --target {ends[1] + 1}"
        provenance = dataclasses.replace(
            history.provenance,
            description=(*history.provenance.description, f"{warning}."),
            objection="" if is_meant else warning + keep,
        )
        return dataclasses.replace(history, provenance=provenance)


def _evident_time(table: Table, others: list[int]) -> int | None:
    if len(found := columns.evident_times(table, others)) > 1:
        raise _time_question(table, "several columns could hold")
    return found[0] if found else None


def _time_question(table: Table, problem: str) -> InputError:
    remedy = "Pass --time with the column, or --no-time"
    return table.question(f"{problem} the edges' times", remedy)


def _labelled_in_order(values: Table, found: Source) -> Table:
    """Give a list of values the labels of a graph's vertices."""
    if not isinstance(found.nodes, Table):
        vertices = pl.int_range(1, len(values.cells) + 1, eager=True)
    elif len(vertices := found.nodes.column(0)) != len(values.cells):
        raise InputError(
            f"{values.name} has values for {len(values.cells):,} vertices, and "
            f"{found.table.name} has {len(vertices):,}; give the file that belongs to it"
        )
    cells = pl.DataFrame({"id": vertices, "time": values.column(0)})
    return dataclasses.replace(
        values, cells=cells, header=("id", "time"), decode=found.table.decode
    )


def _indexed(
    table: Table, ends: tuple[int, int], vertex_tables: list[Nodes]
) -> tuple[Array, Array, list[NodeRows]]:
    """Return the labels, and the edges' and the vertex tables' rows as positions among them."""
    codes = np.empty((len(table.cells), 2), np.int32)
    vertices = [np.empty(len(part.labels), np.int32) for part in vertex_tables]
    groups = [(columns.read_labels(table, end), table.decode) for end in ends]
    groups += [(part.labels, part.decode) for part in vertex_tables]
    labels = index_labels(groups, [*codes.T, *vertices])
    parts = zip(vertices, vertex_tables, strict=True)
    return labels, codes, [NodeRows(rows, part.times, part.attributes) for rows, part in parts]


def _require_shared_vertices(
    sources: pl.Series, name: str, codes: Array, given: Nodes, rows: NodeRows
) -> None:
    if len(codes) and not np.isin(rows.vertices, codes, kind="table").any():
        theirs, ours = ("".join(first_cells(column, 1)) for column in (given.labels, sources))
        raise InputError(
            f"{given.name} has none of the vertices in {name}: its labels are like "
            f"{theirs!r}, and the edges' like {ours!r}; make them match"
        )


def _path(data: Any) -> str | None:
    return os.fspath(data) if isinstance(data, str | os.PathLike) else None
