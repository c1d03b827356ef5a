"""Attention that fades as a vertex gets older."""

import dataclasses
from collections.abc import Mapping

import numpy as np

from netgrow.core.arrays import Floats
from netgrow.core.parameters import parameter
from netgrow.core.result import Estimate
from netgrow.rules.base.factor import AgeRule


@dataclasses.dataclass(frozen=True)
class Aging(AgeRule):
    """A weight of degree, times age ** -nu.

    After Dorogovtsev and Mendes (2000). Age counts the distinct times since a vertex arrived.
    """

    nu: float = parameter("exponent of the decay with age", 0.0, low=-10, high=10)

    def log_decay(self, ages: Floats) -> Floats:
        """Return -nu ln age."""
        return -self.nu * np.log(ages)

    def explain(self, params: Mapping[str, Estimate]) -> str:
        """Say what age does."""
        nu = params["nu"]
        if nu.allows(0):
            return f"The data allow age not to matter: nu = {nu}."
        return (
            f"{'Young' if nu.estimate > 0 else 'Old'} vertices are favoured, with nu = {nu}: at "
            f"twice the age, a vertex is {2**-nu.estimate:.2f} times as likely to be chosen."
        )
