"""Delimited text as a table. It is parsed a block at a time, so the text is never held whole."""

import dataclasses
import functools
import itertools
import re
from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Literal

import polars as pl

from netgrow.core import progress
from netgrow.core.errors import InputError
from netgrow.core.limits import require_room_to_read
from netgrow.core.text import counted
from netgrow.files import labels, numbers
from netgrow.files.sources import layout as layouts
from netgrow.files.sources.decoding import LONGEST_LINE, Text
from netgrow.files.sources.layout import DECORATION, SEPARATORS, Layout
from netgrow.files.table import Column, Table, first_cells

Row = Literal["edge", "vertex", "value"]

_SAMPLE_LINES, _SAMPLE_CHARACTERS = 500, 2**20
_MOST_COLUMNS, _WIDE, _BYTES_PER_CELL = 10_000, 10, 32
_BYTES_PER_ROW = 40  # at the peak of ordering a history, besides the cells
_PADDING = re.compile(rb"\t[ \t]*| [ \t]+")
_NOTE = r"(?i)^(?:[^-+.\d]|[-+.]\D)"
_CLOCK_SUFFIX = r"(?i)^([ap]m|utc|gmt|[a-z]{1,2}[sd]t)$"


def read_table(
    text: Text, wanted: Collection[Column | None], row: Row, separator: str = ""
) -> Table:
    """Parse a text, given the columns that the user asked for and what a row stands for."""
    name = text.content.name
    lines = text.read(_SAMPLE_CHARACTERS).split("\n")[:_SAMPLE_LINES]
    if not any(line.strip() for line in lines):
        raise InputError(f"{name} is empty; give a file with one row for each {row}")
    named = [column for column in wanted if isinstance(column, str)]
    layout = (layouts.detect_list if row == "value" else layouts.detect)(lines, named, separator)
    if not 0 < layout.width <= _MOST_COLUMNS:
        raise InputError(
            f"{name} is not a table of 2 to {_MOST_COLUMNS:,} columns; put each {row} on a "
            "line, with commas, semicolons, tabs or spaces between its fields"
        )
    if layout.may_be_shifted:
        raise InputError(
            f"{name} has one heading fewer than its {layout.width} columns, and the first may "
            "only number the rows; add the missing heading, first or last"
        )

    words, size = labels.new_codes(), text.content.size()
    frames, n_notes, n_headers, n_empty = [], 0, 0, 0
    n_comments = sum(map(layouts.is_comment, lines[: layout.n_lines_above]))
    for block in _one_ahead(_blocks(text, layout)):
        block.refuse_misaligned()
        frames.append(_compact(block.cells, words))
        n_notes, n_comments = n_notes + block.surplus.count(), n_comments + block.n_comments
        n_headers, n_empty = n_headers + block.n_headers, n_empty + block.n_empty_rows
        if len(frames) == 1:
            n_bytes = int(frames[0].estimated_size()) + _BYTES_PER_ROW * len(frames[0])
            require_room_to_read(name, n_bytes * max(size // LONGEST_LINE, 1))
        progress.report("Reading", min(len(frames) * LONGEST_LINE / size, 1.0))
    if not any(map(len, frames)):
        hint = ", and put quotes around labels that start with # or %" if n_comments else ""
        raise InputError(f"{name} has no rows of data; check that it was saved whole{hint}")

    skipped = {
        "title line": layout.n_title_lines,
        "comment line": n_comments,
        "repeated header": n_headers,
        "trailing note": n_notes,
    }
    return Table(
        name,
        pl.DataFrame(_joined(parts, words) for parts in zip(*frames, strict=True)),
        layout.header,
        _describe(layout, skipped) + text.describe(),
        labels.from_cell,
        layout.separator,
        tuple(itertools.takewhile(layouts.is_comment, filter(str.strip, lines))),
        n_empty,
        functools.partial(_locate, text, layout),
    )


@dataclasses.dataclass
class _Block:
    """Some lines of a table. Its rows are those that hold data."""

    name: str
    layout: Layout
    body: bytes
    n_lines_above: int

    def __post_init__(self) -> None:
        self.body, self.n_comments = _tidy(self.body, self.layout.separator)
        frame = self._parse().with_row_index("record")
        self.n_lines = self.body.count(b"\n") if b'"' in self.body else len(frame)
        n_records = len(frame) - self.n_comments
        frame = frame.filter(pl.any_horizontal(pl.exclude("record").is_not_null()))
        self.n_empty_rows, n_rows = max(n_records - len(frame), 0), len(frame)
        # Files joined end to end repeat the header.
        if (header := self.layout.header) and _has(self.body, header[-1].encode()):
            same = (pl.col(str(i)).eq_missing(name or None) for i, name in enumerate(header))
            frame = frame.filter(~pl.all_horizontal(same))
        self.n_headers = n_rows - len(frame)
        self.records, *self.cells, self.surplus = frame.get_columns()

    def refuse_misaligned(self) -> None:
        """Stop at a row whose fields may not be in their columns."""
        if self.surplus.count():
            # After a number or a date, words are a note. Otherwise a field may have been split.
            is_note = (
                self.cells[-1].str.contains(r"^[-+]?\d[-\d.:/ T]*$")
                & self.surplus.str.contains(_NOTE)
                & ~self.surplus.str.contains(_CLOCK_SUFFIX)
            )
            for row in (self.surplus.is_not_null() & ~is_note.fill_null(False)).arg_true()[:1]:
                raise InputError(
                    f"{self.name}, {self.locate(row)}: it has more fields than the table's "
                    f"{counted(self.layout.width, 'column')}; put quotes around any text that "
                    "contains the separator"
                )
        if self.layout.width > 1 and self.cells[1].has_nulls():
            could_split = self.cells[1].is_null() & self.cells[0].str.contains(r"[\t;,| ]")
            for row in could_split.arg_true():
                if self.layout.separator.encode() not in self._lines[self._line_indices[row]]:
                    raise InputError(
                        f"{self.name}, {self.locate(row)}: it has no "
                        f"{SEPARATORS[self.layout.separator]} between its fields, unlike the "
                        "other lines; complete or remove it"
                    )

    def locate(self, row: int) -> str:
        """Give a row's line number, and quote the line."""
        line = self._line_indices[row]
        quoted = self._lines[line][:100].decode(errors="replace")
        return f"line {self.n_lines_above + line + 1} ({quoted!r})"

    @functools.cached_property
    def _lines(self) -> list[bytes]:
        return self.body.split(b"\n")

    @functools.cached_property
    def _line_indices(self) -> pl.Series:
        """Each row's first line: a quoted field can span several."""
        breaks = pl.DataFrame(self.cells).select(pl.all().str.count_matches("\n")).sum_horizontal()
        return self.records + breaks.cum_sum() - breaks

    def _parse(self) -> pl.DataFrame:
        """Return the layout's columns and one more, trimmed, with None for an empty field."""
        body, separator = self.body, self.layout.separator
        quoted = b'"' in body and re.search(rb'(?m)(^|[%b])"' % separator.encode(), body)
        columns = [str(index) for index in range(self.layout.width + 1)]
        if self.layout.width > _WIDE:  # even an empty line takes a cell in each column
            require_room_to_read(self.name, _BYTES_PER_CELL * len(columns) * body.count(b"\n"))
        try:
            frame = pl.read_csv(
                separator.join(columns).encode() + b"\n" + body,
                separator=separator,
                quote_char='"' if quoted else None,
                infer_schema=False,
                truncate_ragged_lines=True,
            )
        except pl.exceptions.ComputeError:
            unpaired = [n for n, line in enumerate(self._lines, 1) if line.count(b'"') % 2]
            where = "".join(f", line {self.n_lines_above + n}" for n in unpaired[:1])
            raise InputError(
                f"{self.name}{where}: a quote is unpaired or inside a field; "
                "put the whole field in quotes and double any quote within it"
            ) from None
        if quoted or any(space in body for space in (b" ", b"\t") if space != separator.encode()):
            trimmed = pl.all().str.strip_chars()
            frame = frame.select(pl.when(trimmed != "").then(trimmed))
        return frame


def _blocks(text: Text, layout: Layout) -> Iterator[_Block]:
    n_lines = layout.n_lines_above
    for body in text.blocks(n_lines):
        yield (block := _Block(text.content.name, layout, body, n_lines))
        n_lines += block.n_lines


def _one_ahead(blocks: Iterator[_Block]) -> Iterator[_Block]:
    """Parse each block while the caller works on the one before."""
    with ThreadPoolExecutor(1) as pool:
        coming = pool.submit(next, blocks, None)
        while (block := coming.result()) is not None:
            coming = pool.submit(next, blocks, None)
            yield block


def _locate(text: Text, layout: Layout, row: int) -> str:
    for block in _blocks(text, layout):
        if row < len(block.records):
            return block.locate(row)
        row -= len(block.records)
    return "its last line"  # it has shrunk since it was read


def _compact(cells: list[pl.Series], words: pl.DataType) -> pl.DataFrame:
    """Keep text as integers where that loses nothing, and as codes unless it seldom recurs."""

    def compact(column: pl.Series) -> pl.Series | pl.Expr:
        if (integers := numbers.as_plain_integers(column)) is not None:
            narrow = integers.cast(pl.Int32, strict=False)
            return narrow if narrow.count() == integers.count() else integers
        is_measured = first_cells(column, 1).str.contains(r"^\d.*[.:]").any()
        return column if is_measured else pl.col(column.name).cast(words)

    return pl.DataFrame(cells).select(map(compact, cells))


def _joined(parts: Collection[pl.Series], words: pl.DataType) -> pl.Series:
    kinds = {part.dtype for part in parts if part.count()} or {pl.Int32()}
    if all(kind.is_integer() for kind in kinds):
        return pl.concat(part.cast(pl.Int64 if pl.Int64() in kinds else pl.Int32) for part in parts)
    kind = words if words in kinds else pl.String()
    return pl.concat(p if p.dtype == kind else p.cast(pl.String).cast(kind) for p in parts)


def _describe(layout: Layout, skipped: dict[str, int]) -> str:
    counts = " and ".join(counted(n, kind) for kind, n in skipped.items() if n)
    split = f"{layout.width} columns separated by {SEPARATORS[layout.separator]}"
    return (
        f"{split if layout.width > 1 else 'one column'}, "
        f"{'with a' if layout.header else 'with no'} header"
        + (f"; skipped {counts}" if counts else "")
    )


def _tidy(body: bytes, separator: str) -> tuple[bytes, int]:
    """Blank the comments, counting them, and remove padding. Lines keep their numbers."""
    if separator == " " and (_has(body, b"\t", b"  ", b"\n ") or body[:1] == b" "):
        spans = re.split(rb'((?<!\S)(?:"[^"]*")+)', body) if b'"' in body else [body]
        spans[::2] = [_PADDING.sub(b" ", span) for span in spans[::2]]  # outside quotes
        body = re.sub(rb"(?m)^ ", b"", b"".join(spans))
    sep = re.escape(separator.encode())
    quoted = rb'(?<![^\n%b])%b((?:"[^"]*")+)' % (sep, b"" if separator == " " else b" *")
    if separator != " " and _has(body, b' "', b'" '):
        body = re.sub(quoted + b" *", rb"\1", body)
    comments = [DECORATION.encode()] if _has(body, b"---", b"```") else []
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


def _has(body: bytes, *patterns: bytes) -> bool:
    """Tell whether any pattern occurs. Looking for its single bytes first is 20 times as quick."""
    return any(all(map(body.__contains__, pattern)) and pattern in body for pattern in patterns)
