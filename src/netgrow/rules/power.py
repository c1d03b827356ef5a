"""Preferential attachment by a power of degree."""

import dataclasses
from collections.abc import Mapping

import numpy as np

from netgrow.core.arrays import Floats
from netgrow.core.parameters import parameter
from netgrow.core.result import Estimate
from netgrow.rules.base.degree import DegreeRule, Line


@dataclasses.dataclass(frozen=True)
class Power(DegreeRule):
    """Weight degree ** beta.

    The weight is max(d, floor) ** beta. The floor lets a vertex of degree 0 be chosen, as
    in real data; `NonlinearAttachment` sets it to 0.
    """

    beta: float = parameter("exponent of degree", 1.0)
    floor: float = dataclasses.field(default=1.0, kw_only=True, repr=False)

    def log_weight(self, degrees: Floats) -> Floats:
        """Return beta * ln max(d, floor), with 0 ** 0 = 1."""
        if self.beta == 0:
            return np.zeros_like(degrees)
        return self.beta * np.log(np.maximum(degrees, self.floor))

    def line(self) -> Line | None:
        """Return the weight itself, if it is a constant or the degree."""
        is_straight = self.beta == 0 or (self.beta == 1 and not self.floor)
        return Line(1 - self.beta, self.beta) if is_straight else None

    def is_steep(self) -> bool:
        """Tell whether beta is outside the range where rejection was measured to be faster."""
        return not 0 <= self.beta <= 1.35

    def explain(self, params: Mapping[str, Estimate]) -> str:
        """Say how beta compares with 0 and 1."""
        beta = params["beta"]
        low, high = beta.interval
        if high < 0:
            meaning = "well-linked vertices are avoided"
        elif low <= 0:
            meaning = "the data allow degree not to matter at all"
        elif high < 1:
            meaning = "attachment is preferential, but less than proportional (sublinear)"
        elif low > 1:
            meaning = "attachment is preferential, and more than proportional (superlinear)"
        else:
            meaning = "attachment is preferential, and may be proportional to degree (linear)"
        text = f"A vertex weighs its degree to the power beta = {beta}: {meaning}."
        if not (beta.on_boundary or low <= 0 <= high) and abs(beta.estimate) < 10:
            factor = 2**beta.estimate
            text += f" Twice the links make a vertex {factor:.2f} times as likely to be chosen."
        return text
