"""Weights that change as a history goes by, defined once for scoring and for drawing.

A `Process` tells a `Sink` of each change. `weight_sums` is the sink that scores, and
`weight_tree` the one that draws.
"""

from typing import NamedTuple, Protocol

import numpy as np

from netgrow.core.arrays import Vertices
from netgrow.kernels.events import Past
from netgrow.kernels.jit import inlined


class Sink(Protocol):
    """A named tuple of arrays that keeps the old vertices' weights."""

    def set_weight(self, vertex: int, weight: float) -> None:
        """Give a vertex a new weight."""

    def total(self) -> float:
        """Return the sum of the weights."""


class Process(Protocol):
    """A named tuple of arrays that works out weights from the past."""

    def update(self, sink: Sink, past: Past, batch: int) -> None:
        """Set each weight that has changed since the previous batch started."""


class Affinity(NamedTuple):
    """A factor for the candidates in the chooser's category. Category 0 is unknown."""

    categories: Vertices  # empty if there are none
    boost: float


NO_AFFINITY = Affinity(np.empty(0, np.int32), 1.0)


@inlined
def affinity_of(affinity: Affinity, chooser: int, vertex: int) -> float:
    """Return the factor by which a chooser multiplies a vertex's weight."""
    if not len(affinity.categories):
        return 1.0
    category = affinity.categories[np.uint32(chooser)]
    return affinity.boost if category and category == affinity.categories[vertex] else 1.0
