"""Parquet: any table, and the format in which a history is stored."""

import contextlib
import json
import os
import re
from typing import IO, Any

import numpy as np
import polars as pl

from netgrow import __version__
from netgrow.core.errors import InputError
from netgrow.core.history import History
from netgrow.core.limits import require_room_to_read
from netgrow.core.provenance import Provenance
from netgrow.core.result import strict
from netgrow.core.series import as_series
from netgrow.files import times
from netgrow.files.nodes import Nodes
from netgrow.files.sources.frames import table_of
from netgrow.files.sources.unpacking import Content
from netgrow.files.table import Source

MAGIC = re.compile(rb"PAR1[^\t -~]")  # a text can start with the gene of that name
FORMAT = 1
_KEY, _ATTRIBUTE = "netgrow", "vertex."
_BYTES_PER_CELL = 30
_DAMAGED = OSError, KeyError, TypeError, ValueError


def write(history: History, stream: IO[bytes]) -> None:
    """Store a history: its edges, then a row with no target for each vertex that needs one."""
    rows = history.to_polars()
    if attributes := history.attributes:
        vertices = pl.DataFrame(
            {"source": as_series(history.labels), "time": as_series(history.node_times)}
            | {_ATTRIBUTE + name: as_series(values) for name, values in attributes.items()}
        )
        rows = pl.concat([rows.head(history.n_edges), vertices], how="diagonal")
    record = {
        "format": FORMAT,
        "version": __version__,
        "directed": history.directed,
        "time_type": str(history.node_times.dtype),
        "provenance": strict(vars(history.provenance)),
    }
    rows.write_parquet(stream, metadata={_KEY: json.dumps(record)})


def read(content: Content) -> Source:
    """Return a stored history, or any other table."""
    data = content.rewound().read()  # given a stream, Polars would go around its buffer
    try:
        metadata, lazy = pl.read_parquet_metadata(data), pl.scan_parquet(data)
        n_cells = lazy.select(pl.len()).collect().item() * len(lazy.collect_schema())
        require_room_to_read(content.name, _BYTES_PER_CELL * n_cells)
        rows = lazy.collect()
        if _KEY in metadata:
            return _stored(content.name, rows, json.loads(metadata[_KEY]))
    except InputError:
        raise
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, *_DAMAGED) as error:
        cause = str(error).partition("\n")[0][:200]
        raise InputError(
            f"{content.name} cannot be read as Parquet ({cause}); check that it is whole"
        ) from None
    kept = (
        c for c in rows if c.dtype.is_temporal() or not c.name.startswith("__index")
    )  # pandas's
    columns = [(column.name, column) for column in kept]
    return Source(table_of(content.name, columns, f"Parquet with {len(columns)} columns"))


def stored_provenance(path: str) -> Provenance:
    """Return a stored history's provenance without reading it, and an empty one for all else."""
    with contextlib.suppress(pl.exceptions.PolarsError, *_DAMAGED):
        if os.path.isfile(path):  # a pipe can be read only once
            with open(path, "rb") as stream:
                return _provenance(json.loads(pl.read_parquet_metadata(stream)[_KEY]))
    return Provenance()


def _provenance(record: dict[str, Any]) -> Provenance:
    saved = record["provenance"]
    return Provenance(**saved | {"description": tuple(saved["description"])})


def _stored(name: str, rows: pl.DataFrame, record: dict[str, Any]) -> Source:
    if record["format"] > FORMAT:
        raise InputError(
            f"{name} was written by netgrow {record['version']}, in a newer format; upgrade netgrow"
        )
    edges, vertices = rows.select("source", "target", "time"), rows.clear()
    if rows["target"].has_nulls():
        edges, vertices = edges.drop_nulls("target"), rows.filter(pl.col("target").is_null())
    attributes = {
        column.name.removeprefix(_ATTRIBUTE): column.to_numpy()
        for column in vertices
        if column.name.startswith(_ATTRIBUTE)
    }
    arrivals = np.ma.asarray(times.parse(vertices["time"], day_first=None)[0], record["time_type"])
    return Source(
        table_of(name, [(column.name, column) for column in edges], "a history stored by netgrow"),
        Nodes(name, vertices["source"], None, arrivals, attributes),
        record["directed"],
        time_type=record["time_type"],
        provenance=_provenance(record),
    )
