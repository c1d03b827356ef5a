"""Columns of text as dates."""

import datetime
import re
from typing import Literal

import polars as pl

from netgrow.files.numbers import as_floats, without_missing
from netgrow.files.table import first_cells

_DAYS = [
    *(f"%Y{mark}%m{mark}%d" for mark in "-/."),
    *(f"%d{mark}%m{mark}%Y" for mark in "-/."),
    *(f"%m{mark}%d{mark}%Y" for mark in "-/"),
    *("%d %B %Y", "%d-%B-%Y", "%B %d, %Y", "%B %d %Y", "%d%B%Y"),  # %B also reads "Jan"
    *("%Y-%m", "%B %Y", "%m/%Y"),
    *("%d/%m/%y", "%m/%d/%y", "%d.%m.%y", "%d-%B-%y"),
]
_CLOCKS = [
    " %H:%M:%S%.f",
    " %H:%M",
    " %H:%M:%S%.f%#z",
    " %H:%M%#z",
    " %I:%M:%S %p",
    " %I:%M %p",
]
_RESPELLINGS = [
    (r"(\d)T(\d)", "$1 $2"),
    (r" ?(UTC|GMT)$", "Z"),
    (r"(?i)^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? ", ""),
    (r"^([A-Z][a-z]+) +(\d+) (\d\d:.*) (\d{4})$", "$1 $2 $4 $3"),  # as C's ctime writes them
    (r"(\d)(st|nd|rd|th)\b", "$1"),
    (r"(\d),( \d\d?:)", "$1$2"),
]
_ISO = re.compile(r"\d{4}-\d\d-\d\d([T ])\d\d:\d\d:\d\d(?:\.\d{1,6})?(Z?)")
_NANOSECOND_YEARS = 1678, 2261


class AmbiguousDatesError(ValueError):
    """Every date reads both day first and month first."""


def parse(column: pl.Series, *, day_first: bool | None) -> pl.Series:
    """Read a column in the spelling that fits most of it. Zones become UTC."""
    if (iso := _as_iso(column)) is not None:
        return iso
    texts = _respelled(column)
    unwanted = {True: "%m", False: "%d", None: "none"}[day_first]
    days = [day for day in _DAYS if not (day.startswith(unwanted) and "%m" in day and "%d" in day)]
    days += ["%m.%d.%Y"] if day_first is False else []
    counts = {day: _read_as(first_cells(texts), day).count() for day in days}
    most = max(counts.values())
    readings = {day: _read_as(texts, day) for day in days if counts[day] == most and most}
    if not readings:
        return texts.clear(len(texts)).cast(pl.Datetime("us"))
    day, best = max(readings.items(), key=lambda reading: reading[1].count())
    if any(other.count() == best.count() and not other.equals(best) for other in readings.values()):
        raise AmbiguousDatesError
    is_fine = texts.str.contains(r"\.\d{6}0{0,2}[1-9]").any()
    if is_fine and best.dt.year().is_between(*_NANOSECOND_YEARS).all():
        return _read_as(texts, day, "ns")
    return best


def holds_dates(column: pl.Series) -> bool:
    """Tell whether most of a column's first cells are dates."""
    if column.dtype.is_temporal() or column.dtype.is_numeric():
        return column.dtype.is_temporal()
    sample = without_intervals(without_missing(first_cells(column)))
    if not sample.str.contains(r"\d\d").any() or 2 * as_floats(sample).count() > sample.count():
        return False
    texts = _respelled(sample)
    return any(2 * _read_as(texts, day).count() > sample.count() for day in _DAYS)


def from_digits(column: pl.Series) -> pl.Series | None:
    """Return integers such as 20210114 as dates, if they all are."""
    if not (column.dtype.is_integer() and column.is_between(10_000_101, 21_001_231).all()):
        return None
    dates = column.cast(pl.String).str.to_date("%Y%m%d", strict=False)
    return dates if dates.count() == column.count() else None


def without_intervals(column: pl.Series) -> pl.Series:
    """Return the first time of each of Gephi's intervals, such as ``<[2004, 2008]>``."""
    if not first_cells(column, 1).str.starts_with("<").any():
        return column
    return column.str.replace(r"^<[\[(] *([^,\])]*).*>$", "$1")


def holds_clock_times(column: pl.Series) -> bool:
    """Tell whether a column starts with times of day."""
    return _mostly_match(column, r"^\d\d?:\d\d")


def holds_clock_suffixes(column: pl.Series) -> bool:
    """Tell whether a column starts with what may follow a time of day: PM, or a zone."""
    return _mostly_match(column, r"(?i)^([ap]m|[-+]\d\d:?\d\d)$")


def _mostly_match(column: pl.Series, pattern: str) -> bool:
    sample = first_cells(column)
    return 2 * sample.str.contains(pattern).sum() > len(sample)


def _as_iso(column: pl.Series) -> pl.Series | None:
    """Read the commonest spelling at once, if the whole column has it."""
    if not (found := _ISO.fullmatch("".join(first_cells(column, 1)))):
        return None
    if column.str.len_bytes().max() != len(found[0]):
        return None
    dates = column.str.to_datetime(f"%F{found[1]}%T%.f{found[2]}", time_unit="us", strict=False)
    return dates if dates.count() == column.count() else None


def _respelled(texts: pl.Series) -> pl.Series:
    for pattern, replacement in _RESPELLINGS:
        if texts.str.contains(pattern).any():
            texts = texts.str.replace(pattern, replacement)
    return texts


def _read_as(texts: pl.Series, day: str, unit: Literal["us", "ns"] = "us") -> pl.Series:
    """Read dates in one spelling, with or without a time of day."""
    dates = texts.clear(len(texts)).cast(pl.Datetime(unit))
    has_clock = "%d" in day and texts.str.contains(":", literal=True).any()
    for clock in [*_CLOCKS, ""] if has_clock else [""]:
        if dates.count() < texts.count():
            more = texts.str.to_datetime(day + clock, time_unit=unit, strict=False)
            dates = dates.fill_null(more.dt.replace_time_zone(None))
    years = dates.dt.year()
    if "%y" in day:  # the latest century that does not put it past next year
        late = years > datetime.date.today().year + 1
        return dates.dt.offset_by("-100y").zip_with(late.fill_null(False), dates)
    if not (is_early := (years < 1000).fill_null(False)).any():
        return dates
    # %Y takes any number of digits: it finds the year 20 in "1/13/20", and in "Jan 2020".
    return dates.set(is_early & ~texts.str.contains(r"^-?\d{4,}-").fill_null(False), None)
