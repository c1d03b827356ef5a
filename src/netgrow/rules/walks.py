"""Choices that follow links: closing triangles, copying a prototype, and linking back."""

import dataclasses
from collections.abc import Mapping

from netgrow.core.errors import InputError
from netgrow.core.result import Estimate
from netgrow.rules.base.events import Events
from netgrow.rules.base.rule import Rule
from netgrow.rules.base.walking import WalkRule


@dataclasses.dataclass(frozen=True)
class Walk(WalkRule):
    """A neighbour's neighbour, which closes a triangle; else a base rule.

    After Holme and Kim (2002). The hops ignore direction.
    """

    HOPS = "any", "any"

    def explain(self, params: Mapping[str, Estimate]) -> str:
        """Say what the walk means."""
        return "The chooser links to a neighbour's neighbour, which closes a triangle."


@dataclasses.dataclass(frozen=True)
class Copying(WalkRule):
    """A link of a prototype that shares a target with the chooser; else a base rule.

    After Kumar et al. (2000). Undirected, it is duplication.
    """

    HOPS = "out", "in", "out"

    def explain(self, params: Mapping[str, Estimate]) -> str:
        """Say what the walk means."""
        return "The chooser copies a link from a vertex that shares one of its targets."


@dataclasses.dataclass(frozen=True)
class Reciprocation(WalkRule):
    """A vertex that links to the chooser; else a base rule. For directed histories."""

    HOPS = ("in",)

    def adapted(self, events: Events) -> Rule:
        """Refuse a history in which every link is mutual already."""
        if not events.table.directed:
            raise InputError(
                f"{self.name} needs a directed history; pass --directed if this is one"
            )
        return self

    def explain(self, params: Mapping[str, Estimate]) -> str:
        """Say what the walk means."""
        return "The chooser links back to a vertex that links to it."


@dataclasses.dataclass(frozen=True)
class Reply(Reciprocation):
    """One of the last two vertices to link to the chooser; else a base rule."""

    MEMORY = 2

    def explain(self, params: Mapping[str, Estimate]) -> str:
        """Say what the walk means."""
        return "The chooser links back to one of the last two vertices to link to it."
