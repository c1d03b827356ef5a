"""The main job: from a history to a verdict."""

import dataclasses
from typing import Any

from netgrow.core import text
from netgrow.core.result import Result
from netgrow.files import NetworkLike
from netgrow.inference.comparison import Comparison, compare
from netgrow.inference.stability import stability
from netgrow.report.verdict import verdict
from netgrow.rules import Rule
from netgrow.rules.base.events import Events


@dataclasses.dataclass(frozen=True, repr=False)
class Analysis(Result):
    """A comparison of rules, and a verdict on it as paragraphs of plain words.

    ``change_pvalue`` tests that the first rule's parameters stayed the same.
    """

    comparison: Comparison
    change_pvalue: float
    verdict: tuple[str, ...]

    def fields(self) -> dict[str, Any]:
        """Return what `to_dict` holds besides the version."""
        findings = {"change_pvalue": self.change_pvalue, "verdict": "\n\n".join(self.verdict)}
        return self.comparison.fields() | findings

    def summary(self) -> str:
        """Return the data, the ranking and the verdict as text."""
        blocks = (text.paragraphs([paragraph]) for paragraph in self.verdict)
        return f"{self.comparison.summary()}\n\n{text.section('Verdict', *blocks)}"


def analyze(history: NetworkLike) -> Analysis:
    """Rank the growth rules on a history, and say in plain words what was found.

    Examples
    --------
    >>> import netgrow as ng
    >>> history = ng.NonlinearAttachment(m=3, beta=0.5).grow(20_000, rng=1)
    >>> "sublinear" in ng.analyze(history).verdict[0]
    True
    """
    events = Events.of(history)
    comparison = compare(events)
    best = comparison.ranking[0].fitted
    assert isinstance(best, Rule)
    pvalue = stability(best, events).pvalue
    return Analysis(comparison, pvalue, tuple(verdict(comparison, pvalue)))
