"""Citations by copying a prototype's."""

import dataclasses
from collections.abc import Iterable
from typing import Any, ClassVar, Literal

import numpy as np

from netgrow.core.arrays import Floats, Vertices, log
from netgrow.core.errors import InputError
from netgrow.core.history import History
from netgrow.core.parameters import parameter
from netgrow.kernels.copying import copier
from netgrow.kernels.degree_trace import earlier_copies
from netgrow.kernels.grower import Size
from netgrow.kernels.matchings import count_matchings
from netgrow.models.base.graphs import complete_graph
from netgrow.models.base.growth import NO_LIMIT, grow_until
from netgrow.models.base.model import log_power
from netgrow.models.base.network import Faults
from netgrow.models.base.newcomers import NewcomerModel, log_factorials, log_repeat_orders
from netgrow.models.base.steps import Steps
from netgrow.models.price import Price


@dataclasses.dataclass(frozen=True)
class Copying(NewcomerModel):
    """Each newcomer copies a prototype's out-list, keeping each entry with probability delta.

    The prototype is uniform, and an entry that is not kept becomes a uniform old vertex. The
    graph is directed, keeps repeated edges, and starts as the complete digraph on c + 1
    vertices. Growth takes constant time per edge. The likelihood takes at most about 2^c for
    each vertex, or the sum of squared in-degrees if that is less. After Kumar et al. (2000).

    Examples
    --------
    >>> Copying(c=3, delta=0.5).exponent
    3.0
    """

    DIRECTED: ClassVar[bool] = True

    c: int = parameter("out-degree in the start graph", kind=int, low=1)
    delta: float = parameter("probability of keeping an entry", low=0, high=1)

    @property
    def with_replacement(self) -> bool:
        """True: an out-list may hold a vertex twice."""
        return True

    def default_start(self) -> History:
        """Return the complete digraph on c + 1 vertices."""
        return complete_graph(self.c + 1, directed=True)

    def degree_law(self, kind: Literal["in", "out"] = "in") -> Any:
        """Return the limit law, which is `Price`'s with rho = 1 - delta."""
        return Price(self.c, 1 - self.delta, "fixed").degree_law(kind)

    def _draw(self, start: History, n_nodes: int, key: np.uint64) -> Vertices:
        return grow_until(
            start,
            Size(n_nodes, NO_LIMIT),
            lambda edges, n, room: copier(edges, n, room, delta=self.delta, key=key),
            expected_edges=start.n_edges / start.n_nodes * n_nodes,
            largest_step=int(start.degrees("out").max()),
            bytes_per_edge=12,
        )[0]

    def _faults(self, steps: Steps) -> Faults:
        yield from super()._faults(steps)
        is_unseen = ~np.isin(steps.sizes, steps.start.degrees("out"))
        yield (
            np.flatnonzero(is_unseen),
            "a newcomer brings {size} edges, and no prototype has as many",
        )

    def _score(self, steps: Steps) -> Floats:
        kept, replaced, firsts, constants = steps.derived(_terms)
        terms = constants + log_power(self.delta, kept) + log_power(1 - self.delta, replaced)
        tops = np.maximum(np.maximum.reduceat(terms, firsts), -1e300)
        return tops + log(np.add.reduceat(np.exp(terms - tops.repeat(steps.sizes + 1)), firsts))

    def _possible_sizes(self, graph: History) -> Iterable[int]:
        return sorted(set(graph.degrees("out").tolist()))

    @classmethod
    def _read_settings(cls, steps: Steps, given: dict[str, Any]) -> dict[str, Any]:
        return {"c": max(int(steps.sizes.max()), 1)} | given


def _terms(steps: Steps) -> tuple[Any, ...]:
    """Write each step's probability as a sum, over i, of a constant * delta^i (1-delta)^(k-i).

    Return i, k - i, where each step's terms begin, and the logs of the constants.
    """
    history, n_start = steps.history, steps.start.n_nodes
    lengths = history.degrees("out")
    offsets = np.append(0, np.cumsum(lengths))
    lists = np.sort(history.edges[:, 0].astype(np.int64) << 32 | history.edges[:, 1]).astype(
        np.int32
    )
    matchings = count_matchings(lists, offsets)[offsets[n_start] :]
    if not np.isfinite(matchings).all():
        raise InputError("these out-lists are too long to score; the limit is about 500 entries")
    n_prototypes = earlier_copies(lengths.astype(np.int32))[n_start:]
    matchings = np.insert(matchings, steps.offsets[:-1], n_prototypes)

    firsts, step = (
        steps.offsets[:-1] + np.arange(len(steps)),
        np.arange(len(steps)).repeat(steps.sizes + 1),
    )
    kept = np.arange(len(step)) - firsts[step]
    replaced = steps.sizes[step] - kept
    constants = log(matchings) + log_factorials(steps.sizes.max())[replaced]
    constants -= (replaced + 1) * np.log(steps.n_old)[step] + log_repeat_orders(steps)[step]
    return kept, replaced, firsts, constants
