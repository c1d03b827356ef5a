"""Vertices that differ in a quality that nobody observes."""

import dataclasses
import math
from collections.abc import Mapping

from netgrow.core.parameters import parameter
from netgrow.core.result import Estimate
from netgrow.rules.base.factor import HiddenRule


@dataclasses.dataclass(frozen=True)
class Fitness(HiddenRule):
    """A weight of degree, times a hidden fitness that the past reveals.

    After Bianconi and Barabási (2001). Fitness has a gamma prior of mean 1. A vertex weighs by
    its posterior mean, (1 + variance * times chosen) / (1 + variance * times expected).
    """

    variance: float = parameter("variance of fitness among vertices", 0.2, low=0, high=100)

    def prior_variance(self) -> float:
        """Return the variance."""
        return self.variance

    def explain(self, params: Mapping[str, Estimate]) -> str:
        """Say how much vertices differ."""
        variance = params["variance"]
        if variance.allows(0):
            return f"The data allow all vertices to be equally fit: the variance is {variance}."
        return (
            f"Vertices differ in hidden fitness, by {math.sqrt(variance.estimate):.0%} of its "
            f"mean: the variance is {variance}."
        )
