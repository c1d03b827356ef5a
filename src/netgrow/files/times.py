"""Columns of text as times."""

import numpy as np
import polars as pl

from netgrow.core.times import Times
from netgrow.files.numbers import as_floats, without_missing

_DAYS = [
    *(f"%Y{mark}%m{mark}%d" for mark in "-/."),
    *(f"%d{mark}%m{mark}%Y" for mark in "-/."),
    *(f"%m{mark}%d{mark}%Y" for mark in "-/"),
    *("%d %B %Y", "%d-%B-%Y", "%B %d, %Y", "%B %d %Y"),  # %B also reads "Jan"
    *("%Y-%m", "%B %Y"),
]
_CLOCKS = [
    "",
    " %H:%M:%S%.f",
    " %H:%M",
    " %H:%M:%S%.f%#z",
    " %H:%M%#z",
    " %I:%M:%S %p",
    " %I:%M %p",
]

# Values that no weight or rating keeps within: years, or Unix times from 1980 to 2100.
_EVIDENT_RANGES = [(1900, 2100), *((3.2e8 * unit, 4.1e9 * unit) for unit in (1, 1e3, 1e6, 1e9))]
_SAMPLE_ROWS = 200
_WEEKDAY = r"(?i)^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? "


class AmbiguousDatesError(ValueError):
    """Every date reads both day first and month first."""


def parse(column: pl.Series) -> tuple[Times, pl.Series]:
    """Return a column's numbers or dates, masked where missing, and flags for unreadable cells."""
    values = column.cast(pl.Int64, strict=False)
    if values.null_count() > column.null_count():
        column = without_missing(column)
    if values.null_count() > column.null_count():
        values = as_floats(column)
    if (
        2 * values.count() <= column.count()
        and (dates := _as_dates(column)).count() > values.count()
    ):
        values = dates
    array = values.to_physical().fill_null(0).to_numpy()
    if isinstance(values.dtype, pl.Datetime):
        array = array.view("datetime64[us]")
        if np.array_equal(days := array.astype("datetime64[D]"), array):
            array = days
    missing = values.is_null()
    return np.ma.MaskedArray(array, missing.to_numpy()), missing & column.is_not_null()


def holds_dates(column: pl.Series) -> bool:
    """Tell whether most of a column's first cells are dates."""
    sample = without_missing(column.drop_nulls().head(_SAMPLE_ROWS))
    if not sample.str.contains(r"\d{4}").any() or 2 * as_floats(sample).count() > sample.count():
        return False
    return 2 * max(_read_as(sample, day).count() for day in _DAYS) > sample.count()


def holds_clock_times(column: pl.Series) -> bool:
    """Tell whether a column starts with times of day."""
    return _mostly_match(column, r"^\d\d?:\d\d")


def holds_clock_suffixes(column: pl.Series) -> bool:
    """Tell whether a column starts with what may follow a time of day: PM, or a zone."""
    return _mostly_match(column, r"(?i)^([ap]m|[-+]\d\d:?\d\d)$")


def _mostly_match(column: pl.Series, pattern: str) -> bool:
    sample = column.drop_nulls().head(_SAMPLE_ROWS)
    return 2 * sample.str.contains(pattern).sum() > len(sample)


def holds_evident_numbers(column: pl.Series) -> bool:
    """Tell whether a column's numbers can only be years or Unix times."""
    numbers = as_floats(column).drop_nulls().to_numpy()
    if 2 * len(numbers) <= column.count():
        return False
    return any(low <= numbers.min() and numbers.max() <= high for low, high in _EVIDENT_RANGES)


def _as_dates(column: pl.Series) -> pl.Series:
    """Read a column in the spelling that fits most of it."""
    sample = column.drop_nulls().head(_SAMPLE_ROWS)
    counts = {day: _read_as(sample, day).count() for day in _DAYS}
    most = max(counts.values())
    fitting = [day for day in _DAYS if counts[day] == most] if most else _DAYS[:1]
    readings = [_read_as(column, day) for day in fitting]
    best = max(readings, key=pl.Series.count)
    if any(other.count() == best.count() and not other.equals(best) for other in readings):
        raise AmbiguousDatesError
    return best


def _read_as(column: pl.Series, day: str) -> pl.Series:
    """Read dates in one spelling, with or without a time of day. Zones become UTC."""
    texts = column.str.replace(r"(\d)T(\d)", "$1 $2").str.replace(r" ?(UTC|GMT)$", "Z")
    if "%B" in day:
        texts = texts.str.replace(_WEEKDAY, "")
    dates = texts.clear(len(texts)).cast(pl.Datetime("us"))
    for clock in _CLOCKS if "%d" in day else [""]:
        if dates.count() < texts.count():
            more = texts.str.to_datetime(day + clock, time_unit="us", strict=False)
            dates = dates.fill_null(more.dt.replace_time_zone(None))
    # %Y takes any number of digits: it finds the year 20 in "1/13/20", and in "Jan 2020".
    return dates.set((dates.dt.year() < 1000).fill_null(False), None)
