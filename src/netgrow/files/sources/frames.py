"""Data frames and lists of Python values as tables."""

import datetime
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import polars as pl

from netgrow.files.table import Decoder, Table

Columns = Sequence[tuple[Any, Any]]  # names, and a Series, an array or a list for each


def table_of(name: str, columns: Columns, description: str, decode: Decoder | None = None) -> Table:
    """Return columns as a table. It has no header if they are only numbered."""
    cells = pl.DataFrame(as_column(values).alias(str(i)) for i, (_, values) in enumerate(columns))
    header = tuple(str(title) for title, _ in columns)
    is_numbered = all(title.removeprefix("column_").isdecimal() for title in header)
    return Table(name, cells, None if is_numbered else header, description, decode)


def of_records(records: Sequence[Mapping[Any, Any]]) -> Columns:
    """Return dictionaries as columns, with None where one lacks a key."""
    keys = dict.fromkeys(key for record in records for key in record)
    return [(key, [record.get(key) for record in records]) for key in keys]


def of_pandas(frame: Any, *, of_vertices: bool) -> Columns:
    """Return a pandas frame's columns, after its index if that is named, or is dates or labels."""
    if any(frame.index.names) or frame.index.dtype.kind == "M":
        frame = frame.reset_index(allow_duplicates=True)
    elif of_vertices and frame.index.inferred_type == "string" and "id" not in frame:
        frame = frame.reset_index(names="id")
    return [(title, _pandas_values(column)) for title, column in frame.items()]


def _pandas_values(column: Any) -> Any:
    # Polars's own conversion needs PyArrow.
    if getattr(column.dtype, "tz", None):
        column = column.dt.tz_convert(None)
    if isinstance(column.dtype, np.dtype) and column.dtype != object:
        return column.to_numpy()
    return column.astype(object).where(column.notna(), None).tolist()


def as_column(values: pl.Series | np.ndarray | Sequence[Any]) -> pl.Series:
    """Return values as one of the kinds of column that a table holds."""
    if isinstance(values, np.ndarray) and values.dtype.kind in "iufmM":
        if values.dtype.kind in "mM" and np.datetime_data(values.dtype)[0] not in ("ns", "us"):
            values = values.astype(f"{values.dtype.kind}8[us]")
        values = pl.Series(values)
    column = values if isinstance(values, pl.Series) else _of_objects(list(values))
    kind = column.dtype
    if kind.is_integer():
        narrow = column if kind == pl.Int32 else column.cast(pl.Int64, strict=False)
        return narrow if narrow.count() == column.count() else column.cast(pl.String)
    if isinstance(kind, pl.Duration):
        column = column.dt.total_seconds(fractional=True)
    if column.dtype.is_float():
        return column.cast(pl.Float64).fill_nan(None)
    if isinstance(kind, pl.Datetime):
        return column.dt.convert_time_zone("UTC").dt.replace_time_zone(None)
    if kind.is_nested() or kind in (pl.Object, pl.Binary):
        return _of_objects([None if cell is None else str(cell) for cell in column.to_list()])
    return column if kind == pl.Date else column.cast(pl.String)


def _of_objects(values: list[Any]) -> pl.Series:
    kinds = set(map(type, values)) - {type(None)}
    if kinds <= {str}:
        return pl.Series(values, dtype=pl.String)
    if kinds == {np.datetime64}:
        return as_column(np.array(values, "datetime64"))
    values = list(map(_plain, values))
    kinds = set(map(type, values)) - {type(None)}
    numbers = [value for value in values if type(value) is int]
    if kinds <= {int, float} and max(map(abs, numbers), default=0) < 2 ** (
        53 if float in kinds else 63
    ):
        return pl.Series(values, dtype=pl.Float64 if float in kinds else pl.Int64)
    return pl.Series([None if value is None else str(value) for value in values], dtype=pl.String)


def _plain(value: Any) -> Any:
    if isinstance(value, np.integer | np.floating) and not isinstance(value, np.timedelta64):
        value = value.item()
    if isinstance(value, np.timedelta64 | datetime.timedelta):
        value = float(np.timedelta64(value) / np.timedelta64(1, "s"))
    return None if isinstance(value, float | datetime.date) and value != value else value
