"""Which columns hold what, and their values. What is not evident is asked, never guessed."""

import itertools
import math
from collections.abc import Collection

import polars as pl

from netgrow.core.arrays import Floats
from netgrow.core.errors import InputError
from netgrow.core.times import Times
from netgrow.files import dates, labels, names, numbers, times
from netgrow.files.table import Column, Table, first_cells

_SMALLEST_MATRIX, _ROUNDING_SAMPLE = 3, 10_000
_TOTAL = r"(?i)^((grand )?totals?|sum):?$"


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
    named = _named_ends(table)
    spare = [index for index in named or _possible_vertices(table, [time]) if index not in taken]
    n_needed = given.count(None)
    if (
        n_needed
        and len(spare) != n_needed
        and (len(spare) < n_needed or _leaves_doubt(table, spare))
    ):
        raise table.question(
            "it is not evident which columns hold the ends of an edge", "Pass --source and --target"
        )
    first, second = (spare.pop(0) if index is None else index for index in given)
    if n_needed == 2 and not named:
        _refuse_matrix(table)
        if not table.header:
            _refuse_possible_header(table, table.column(first), table.column(second))
        elif names.are_ends(table.keys[second], table.keys[first]):
            return second, first
    return first, second


def _refuse_matrix(table: Table) -> None:
    """Stop at a square table whose heading repeats its first column, or whose diagonal is 0."""
    if (n := len(table.cells)) < _SMALLEST_MATRIX or table.width not in (n, n + 1):
        return
    is_headed = (table.header or ())[1:] == tuple(first_cells(table.column(0), n))
    if is_headed or all(str(table.cells[i, i - n]) in ("0", "0.0") for i in range(n)):
        raise InputError(
            f"{table.name} is an adjacency matrix, which netgrow reads only as Matrix Market or "
            "from SciPy; export it with a row for each edge, or pass --source and --target"
        )


def _refuse_possible_header(table: Table, sources: pl.Series, targets: pl.Series) -> None:
    """Stop at a first row whose ends, unlike the others, are words or never recur."""
    ends = [sources[0], targets[0]]
    if not table.separator or None in ends or not any(map(str.isalpha, str(ends[0]))):
        return
    ends = list(map(str, ends))
    rest = pl.concat([sources[1:].cast(pl.String), targets[1:].cast(pl.String)]).drop_nulls()
    is_above_numbers = len(rest) and rest.str.contains(r"^\d+$").all()
    is_wordy = not any(map(str.isdigit, "".join(map(str, table.cells.row(0)))))
    if is_above_numbers or (is_wordy and not rest.is_in(ends).any() and rest.is_duplicated().any()):
        raise table.question(
            f"its first row, {ends[0]!r} and {ends[1]!r}, could be a heading or an edge",
            "Remove a title; give --source and --target a header's names, or else column numbers",
        )


def _named_ends(table: Table) -> list[int]:
    pairs = (pair for pair in names.ENDS if set(pair) <= set(table.keys))
    return [table.keys.index(name) for name in next(pairs, ())]


def _possible_vertices(table: Table, exclude: Collection[int | None]) -> list[int]:
    """Return the columns not known to hold something else, such as a data frame's row numbers."""
    return [
        index
        for index in table.filled_columns()
        if index not in exclude
        and table.keys[index] not in names.TIMES | names.NOT_TIMES - set(names.VERTICES)
        and (table.keys[index] or not table.header)
        and not dates.holds_dates(table.column(index))
    ]


def _leaves_doubt(table: Table, columns: list[int]) -> bool:
    """Tell whether the first two of several columns may not be the ends."""
    if table.header:  # unless they are named alike, as in `p1, p2, x`
        a, b = (table.keys[index] for index in columns[:2])
        return a[:-1] != b[:-1] and not (names.are_ends(a, b) or names.are_ends(b, a))
    # In Cytoscape's `A pp B`, the kind of edge stands between its ends.
    first, *others = (first_cells(table.column(index)) for index in columns[:3])
    shares = [not set(first).isdisjoint(other) for other in others]
    return shares == [False, True] and not numbers.as_floats(others[0]).count()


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
        if (table.keys[index] in names.TIMES and _is_filled(table, index))
        or (table.keys[index] not in names.ENDINGS and dates.holds_dates(table.column(index)))
        or (not table.header and times.holds_evident_numbers(table.column(index)))
    ]
    return [index for index in found if not dates.holds_clock_times(table.column(index))]


def _is_filled(table: Table, index: int) -> bool:
    """Tell whether a column named as a time counts: Gephi saves an empty one in every table."""
    return table.column(index).count() > 0 or table.keys[index] not in names.INTERVALS


def _starts_with_digits(column: pl.Series) -> bool:
    return bool(first_cells(column).str.contains(r"^\W*\d|\d{4}").any())


def possible_times(table: Table, columns: Collection[int]) -> list[int]:
    """Return those of some columns that nothing rules out as times."""
    filled = [index for index in table.filled_columns() if index in columns]
    if not table.header:
        return filled
    return [
        index
        for index in filled
        if table.keys[index] not in names.NOT_TIMES
        and (index or table.keys[index])  # not a data frame's row numbers
        and (not table.keys[index] or _starts_with_digits(table.column(index)))
    ]


def read_times(table: Table, index: int, *, day_first: bool | None) -> Times:
    """Return a column's times, with the time of day if a column beside it holds that."""
    column = table.column(index)
    for part in _clock_parts(table, index):
        column = column.cast(pl.String) + (" " + part.cast(pl.String)).fill_null("")
    if table.keys[index] in ("", "date") and (days := dates.from_digits(column)) is not None:
        column = days
    _refuse_unclear(table, column, f"the time in {table.title(index)}")
    _refuse_rounded(table, index, numbers.SHORTENED)
    try:
        values, unreadable = times.parse(column, day_first=day_first)
    except dates.AmbiguousDatesError:
        raise InputError(
            f"{table.name}: the dates in {table.title(index)}, such as "
            f"{first_cells(column, 1).item()!r}, could be day first or month first; "
            "pass --day-first or --month-first"
        ) from None
    except times.FalseTiesError:
        raise InputError(
            f"{table.name}: the times in {table.title(index)} have more digits than can be kept; "
            "write them as whole numbers of up to 18 digits"
        ) from None
    table.refuse_first(
        unreadable,
        f"the time in {table.title(index)} cannot be read; write the whole column as plain "
        "numbers or as dates in one spelling, such as 2024-01-31, leaving unknown ones empty",
    )
    if len(values) and not values.count():
        raise InputError(
            f"{table.name}: {table.title(index)} holds no times; fill it in, remove it, "
            "or choose another column"
        )
    return values


def read_numbers(table: Table, index: int) -> Floats:
    """Return a column's numbers, with NaN where one is unknown."""
    if table.column(index).dtype.is_integer():
        return table.column(index).cast(pl.Float64).to_numpy()
    written = numbers.without_missing(table.column(index))
    subject = f"the value in {table.title(index)}"
    if (column := numbers.ungrouped(written)).equals(written):
        _refuse_unclear(table, column, subject)
    values = numbers.as_floats(column)
    table.refuse_first(
        values.is_null() & column.is_not_null(),
        f"{subject} is not a finite number; write it in plain digits, without a unit, "
        "or leave it empty",
    )
    return values.to_numpy()


def refuse_total(table: Table) -> None:
    """Stop at a last row that is called a total, and is the sum of some column above it."""
    if not any(last.cast(pl.String).str.contains(_TOTAL).any() for last in table.cells.tail(1)):
        return
    for column in table.cells:
        values = numbers.as_floats(numbers.ungrouped(column.cast(pl.String)))
        if values[-1] and math.isclose(values[-1], values[:-1].sum(), rel_tol=1e-3):
            is_last = pl.int_range(len(values), eager=True) == len(values) - 1
            table.refuse_first(is_last, "it is the total of the rows above; remove the line")


def read_labels(table: Table, index: int) -> pl.Series:
    """Return a column's labels, as integers or text."""
    if table.decode or table.column(index).dtype.is_float():
        _refuse_rounded(table, index, numbers.ROUNDED)
    return labels.decoded(table.column(index), table.decode)


def _refuse_rounded(table: Table, index: int, pattern: str) -> None:
    if (column := table.column(index)).dtype.is_integer():
        return
    if first_cells(column, _ROUNDING_SAMPLE).str.contains(pattern).any():
        table.refuse_first(
            column.cast(pl.String).str.contains(pattern),
            f"the number in {table.title(index)} was rounded, so different ones may now be equal; "
            "export the column again, as text or with every digit",
        )


def _refuse_unclear(table: Table, column: pl.Series, subject: str) -> None:
    if column.dtype.is_numeric() or column.dtype.is_temporal():
        return
    # Semicolons separate the fields where a point may group digits.
    table.refuse_first(
        numbers.unclear(column.cast(pl.String), ",." if table.separator == ";" else ","),
        f"{subject} could be in thousands or have decimals; "
        "write it without digit grouping, or with one more decimal",
    )


def _clock_parts(table: Table, index: int) -> list[pl.Series]:
    """Return the columns that complete a column of bare dates."""
    column = table.column(index)
    if not dates.holds_dates(column) or first_cells(column).str.contains(":").any():
        return []
    for beside in {index - 1, index + 1}.intersection(range(table.width)):
        is_named_otherwise = table.keys[beside] not in {"", *names.TIMES}
        if not is_named_otherwise and dates.holds_clock_times(clock := table.column(beside)):
            rest = table.cells.get_columns()[beside + 1 :]
            return [clock, *itertools.takewhile(dates.holds_clock_suffixes, rest)]
    return []
