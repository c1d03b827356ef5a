"""Weights from what is known of the vertices: a number, or a category shared with the chooser."""

import dataclasses
import math
from collections.abc import Mapping, Sequence

import numpy as np

from netgrow.core import text
from netgrow.core.arrays import Array, Floats, Vertices
from netgrow.core.errors import InputError
from netgrow.core.history import History
from netgrow.core.likelihood import Region
from netgrow.core.parameters import parameter
from netgrow.core.result import Estimate
from netgrow.kernels.weights import Affinity
from netgrow.rules.base.events import Events
from netgrow.rules.base.factor import CategoryRule, Factor, VertexRule
from netgrow.rules.base.rule import Rule

_WIDEST = 60.0  # range of log weights that a fit searches
_LARGEST = 1e100  # range of an attribute, so that a fit can square it


@dataclasses.dataclass(frozen=True)
class _ByAttribute(Factor):
    attribute: str = parameter(
        "name of the vertices' attribute", kind=str, convert=str, expected="a name"
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        vars(self)["name"] = f"{type(self).name}({text.printable(self.attribute)})"

    def _column(self, history: History) -> Array:
        attributes = history.attributes
        folded = {name.casefold(): values for name, values in attributes.items()}
        if (
            column := attributes.get(self.attribute, folded.get(self.attribute.casefold()))
        ) is None:
            raise InputError(
                f"the vertices have no attribute {self.attribute!r}"
                + (f", only {', '.join(attributes)}" if attributes else "")
                + "; give a table of them with --node-attributes"
            )
        return column


@dataclasses.dataclass(frozen=True)
class Covariate(_ByAttribute, VertexRule):
    """A weight of degree, times exp(effect * x) for a vertex's attribute x.

    A vertex with no x has a weight of its own, over that of the first vertex that has one.
    """

    effect: float = parameter("change in log weight for each unit of the attribute", 0.0)
    unknown: float = parameter("log weight of a vertex without it", 0.0, low=-20, high=20)

    def log_factor(self, history: History) -> Floats:
        """Return effect * x, measured from the first vertex's."""
        values = self._numbers(history)
        known = ~np.isnan(values)
        return np.where(known, self.effect * (values - values[known.argmax()]), self.unknown)

    def adapted(self, events: Events) -> Rule:
        """Leave out the weight of unknown values, if there are none."""
        is_complete = not np.isnan(self._of_old(events)).any()
        return dataclasses.replace(self, unused=("unknown",) if is_complete else ())

    def regions(self, events: Events) -> Sequence[Region]:
        """Search in the attribute's own unit."""
        # It may begin to vary only after the events, if they are an early part of the history.
        width = _width(self._of_old(events)) or _width(self._numbers(events.history))
        if not width:
            raise InputError(f"no two vertices have different values of {self.attribute}")
        if not 1 / _LARGEST < width < _LARGEST:
            raise InputError(f"{self.attribute} spans {width:.3g}; give it in another unit")
        return [{"effect": (-_WIDEST / width, _WIDEST / width)}]

    def explain(self, params: Mapping[str, Estimate]) -> str:
        """Say what a step in the attribute does."""
        effect = params["effect"]
        if effect.allows(0):
            return f"The data allow {self.attribute} not to matter: its effect is {effect}."
        meaning = self._meaning(effect.estimate)
        return f"{meaning} times as likely to be chosen: the effect is {effect}."

    def _meaning(self, effect: float) -> str:
        step = 10.0 ** round(math.log10(0.3 / abs(effect)))  # one whose effect shows
        step = 1.0 if 0.01 < abs(effect) < 10 else step
        return (
            f"Adding {step:,.12g} to {self.attribute} makes a vertex {math.exp(step * effect):.4g}"
        )

    def _of_old(self, events: Events) -> Floats:
        return self._numbers(events.history)[: events.table.n_old[-1]]

    def _numbers(self, history: History) -> Floats:
        if (values := self._column(history)).dtype == object or np.isinf(values).any():
            raise InputError(
                f"{self.attribute} does not hold finite numbers; for a category, use "
                f"same({self.attribute})"
            )
        return values


@dataclasses.dataclass(frozen=True)
class LogCovariate(Covariate):
    """A weight of degree, times x ** effect for a vertex's positive attribute x."""

    def _meaning(self, effect: float) -> str:
        return f"Twice the {self.attribute} makes a vertex {2 ** min(effect, 700):.3g}"

    def _numbers(self, history: History) -> Floats:
        if ((values := super()._numbers(history)) <= 0).any():
            raise InputError(
                f"{self.attribute} is not always positive; use covariate({self.attribute})"
            )
        return np.log(values)


@dataclasses.dataclass(frozen=True)
class Same(_ByAttribute, CategoryRule):
    """A weight of degree, times exp(homophily) where a vertex's attribute equals the chooser's."""

    homophily: float = parameter("log weight of sharing the category", 0.0, low=-9, high=9)

    def affinity(self, events: Events) -> Affinity:
        """Return the vertices' categories, and the weight of sharing one."""
        return Affinity(events.derived(_categories, Same(self.attribute)), math.exp(self.homophily))

    def explain(self, params: Mapping[str, Estimate]) -> str:
        """Say how much a shared category counts."""
        homophily = params["homophily"]
        if homophily.allows(0):
            return f"The data allow {self.attribute} not to matter: the homophily is {homophily}."
        return (
            f"A vertex with the chooser's {self.attribute} is {math.exp(homophily.estimate):.3g} "
            f"times as likely to be chosen: the homophily is {homophily}."
        )


def _width(values: Floats) -> float:
    known = values[~np.isnan(values)]
    return float(np.ptp(known)) if len(known) else 0.0


def _categories(events: Events, rule: Same) -> Vertices:
    codes: dict[object, int] = {None: 0}
    values = (None if x != x else x for x in rule._column(events.history).tolist())
    return np.array([codes.setdefault(value, len(codes)) for value in values], np.int32)
