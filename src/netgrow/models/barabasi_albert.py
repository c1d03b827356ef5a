"""Linear preferential attachment."""

import dataclasses
import math

from netgrow.core.errors import InputError
from netgrow.core.parameters import parameter
from netgrow.models.attachment import Attachment
from netgrow.rules.likelihood import Region
from netgrow.rules.linear import Linear


@dataclasses.dataclass(frozen=True)
class BarabasiAlbert(Attachment):
    """Each newcomer links to m vertices, chosen with weight degree + delta.

    The graph is undirected, and starts as the complete graph on m + 1 vertices. Degrees
    tend to a power law with exponent 3 + delta / m. Growth and the likelihood take constant
    time per edge. After Barabási and Albert (1999).

    Parameters
    ----------
    m
        The edges that each newcomer brings, at least 1.
    delta
        Above -m. No vertex of a start graph may have a negative weight.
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

    def check_degree(self, smallest: int) -> None:
        """Raise if a vertex of so low a degree would have a negative weight."""
        if smallest + self.delta < 0:
            raise InputError(
                f"delta must be at least {-smallest}, since a vertex has degree {smallest} and "
                f"no weight may be negative; got {self.delta!r}"
            )

    def region(self, smallest_degree: int) -> Region:
        """Return the values of delta that leave no weight negative."""
        return {"delta": (max(-smallest_degree, -self.m * (1 - 1e-12)), math.inf)}
