"""KONECT's tables, whose first comment says what their columns hold."""

import dataclasses
import re
from typing import NamedTuple

import polars as pl

from netgrow.core.text import counted
from netgrow.files import labels
from netgrow.files.table import Table

_COLUMNS = "source", "target", "weight", "time"


class Header(NamedTuple):
    """The kind of network (``sym``, ``asym`` or ``bip``), and of its weights."""

    kind: str
    weights: str


def header(table: Table) -> Header | None:
    """Return a table's KONECT header, if it has one."""
    found = re.match(r"%\s*(a?sym|bip)\b\s*(\w*)", "".join(table.comments[:1]))
    return Header(*found.groups()) if found else None


def interpreted(table: Table) -> Table:
    """Name a KONECT table's columns, part its two kinds of vertex, and leave out removals."""
    if table.header or not (declared := header(table)):
        return table
    columns, description = table.cells.get_columns(), f"{table.description}; in KONECT's layout"
    if declared.kind == "bip":
        columns[:2] = labels.bipartite(*columns[:2])
        description += ", bipartite, with L or R before each label"
    table = dataclasses.replace(
        table, cells=pl.DataFrame(columns), header=_COLUMNS[: table.width], description=description
    )
    if declared.weights != "dynamic" or table.width < 3:
        return table
    kept = (~columns[2].cast(pl.String).str.starts_with("-")).fill_null(True).arg_true()
    return dataclasses.replace(
        table,
        cells=table.cells[kept],
        description=f"{description}; left out {counted(len(table.cells) - len(kept), 'removal')}",
        locate=lambda row: table.locate(kept[row]),
    )
