"""Delimited text: the rows of a network, its vertices, a text or a population."""

from collections.abc import Iterable, Iterator, Sequence
from typing import IO, NamedTuple, TypeVar

import numpy as np
import polars as pl

from netgrow.core import progress
from netgrow.core.arrays import Array
from netgrow.core.history import History
from netgrow.core.population import Population
from netgrow.core.series import as_series, attribute_names, early_vertices
from netgrow.core.tokens import Tokens
from netgrow.files import labels, names

Rows = TypeVar("Rows", Array, pl.Series)


class Sheet(NamedTuple):
    """A header, which may be empty, and blocks of columns that are made as they are written."""

    header: Sequence[str]
    blocks: Iterable[Iterable[pl.Series]]


def of_edges(history: History) -> Sheet:
    """Return the edges, then a row for each vertex that they do not date."""

    def blocks() -> Iterator[list[pl.Series]]:
        vertices = _cells(history.labels)
        for edges, times in zip(parts(history.edges), parts(history.times), strict=True):
            yield [*map(vertices.gather, edges.T), _cells(times)]
        early = early_vertices(history)
        yield [
            vertices.gather(early),
            vertices.clear(len(early)),
            _cells(history.node_times[early]),
        ]

    return Sheet(("source", "target", "time"), blocks())


def of_nodes(history: History) -> Sheet:
    """Return each vertex's label, arrival time and attributes."""
    header = "id", "time", *attribute_names(history.attributes).values()
    return _of_columns(header, history.labels, history.node_times, *history.attributes.values())


def of_frame(frame: pl.DataFrame) -> Sheet:
    """Return a table of results."""
    return _of_columns(frame.columns, *(column.to_numpy() for column in frame))


def of_words(tokens: Tokens) -> Sheet:
    """Return one word a line."""
    spellings = _cells(tokens.labels)
    return Sheet((), ([spellings.gather(words)] for words in parts(tokens.words)))


def of_population(population: Population) -> Sheet:
    """Return each object's birth, its death if it ever dies, and its size if it is alive."""
    sizes = np.full(len(population.births), np.nan)
    sizes[population.is_alive()] = population.sizes()
    deaths = np.where(np.isinf(population.deaths), np.nan, population.deaths)
    return _of_columns(("birth", "death", names.SIZE), population.births, deaths, sizes)


def write(sheet: Sheet, stream: IO[bytes], separator: str) -> None:
    """Write the header and the rows."""
    if sheet.header:
        header = pl.DataFrame([labels.to_cell(pl.Series(sheet.header)).to_list()], orient="row")
        stream.write(header.write_csv(include_header=False, separator=separator).encode())
    for block in sheet.blocks:
        rows = pl.DataFrame(column.alias(str(i)) for i, column in enumerate(block)).write_csv(
            include_header=False,
            separator=separator,
            null_value='""' if separator == " " else "",  # two spaces in a row are one separator
            # Bare, a table's label could start a comment or pass for another separator.
            quote_style="non_numeric" if sheet.header else "necessary",
        )
        stream.write(rows.encode())


def parts(column: Rows) -> Iterator[Rows]:
    """Split a column into blocks, reporting progress."""
    return (column[first:last] for first, last in progress.chunks(len(column), 2**20, "Writing"))


def _of_columns(header: Sequence[str], *columns: Array) -> Sheet:
    return Sheet(header, (map(_cells, block) for block in zip(*map(parts, columns), strict=True)))


def _cells(values: Array) -> pl.Series:
    column = as_series(values)
    return labels.to_cell(column) if column.dtype == pl.String else column
