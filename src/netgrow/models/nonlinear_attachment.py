"""Preferential attachment by a power of degree."""

import dataclasses
from typing import Any

from netgrow.core.parameters import parameter
from netgrow.models.base.by_rule import RuleAttachment
from netgrow.rules.power import Power


@dataclasses.dataclass(frozen=True)
class NonlinearAttachment(RuleAttachment):
    """Each newcomer links to m distinct vertices, chosen with weight degree ** beta.

    The graph is undirected, and starts as the complete graph on m + 1 vertices. Below
    beta = 1 the degrees have a stretched-exponential tail; above it, m hubs take nearly all
    the edges. Growth and the likelihood take constant time per edge. After Krapivsky and
    Redner (2001).

    Parameters
    ----------
    m
        The edges that each newcomer brings: at least 1, or a distribution drawn anew.
    beta
        At least 0. An isolated vertex of a start graph weighs 0, or 1 if beta is 0.

    Examples
    --------
    >>> int(NonlinearAttachment(m=1, beta=1000).grow(100, rng=1).degrees().max())
    99
    """

    beta: float = parameter("exponent of degree", 1.0, low=0)

    @property
    def rule(self) -> Power:
        """The `Power` rule, without its floor."""
        return Power(self.beta, floor=0.0)

    def degree_law(self) -> Any:
        """Return the limit law, which is known for a fixed m and beta up to 1."""
        from netgrow import laws

        if isinstance(self.m, int) and self.beta <= 1:
            return laws.NonlinearLaw(self.m, self.beta)
        return super().degree_law()
