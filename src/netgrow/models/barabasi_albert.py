"""Linear preferential attachment."""

import dataclasses
import math
from typing import Any

from netgrow.core.distributions import smallest
from netgrow.core.errors import InputError
from netgrow.core.history import History
from netgrow.core.likelihood import Likelihood
from netgrow.core.parameters import parameter
from netgrow.models.base.by_rule import RuleAttachment
from netgrow.models.base.steps import Steps
from netgrow.rules.linear import Linear


@dataclasses.dataclass(frozen=True)
class BarabasiAlbert(RuleAttachment):
    """Each newcomer links to m vertices, chosen with weight degree + delta.

    The graph is undirected, and starts as the complete graph on m + 1 vertices. Degrees
    tend to a power law with exponent 3 + delta / m. Growth and the likelihood take constant
    time per edge. After Barabási and Albert (1999).

    Parameters
    ----------
    m
        The edges that each newcomer brings: at least 1, or a distribution drawn anew.
    delta
        Above minus the smallest m. No vertex of a start graph may have a negative weight.
    replace
        If true the m draws are independent, and a repeat becomes a parallel edge.
        Otherwise each draw is among the vertices not yet chosen.

    Examples
    --------
    >>> model = BarabasiAlbert(m=5)
    >>> small = model.grow(1_000, rng=1)
    >>> model.grow(10_000, start=small, rng=1) == model.grow(10_000, rng=1)
    True
    """

    delta: float = parameter("weight of a vertex beyond its degree", 0.0, above_minus="m")
    replace: bool = parameter("let a newcomer choose a vertex twice", False, kind=bool)

    @property
    def rule(self) -> Linear:
        """The `Linear` rule, without its floor."""
        return Linear(self.delta, floor=0.0)

    @property
    def with_replacement(self) -> bool:
        """Whether a newcomer may choose a target twice."""
        return self.replace

    def degree_law(self) -> Any:
        """Return the limit law: m + Waring(m + delta, 2 + delta / m), mixed over a random m."""
        from netgrow import laws

        if isinstance(self.m, int):
            return laws.Waring(self.m + self.delta, 2 + self.delta / self.m, loc=self.m)
        return laws.RandomOutDegreeLaw(self.m.law, self.delta)

    def _checked(self, start: History) -> History:
        if self.delta < -(lowest := self._lowest_degree(super()._checked(start))):
            raise InputError(
                f"delta must be at least {-lowest}, since a vertex has degree {lowest} and "
                f"no weight may be negative; got {self.delta!r}"
            )
        return start

    def _lowest_degree(self, start: History) -> int:
        """Return the lowest degree of the start, or of a newcomer that finds too few vertices."""
        return int(min(start.degrees().min(), math.inf if self.replace else start.n_nodes))

    def _likelihood(self, steps: Steps, given: dict[str, Any], **structure: Any) -> Likelihood:
        low = max(-self._lowest_degree(steps.start), -smallest(self.m) * (1 - 1e-12))
        return super()._likelihood(steps, given, regions=[{"delta": (low, math.inf)}])
