"""The main job: from a history to a verdict."""

import dataclasses
from typing import Any

from netgrow.core import text
from netgrow.core.result import Result
from netgrow.files import NetworkLike
from netgrow.inference.comparison import Comparison, compare
from netgrow.report.verdict import verdict


@dataclasses.dataclass(frozen=True, repr=False)
class Analysis(Result):
    """A comparison of rules, and a verdict on it as paragraphs of plain words."""

    comparison: Comparison
    verdict: tuple[str, ...]

    def fields(self) -> dict[str, Any]:
        """Return what `to_dict` holds besides the version."""
        return self.comparison.fields() | {"verdict": "\n\n".join(self.verdict)}

    def summary(self) -> str:
        """Return the data, the ranking and the verdict as text."""
        blocks = (text.paragraphs([paragraph]) for paragraph in self.verdict)
        return f"{self.comparison.summary()}\n\n{text.section('Verdict', *blocks)}"


def analyze(history: NetworkLike) -> Analysis:
    """Rank the growth rules on a history, and say in plain words what was found.

    Examples
    --------
    >>> import netgrow as ng
    >>> history = ng.NonlinearAttachment(m=3, beta=0.5).grow(100_000, rng=1)
    >>> "sublinear" in ng.analyze(history).verdict[0]
    True
    """
    comparison = compare(history)
    return Analysis(comparison, tuple(verdict(comparison)))
