"""What rules and models hand to a fit."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from netgrow.core.parameters import Parameterized
from netgrow.rules.events import Events

Region = Mapping[str, tuple[float, float]]


class Likelihood(NamedTuple):
    """A log-likelihood on given data, as a function of a rule or model.

    Attributes
    ----------
    template
        The rule or model, with its settings in place and its estimates still to come.
    regions
        Where to search, as ranges that narrow the declared ones. The likelihood has one
        peak in each region. The first is the likeliest, and neighbours are alike.
    """

    template: Parameterized
    events: Events
    evaluate: Callable[[Any], float]
    regions: Sequence[Region]
