"""What rules and models hand to a fit."""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from netgrow.core.arrays import Floats
from netgrow.core.data_summary import Summary
from netgrow.core.parameters import Parameter, Parameterized

Values = dict[str, float]
Region = Mapping[str, tuple[float, float]]


class Profile(NamedTuple):
    """One parameter's log-likelihood, up to a constant, with the others at their best."""

    evaluate: Callable[[float], float]
    estimate: float | None = None  # where it has a closed form


@dataclasses.dataclass(frozen=True)
class Likelihood:
    """A log-likelihood on given data.

    Attributes
    ----------
    free
        The parameters that can be estimated.
    build, evaluate
        From their values to a rule or model, and from that to its log-likelihood.
    regions
        Where to search, as ranges that narrow the declared ones. The likelihood has one
        peak in each region. The first is the likeliest, and neighbours are alike.
    profiles
        The parameters that can be estimated one at a time, which is far quicker.
    terms, start
        Where it is a sum over events: each one's term and any penalty's, and values to start at.
    """

    name: str
    data: Summary
    free: Mapping[str, Parameter]
    build: Callable[[Values], Parameterized]
    evaluate: Callable[[Any], float]
    regions: Sequence[Region] = ({},)
    profiles: Mapping[str, Profile] = dataclasses.field(default_factory=dict)
    caveats: tuple[str, ...] = ()
    terms: Callable[[Any], tuple[Floats, Floats]] | None = None
    start: Mapping[str, float] = dataclasses.field(default_factory=dict)

    @classmethod
    def of(
        cls, template: Parameterized, data: Summary, evaluate: Callable[[Any], float], **more: Any
    ) -> "Likelihood":
        """Return the likelihood of a rule or model whose settings are in place."""
        return cls(
            template.name, data, template.estimated(), template.with_values, evaluate, **more
        )
