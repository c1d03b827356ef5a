"""A weight of degree whose shape the data choose."""

import dataclasses
import functools
from collections.abc import Mapping
from typing import Any, Self

import numpy as np

from netgrow.core.arrays import Floats
from netgrow.core.errors import InputError
from netgrow.core.history import History
from netgrow.core.parameters import Parameter
from netgrow.core.result import Z_95, Estimate
from netgrow.rules.base.degree import DegreeRule
from netgrow.rules.base.degree_scorer import DegreeScorer
from netgrow.rules.base.events import Events
from netgrow.rules.base.rule import Columns, Rule, Spread, Tables

_MOST_PIECES = 10
_ZERO_SPREAD = 3.0  # a weak prior, for where no vertex of degree 0 is ever chosen
_SLOPE = Parameter("exponent of degree, from this degree to the next knot", 1.0, low=-10, high=10)
_ZERO = Parameter("log of the weight at degree 0, over that at 1", 0.0, low=-20, high=20)


@dataclasses.dataclass(frozen=True)
class Kernel(DegreeRule):
    """A free, smoothed function of degree.

    Between two knots it is a power of degree, with the exponent ``beta_K`` from the knot K.
    A fit sets the knots, at about each doubling. ``roughness`` is the prior standard deviation
    of the change in exponent at a knot.
    """

    knots: tuple[int, ...] = (1,)
    slopes: tuple[float, ...] = (1.0,)
    zero: float = 0.0
    roughness: float = dataclasses.field(default=0.25, kw_only=True, repr=False)

    def __post_init__(self) -> None:
        is_ordered = np.all(np.diff(self.knots, prepend=0) > 0)
        if not (0 < len(self.knots) == len(self.slopes) and is_ordered and self.roughness > 0):
            raise InputError(
                "give rising knots from 1 up, a slope for each, and a positive roughness"
            )
        values = self.values()
        for name, declared in self.estimated().items():
            declared.validate(name, values)
        vars(self).update(knots=tuple(self.knots), slopes=tuple(self.slopes))

    def values(self) -> dict[str, Any]:
        """Return the weight at degree 0, where that plays a part, and the exponents."""
        slopes = {
            f"beta_{knot}": slope for knot, slope in zip(self.knots, self.slopes, strict=True)
        }
        return ({} if self.unused else {"zero": self.zero}) | slopes

    def estimated(self) -> dict[str, Parameter]:
        """Return the parameters that a fit estimates."""
        return {name: _ZERO if name == "zero" else _SLOPE for name in self.values()}

    def with_values(self, values: Mapping[str, Any]) -> Self:
        """Return this with other values of some parameters."""
        merged = self.values() | dict(values)
        zero = merged.pop("zero", self.zero)
        return dataclasses.replace(self, slopes=tuple(merged.values()), zero=zero)

    def adapted(self, events: Events) -> Rule:
        """Spread the knots over the degrees that were chosen, keeping the shape so far."""
        scorer = events.derived(DegreeScorer)
        chosen = np.flatnonzero(scorer.chosen_counts[1:]) + 1
        low, high = (chosen[0], chosen[-1]) if len(chosen) else (1, 1)
        n_pieces = int(np.clip(np.log2(high / low), 1, _MOST_PIECES))
        knots = np.unique(np.geomspace(low, high, n_pieces + 1)[:-1].round().astype(int))
        slopes = np.array(self.slopes)[np.searchsorted(self.knots[1:], knots, side="right")]
        of_old = scorer.trace.final[: events.table.n_old.max(initial=0)]
        has_zero = scorer.chosen_counts[0] or not of_old.all()
        return dataclasses.replace(
            self,
            knots=tuple(knots.tolist()),
            slopes=tuple(slopes.tolist()),
            unused=() if has_zero else ("zero",),
        )

    def log_weight(self, degrees: Floats) -> Floats:
        """Return the log weights, which are 0 at the first knot."""
        logs, knots, slopes = (
            np.log(np.maximum(degrees, 1)),
            np.log(self.knots),
            np.array(self.slopes),
        )
        heights = np.concatenate([[0], np.cumsum(slopes[:-1] * np.diff(knots))])
        piece = np.searchsorted(knots[1:], logs, side="right")
        weights: Floats = heights[piece] + slopes[piece] * (logs - knots[piece])
        weights[degrees == 0] += self.zero
        return weights

    def penalty(self) -> Floats:
        """Return the changes in exponent, in prior standard deviations."""
        return np.append(np.diff(self.slopes) / self.roughness, self.zero / _ZERO_SPREAD)

    def explain(self, params: Mapping[str, Estimate]) -> str:
        """Say how the exponent changes."""
        first, last = (params[f"beta_{knot}"] for knot in (self.knots[0], self.knots[-1]))
        later = f", and {last} from degree {self.knots[-1]:,}" if self.knots[1:] else ""
        return (
            f"A vertex's weight is a power of its degree, with the exponent {first} from "
            f"degree {self.knots[0]}{later}."
        )

    def tables(self, history: History, spread: Spread) -> Tables:
        """Return the table of the weights and their bands."""
        return {self.name: functools.partial(self._bands, history, spread)}

    def _bands(self, history: History, spread: Spread) -> Columns:
        counts = DegreeScorer(Events.of(history)).chosen_counts
        median = np.searchsorted(np.cumsum(counts), counts.sum() / 2)
        grid = np.geomspace(self.knots[0], max(len(counts) - 1, 1), 40).round()
        degrees = np.unique([*grid, *self.knots, median, *([] if self.unused else [0])])

        def relative(kernel: "Kernel") -> Floats:
            return kernel.log_weight(degrees) - kernel.log_weight(np.array([median], np.float64))

        # The logs are linear in the parameters.
        null = dict.fromkeys(self.values(), 0.0)
        basis = np.array([relative(self.with_values(null | {name: 1.0})) for name in spread.names])
        basis = basis.reshape(len(spread.names), len(degrees))
        errors = np.sqrt(np.maximum((basis * (spread.matrix @ basis)).sum(axis=0), 0))
        logs, margin = relative(self), np.minimum(Z_95 * errors, 100)
        return {
            "degree": degrees.astype(np.int64),
            "weight": np.exp(logs),
            "low": np.exp(logs - margin),
            "high": np.exp(logs + margin),
        }
