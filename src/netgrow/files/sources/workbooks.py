"""A spreadsheet as delimited text, which has the same titles, headers and empty rows."""

import dataclasses
import io
import re
import zipfile
from collections.abc import Collection
from typing import Any

import python_calamine

from netgrow.core.errors import InputError
from netgrow.core.limits import require_modest_expansion
from netgrow.files.sources import delimited
from netgrow.files.sources.decoding import Text
from netgrow.files.sources.unpacking import Content, choose
from netgrow.files.table import Column, Table

_MOST_CELLS = 50_000_000  # the library allocates a sheet's whole rectangle
_EXTENT = re.compile(rb'<(?:\w+:)?dimension ref="\w+:([A-Z]{1,3})(\d+)"')
_SHEET_NAMES = {"edge": "edge|link|arc", "vertex": "node|vert", "value": "value|size"}
_MOST_DIGITS = 15
_NEEDS_QUOTES = re.compile(r'["\t\n\r]|^[#%]\w')  # a hashtag would start a comment


def read_sheet(content: Content, wanted: Collection[Column | None], row: delimited.Row) -> Table:
    """Read the sheet that is asked for, the only one that is filled, or the one so named."""
    try:
        _require_modest(content)
        book = python_calamine.CalamineWorkbook.from_filelike(content.rewound())
        sheets = {n: book.get_sheet_by_name(n, load_merged_cells=False) for n in book.sheet_names}
        names = [name for name, sheet in sheets.items() if sheet.start is not None]
        named = [name for name in names if re.search(_SHEET_NAMES[row], name, re.IGNORECASE)]
        sheet = sheets[choose(content, names, named or names, "sheet")]
    except (InputError, MemoryError):
        raise
    except Exception as error:  # each format and each decompressor has its own classes
        raise InputError(
            f"{content.name} cannot be read as a spreadsheet ({error}); save it again, or as CSV"
        ) from None
    first_column = sheet.start[1] if sheet.start else 0
    rows = (map(_written, cells[first_column:]) for cells in sheet.to_python(skip_empty_area=False))
    lines = "\n".join(map("\t".join, rows))
    text = Text(Content(content.name, io.BytesIO(lines.encode())), "utf-8")
    # A single column may hold a table that was pasted as text.
    table = delimited.read_table(text, wanted, row, "\t" if sheet.width > 1 else "")
    description = table.description.replace(" separated by tabs", "")
    return dataclasses.replace(table, description=f"the sheet {sheet.name!r}, {description}")


def _require_modest(content: Content) -> None:
    if not zipfile.is_zipfile(content.stream):
        return
    archive = zipfile.ZipFile(content.stream)
    n_bytes = sum(part.file_size for part in archive.infolist())
    require_modest_expansion(content.name, content.size(), n_bytes)
    for part in archive.infolist():
        for letters, n_rows in _EXTENT.findall(archive.open(part).read(2**12)):
            n_columns = sum((c - ord("@")) * 26**k for k, c in enumerate(reversed(letters)))
            if n_columns * int(n_rows) > _MOST_CELLS:
                raise InputError(
                    f"{content.name} has a sheet that reaches {(letters + n_rows).decode()}, past "
                    f"the limit of {_MOST_CELLS:,} cells; delete stray cells, or save it as CSV"
                )


def _written(cell: Any) -> str:
    """Write a whole number as one, unless the spreadsheet may have rounded it."""
    is_whole = isinstance(cell, float) and cell.is_integer() and abs(cell) < 10**_MOST_DIGITS
    text = str(int(cell) if is_whole else cell)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
