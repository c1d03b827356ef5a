"""Where a table starts in a text file, and whether its first row is a header."""

import collections
import csv
import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from netgrow.files import names
from netgrow.files.numbers import MISSING

# In order of preference, where several split a file equally well.
SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}

# A rule drawn under a header, or the fence around a pasted table.
DECORATION = r"```.*|[-+=|:,; \t]{0,20}---[-+=|:,; \t]*"

_LONGEST_TITLE = 20  # lines
_SNIFFED_LINES, _SNIFFED_CHARACTERS = 100, 20_000
_NUMBER = re.compile(r"[-+.\d]+")
_NUMBER_OR_DATE = re.compile(r"[-+]?\.?\d[\d.,:/ +TZeE-]*|(?=.*\b\d\d?\b)(?=.*\b\d{4}\b).*")
_VALUE = re.compile(r"(?i)^\W{0,2}(\d|inf(inity)?$)|\d\.\d")  # a faulty one is no heading
_ONE_FIELD = re.compile(r'[^\t;,| ]+|"[^"]*"')

Cells = list[str]


class Layout(NamedTuple):
    """How to parse a table. ``width`` is 0 if no line has two fields."""

    separator: str
    width: int
    header: tuple[str, ...] | None = None
    n_lines_above: int = 0  # the header included
    n_title_lines: int = 0
    may_be_shifted: bool = False  # the header lacks a name: that of row numbers, or the last


def detect(lines: Sequence[str], wanted: Collection[str], separator: str = "") -> Layout:
    """Find the layout from a file's first lines, given column names the user asked for."""
    filled, content = _filled_and_content(lines)
    known = names.KNOWN | set(map(names.key, wanted))
    separator = separator or _choose_separator(list(content.values()), known)
    split = {i: cells for i, line in content.items() if any(cells := _split(line, separator))}
    indices, rows = list(split), list(split.values())
    if not (width := _usual_width(rows)):
        return Layout(separator, 0)

    if (n := _header_position(rows, width, known, separator)) is not None:
        header, below = rows[n], "".join(lines[indices[n] + 1 :][:1])
        is_short, is_counted = len(header) == width - 1, _are_numbered(rows[n + 1 :])
        # R's write.table and a printed pandas frame give their row numbers no heading.
        is_printed = is_counted and separator == " " == lines[indices[n]][0]
        if is_short and (is_printed or below.startswith('"1"' + separator)):
            header, is_short = ["", *header], False
        width = max(len(header), width)
        return Layout(separator, width, tuple(header), indices[n] + 1, n, is_short and is_counted)
    n = _count_titles(rows, width)
    # NumPy and SNAP write the header as the last comment.
    comments = [line for index, line in filled.items() if index < indices[0]]
    cells = _split(comments[-1].lstrip("#% \t"), separator) if comments else []
    is_header = len(cells) == width and _has_known_names(cells, known, rows)
    return Layout(separator, width, tuple(cells) if is_header else None, indices[n] if n else 0, n)


def detect_list(lines: Sequence[str], wanted: Collection[str], separator: str = "") -> Layout:
    """Find the layout of a file that may have a single column, of numbers."""
    cells = {i: line.strip().strip('"') for i, line in _filled_and_content(lines)[1].items()}
    asked = {name.casefold() for name in wanted}
    named = [i + 1 for i, cell in cells.items() if cell.casefold() in asked]
    data = [i for i, cell in cells.items() if _VALUE.search(cell) or cell.casefold() in MISSING]
    above = [i for i in cells if i < (named or data or [0])[0]]
    n_single = sum(bool(_ONE_FIELD.fullmatch(lines[i].strip(" "))) for i in cells if i not in above)
    # Under a heading that was asked for, a comma is part of a number.
    is_single = named or 2 * n_single > len(cells) - len(above)
    if not is_single and (layout := detect(lines, wanted, separator)).width:
        return layout
    if not above:
        return Layout("\t", 1)
    return Layout("\t", 1, (cells[above[-1]],), above[-1] + 1, len(above) - 1)


def _filled_and_content(lines: Sequence[str]) -> tuple[dict[int, str], dict[int, str]]:
    """Return the lines that hold something, and those of them that are not comments, by index."""
    filled = {
        index: line
        for index, line in enumerate(lines)
        if line.strip() and not re.fullmatch(DECORATION, line)
    }
    return filled, {i: line for i, line in filled.items() if not is_comment(line)} or filled


def is_comment(line: str) -> bool:
    """Tell whether a line starts as a comment does."""
    return line.lstrip().startswith(("#", "%"))


def _split(line: str, separator: str) -> Cells:
    text = " ".join(line.split()) if separator == " " else line
    cells = next(csv.reader([text[:100_000]], delimiter=separator, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]


def _are_numbered(rows: list[Cells]) -> bool:
    """Tell whether the first column counts some full rows, from 0 or 1."""
    firsts = [cells[0] for cells in rows if cells[-1]]
    counts = (list(map(str, range(start, start + len(rows)))) for start in (0, 1))
    return len(rows) > 1 and firsts in counts


def _usual_width(rows: list[Cells]) -> int:
    """Return the commonest number of fields, from two up."""
    counts = collections.Counter(len(cells) for cells in rows if len(cells) > 1)
    return max(counts, key=lambda width: (counts[width], width), default=0)


def _choose_separator(lines: list[str], known: set[str]) -> str:
    """Return the separator of aligned numbers or of a familiar header, or else CleverCSV's."""
    body = "\n".join(lines[1:])
    # Among lines with as many tabs each, two tabs in a row enclose an empty field.
    is_padded = "\t\t" in body and len({line.count("\t") for line in lines}) > 1
    is_numeric = re.fullmatch(r"[-+.,\deE\s]+", body) and not re.search(r",\S*,|,\s|\s,", body)
    if is_numeric and (is_padded or re.search(r"\d +[-+.\d]", body)):
        return " "  # any mix of spaces and tabs
    splits = {s: sum(len(_split(line, s)) > 1 for line in lines) for s in SEPARATORS}
    usual = [s for s in SEPARATORS if 2 * splits[s] > len(lines)]
    for separator in usual:
        if any(_is_plain_header(line, separator, known) for line in lines[:_LONGEST_TITLE]):
            return separator
    # Names and dates hold spaces, so spaces separate only where nothing else does.
    if len(rivals := [s for s in usual if s != " "] or usual) > 1:
        import clevercsv  # slow to import

        sample = "\n".join(lines[-_SNIFFED_LINES:])[:_SNIFFED_CHARACTERS]
        dialect = clevercsv.Detector().detect(sample, delimiters=rivals)
        rivals = [dialect.delimiter] if dialect and dialect.delimiter in rivals else rivals
    return rivals[0] if rivals else max(splits, key=splits.__getitem__)


def _is_plain_header(line: str, separator: str, known: set[str]) -> bool:
    cells = _split(line, separator)
    # Split at spaces, a title can hold familiar words too.
    is_sentence = separator == " " and not all(c.isalpha() and names.key(c) in known for c in cells)
    return not is_sentence and _has_known_names(cells, known, [])


def _header_position(rows: list[Cells], width: int, known: set[str], separator: str) -> int | None:
    """Return the row with familiar names, else a first full row that is unlike those below."""
    words = {name for name in known if len(name) > 1}  # further down, u and v are vertices
    for n, cells in enumerate(rows[:_LONGEST_TITLE]):
        n_known = sum(names.key(cell) in known for cell in cells)
        is_sentence = separator == " " and len(cells) > max(width, 2 * n_known)
        if not is_sentence and _has_known_names(cells, words if n else known, rows[n + 1 :]):
            return n
    for n, cells in enumerate(rows):
        # Split at spaces, a title has any number of fields.
        is_full = len(cells) == width if separator == " " else len(cells) >= width
        if is_full and (sum(map(bool, cells)) > 1 or cells[-1]):  # row numbers have no heading
            body = rows[n + 1 :]
            is_header = _is_above_numbers(cells, body) or _names_a_pair(cells, body)
            is_header = is_header or _names_ends(cells, body)
            return n if is_header and not _has_numbers(cells) else None
    return None


def _count_titles(rows: list[Cells], width: int) -> int:
    """Count the first rows of a table without a header that cannot be its data."""
    for n, cells in enumerate(rows[:_LONGEST_TITLE]):
        is_row = len(cells) == width and sum(map(bool, cells)) > 1
        is_unlike = len(cells) == 1 or _is_above_numbers(cells[:1], rows[n + 1 :])
        if is_row or not is_unlike or _NUMBER.fullmatch(cells[0]):
            return n
    return 0


def _is_above_numbers(cells: Cells, body: list[Cells]) -> bool:
    """Tell whether any cell heads a column of mostly numbers or dates."""
    return any(
        2 * sum(_has_numbers(row[column : column + 1]) for row in body) > len(body)
        for column, cell in enumerate(cells)
        if cell.casefold() not in MISSING
    )


def _names_a_pair(cells: Cells, body: list[Cells]) -> bool:
    """Tell ``Gene A, Gene B`` above genes from an edge ``n1, n2`` above others like it."""
    first, second = (cell.casefold() for cell in cells[:2])
    stem = first[:-1]
    is_pair = (first, second) in [(stem + "1", stem + "2"), (stem + "a", stem + "b")]
    return is_pair and not any(cell.casefold().startswith(stem) for row in body for cell in row)


def _names_ends(cells: Cells, body: list[Cells]) -> bool:
    """Tell ``from_user, to_user`` from an edge ``parent1, child1`` above others like it."""

    def are_ends(row: Cells) -> bool:
        keys = list(map(names.key, row[:2]))
        return len(keys) == 2 and (names.are_ends(*keys) or names.are_ends(*keys[::-1]))

    return are_ends(cells) and not any(are_ends(row) or {*cells[:2]} & {*row} for row in body)


def _has_numbers(cells: Cells) -> bool:
    return any(map(_NUMBER_OR_DATE.fullmatch, cells))


def _has_known_names(cells: Cells, known: set[str], body: list[Cells]) -> bool:
    """Tell a header from an edge between vertices that happen to be called ``u`` and ``v``."""
    familiar = {cell for cell in cells if names.key(cell) in known}
    recurs = any(familiar.intersection(row) and row != cells for row in body)
    return len(familiar) > 1 and not recurs and not _has_numbers(cells)
