"""A rule made of other rules, whose parameters it offers as its own."""

import collections
import dataclasses
import functools
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, Self, TypeVar

import numpy as np

from netgrow.core.arrays import Floats
from netgrow.core.errors import InputError
from netgrow.core.history import History
from netgrow.core.likelihood import Region
from netgrow.core.parameters import Parameter
from netgrow.core.result import Estimate
from netgrow.rules.base.events import Events
from netgrow.rules.base.rule import Rule, Spread, Tables

T = TypeVar("T")
_Names = list[dict[str, str]]


def label(rule: Rule) -> str:
    """Return a rule's name as it can begin a parameter's."""
    return re.sub(r"\W+", "_", rule.name).strip("_")


def meaning(part: Rule, params: Mapping[str, Estimate]) -> str:
    """Explain a part, unless its intervals are whole ranges.

    They are also so where it predicts perfectly, which must not read as its not mattering.
    """
    declared = part.estimated()
    if params and all(
        estimate.allows(max(declared[name].low, -declared[name].search_limit))
        and estimate.allows(min(declared[name].high, declared[name].search_limit))
        for name, estimate in params.items()
    ):
        return f"The fit sets no limit on {', '.join(params)}."
    return part.explain(params)


@dataclasses.dataclass(frozen=True)
class Composite(Rule):
    """Parts. A parameter that several have gets its part's name in front, as ``aging_beta``."""

    parts: tuple[Rule, ...]

    def __post_init__(self) -> None:
        if not (self.parts and all(isinstance(part, Rule) for part in self.parts)):
            raise InputError(f"expected one rule or more, got {self.parts!r}")
        if len({label(part) for part in self.parts}) < len(self.parts):
            raise InputError(f"{self.name} names a rule twice; leave one out")

    @functools.cached_property
    def _names(self) -> _Names:
        """For each part, the names here of its parameters."""
        return self._distinct([part.values() for part in self.parts])

    def _distinct(self, by_part: Sequence[Collection[str]]) -> _Names:
        counts = collections.Counter(name for names in by_part for name in names)
        return [
            {name: name if counts[name] == 1 else f"{label(part)}_{name}" for name in names}
            for part, names in zip(self.parts, by_part, strict=True)
        ]

    def _gathered(
        self, by_part: Sequence[Mapping[str, T]], renamed: _Names | None = None
    ) -> dict[str, T]:
        pairs = zip(renamed or self._names, by_part, strict=True)
        return {names[name]: item for names, items in pairs for name, item in items.items()}

    def split(self, by_name: Mapping[str, T]) -> Iterator[tuple[Rule, dict[str, T]]]:
        """Yield each part, with its items under its own names."""
        for part, names in zip(self.parts, self._names, strict=True):
            yield part, {own: by_name[name] for own, name in names.items() if name in by_name}

    def values(self) -> dict[str, Any]:
        """Return the value of each part's parameters."""
        return self._gathered([part.values() for part in self.parts])

    def estimated(self) -> dict[str, Parameter]:
        """Return the parameters that a fit estimates."""
        return self._gathered([part.estimated() for part in self.parts])

    def with_values(self, values: Mapping[str, Any]) -> Self:
        """Return this with other values of some parameters."""
        parts = (part.with_values(own) if own else part for part, own in self.split(values))
        return dataclasses.replace(self, parts=tuple(parts))

    def adapted(self, events: Events) -> Rule:
        """Return this rule with the parameters and ranges that suit some events."""
        return dataclasses.replace(self, parts=tuple(part.adapted(events) for part in self.parts))

    def regions(self, events: Events) -> Sequence[Region]:
        """Return the likeliest region of each part."""
        return [self._gathered([part.regions(events)[0] for part in self.parts])]

    def penalty(self) -> Floats:
        """Return the parts' penalties."""
        return np.concatenate([part.penalty() for part in self.parts])

    def explain(self, params: Mapping[str, Estimate]) -> str:
        """Say what each part means."""
        return " ".join(filter(None, (meaning(part, own) for part, own in self.split(params))))

    def tables(self, history: History, spread: Spread) -> Tables:
        """Return the parts' tables."""
        by_part = []
        for part, own in self.split({name: index for index, name in enumerate(spread.names)}):
            indices = list(own.values())
            own_spread = Spread(tuple(own), spread.matrix[indices][:, indices])
            by_part.append(part.tables(history, own_spread))
        return self._gathered(by_part, self._distinct(by_part))
