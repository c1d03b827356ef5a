"""What a rule is."""

import abc
import dataclasses
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from netgrow.core.arrays import Array, Floats
from netgrow.core.errors import InputError
from netgrow.core.history import History
from netgrow.core.likelihood import Likelihood, Region
from netgrow.core.parameters import Parameter, Parameterized
from netgrow.core.result import Estimate
from netgrow.files import NetworkLike
from netgrow.kernels.events import LogWeights
from netgrow.kernels.urn import Urn
from netgrow.rules.base.events import Events, Scores

Columns = dict[str, Array]
Tables = dict[str, Callable[[], Columns]]


class Spread(NamedTuple):
    """The covariance of some estimates."""

    names: tuple[str, ...]
    matrix: Floats


@dataclasses.dataclass(frozen=True)
class Rule(Parameterized, abc.ABC):
    """How a chooser picks among the vertices that are already there.

    A rule knows nothing of schedules, ties, sets or fitting. It says what the observed
    choices weighed (`weigh`) and how to draw new ones (`urn`). A class such as `DegreeRule`
    derives both from one definition, and concrete rules extend that. Rules combine with ``*``
    into products and with ``+`` into mixtures.

    Attributes
    ----------
    unused
        The parameters that play no part on the data that `adapted` was given.
    """

    unused: tuple[str, ...] = dataclasses.field(default=(), kw_only=True, repr=False, compare=False)

    def weigh(self, events: Events) -> LogWeights:
        """Return the weights that the events met, each from its past alone."""
        raise InputError(f"{self.name} does not draw by weight, so it cannot be mixed")

    @abc.abstractmethod
    def urn(self, events: Events) -> Urn:
        """Return an empty urn, with room to replay the events."""

    def completed(self) -> "Rule":
        """Return this rule with whatever it cannot stand without: `power`, as a base."""
        return self

    def adapted(self, events: Events) -> "Rule":
        """Return this rule with the parameters and ranges that suit some events."""
        return self

    def values(self) -> dict[str, Any]:
        """Return the value of each parameter that plays a part."""
        return {name: value for name, value in super().values().items() if name not in self.unused}

    def estimated(self) -> dict[str, Parameter]:
        """Return the parameters that a fit estimates."""
        return {name: p for name, p in super().estimated().items() if name not in self.unused}

    @property
    def n_parameters(self) -> int:
        """The number of values that a fit is free to choose."""
        return len(self.estimated())

    def implied(self, held: Mapping[str, Any]) -> dict[str, Any]:
        """Return the values that a fit holds, given those that it was asked to."""
        return dict(held)

    def regions(self, events: Events) -> Sequence[Region]:
        """Return where a fit should search; see `Likelihood`."""
        return [{}]

    def penalty(self) -> Floats:
        """Return terms, half the sum of whose squares a fit takes from the log-likelihood."""
        return np.empty(0)

    def explain(self, params: Mapping[str, Estimate]) -> str:
        """Say in a sentence or two what a fit of this rule means."""
        return " ".join(f"Its {name} is {estimate}." for name, estimate in params.items())

    def tables(self, history: History, spread: Spread) -> Tables:
        """Return, by name, functions that give the `Columns` of what a fit found besides."""
        return {}

    def score(self, events: Events) -> Scores:
        """Return the log-probability of each event."""
        return events.score(self.weigh(events))

    def log_likelihood(self, history: NetworkLike) -> float:
        """Return the choice likelihood of a history: who was chosen, given the schedule."""
        return self.score(Events.of(history)).total()

    def likelihood(self, events: Events, *, first_batch: int = 0) -> Likelihood:
        """Return the choice likelihood of the events from a batch on, as a function of values."""
        events.require_choices()
        rule, table = self.adapted(events), events.table
        first_set, first_pair = table.batch_sets[first_batch], table.batch_pairs[first_batch]

        def score(rule: Rule) -> Scores:
            sets, pairs = rule.score(events)
            return Scores(sets[first_set:], pairs[first_pair:])

        return Likelihood.of(
            rule,
            events.derived(Events.summary),
            lambda rule: score(rule).total(),
            regions=rule.regions(events),
            terms=lambda rule: (np.concatenate(score(rule)), rule.penalty()),
            start=rule.values(),
        )

    def likelihood_nearby(self, events: Events, *, first_batch: int = 0) -> Likelihood:
        """Return the `likelihood` in the region of this rule's own values, as of a fitted rule."""
        whole = self.likelihood(events, first_batch=first_batch)
        around = [
            region
            for region in whole.regions
            if all(low <= whole.start[name] <= high for name, (low, high) in region.items())
        ]
        return dataclasses.replace(whole, regions=around or whole.regions)

    def __mul__(self, other: "Rule") -> "Rule":
        from netgrow.rules.base.product import Product

        return Product((self, other)) if isinstance(other, Rule) else NotImplemented

    def __add__(self, other: "Rule") -> "Rule":
        from netgrow.rules.base.mixture import Mixture

        return Mixture((self, other)) if isinstance(other, Rule) else NotImplemented
