"""What a kernel that makes steps of unknown size is told."""

from typing import NamedTuple, Protocol

from netgrow.core.arrays import Vertices


class Size(NamedTuple):
    """The size of a graph."""

    n_nodes: int
    n_edges: int


class Grower(Protocol):
    """The state of a model's growth."""

    def advance(self, edges: Vertices, size: Size, limit: Size) -> Size:
        """Make whole steps until either limit is reached, and return the new size."""
