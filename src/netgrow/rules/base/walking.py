"""Rules that choose by a short walk from the chooser."""

import dataclasses
from typing import ClassVar

import numpy as np

from netgrow.core.errors import InputError
from netgrow.core.parameters import whole_number
from netgrow.kernels.trails import ANY, IN, MOST_ENDS, OUT, Route
from netgrow.kernels.urn import Urn
from netgrow.rules.base.events import Events, Scores
from netgrow.rules.base.rule import Rule

_KINDS = {"any": ANY, "out": OUT, "in": IN}


@dataclasses.dataclass(frozen=True)
class WalkRule(Rule):
    """A term of a mixture that takes the end of a walk, among those that are candidates.

    Define `HOPS`: whether each hop takes ``"any"`` link, one ``"out"`` or one ``"in"``, among
    the `MEMORY` latest or as many as leave the walk 2,048 possible ends. A chooser
    with no links walks on from the first target that it draws, which stands in for the first
    hop. Where the walk reaches no candidate, the mixture's other rules choose; alone, `power`.
    """

    HOPS: ClassVar[tuple[str, ...]]
    MEMORY: ClassVar[int] = MOST_ENDS

    def __post_init__(self) -> None:
        super().__post_init__()
        hops = getattr(self, "HOPS", ())
        if not (hops and all(hop in _KINDS for hop in hops)):
            raise InputError(
                f'{self.name} must define HOPS, a tuple of "any", "out" or "in"; got {hops!r}'
            )
        whole_number("MEMORY", self.MEMORY, low=1)

    def route(self) -> Route:
        """Return the hops as kernels take them."""
        most = int(MOST_ENDS ** (1 / len(self.HOPS)))
        return Route(np.array([_KINDS[hop] for hop in self.HOPS]), min(self.MEMORY, most), most)

    def completed(self) -> Rule:
        """Return the mixture of `power` and this walk."""
        from netgrow.rules.base.mixture import Mixture

        return Mixture((self,))

    def score(self, events: Events) -> Scores:
        """Return the log-probability of each event."""
        return self.completed().score(events)

    def urn(self, events: Events) -> Urn:
        """Return an empty urn, with room to replay the events."""
        return self.completed().urn(events)
