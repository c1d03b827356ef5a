"""A quick fit of a rule to some events, as a comparison or a search needs many of."""

from collections.abc import Collection
from typing import NamedTuple

from netgrow.core.result import Estimate
from netgrow.inference.ascent import ascend, is_ascended
from netgrow.inference.maximize import highest_peak, objective
from netgrow.rules import Power, Rule
from netgrow.rules.base.events import Events

# The log-likelihood left to gain. It moves a held-out gain by far less than its error.
_TOLERANCE, _TOLERANCE_PER_EDGE = 0.3, 2e-5
_ROUGH, _STEEPEST = 1e-3, 5.0  # for a start


class Trained(NamedTuple):
    """A rule at its best values. ``params`` is empty if it has only one."""

    rule: Rule
    log_likelihood: float
    params: dict[str, Estimate]


def warmed(rule: Rule, events: Events, held: Collection[str] = ()) -> Rule:
    """Return a rule with each exponent of degree that is still 1 at `power`'s estimate.

    Far from its peak, a likelihood in several parameters can have long, curved ridges.
    """
    rule = rule.adapted(events)
    names = [
        name for name, value in rule.values().items() if "beta" in name.split("_") and value == 1
    ]
    if rule.n_parameters < 2 or not (names := [name for name in names if name not in held]):
        return rule
    beta, free = events.derived(_power_exponent), rule.estimated()
    return rule.with_values(
        {name: beta for name in names if free[name].low < beta < free[name].high}
    )


def _power_exponent(events: Events) -> float:
    summit = ascend(Power().likelihood(events), (), "Testing power", _ROUGH * events.n_scored)
    return min(max(summit.values["beta"], -_STEEPEST), _STEEPEST)


def train(rule: Rule, events: Events, *, held: Collection[str] = ()) -> Trained:
    """Fit a rule, starting from its own values."""
    rule = warmed(rule, events, held)
    likelihood, task = rule.likelihood(events), f"Testing {rule.name}"
    if is_ascended(likelihood):
        tolerance = max(_TOLERANCE, _TOLERANCE_PER_EDGE * events.n_scored)
        summit = ascend(likelihood, held, task, tolerance)
        values, height, params = summit.values, summit.log_likelihood, summit.estimates()
    else:
        peak = highest_peak(likelihood, objective(likelihood, task, {}), {})
        values, height, params = peak.values, peak.height, {}
    return Trained(rule.with_values(values), height, params)
