"""The rows that are written for a network, its vertices, a text or a population."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from netgrow.core import progress
from netgrow.core.arrays import Array
from netgrow.core.history import History
from netgrow.core.population import Population
from netgrow.core.tokens import Tokens
from netgrow.files import labels, names

Block = list[Array | pl.Series]  # some rows, by column; NaN and None are written as empty


class Sheet(NamedTuple):
    """A header, which may be empty, and blocks of rows that are made as they are written."""

    header: Sequence[str]
    blocks: Iterable[Block]


def of_edges(history: History) -> Sheet:
    """Return the edges, then a row for each vertex that they do not date."""

    def blocks() -> Iterator[Block]:
        vertices = labels.as_column(history.labels)
        is_early = np.ones(history.n_nodes, np.bool_)  # has no edge when it arrives
        for edges, times in zip(_parts(history.edges), _parts(history.times), strict=True):
            yield [vertices.gather(edges[:, 0]), vertices.gather(edges[:, 1]), times]
            is_early[edges[history.node_times[edges] == times[:, None]]] = False
        early = vertices.filter(is_early)
        yield [early, early.clear(len(early)), history.node_times[is_early]]

    return Sheet(("source", "target", "time"), blocks())


def of_nodes(history: History) -> Sheet:
    """Return each vertex's label, arrival time and attributes."""
    columns = history.labels, history.node_times, *history.attributes.values()
    parts = zip(*map(_parts, columns), strict=True)
    blocks = ([labels.as_column(vertices), *rest] for vertices, *rest in parts)
    return Sheet(("id", "time", *history.attributes), blocks)


def of_words(tokens: Tokens) -> Sheet:
    """Return one word a line."""
    spellings = labels.as_column(tokens.labels)
    return Sheet((), ([spellings.gather(words)] for words in _parts(tokens.words)))


def of_population(population: Population) -> Sheet:
    """Return each object's birth, its death if it ever dies, and its size if it is alive."""
    sizes = np.full(len(population.births), np.nan)
    sizes[population.is_alive()] = population.sizes()
    deaths = np.where(np.isinf(population.deaths), np.nan, population.deaths)
    parts = zip(*map(_parts, (population.births, deaths, sizes)), strict=True)
    return Sheet(("birth", "death", names.SIZE), map(list, parts))


def _parts(column: Array) -> Iterator[Array]:
    return (column[first:last] for first, last in progress.chunks(len(column), 2**20, "Writing"))
