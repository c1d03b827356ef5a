"""Preferential attachment that fades, or grows, with age."""

import dataclasses
import math
from typing import Any

import numpy as np

from netgrow.core.arrays import Floats, log
from netgrow.core.parameters import parameter
from netgrow.models.base.by_age import AgeAttachment, Product

_STEEPEST_TABLE = 30  # past it, age ** nu can leave the range of a float


@dataclasses.dataclass(frozen=True)
class Aging(AgeAttachment):
    """Each newcomer links to m distinct vertices, chosen with weight degree * age ** -nu.

    The graph is undirected, and starts as the complete graph on m + 1 vertices. Vertex v has
    age n - v for newcomer n. Growth and the likelihood take logarithmic time per edge, or
    linear time if nu is beyond 30 either way. After Dorogovtsev and Mendes (2000).

    Examples
    --------
    >>> round(Aging(m=1, nu=0.5).exponent, 3)
    4.293
    """

    nu: float = parameter("how fast weight fades with age", search_limit=_STEEPEST_TABLE)

    def log_weight(self, degrees: Floats, ages: Floats) -> Floats:
        """Return ln d - nu ln age."""
        return log(degrees) - self.nu * np.log(ages)

    @property
    def _product(self) -> Product | None:
        return Product(1, 1, ignores_age=False) if abs(self.nu) <= _STEEPEST_TABLE else None

    def degree_law(self) -> Any:
        """Return the limit law, which is known for m = 1 and nu < 1."""
        from netgrow import laws

        return laws.AgingLaw(self.nu) if self.m == 1 and self.nu < 1 else super().degree_law()

    @property
    def exponent(self) -> float:
        """The exponent of `degree_law`'s tail: inf if nu > 1, NaN if unknown."""
        return math.inf if self.nu > 1 else super().exponent
