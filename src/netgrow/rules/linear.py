"""Preferential attachment in proportion to degree, plus a constant."""

import dataclasses
import itertools
import math
from collections.abc import Mapping, Sequence

import numpy as np

from netgrow.core.arrays import Floats
from netgrow.core.likelihood import Region
from netgrow.core.parameters import parameter
from netgrow.core.result import Estimate
from netgrow.rules.base.degree import DegreeRule, Line
from netgrow.rules.base.degree_scorer import DegreeScorer
from netgrow.rules.base.events import Events

# A choice of a vertex on the floor costs about 14 nats, which no delta earns back once
# more than this share of the choices are such.
_MOST_ON_FLOOR = 0.1


@dataclasses.dataclass(frozen=True)
class Linear(DegreeRule):
    """Weight degree + delta.

    The weight is max(d + delta, floor). The floor keeps every choice in real data possible;
    `BarabasiAlbert` sets it to 0.
    """

    delta: float = parameter("weight of a vertex beyond its degree", 0.0)
    floor: float = dataclasses.field(default=1e-6, kw_only=True, repr=False)

    def log_weight(self, degrees: Floats) -> Floats:
        """Return ln max(d + delta, floor)."""
        return np.log(np.maximum(degrees + self.delta, self.floor))

    def line(self) -> Line | None:
        """Return the weight itself, if it has no floor."""
        return None if self.floor else Line(self.delta, 1.0)

    def regions(self, events: Events) -> Sequence[Region]:
        """Split the range of delta where a chosen degree reaches the floor: each has a peak."""
        counts = events.derived(DegreeScorer).chosen_counts
        n_lower = np.cumsum(counts) - counts
        degrees = np.flatnonzero((counts > 0) & (n_lower <= _MOST_ON_FLOOR * events.n_scored))
        cuts = [math.inf, *(self.floor - degrees).tolist()]
        return [{"delta": (low, high)} for high, low in itertools.pairwise(cuts)]

    def explain(self, params: Mapping[str, Estimate]) -> str:
        """Say how delta compares with pure proportionality."""
        delta = params["delta"]
        low, high = delta.interval
        if high == math.inf:
            meaning = "the data allow degree not to matter at all"
        elif low > 0:
            meaning = "poorly linked vertices do better than in proportion to their links"
        elif high < 0:
            meaning = "poorly linked vertices do worse than in proportion to their links"
        else:
            meaning = "the data allow choice in plain proportion to degree"
        return f"A vertex weighs its degree plus delta = {delta}: {meaning}."
