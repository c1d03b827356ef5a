"""From columns of labels to vertices' positions, a chunk at a time and with no copy of them."""

from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl

from netgrow.core.arrays import Array, blocks
from netgrow.core.arrivals import NO_TARGET
from netgrow.files.labels import new_codes
from netgrow.files.table import Decoder

Group = tuple[pl.Series, Decoder | None]


def index_labels(groups: Sequence[Group], outs: Sequence[Array]) -> Array:
    """Return the distinct labels in order, and fill ``outs`` with each column's positions.

    The labels are integers if all the columns are, and an empty cell is `NO_TARGET`.
    """
    columns = [column if column.count() else column.cast(pl.Int32) for column, _ in groups]
    if all(column.dtype.is_integer() for column in columns):
        return _index_integers(columns, outs)
    # The columns of one table share their codes, so each spelling is decoded once.
    kinds = [c.dtype if isinstance(c.dtype, pl.Categorical) else new_codes() for c in columns]
    families, spellings = [], []
    for kind in dict.fromkeys(kinds):
        members = [i for i, other in enumerate(kinds) if other == kind]
        coded = [_as_kind(columns[i], kind) for i in members]  # the spellings live while these do
        used = _used(codes := [column.to_physical() for column in coded])
        texts = pl.Series(used, dtype=pl.UInt32).cat.to(kind).cast(pl.String)
        spellings.append(decode(texts) if (decode := groups[members[0]][1]) else texts)
        families.append((codes, used, [outs[i] for i in members]))
    labels, positions = _distinct(pl.concat(spellings))
    for codes, used, filled in families:
        _fill(codes, used, positions[: len(used)], filled)
        positions = positions[len(used) :]
    return labels


def _index_integers(columns: list[pl.Series], outs: Sequence[Array]) -> Array:
    labels, end = None, 4 * sum(map(len, columns))
    if not all(column.is_between(0, end).all() for column in columns):  # too sparse for a table
        values = pl.concat(column.drop_nulls().unique().cast(pl.Int64) for column in columns)
        labels = values.unique().sort()
        positions = pl.int_range(len(labels), dtype=pl.Int32, eager=True)
        columns = [column.cast(pl.Int64).replace_strict(labels, positions) for column in columns]
    used = _used(columns)
    _fill(columns, used, np.arange(len(used)), outs)
    return used if labels is None else labels.to_numpy()


def _as_kind(column: pl.Series, kind: pl.DataType) -> pl.Series:
    return column if column.dtype == kind else column.cast(pl.String).cast(kind)


def _parts(codes: pl.Series, empty: int) -> Iterator[Array]:
    """Yield a column's codes in order, with a spare one for an empty cell."""
    for chunk in codes.get_chunks():
        values = chunk.fill_null(empty).to_numpy()
        yield from (values[block].astype(np.intp) for block in blocks(len(values)))


def _used(columns: list[pl.Series]) -> Array:
    """Return the distinct codes in order."""
    spare = 1 + max(int(column.max() or 0) for column in columns)  # type: ignore[arg-type]
    is_used = np.zeros(spare + 1, np.bool_)
    for column in columns:
        for part in _parts(column, spare):
            is_used[part] = True
    return np.flatnonzero(is_used[:spare])


def _fill(columns: list[pl.Series], used: Array, positions: Array, outs: Sequence[Array]) -> None:
    spare = 1 + int(used.max(initial=0))
    table = np.full(spare + 1, NO_TARGET, np.int32)
    table[used] = positions
    for column, out in zip(columns, outs, strict=True):
        first = 0
        for part in _parts(column, spare):
            out[first : (first := first + len(part))] = table.take(part)


def _distinct(texts: pl.Series) -> tuple[Array, Array]:
    """Return the distinct texts in order, and each text's position among them."""
    order = texts.arg_sort()
    ordered = texts.gather(order)
    is_first = ordered.ne_missing(ordered.shift())
    positions = np.empty(len(texts), np.int32)
    positions[order.to_numpy()] = is_first.cum_sum().to_numpy() - 1
    return ordered.filter(is_first).to_numpy(), positions
