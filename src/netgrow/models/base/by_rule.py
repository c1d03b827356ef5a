"""Attachment whose weights are a rule's."""

import abc
import dataclasses

from netgrow.core.history import History
from netgrow.kernels.events import LogWeights
from netgrow.kernels.schedule import Plan, Sampler
from netgrow.models.base.attachment import UndirectedAttachment
from netgrow.models.base.steps import Steps
from netgrow.rules.base.degree import DegreeRule
from netgrow.rules.base.events import Events


@dataclasses.dataclass(frozen=True)
class RuleAttachment(UndirectedAttachment):
    """The schedule "m edges for each newcomer", joined with a rule."""

    @property
    @abc.abstractmethod
    def rule(self) -> DegreeRule:
        """How targets are chosen."""

    def _sampler(self, start: History, plan: Plan) -> Sampler:
        return self.rule.sampler(plan, replace=self.with_replacement)

    def _weigh(self, steps: Steps, draws: Events) -> LogWeights:
        return self.rule.weigh(draws)
