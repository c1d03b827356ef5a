"""Which reader a file or an object needs."""

import contextlib
import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import polars as pl

from netgrow.core.errors import InputError
from netgrow.files import parquet
from netgrow.files.sources import delimited, frames, graph_formats, graphs, workbooks
from netgrow.files.sources.decoding import Text
from netgrow.files.sources.unpacking import unpacked
from netgrow.files.table import Column, Source


class Request(NamedTuple):
    """What a row stands for, and the columns and options that the user gave."""

    row: delimited.Row
    wanted: Collection[Column | None]
    encoding: str | None = None
    directed: bool | None = None
    labels: Sequence[Any] | None = None


@contextlib.contextmanager
def opened(data: Any, request: Request) -> Iterator[Source]:
    """Yield what a file or an object holds. A file stays open, so that errors can quote it."""
    row, wanted, encoding, *_ = request
    if request.labels is not None and not hasattr(data, "tocoo"):
        raise InputError("labels names the rows of a sparse matrix; other data have their own")
    if not isinstance(data, str | os.PathLike):
        yield _of_object(data, request)
        return
    with unpacked(data) as content:
        if parquet.MAGIC.match(content.start(5)):
            yield parquet.read(content)
        elif content.is_workbook():
            yield Source(workbooks.read_sheet(content, wanted, row))
        else:
            text = Text.of(content, encoding)
            yield graph_formats.read_graph(text) or Source(delimited.read_table(text, wanted, row))


def _of_object(data: Any, request: Request) -> Source:
    libraries = {kind.__module__.partition(".")[0] for kind in type(data).__mro__}
    if "networkx" in libraries and hasattr(data, "adj"):
        return graphs.of_networkx(data)
    if "igraph" in libraries and hasattr(data, "vs"):
        return graphs.of_igraph(data)
    if hasattr(data, "tocoo"):
        are_times = not {"value", 3}.isdisjoint(request.wanted)
        return graphs.of_scipy(data, request.labels, request.directed, keeps_zeros=are_times)
    columns: frames.Columns
    if isinstance(data, pl.DataFrame | pl.LazyFrame):
        columns = [(column.name, column) for column in data.lazy().collect()]
    elif "pandas" in libraries and hasattr(data, "columns"):
        columns = frames.of_pandas(data, of_vertices=request.row == "vertex")
    elif request.row == "vertex" and (isinstance(data, Mapping) or "pandas" in libraries):
        columns = [("id", list(data.keys())), ("time", [time for _, time in data.items()])]
    else:
        raise InputError(
            "expected a file's name, a networkx or igraph graph, a sparse matrix or a "
            f"data frame; got {type(data).__name__}. For pairs of labels, use History.from_edges"
        )
    table = frames.table_of("the data frame", columns, f"{len(columns)} columns")
    return Source(table, directed=getattr(data, "attrs", {}).get("directed"))
