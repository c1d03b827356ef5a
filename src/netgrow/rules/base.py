"""What a rule is."""

import abc
import dataclasses
from collections.abc import Mapping, Sequence

from netgrow.core.likelihood import Likelihood, Region
from netgrow.core.parameters import Parameterized
from netgrow.core.result import Estimate
from netgrow.files import NetworkLike
from netgrow.kernels.events import LogWeights
from netgrow.kernels.urn import Urn
from netgrow.rules.events import Events, Scores


@dataclasses.dataclass(frozen=True)
class Rule(Parameterized, abc.ABC):
    """How a chooser picks among the vertices that are already there.

    A rule knows nothing of schedules, ties, sets or fitting. It says what the observed
    choices weighed (`weigh`) and how to draw new ones (`urn`). A class such as `DegreeRule`
    derives both from one definition, and concrete rules extend that.
    """

    @abc.abstractmethod
    def weigh(self, events: Events) -> LogWeights:
        """Return the weights that the events met, each from its past alone."""

    @abc.abstractmethod
    def urn(self, events: Events) -> Urn:
        """Return an empty urn, with room to replay the events."""

    def regions(self, events: Events) -> Sequence[Region]:
        """Return where a fit should search; see `Likelihood`."""
        return [{}]

    def explain(self, params: Mapping[str, Estimate]) -> str:
        """Say in a sentence or two what a fit of this rule means."""
        return " ".join(f"Its {name} is {estimate}." for name, estimate in params.items())

    def score(self, events: Events) -> Scores:
        """Return the log-probability of each event."""
        return events.score(self.weigh(events))

    def log_likelihood(self, history: NetworkLike) -> float:
        """Return the choice likelihood of a history: who was chosen, given the schedule."""
        return self.score(Events.of(history)).total()

    def likelihood(self, events: Events) -> Likelihood:
        """Return the choice likelihood as a function of this rule's parameters."""
        events.require_choices()
        return Likelihood.of(
            self,
            events.summary(),
            lambda rule: rule.score(events).total(),
            regions=self.regions(events),
        )
