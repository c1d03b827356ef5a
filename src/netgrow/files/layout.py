"""Where a table starts in a text file, and what separates its columns."""

import collections
import csv
import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from netgrow.files import names
from netgrow.files.times import MISSING

# In order of preference: a semicolon file may have decimal commas, and any may have spaces.
SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}

_LONGEST_TITLE = 20  # lines
_NUMBER_OR_DATE = re.compile(r"[-+]?\.?\d[\d.,:/ +TZeE-]*|(?=.*\b\d\d?\b)(?=.*\b\d{4}\b).*")

Cells = list[str]


class Layout(NamedTuple):
    """How to parse a table. ``width`` is 0 if no line has two fields."""

    separator: str
    width: int
    header: tuple[str, ...] | None = None
    n_lines_above: int = 0  # the header included
    n_title_lines: int = 0


def detect(lines: Sequence[str], wanted: Collection[str]) -> Layout:
    """Find the layout from a file's first lines, given column names the user asked for."""
    filled = {index: line for index, line in enumerate(lines) if line.strip()}
    content = {i: line for i, line in filled.items() if line.lstrip()[0] not in "#%"} or filled
    separator = _choose_separator(list(content.values()))
    split = {i: cells for i, line in content.items() if any(cells := _split(line, separator))}
    indices, rows = list(split), list(split.values())
    width = _usual_width(rows)[0]
    if not width:
        return Layout(separator, 0)

    known = names.KNOWN | set(map(names.key, wanted))
    if (n := _header_position(rows, width, known)) is not None:
        return Layout(separator, max(len(rows[n]), width), tuple(rows[n]), indices[n] + 1, n)
    # NumPy and SNAP write the header as the last comment.
    comments = [line for index, line in filled.items() if index < indices[0]]
    cells = _split(comments[-1].lstrip("#% \t"), separator) if comments else []
    is_header = len(cells) == width and _has_known_names(cells, known, rows)
    return Layout(separator, width, tuple(cells) if is_header else None)


def _split(line: str, separator: str) -> Cells:
    text = " ".join(line.split()) if separator == " " else line
    cells = next(csv.reader([text[:100_000]], delimiter=separator, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]


def _usual_width(rows: list[Cells]) -> tuple[int, int]:
    """Return the commonest number of fields, from two up, and how many rows have it."""
    counts = collections.Counter(len(cells) for cells in rows if len(cells) > 1)
    return max(counts.items(), key=lambda item: item[::-1], default=(0, 0))


def _choose_separator(lines: list[str]) -> str:
    if all(re.fullmatch(r"[-+.\deE \t]+", line) for line in lines[1:]) and any(
        " " in line.strip() or "\t\t" in line for line in lines[1:]
    ):
        return " "  # numbers aligned by any mix of spaces and tabs
    splits = {s: sum(len(_split(line, s)) > 1 for line in lines) for s in SEPARATORS}
    usual = (s for s in SEPARATORS if 2 * splits[s] > len(lines))
    return next(usual, max(splits, key=splits.__getitem__))


def _header_position(rows: list[Cells], width: int, known: set[str]) -> int | None:
    """Return the row with familiar names, else a first full row of words above numbers."""
    for n, cells in enumerate(rows[:_LONGEST_TITLE]):
        if _has_known_names(cells, known, rows[n + 1 :]):
            return n
    full = (n for n, cells in enumerate(rows) if len(cells) >= width and sum(map(bool, cells)) > 1)
    n = next(full, 0)
    words = [column for column, cell in enumerate(rows[n]) if cell.casefold() not in MISSING]
    body = rows[n + 1 :]

    def is_numeric(column: int) -> bool:
        cells = (row[column] for row in body if column < len(row))
        return 2 * sum(bool(_NUMBER_OR_DATE.fullmatch(cell)) for cell in cells) > len(body)

    return n if not _has_numbers(rows[n]) and any(map(is_numeric, words)) else None


def _has_numbers(cells: Cells) -> bool:
    return any(map(_NUMBER_OR_DATE.fullmatch, cells))


def _has_known_names(cells: Cells, known: set[str], body: list[Cells]) -> bool:
    """Tell a header from an edge between vertices that happen to be called ``u`` and ``v``."""
    familiar = {cell for cell in cells if names.key(cell) in known}
    recurs = any(familiar.intersection(row) and row != cells for row in body)
    return len(familiar) > 1 and not recurs and not _has_numbers(cells)
