"""Whether a network's edges have a direction, and whether its arrows point the right way."""

import re
from typing import NamedTuple

import numpy as np
import polars as pl

from netgrow.core.errors import InputError
from netgrow.core.history import History
from netgrow.files import konect
from netgrow.files.table import Declared, Source, Table

_MOSTLY, _FEWEST_ARROWS = 0.9, 3


class Direction(NamedTuple):
    """Whether edges are directed, and a sentence on why if the user did not say."""

    directed: bool
    reason: str


UNDIRECTED: Direction = Direction(
    False, "They are taken as undirected; pass --directed if they are not."
)


def settle(source: Source, asked: bool | None, default: Direction) -> Direction:
    """Return the direction that the user gives, or else the source."""
    name = source.table.name
    declared = _declared(source.table) if source.directed is None else source.directed
    if asked and not source.keeps_arrows:
        raise InputError(
            f"{name} has undirected edges, whose ends are in no order, so it cannot be read as "
            "directed; export it as a directed graph"
        )
    if asked is not None:
        return Direction(bool(asked), "")
    if declared is None:
        return default
    if declared == "mixed":
        raise InputError(
            f"{name} has both directed and undirected edges; pass --undirected to ignore the "
            "directions, or export it with one kind"
        )
    return Direction(declared, f"It declares them {'' if declared else 'un'}directed.")


def _declared(table: Table) -> Declared:
    """Return what KONECT's header, SNAP's first comment or Gephi's type column says."""
    if header := konect.header(table):
        return header.kind == "asym"
    if found := re.match(r"(?i)\s*#\s*(un)?directed graph", "".join(table.comments[:1])):
        return not found[1]
    if "type" in table.keys:
        column = table.column(table.keys.index("type")).unique().drop_nulls().cast(pl.String)
        kinds = set(column.str.to_lowercase())
        if kinds and kinds <= {"directed", "undirected"}:
            return "mixed" if len(kinds) > 1 else "directed" in kinds
    return None


def backward_arrows(history: History, ends: tuple[int, int]) -> str:
    """Say so if nearly all arrows run from an older vertex to a newer, as no citation does."""
    sources, targets = history.node_times[history.edges].T
    n_backward, n_apart = np.count_nonzero(sources < targets), np.count_nonzero(sources != targets)
    if n_backward < max(_MOSTLY * n_apart, _FEWEST_ARROWS):
        return ""
    flags = f"--source {ends[1] + 1} --target {ends[0] + 1}"
    return (
        f"{n_backward / n_apart:.0%} of the edges between vertices of different ages run from "
        "the older to the newer, and citations run the other way. To reverse them, pass "
        f"{flags if history.directed else '--directed ' + flags}"
    )
