"""Models whose every step brings one edge, which may join two old vertices."""

import abc
import dataclasses
import itertools
from typing import ClassVar

import numpy as np

from netgrow.core.arrays import Vertices
from netgrow.core.history import History
from netgrow.core.seeds import Seeding
from netgrow.kernels.grower import Size
from netgrow.models.base.graphs import with_edges
from netgrow.models.base.growth import NO_LIMIT
from netgrow.models.base.network import Faults, NetworkModel, Outcomes
from netgrow.models.base.steps import Steps

# These models count steps by edges and others by vertices, so one seed could give two legs
# the same numbers. Another key keeps them independent.
_EDGE_TIME = np.uint64(0x9E3779B97F4A7C15)


@dataclasses.dataclass(frozen=True)
class EdgeModel(NetworkModel):
    """A scheme that is consistent in edge time: `History.until` recovers each earlier state.

    Growth to a number of vertices stops with the edge that brings the last of them.
    """

    NEEDS_EDGE: ClassVar[bool] = True

    @abc.abstractmethod
    def _draw(self, start: History, goal: Size, key: np.uint64) -> tuple[Vertices, int]:
        """Return all the edges and the number of vertices, once either reaches its goal."""

    def _grow(self, start: History, n_nodes: int, n_steps: int | None, seeds: Seeding) -> History:
        goal = Size(n_nodes, NO_LIMIT if n_steps is None else start.n_edges + n_steps)
        edges, n_nodes = self._draw(start, goal, seeds.key ^ _EDGE_TIME)
        return with_edges(start, edges, n_nodes, self.provenance(seeds))

    def _faults(self, steps: Steps) -> Faults:
        yield np.flatnonzero(steps.sizes != 1), "{size} edges arrive, where a step brings one"
        n_new_ends = steps.total((steps.edges >= steps.n_old[steps.step_of_edge, None]).sum(axis=1))
        is_stray = (n_new_ends > 1) | (np.diff(steps.n_before) != n_new_ends)
        yield np.flatnonzero(is_stray), "a newcomer is not joined to an older vertex"

    def _outcomes(self, graph: History) -> Outcomes:
        for source, target in itertools.product(range(graph.n_nodes + 1), repeat=2):
            if (self.is_directed or source >= target) and min(source, target) < graph.n_nodes:
                yield [(source, target)], max(graph.n_nodes, source + 1, target + 1)
