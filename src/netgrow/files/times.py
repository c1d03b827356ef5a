"""Columns as times: numbers or dates."""

import numpy as np
import polars as pl

from netgrow.core.times import Times
from netgrow.files import dates
from netgrow.files.numbers import as_floats, without_missing

# Values that no weight or rating keeps within: Unix times from 1980 to 2100, and whole years.
_UNIX_RANGES = [(3.2e8 * unit, 4.1e9 * unit) for unit in (1, 1e3, 1e6, 1e9)]
_YEARS = 1900, 2100
_FLOAT_DIGITS = 15


class FalseTiesError(ValueError):
    """Times differ in more digits than can be kept."""


def parse(column: pl.Series, *, day_first: bool | None) -> tuple[Times, pl.Series]:
    """Return a column's numbers or dates, masked where missing, and flags for unreadable cells."""
    if column.dtype.is_float():
        values = as_floats(column)
    elif column.dtype.is_integer() or column.dtype.is_temporal():
        values = column
    else:
        column = dates.without_intervals(without_missing(column))
        values = _from_text(column, day_first)
    missing, ticks = values.is_null(), values.to_physical()
    chunks = [chunk.fill_null(0).to_numpy() for chunk in ticks.get_chunks()]
    array = np.concatenate(chunks, dtype=np.float64 if ticks.dtype.is_float() else np.int64)
    if values.dtype.is_temporal():
        array = array.view(f"datetime64[{getattr(values.dtype, 'time_unit', 'D')}]")
        if np.array_equal(days := array.astype("datetime64[D]"), array):
            array = days
    mask = missing.to_numpy() if values.has_nulls() else np.ma.nomask
    return np.ma.MaskedArray(array, mask), missing & column.is_not_null()


def _from_text(column: pl.Series, day_first: bool | None) -> pl.Series:
    if dates.holds_dates(column):
        return dates.parse(column, day_first=day_first)
    if (integers := column.cast(pl.Int64, strict=False)).count() == column.count():
        return integers
    floats = as_floats(column)
    is_long = (column.str.len_bytes() > _FLOAT_DIGITS) & floats.is_not_null()
    if not is_long.any() or floats.n_unique() == column.n_unique():
        return floats
    exact = column.str.replace(",", ".", literal=True).cast(pl.Decimal(38, 9), strict=False)
    if floats.count() < column.count() or floats.n_unique() >= exact.n_unique():
        return floats
    # A float cannot tell these apart, as with Unix times to the nanosecond.
    whole, nanoseconds = exact.cast(pl.Int64, strict=False), exact.to_physical()
    if (whole == exact).all() and whole.count() == column.count():
        return whole
    if (ticks := nanoseconds.cast(pl.Int64, strict=False)).count() < column.count():
        raise FalseTiesError
    return ticks.cast(pl.Datetime("ns"))


def holds_evident_numbers(column: pl.Series) -> bool:
    """Tell whether a column's numbers can only be years, Unix times or dates without marks."""
    numbers = as_floats(column).drop_nulls().to_numpy()
    if 2 * len(numbers) <= column.count():
        return False
    ranges = _UNIX_RANGES if (numbers % 1).any() else [*_UNIX_RANGES, _YEARS]
    is_within = any(low <= numbers.min() and numbers.max() <= high for low, high in ranges)
    return is_within or dates.from_digits(column) is not None
