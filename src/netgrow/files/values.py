"""Read a column of numbers."""

import os

import numpy as np

from netgrow.core import progress, text
from netgrow.core.errors import InputError
from netgrow.core.provenance import Provenance
from netgrow.core.sample import Sample
from netgrow.files import columns, names
from netgrow.files.sources.opening import Request, opened
from netgrow.files.table import Column, Table


def read_values(
    path: str | os.PathLike[str], *, column: Column | None = None, encoding: str | None = None
) -> Sample:
    """Read a file with one number a line, or one column of a table.

    Empty cells are left out, and counted in the result's ``provenance.description``.

    Parameters
    ----------
    column
        A name, or a position from 1. By default the only column, or the one named size.
    encoding
        That of a text in neither Unicode nor Windows-1252.

    Raises
    ------
    InputError
        If a cell is not a number, or the column is not evident.
    """
    progress.report("Reading")
    with opened(path, Request("value", [column, names.SIZE], encoding)) as source:
        table = source.table
        columns.refuse_total(table)
        index = _find_values(table) if column is None else table.find(column, "--column")
        cells = columns.read_numbers(table, index)
    if not len(values := cells[~np.isnan(cells)]):
        raise InputError(f"{path}: {table.title(index)} is empty; fill it in, or choose another")
    n_empty = len(cells) - len(values) + (table.n_empty_rows if table.width == 1 else 0)
    description = (
        f"Read {table.name}: {table.description}.",
        f"The values are in {table.title(index)}"
        + (f"; left out {text.counted(n_empty, 'empty cell')}." if n_empty else "."),
    )
    settings = {"path": str(path), "column": index + 1, "empty": n_empty}
    return Sample(values, Provenance(description, settings))


def _find_values(table: Table) -> int:
    filled = table.filled_columns()
    named = [index for index in filled if table.keys[index]]  # not a data frame's row numbers
    found = [index for index, key in enumerate(table.keys) if key == names.SIZE] or named or filled
    if len(found) != 1:
        raise table.question(
            "it is not evident which column holds the values",
            "Pass --column; if a line is one number, write it with no comma or space",
        )
    return found[0]
