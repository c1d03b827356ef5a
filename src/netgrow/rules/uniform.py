"""The rule against which the others are measured."""

import dataclasses
from collections.abc import Mapping

import numpy as np

from netgrow.core.arrays import Floats
from netgrow.core.result import Estimate
from netgrow.rules.base.degree import DegreeRule


@dataclasses.dataclass(frozen=True)
class Uniform(DegreeRule):
    """Every candidate is equally likely: weight 1."""

    def log_weight(self, degrees: Floats) -> Floats:
        """Return zeros."""
        return np.zeros_like(degrees)

    def explain(self, params: Mapping[str, Estimate]) -> str:
        """Say what the rule means."""
        return "Every candidate is equally likely, however many links it has."
