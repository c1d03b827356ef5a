"""A mixture: each pair, and each target of a set, is drawn by one of several rules."""

import dataclasses
import math
from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np

from netgrow.core.arrays import Floats
from netgrow.core.errors import InputError
from netgrow.core.parameters import Parameter
from netgrow.core.result import Estimate
from netgrow.kernels.mixed_urn import mixed_urn
from netgrow.kernels.urn import Urn
from netgrow.rules.base.blending import blend
from netgrow.rules.base.composite import Composite, label, meaning
from netgrow.rules.base.events import Events, Scores
from netgrow.rules.base.rule import Rule
from netgrow.rules.base.walking import WalkRule
from netgrow.rules.power import Power

_STIFFNESS = 1e5  # with which a fit holds the shares' sum at 1
_LEAST_BASE = 1e-9  # share: some rule must be able to choose any candidate


@dataclasses.dataclass(frozen=True, repr=False)
class Mixture(Composite):
    """Rules in some shares, by default equal. A fit estimates each, as ``walk_share``.

    If a set already has the target that was drawn, the draw starts over, rule included.

    Examples
    --------
    >>> from netgrow import rules
    >>> rules.Mixture([rules.Power(0.8), rules.Recency(), rules.Walk()], [0.5, 0.2, 0.3]).name
    'power+recency+walk'
    """

    shares: Sequence[float] | None = None

    def __post_init__(self) -> None:
        parts = [p.completed() if isinstance(p, Rule) and not _walks(p) else p for p in self.parts]
        if parts and all(map(_walks, parts)):
            parts.insert(0, Power())
        vars(self)["parts"] = tuple(parts)
        super().__post_init__()
        # A mixture among the parts divides its share among its own, as it did.
        groups = [p._relative_shares() if isinstance(p, Mixture) else {p: 1.0} for p in parts]
        sizes = list(map(len, groups))
        given = [size / sum(sizes) for size in sizes] if self.shares is None else list(self.shares)
        if len(given) != len(parts):
            raise InputError(f"give a share for each of {', '.join(part.name for part in parts)}")
        named = dict(zip(self.share_names, given, strict=True))
        shares = [
            _SHARE.validate(name, named) * within
            for name, group in zip(named, groups, strict=True)
            for within in group.values()
        ]
        vars(self).update(parts=tuple(p for group in groups for p in group), shares=tuple(shares))
        super().__post_init__()

    @property
    def name(self) -> str:  # type: ignore[override]
        """The parts' names, less a `power` that goes without saying."""
        is_implied = type(self.parts[0]) is Power and [*map(_walks, self.parts)] == [False, True]
        return "+".join(part.name for part in self.parts[is_implied:])

    @property
    def share_names(self) -> list[str]:
        """The names of the parts' shares."""
        return [f"{label(part)}_share" for part in self.parts]

    @property
    def n_parameters(self) -> int:
        """The number of values that a fit is free to choose."""
        return len(self.estimated()) - 1

    def values(self) -> dict[str, Any]:
        """Return the shares, and the value of each part's parameters."""
        return dict(zip(self.share_names, self.shares or (), strict=True)) | super().values()

    def estimated(self) -> dict[str, Parameter]:
        """Return the parameters that a fit estimates."""
        return dict.fromkeys(self.share_names, _SHARE) | super().estimated()

    def with_values(self, values: Mapping[str, Any]) -> Self:
        """Return this with other values of some parameters."""
        shares = [(self.values() | dict(values))[name] for name in self.share_names]
        return dataclasses.replace(super().with_values(values), shares=shares)

    def implied(self, held: Mapping[str, Any]) -> dict[str, Any]:
        """Return the held values, and the other shares if those leave them no freedom."""
        given = [name for name in self.share_names if name in held]
        free = [name for name in self.share_names if name not in held]
        left = round(1 - math.fsum(_SHARE.validate(name, held) for name in given), 9)
        if left < 0 or (left and not free):
            raise InputError(
                f"shares must add up to 1, but the held ones ({', '.join(given)}) add up to "
                f"{1 - left:.9g}"
            )
        return dict(held) | (dict.fromkeys(free, left) if len(free) == 1 or not left else {})

    def penalty(self) -> Floats:
        """Return the parts' penalties, and one that makes the shares add up."""
        return np.append(super().penalty(), _STIFFNESS * (math.fsum(self.shares or ()) - 1))

    def score(self, events: Events) -> Scores:
        """Return the log-probability of each event."""
        return blend(events, *self._terms())

    def urn(self, events: Events) -> Urn:
        """Return an empty urn, with room to replay the events."""
        bases, walks = self._terms()
        urns, routes = [rule.urn(events) for rule in bases], [walk.route() for walk in walks]
        return mixed_urn(events.table, urns, routes, np.array([*bases.values(), *walks.values()]))

    def explain(self, params: Mapping[str, Estimate]) -> str:
        """Give each part's share and meaning, the largest first."""
        shares = [params[name] for name in self.share_names]
        ranked = sorted(zip(shares, self.split(params), strict=True), key=lambda x: -x[0].estimate)
        return "\n".join(
            f"{_share_in_words(part, share)} {meaning(part, own)}".rstrip()
            for share, (part, own) in ranked
        )

    def _relative_shares(self) -> dict[Rule, float]:
        shares = dict(zip(self.parts, self.shares or (), strict=True))
        total = math.fsum(shares.values()) or 1.0
        return {part: share / total for part, share in shares.items()}

    def _terms(self) -> tuple[dict[Rule, float], dict[WalkRule, float]]:
        """Return the shares of the rules that draw by weight and of the walks, which sum to 1."""
        shares = self._relative_shares()
        bases = {part: share for part, share in shares.items() if not _walks(part)}
        walks = {part: share for part, share in shares.items() if isinstance(part, WalkRule)}
        if sum(bases.values()) < _LEAST_BASE:
            bases = dict.fromkeys(bases, _LEAST_BASE)
        total = sum(bases.values()) + sum(walks.values())
        return {k: v / total for k, v in bases.items()}, {k: v / total for k, v in walks.items()}

    def __repr__(self) -> str:
        pairs = zip(self.shares or (), self.parts, strict=True)
        return " + ".join(f"{share:.3g} {part!r}" for share, part in pairs)


_SHARE = Parameter("share of the choices", None, low=0, high=1)


def _share_in_words(part: Rule, share: Estimate) -> str:
    if share.interval == (0, 1):
        return f"The fit sets no limit on the share of {part.name}."
    condition = ", where it reaches a candidate" if _walks(part) else ""
    return f"{share.as_percent()} of choices follow {part.name}{condition}."


def _walks(rule: Rule) -> bool:
    return isinstance(rule, WalkRule)
