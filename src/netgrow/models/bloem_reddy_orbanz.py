"""Random walks of Poisson length."""

import dataclasses
import functools
from typing import Any

from netgrow.core.likelihood import Likelihood
from netgrow.core.parameters import parameter
from netgrow.kernels import walks
from netgrow.models.base import counts
from netgrow.models.base.model import binomial
from netgrow.models.base.steps import Steps
from netgrow.models.base.walking import ORIGINS, Walk, WalkModel


@dataclasses.dataclass(frozen=True)
class BloemReddyOrbanz(WalkModel):
    """Each step adds a newcomer with probability alpha, or links the ends of a random walk.

    The walk makes 1 + Poisson(lam) hops from the origin, which is also where a newcomer
    attaches. The graph is undirected, and starts as one edge. Growth takes constant time per
    hop. The likelihood sweeps the graph at each hop, so its cost is quadratic in the edges.
    After Bloem-Reddy and Orbanz (2018).

    Parameters
    ----------
    origin
        ``"uniform"`` or ``"size-biased"``.
    simple
        If true, a walk that ends at the origin or a neighbour adds a newcomer instead.
        Otherwise it adds a loop or a repeated edge.

    Examples
    --------
    >>> BloemReddyOrbanz(alpha=0.5, lam=1).grow(steps=999, rng=1).n_edges
    1000
    """

    alpha: float = parameter("probability of a newcomer without a walk", low=0, high=1)
    lam: float = parameter("mean number of hops after the first", low=0, search_limit=50)
    origin: str = parameter("where a walk starts", "uniform", kind=str, choices=tuple(ORIGINS))
    simple: bool = parameter("keep the graph free of loops and repeats", True, kind=bool)

    @functools.cached_property
    def _walk(self) -> Walk:
        returns = walks.NEAR_ORIGIN if self.simple else walks.NEVER
        return Walk(self.origin, counts.poisson(self.lam, loc=1), self.alpha, returns)

    def degree_law(self, *, long_walks: bool = False) -> Any:
        """Return the limit law, which is known for alpha = 1.

        With ``long_walks``, return the size-biased multigraph's as lam tends to infinity:
        1 + Waring(1, 2 / (2 - alpha)). At a finite lam, loops perturb it.
        """
        from netgrow import laws

        if long_walks and self.alpha and self.origin == "size-biased" and not self.simple:
            return laws.YuleSimon(2 / (2 - self.alpha))
        return self._attachment_law() if self.alpha == 1 else super().degree_law()

    @classmethod
    def _read_settings(cls, steps: Steps, given: dict[str, Any]) -> dict[str, Any]:
        possible = steps.head(cls.interior(simple=False)._first_fault(steps)[0])
        simple = not (possible.loops.any() or possible.repeats.any())
        return {"origin": cls._read_origin(possible), "simple": simple} | given

    def _likelihood(self, steps: Steps, given: dict[str, Any], **structure: Any) -> Likelihood:
        alpha = binomial(steps.history.n_nodes - steps.start.n_nodes, len(steps))
        return super()._likelihood(steps, given, profiles={} if self.simple else {"alpha": alpha})
