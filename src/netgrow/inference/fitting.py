"""Fit one rule or model by maximum likelihood."""

import dataclasses
import math
from collections.abc import Mapping
from typing import Any

from netgrow.core import text
from netgrow.core.data_summary import DataSummary, Summary
from netgrow.core.errors import InputError
from netgrow.core.likelihood import Likelihood, Values
from netgrow.core.parameters import Parameterized, look_up
from netgrow.core.result import SEARCH_LIMIT, Estimate, Result
from netgrow.inference.maximize import FLAT, Axis, Objective, Peak, climb, highest_peak, objective
from netgrow.inference.uncertainty import estimates
from netgrow.models import MODELS, Model
from netgrow.rules import RULES, Rule, RuleLike, as_rule
from netgrow.rules.degree import DegreeRule
from netgrow.rules.events import Events


@dataclasses.dataclass(frozen=True, repr=False)
class Fit(Result):
    """A rule or model fitted to a history.

    Attributes
    ----------
    fitted
        The rule or model at its estimates, ready to score, replay or grow.
    params
        An `Estimate` for each parameter that was estimated.
    converged
        Whether the search found a finite maximum that the data determine.
    caveats
        Sentences on whatever makes the estimates less than they seem.
    """

    fitted: Parameterized
    params: Mapping[str, Estimate]
    log_likelihood: float
    converged: bool
    caveats: tuple[str, ...]
    data: Summary

    @property
    def name(self) -> str:
        """The name of the rule or model."""
        return self.fitted.name

    @property
    def on_boundary(self) -> bool:
        """Whether any estimate is at an end of its range."""
        return any(estimate.on_boundary for estimate in self.params.values())

    @property
    def settings(self) -> dict[str, Any]:
        """The parameters that were given, or read from the data, and not estimated."""
        return {k: value for k, value in self.fitted.values().items() if k not in self.params}

    def explain(self) -> str:
        """Say what the estimates mean, where a rule can."""
        complete = self.converged and self.params.keys() == self.fitted.estimated().keys()
        if not (isinstance(self.fitted, Rule) and complete):
            return ""
        meaning = self.fitted.explain(self.params)
        is_directed = isinstance(self.data, DataSummary) and self.data.directed
        by_in_degree = isinstance(self.fitted, DegreeRule) and self.params and is_directed
        return f"{meaning} Only incoming links count." if by_in_degree else meaning

    def estimate_fields(self) -> dict[str, Any]:
        """Return the fields that belong to this fit, and not to its data."""
        return {
            "name": self.name,
            "kind": "rule" if isinstance(self.fitted, Rule) else "model",
            "params": {name: dataclasses.asdict(value) for name, value in self.params.items()},
            "settings": self.settings,
            "log_likelihood": self.log_likelihood,
            "converged": self.converged,
            "on_boundary": self.on_boundary,
            "caveats": self.caveats,
        }

    def fields(self) -> dict[str, Any]:
        """Return what `to_dict` holds besides the version."""
        return {"data": self.data.to_dict(), **self.estimate_fields()}

    def summary(self) -> str:
        """Return the data, the estimates and their meaning as text."""
        kind = "rule, by the choice likelihood"
        if isinstance(self.fitted, Model):
            kind = "model, by its own likelihood"
        rows = [
            (name, e.format(e.estimate), e.format(e.stderr), e.format_interval())
            for name, e in self.params.items()
        ]
        header = ("parameter", "estimate", "std. error", "95% interval")
        facts = [f"Log-likelihood {self.log_likelihood:z,.2f}."]
        if self.settings:
            facts += ["With " + ", ".join(f"{k} = {v}" for k, v in self.settings.items()) + "."]
        body = text.section(
            f"Fit of the {self.name} {kind}",
            text.table([header, *rows], "<>><") if rows else "",
            text.paragraphs([" ".join(facts)]),
            text.paragraphs(filter(None, [self.explain(), *self.caveats])),
        )
        return f"{self.data.summary()}\n\n{body}"


def fit(
    history: Any, target: RuleLike | Model | type[Model], *, given: Any = None, **fixed: Any
) -> Fit:
    """Fit a rule by the choice likelihood, or a model by its own.

    Parameters
    ----------
    history
        A `History`. `Simon` takes words instead, and `MultiplicativeGrowth` sizes.
    target
        A rule or model: its name, its class, or an instance whose settings (such as ``m``)
        are kept and whose real-valued parameters are estimated.
    given
        For a model, the time or start graph after which steps are scored.
    **fixed
        Parameters to hold at a value. A model reads its other settings from the data.

    Examples
    --------
    >>> import netgrow as ng
    >>> history = ng.NonlinearAttachment(m=3, beta=0.5).grow(20_000, rng=1)
    >>> round(ng.fit(history, "power").params["beta"].estimate, 1)
    0.5
    >>> ng.fit(history, ng.NonlinearAttachment).fitted.m
    3
    """
    chosen = look_up(target, {**RULES, **MODELS}, (Rule, Model))
    if unknown := fixed.keys() - {*chosen.parameters(), *getattr(chosen, "CONDITIONS", ())}:
        raise InputError(
            f"{chosen.name} has no parameter {min(unknown)!r}; "
            f"it has {', '.join(chosen.parameters()) or 'none'}"
        )
    if isinstance(chosen, Model):
        settings = chosen.settings() | fixed
        return fit_likelihood(chosen.likelihood(history, given=given, **settings), fixed)
    if isinstance(chosen, type) and issubclass(chosen, Model):
        return fit_likelihood(chosen.likelihood(history, given=given, **fixed), fixed)
    if given is not None:
        raise InputError("given applies to a model's own likelihood; a rule scores every choice")
    rule = dataclasses.replace(as_rule(chosen), **fixed)
    return fit_likelihood(rule.likelihood(Events.of(history)), fixed)


def fit_likelihood(likelihood: Likelihood, fixed: Mapping[str, Any]) -> Fit:
    """Maximize a likelihood over the real-valued parameters that are not fixed."""
    parts = [
        _fit_profile(likelihood, name)
        for name in likelihood.profiles
        if name in likelihood.free and name not in fixed
    ]
    known = {name: value for _, peak in parts for name, value in peak.values.items()}
    joint = objective(likelihood, f"Fitting {likelihood.name}", known)
    top = highest_peak(likelihood, joint, {**fixed, **known})
    params, failures, caveats = {}, [], list(likelihood.caveats)
    for function, peak in [*parts, (joint, top)]:
        if not math.isfinite(peak.height):
            failures.append("a choice in the data has probability zero")
            continue
        for name, estimate in estimates(function, peak).items():
            params[name] = estimate
            if _is_flat(function, peak, name, estimate):
                failures.append(f"every value of {name} is equally likely")
            elif estimate.on_boundary:
                caveats.append(_boundary_caveat(name, estimate))
        if not peak.converged:
            failures.append("the search ran out of steps")
    if top.is_one_of_many:
        caveats.append(
            "The likelihood has several peaks. The estimate is the highest that was found, and "
            "its interval covers that peak alone."
        )
    return Fit(
        fitted=likelihood.build(known | top.values),
        params={name: params[name] for name in likelihood.free if name in params},
        log_likelihood=top.height,
        converged=not failures,
        caveats=(*(f"The fit did not converge: {cause}." for cause in failures), *caveats),
        data=likelihood.data,
    )


def _fit_profile(likelihood: Likelihood, name: str) -> tuple[Objective, Peak]:
    profile = likelihood.profiles[name]
    axis = Axis.of(name, likelihood.free[name], likelihood.regions[0])

    def function(values: Values) -> float:
        return profile.evaluate(values[name])

    if profile.estimate is None:
        return function, climb(function, {name: axis})
    values = {name: axis.clip(profile.estimate)}
    return function, Peak(values, function(values), True, {name: axis})


def _is_flat(function: Objective, peak: Peak, name: str, estimate: Estimate) -> bool:
    axis = peak.axes[name]
    return estimate.interval == (axis.low, axis.high) and all(
        abs(function(peak.values | {name: axis.at(position)}) - peak.height) < FLAT
        for position in (0.2, 0.5, 0.8)
    )


def _boundary_caveat(name: str, estimate: Estimate) -> str:
    where = f"is highest at the end of its range, {estimate.format(estimate.estimate)}"
    if abs(estimate.estimate) >= SEARCH_LIMIT:
        where = f"keeps rising toward {estimate.format(estimate.estimate)}"
    return (
        f"The estimate of {name} is on a boundary: the likelihood {where}. "
        "It has no standard error; rely on the interval."
    )
