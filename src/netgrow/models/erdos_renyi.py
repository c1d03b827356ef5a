"""Independent edges."""

import dataclasses
import itertools
import math
from typing import Any

import numpy as np

from netgrow.core.arrays import Floats, Vertices
from netgrow.core.errors import InputError
from netgrow.core.history import History
from netgrow.core.likelihood import Likelihood
from netgrow.core.limits import require_room
from netgrow.core.parameters import parameter, whole_number
from netgrow.kernels.erdos_renyi import draw_edges, n_slots
from netgrow.models.base.graphs import start_graph
from netgrow.models.base.model import binomial, log_trials
from netgrow.models.base.network import Outcomes
from netgrow.models.base.newcomers import NewcomerModel
from netgrow.models.base.steps import Steps


@dataclasses.dataclass(frozen=True)
class ErdosRenyi(NewcomerModel):
    """Each newcomer links to each old vertex with probability theta.

    The graph starts as one vertex, and has no loops. If it is directed, the two directions
    are independent. The cost follows the edges, not the pairs. After Gilbert (1959).

    Examples
    --------
    >>> round(ErdosRenyi(0.1).grow(2_000, rng=1).density(), 2)
    0.1
    """

    theta: float = parameter("probability of each edge", low=0, high=1)
    directed: bool = parameter("give edges a direction", False, kind=bool)

    @property
    def is_directed(self) -> bool:
        """Whether the edges have a direction."""
        return self.directed

    def default_start(self) -> History:
        """Return one vertex."""
        return start_graph([], 1, directed=self.directed)

    def degree_law(self, n_nodes: int | None = None) -> Any:
        """Return the law of a degree, or in-degree, at a size: Binomial(n - 1, theta)."""
        from scipy import stats

        if n_nodes is None:
            raise InputError("degrees grow with the graph; give degree_law its n_nodes")
        return stats.binom(whole_number("n_nodes", n_nodes, low=1) - 1, self.theta)

    @property
    def exponent(self) -> float:
        """Infinite, since the tail is lighter than any power."""
        return math.inf

    def _draw(self, start: History, n_nodes: int, key: np.uint64) -> Vertices:
        first, last = (n_slots(n, self.directed) for n in (start.n_nodes, n_nodes))
        expected = self.theta * (last - first)
        room = start.n_edges + int(expected + 12 * math.sqrt(expected)) + 64  # short once in 1e30
        require_room(n_nodes, 8 * room)
        edges = np.empty((room, 2), np.int32)
        edges[: start.n_edges] = start.edges
        # The counter numbers cells, whose length depends on theta. So that a leg is independent
        # of one by any other model, each theta has its own key.
        key = key ^ ~np.float64(self.theta).view(np.uint64)
        n_new = draw_edges(
            key, self.theta, range(first, last), self.directed, edges[start.n_edges :]
        )
        return edges[: start.n_edges + n_new]

    def _score(self, steps: Steps) -> Floats:
        n_absent = steps.n_old * (1 + self.directed) - steps.sizes
        return log_trials(self.theta, steps.sizes, n_absent)

    def _outcomes(self, graph: History) -> Outcomes:
        n = graph.n_nodes
        slots = [(n, v) for v in range(n)] + [(v, n) for v in range(n * self.directed)]
        for size in range(len(slots) + 1):
            yield from ((edges, n + 1) for edges in itertools.combinations(slots, size))

    @classmethod
    def _read_settings(cls, steps: Steps, given: dict[str, Any]) -> dict[str, Any]:
        return {"directed": steps.history.directed} | given

    def _likelihood(self, steps: Steps, given: dict[str, Any], **structure: Any) -> Likelihood:
        profile = binomial(len(steps.edges), int(steps.n_old.sum()) * (1 + self.directed))
        return super()._likelihood(steps, given, profiles={"theta": profile})
