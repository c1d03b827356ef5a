"""Rows and columns from any source, with errors that say where."""

import dataclasses
import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, NamedTuple

import polars as pl

from netgrow.core.errors import InputError
from netgrow.core.provenance import Provenance
from netgrow.files import names

if TYPE_CHECKING:
    from netgrow.files.nodes import Nodes

Column = int | str  # a name, or a position from 1
Declared = bool | Literal["mixed"] | None  # a direction; "mixed" if edges are of both kinds
Decoder = Callable[[pl.Series], pl.Series]  # from labels as they are written to the labels


@dataclasses.dataclass(frozen=True)
class Table:
    """Rows, with None for an empty cell.

    Attributes
    ----------
    cells
        Each column holds 32- or 64-bit integers, floats, dates, or text, which may be categorical.
    description
        What kind of table it is.
    decode
        Given where the source has no types, so that a label such as ``7`` may be a number.
    comments
        The comment lines above the data.
    locate
        Names a row, given its position.
    """

    name: str
    cells: pl.DataFrame
    header: tuple[str, ...] | None
    description: str
    decode: Decoder | None = None
    separator: str = ""
    comments: tuple[str, ...] = ()
    n_empty_rows: int = 0
    locate: Callable[[int], str] = lambda row: f"row {row + 1}"

    @property
    def width(self) -> int:
        """The number of columns."""
        return self.cells.width

    def column(self, index: int) -> pl.Series:
        """Return a column by its position from 0."""
        return self.cells.to_series(index)

    @functools.cached_property
    def keys(self) -> list[str]:
        """Each column's name as `names.key` gives it, or "" if it has none."""
        header = self.header or ()
        return [*map(names.key, header), *[""] * (self.width - len(header))]

    def filled_columns(self) -> list[int]:
        """Return the columns that hold anything."""
        return [i for i, column in enumerate(self.cells) if column.count()]

    def find(self, column: Column, option: str) -> int:
        """Return the position from 0 of the column that the user gave for an option."""
        name, header = str(column).strip(), self.header or ()
        for same in (str, str.casefold):
            if len(found := [i for i, cell in enumerate(header) if same(cell) == same(name)]) == 1:
                return found[0]
        if name.isdecimal() and 1 <= int(name) <= self.width:
            return int(name) - 1
        problem = "several columns named" if found else "no column"
        raise self.question(f"it has {problem} {column!r}", f"Give {option} one's name or number")

    def title(self, index: int) -> str:
        """Name a column for the user."""
        name = self.header[index] if self.header and self.keys[index] else ""
        return f"column {index + 1}" + (f" ({name[:40]})" if name else "")

    def question(self, problem: str, remedy: str) -> InputError:
        """Return an error that shows the columns, for when the user has to say which to use."""
        shown = "; ".join(
            f"{self.title(i)}: " + ", ".join(repr(cell[:25]) for cell in first_cells(column, 2))
            for i, column in enumerate(self.cells.get_columns()[:12])
        )
        return InputError(f"{self.name}: {problem}. It has {shown}. {remedy}")

    def refuse_first(self, faulty: pl.Series, problem: str) -> None:
        """Stop at the first faulty row."""
        if faulty.any():
            raise InputError(f"{self.name}, {self.locate(faulty.arg_true()[0])}: {problem}")


class Source(NamedTuple):
    """What a file or an object holds.

    Attributes
    ----------
    nodes
        A graph's own vertices: a table whose first column holds their labels, or ready to use.
    directed
        What the source declares.
    keeps_arrows
        Whether each edge's ends are still in the order in which they were given.
    is_in_vertex_order
        Whether the table has no labels, but a row for each vertex of another source.
    time_type, provenance
        What a stored history says about itself.
    """

    table: Table
    nodes: "Table | Nodes | None" = None
    directed: Declared = None
    keeps_arrows: bool = True
    is_in_vertex_order: bool = False
    time_type: str = ""
    provenance: Provenance | None = None


def first_cells(column: pl.Series, n: int = 200) -> pl.Series:
    """Return a column's first filled cells as text."""
    return column.drop_nulls().head(n).cast(pl.String)
