"""A delimited text file as columns of text, with errors that name the line."""

import dataclasses
import functools
import itertools
import re
from collections.abc import Collection
from pathlib import Path
from typing import Literal

import polars as pl

from netgrow.core import text
from netgrow.core.errors import InputError
from netgrow.files import content, names
from netgrow.files.layout import DECORATION, SEPARATORS, Layout, detect, detect_list

Column = int | str  # a name, or a position from 1

_SAMPLE_LINES, _SAMPLE_BYTES = 500, 2**20
_MOST_COLUMNS = 10_000
_PADDING = re.compile(rb"\t[ \t]*| [ \t]+")

# Formats whose lines could pass for rows of a table, by how they begin.
_OTHER_FORMATS = {
    "Matrix Market": rb"%%MatrixMarket",
    "Pajek": rb"(%.*\n\s*)*\*(network|vertices)\b",
    "GraphML or other XML": rb"<(\?xml|graphml|gexf)\b",
    "GML or DOT": rb"(Creator .*\s+)?(strict )?(di)?graph\b( \S+)?\s*[\[{]",
    "JSON": rb'\{\s*"|\[\s*[\[{]',
}


@dataclasses.dataclass(frozen=True)
class Table:
    """The rows of a file, less empty ones. ``cells`` has None where a field is empty."""

    path: Path
    layout: Layout
    first_line: str
    n_comments: int
    n_repeated_headers: int
    n_empty_rows: int
    cells: pl.DataFrame
    _body: bytes  # the lines below the header
    _records: pl.Series  # each row's position in the body, empty rows included

    @classmethod
    def read(
        cls, path: Path, wanted: Collection[Column | None], row: Literal["edge", "vertex", "value"]
    ) -> "Table":
        """Parse a file, given the columns that the user asked for and what a row stands for."""
        data = content.load(path)
        for name, start in _OTHER_FORMATS.items():
            if re.match(start, data[:_SAMPLE_BYTES].lstrip(), re.IGNORECASE):
                raise InputError(
                    f"{path} is in {name} format, which netgrow does not read; "
                    f"export it as CSV, with a row for each {row}"
                )
        lines = data[:_SAMPLE_BYTES].decode(errors="ignore").split("\n")[:_SAMPLE_LINES]
        if not any(line.strip() for line in lines):
            raise InputError(f"{path} is empty; give a file with one row for each {row}")
        named = [name for name in wanted if isinstance(name, str)]
        layout = (detect_list if row == "value" else detect)(lines, named)
        if not 0 < layout.width <= _MOST_COLUMNS:
            raise InputError(
                f"{path} is not a table of 2 to {_MOST_COLUMNS:,} columns; put each {row} on a "
                "line, with commas, semicolons, tabs or spaces between its fields"
            )
        *above, body = data.split(b"\n", layout.n_lines_above)
        body, n_comments = _tidy(
            body if len(above) == layout.n_lines_above else b"", layout.separator
        )
        frame = _parse(path, body, layout).with_row_index("record")
        n_records = len(frame) - n_comments
        n_comments += sum(line.lstrip()[:1] in (b"#", b"%") for line in above)
        frame = frame.filter(pl.any_horizontal(pl.exclude("record").is_not_null()))
        n_rows = len(frame)
        if layout.header:  # files joined end to end repeat it
            same = (pl.col(str(i)).eq_missing(name or None) for i, name in enumerate(layout.header))
            frame = frame.filter(~pl.all_horizontal(same))
        if frame.is_empty():
            hint = ", and put quotes around labels that start with # or %" if n_comments else ""
            raise InputError(f"{path} has no rows of data; check that it was saved whole{hint}")
        records, *cells, surplus = frame.get_columns()
        counts = n_comments, n_rows - len(frame), max(n_records - n_rows, 0)
        table = cls(path, layout, lines[0], *counts, pl.DataFrame(cells), body, records)
        table.refuse_first(
            surplus.is_not_null(),
            f"it has more fields than the table's {text.counted(layout.width, 'column')}; "
            "put quotes around any text that contains the separator",
        )
        return table

    def column(self, index: int) -> pl.Series:
        """Return a column by its position from 0."""
        return self.cells.to_series(index)

    @functools.cached_property
    def keys(self) -> list[str]:
        """Each column's name as `names.key` gives it, or "" if it has none."""
        header = self.layout.header or ()
        return [*map(names.key, header), *[""] * (self.layout.width - len(header))]

    def filled_columns(self) -> list[int]:
        """Return the columns that hold anything."""
        return [i for i, column in enumerate(self.cells) if column.null_count() < len(column)]

    def find(self, column: Column, option: str) -> int:
        """Return the position from 0 of the column that the user gave for an option."""
        name, header = str(column).strip(), self.layout.header or ()
        for same in (str, str.casefold):
            if len(found := [i for i, cell in enumerate(header) if same(cell) == same(name)]) == 1:
                return found[0]
        if name.isdecimal() and 1 <= int(name) <= self.layout.width:
            return int(name) - 1
        problem = "several columns named" if found else "no column"
        raise self.question(f"it has {problem} {column!r}", f"Give {option} one's name or number")

    def title(self, index: int) -> str:
        """Name a column for the user."""
        name = self.layout.header[index] if self.layout.header and self.keys[index] else ""
        return f"column {index + 1}" + (f" ({name[:40]})" if name else "")

    def describe(self) -> str:
        """Say how the file was split."""
        skipped = [
            (self.layout.n_title_lines, "title line"),
            (self.n_comments, "comment line"),
            (self.n_repeated_headers, "repeated header"),
        ]
        counts = " and ".join(text.counted(n, kind) for n, kind in skipped if n)
        split = f"{self.layout.width} columns separated by {SEPARATORS[self.layout.separator]}"
        return (
            f"{split if self.layout.width > 1 else 'one column'}, "
            f"{'with a' if self.layout.header else 'with no'} header"
            + (f"; skipped {counts}" if counts else "")
        )

    def question(self, problem: str, remedy: str) -> InputError:
        """Return an error that shows the columns, for when the user has to say which to use."""
        shown = "; ".join(
            f"{self.title(i)}: " + ", ".join(repr(v[:25]) for v in column.drop_nulls().head(2))
            for i, column in enumerate(self.cells.get_columns()[:12])
        )
        return InputError(f"{self.path}: {problem}. It has {shown}. {remedy}")

    def refuse_first(self, faulty: pl.Series, problem: str) -> None:
        """Stop at the first faulty row, quoting its line."""
        if faulty.any():
            line = self._line_indices[faulty.arg_true()[0]]
            quoted = self._lines[line][:100].decode(errors="replace")
            number = self.layout.n_lines_above + line + 1
            raise InputError(f"{self.path}, line {number} ({quoted!r}): {problem}")

    def require_field(self, index: int, role: str) -> None:
        """Stop at a row that ends before a column. An empty field is not a missing one."""
        empty = self.column(index).is_null()
        if not empty.any():
            return
        rows, separator = empty.arg_true(), self.layout.separator.encode()
        short = [self._lines[line].count(separator) < index for line in self._line_indices[rows]]
        self.refuse_first(
            empty.clone().scatter(rows, short),
            f"it ends before {self.title(index)}, the {role}; complete or remove the line",
        )

    @functools.cached_property
    def _lines(self) -> list[bytes]:
        return self._body.split(b"\n")

    @functools.cached_property
    def _line_indices(self) -> pl.Series:
        """Each row's first line in the body: a quoted field can span several."""
        breaks = self.cells.select(pl.sum_horizontal(pl.all().str.count_matches("\n"))).to_series()
        return self._records + breaks.cum_sum() - breaks


def _tidy(body: bytes, separator: str) -> tuple[bytes, int]:
    """Blank the comments, counting them, and remove padding. Lines keep their numbers."""
    if separator == " " and (b"\t" in body or b"  " in body or b"\n " in body or body[:1] == b" "):
        spans = re.split(rb'((?<!\S)(?:"[^"]*")+)', body) if b'"' in body else [body]
        spans[::2] = [_PADDING.sub(b" ", span) for span in spans[::2]]  # outside quotes
        body = re.sub(rb"(?m)^ ", b"", b"".join(spans))
    sep = re.escape(separator.encode())
    quoted = rb'(?<![^\n%b])%b((?:"[^"]*")+)' % (sep, b"" if separator == " " else b" *")
    if separator != " " and (b' "' in body or b'" ' in body):
        body = re.sub(quoted + b" *", rb"\1", body)
    comments = [DECORATION.encode()] if b"---" in body or b"```" in body else []
    for mark in filter(body.__contains__, (b"#", b"%")):
        # Where later fields start with the mark too, as hashtags do, it is part of a label.
        in_labels = separator.encode() + mark in body and re.search(
            rb"(?m)^(?![#%%]\W).+?%b%b\w" % (sep, mark), body
        )
        comments.append(rb" *%b%b.*" % (mark, rb"(?!\w)" if in_labels else b""))
    comment = rb"(?m)^(?:%b)$" % b"|".join(comments)
    if not comments or not re.search(comment, body):
        return body, 0
    if b'"' not in body:
        return re.subn(comment, b"", body)
    # A line within a quoted field is no comment: such fields are matched first, and kept.
    parts = re.split(comment + b"|" + quoted, body)
    return b"".join(filter(None, parts)), parts.count(None)


def _parse(path: Path, body: bytes, layout: Layout) -> pl.DataFrame:
    """Return the layout's columns and one more, trimmed, with None for an empty field."""
    separator = layout.separator
    quoted = body[:1] == b'"' or b'\n"' in body or f'{separator}"'.encode() in body
    columns = [str(index) for index in range(layout.width + 1)]
    try:
        frame = pl.read_csv(
            separator.join(columns).encode() + b"\n" + body,
            separator=separator,
            quote_char='"' if quoted else None,
            infer_schema=False,
            truncate_ragged_lines=True,
        )
    except pl.exceptions.ComputeError:
        unpaired = (n for n, line in enumerate(body.split(b"\n"), 1) if line.count(b'"') % 2)
        where = "".join(f", line {layout.n_lines_above + n}" for n in itertools.islice(unpaired, 1))
        raise InputError(
            f"{path}{where}: a quote is unpaired or inside a field; "
            "put the whole field in quotes and double any quote within it"
        ) from None
    if quoted or b"\t" in body or (separator != " " and b" " in body):
        trimmed = pl.all().str.strip_chars()
        frame = frame.select(pl.when(trimmed != "").then(trimmed))
    return frame
