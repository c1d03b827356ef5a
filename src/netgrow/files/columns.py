"""Which columns hold the ends and the times. What is not evident is asked, never guessed."""

from collections.abc import Collection

from netgrow.core.errors import InputError
from netgrow.core.times import Times
from netgrow.files import names, times
from netgrow.files.table import Column, Table


def find_ends(
    table: Table, source: Column | None, target: Column | None, time: int | None
) -> tuple[int, int]:
    """Return the source and target columns: as given, by name, or the only two left."""
    given = [
        None if column is None else table.find(column, option)
        for column, option in ((source, "--source"), (target, "--target"))
    ]
    taken = [index for index in (*given, time) if index is not None]
    if len(set(taken)) < len(taken):
        raise table.question(
            "one column cannot have two roles", "Give --source, --target and --time different ones"
        )
    spare = _named_ends(table) or _possible_vertices(table, exclude=[time])
    spare = [index for index in spare if index not in taken]
    n_needed = given.count(None)
    if (
        n_needed
        and len(spare) != n_needed
        and (len(spare) < n_needed or _has_other_names(table, spare))
    ):
        raise table.question(
            "it is not evident which columns hold the ends of an edge", "Pass --source and --target"
        )
    first, second = (spare.pop(0) if index is None else index for index in given)
    return first, second


def _named_ends(table: Table) -> list[int]:
    pairs = (pair for pair in names.ENDS if set(pair) <= set(table.keys))
    return [table.keys.index(name) for name in next(pairs, ())]


def _possible_vertices(table: Table, exclude: Collection[int | None]) -> list[int]:
    """Return the columns not known to hold something else, such as a data frame's row numbers."""
    return [
        index
        for index in table.filled_columns()
        if index not in exclude
        and table.keys[index] not in names.TIMES | names.WEIGHTS
        and (table.keys[index] or not table.layout.header)
        and not times.holds_dates(table.column(index))
    ]


def _has_other_names(table: Table, columns: list[int]) -> bool:
    """Tell whether a header leaves doubt that the first two are the ends, as in ``p1, p2, x``."""
    first, second = (table.keys[index] for index in columns[:2])
    return bool(table.layout.header) and (first[:-1] != second[:-1])


def find_vertex(table: Table, time: int | None) -> int:
    """Return the column of a vertex table that holds the labels."""
    named = [table.keys.index(name) for name in names.VERTICES if name in table.keys]
    if not (found := named or _possible_vertices(table, exclude=[time])):
        raise table.question("no column holds the vertices' labels", "Name that column id")
    return found[0]


def evident_times(table: Table, columns: Collection[int]) -> list[int]:
    """Return those of some columns that are named as times, or hold what only times can."""
    found = [
        index
        for index in columns
        if table.keys[index] in names.TIMES
        or times.holds_dates(table.column(index))
        or (not table.layout.header and times.holds_evident_numbers(table.column(index)))
    ]
    return [index for index in found if not times.holds_clock_times(table.column(index))]


def read_times(table: Table, index: int) -> Times:
    """Return a column's times, with the time of day if the next column holds it."""
    table.require_field(index, "time")
    column = table.column(index)
    if index + 1 < table.layout.width and times.holds_clock_times(clock := table.column(index + 1)):
        column = column + (" " + clock).fill_null("")
    try:
        values, unreadable = times.parse(column)
    except times.AmbiguousDatesError:
        raise InputError(
            f"{table.path}: the dates in {table.title(index)}, such as {column.drop_nulls()[0]!r}, "
            "could be day first or month first; write them as year-month-day"
        ) from None
    table.refuse_first(
        unreadable,
        f"the time in {table.title(index)} cannot be read; write the whole column as plain "
        "numbers or as dates such as 2024-01-31, leaving unknown times empty",
    )
    return values
