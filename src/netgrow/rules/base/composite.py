"""A rule made of other rules, whose parameters it offers as its own."""

import collections
import dataclasses
import functools
import re
from collections.abc import Iterator, Mapping, Sequence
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


def label(rule: Rule) -> str:
    """Return a rule's name as it can begin a parameter's."""
    return re.sub(r"\W+", "_", rule.name).strip("_")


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
    def _names(self) -> list[dict[str, str]]:
        """For each part, the names here of its parameters."""
        counts = collections.Counter(name for part in self.parts for name in part.values())
        return [
            {name: name if counts[name] == 1 else f"{label(part)}_{name}" for name in part.values()}
            for part in self.parts
        ]

    def _gathered(self, by_part: Sequence[Mapping[str, T]]) -> dict[str, T]:
        pairs = zip(self._names, by_part, strict=True)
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
        return " ".join(filter(None, (part.explain(own) for part, own in self.split(params))))

    def tables(self, history: History, spread: Spread) -> Tables:
        """Return the parts' tables."""
        found: Tables = {}
        for part, own in self.split({name: index for index, name in enumerate(spread.names)}):
            indices = list(own.values())
            found |= part.tables(history, Spread(tuple(own), spread.matrix[indices][:, indices]))
        return found
