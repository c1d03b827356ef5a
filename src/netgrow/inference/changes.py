"""How a rule's parameters changed over a history: by period, and at change points."""

import dataclasses
import functools
import itertools
import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from netgrow.core import text
from netgrow.core.data_summary import DataSummary
from netgrow.core.errors import InputError
from netgrow.core.parameters import Parameter, whole_number
from netgrow.core.result import Estimate, Result
from netgrow.files import NetworkLike
from netgrow.inference.fitting import fit_likelihood
from netgrow.inference.stability import FEWEST_EDGES, Stability, stability, stated
from netgrow.inference.training import warmed
from netgrow.rules import Rule, RuleLike, as_rule
from netgrow.rules.base.events import Events

MOST_CHANGES = 5
_LEVEL = Parameter("", None, low=0.005, high=0.5)


@dataclasses.dataclass(frozen=True)
class Period:
    """A rule fitted to the choices from one time to another, given all that came before."""

    first: Any
    last: Any
    n_scored: int
    fitted: Rule
    params: Mapping[str, Estimate]

    def fields(self) -> dict[str, Any]:
        """Return this as plain values."""
        params = {name: dataclasses.asdict(value) for name, value in self.params.items()}
        return {"first": self.first, "last": self.last, "scored": self.n_scored, "params": params}


@dataclasses.dataclass(frozen=True, repr=False)
class Changes(Result):
    """A rule's estimates over time.

    Attributes
    ----------
    periods
        Of about equal numbers of scored edges.
    pvalue
        Of the test that the parameters never changed; NaN if there is too little to test.
    segments
        The periods between the change points.
    """

    name: str
    periods: tuple[Period, ...]
    pvalue: float
    level: float
    segments: tuple[Period, ...]
    data: DataSummary

    @property
    def change_points(self) -> list[Any]:
        """The first time after each change."""
        return [segment.first for segment in self.segments[1:]]

    def fields(self) -> dict[str, Any]:
        """Return what `to_dict` holds besides the version."""
        return {
            "data": self.data.to_dict(),
            "name": self.name,
            "periods": [period.fields() for period in self.periods],
            "pvalue": self.pvalue,
            "level": self.level,
            "change_points": self.change_points,
            "segments": [segment.fields() for segment in self.segments],
        }

    def summary(self) -> str:
        """Return the periods, the test and the segments as text."""
        finding = f"There is no evidence of change ({stated(self.pvalue)})."
        if math.isnan(self.pvalue):
            finding = "There are too few edges or times to test for change."
        if points := self.change_points:
            finding = (
                f"The parameters changed ({stated(self.pvalue)}), at "
                f"{', '.join(map(text.moment, points))}. A steady drift, or a rule that does not "
                "fit, also shows as change points"
                + ("; the search stops at this many." if len(points) == MOST_CHANGES else ".")
            )
        by_period = text.section(f"The {self.name} rule by period", _table(self.periods))
        test = text.paragraphs([finding]), _table(self.segments) if points else ""
        return f"{self.data.summary()}\n\n{by_period}\n\n{text.section('Change points', *test)}"


def changes(
    history: NetworkLike, rule: RuleLike = "power", *, n_periods: int = 8, level: float = 0.05
) -> Changes:
    """Estimate a rule by period, and find the times at which its parameters changed.

    Parameters
    ----------
    level
        The chance of reporting a change where the rule is right and nothing changed.

    Examples
    --------
    >>> import netgrow as ng
    >>> early = ng.NonlinearAttachment(3, beta=0.3).grow(5_000, rng=1)
    >>> history = ng.NonlinearAttachment(3, beta=1.1).grow(10_000, start=early, rng=1)
    >>> [round(int(time), -3) for time in ng.changes(history).change_points]
    [5000]
    """
    n_periods = whole_number("n_periods", n_periods, low=1, high=1000)
    level = _LEVEL.validate("level", {"level": level})
    events, chosen = Events.of(history), as_rule(rule)
    if not chosen.estimated():
        raise InputError(f"{chosen.name} has no parameter that could change; name another rule")
    whole = fit_likelihood(warmed(chosen, events).likelihood(events), {}).fitted
    assert isinstance(whole, Rule)
    scored, head = events.scored_before(), functools.lru_cache(2)(events.head)

    @functools.cache
    def period(first: int, end: int) -> Period:
        fit = fit_likelihood(whole.likelihood(head(end), first_batch=first), {})
        assert isinstance(fit.fitted, Rule)
        n_scored = int(scored[end] - scored[first])
        return Period(events.times[first], events.times[end - 1], n_scored, fit.fitted, fit.params)

    @functools.cache
    def test(first: int, end: int) -> Stability:
        return stability(period(first, end).fitted, head(end), first)

    bounds = [0, len(events.times)]
    while len(bounds) - 2 < MOST_CHANGES:
        spans = list(itertools.pairwise(bounds))
        if not (changed := [s for s in spans if test(*s).pvalue <= level / len(spans)]):
            break
        first, end = max(changed, key=lambda span: test(*span).statistic)
        bounds = sorted([*bounds, _located(events, period, first, test(first, end).batch, end)])

    # A cut falls where the count has just risen, so no period is empty.
    cuts = np.searchsorted(scored, np.arange(1, n_periods) * scored[-1] / n_periods)
    even = [0, *np.unique(cuts[scored[cuts] < scored[-1]]).tolist(), len(events.times)]
    periods, segments = (
        tuple(itertools.starmap(period, itertools.pairwise(b))) for b in (even, bounds)
    )
    pvalue = test(0, len(events.times)).pvalue
    return Changes(whole.name, periods, pvalue, level, segments, events.summary())


def _located(
    events: Events, period: Callable[[int, int], Period], first: int, near: int, end: int
) -> int:
    """Return the likeliest batch at which the rule fitted before a cut gave way to that after."""
    before, after = (period(*span).fitted.score(events) for span in ((first, near), (near, end)))
    offsets, scored = (events.table.batch_sets, events.table.batch_pairs), events.scored_before()
    with np.errstate(invalid="ignore"):
        steps = [
            np.nan_to_num(a - b, posinf=1e9, neginf=-1e9)
            for a, b in zip(before, after, strict=True)
        ]
    lead = sum(np.append(0, np.cumsum(s))[at] for s, at in zip(steps, offsets, strict=True))
    is_inside = np.minimum(scored - scored[first], scored[end] - scored) >= FEWEST_EDGES
    return int(np.argmax(np.where(is_inside, lead, -np.inf)))


def _table(periods: Sequence[Period]) -> str:
    rows = [("from", "to", "scored", "estimate")]
    for period in periods:
        span = text.moment(period.first), text.moment(period.last), f"{period.n_scored:,}"
        for index, (name, estimate) in enumerate(period.params.items()):
            rows += [(*(("", "", "") if index else span), estimate.brief(name))]
    return text.table(rows, ">>><")
