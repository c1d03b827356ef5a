"""Fit one rule or model by maximum likelihood."""

import dataclasses
import math
from collections.abc import Callable, Collection, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from netgrow.core import text
from netgrow.core.data_summary import DataSummary, Summary
from netgrow.core.errors import InputError
from netgrow.core.history import History
from netgrow.core.likelihood import Likelihood, Values
from netgrow.core.parameters import Parameterized, look_up
from netgrow.core.result import SEARCH_LIMIT, Estimate, Result
from netgrow.inference.ascent import ascend, is_ascended
from netgrow.inference.coarse_times import corrected_values
from netgrow.inference.maximize import FLAT, Axis, Objective, Peak, climb, highest_peak, objective
from netgrow.inference.training import warmed
from netgrow.inference.uncertainty import estimates
from netgrow.models import MODELS, Model
from netgrow.rules import RULES, Product, Rule, RuleLike, as_rule
from netgrow.rules.base.degree import DegreeRule
from netgrow.rules.base.events import Events
from netgrow.rules.base.rule import Columns, Spread

if TYPE_CHECKING:
    import polars as pl

ON_BOUNDARY = "The estimate of"  # how that caveat starts
COARSE = "Times are coarse, which can bias these estimates by more than their intervals show."
_IMPOSSIBLE = "a choice in the data has probability zero"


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
    spread
        The covariance of a rule's estimates.
    corrected
        Where times are coarse, a degree rule's estimates less the bias that this causes.
    history
        What a rule was fitted to.
    """

    fitted: Parameterized
    params: Mapping[str, Estimate]
    log_likelihood: float
    converged: bool
    caveats: tuple[str, ...]
    data: Summary
    _: dataclasses.KW_ONLY
    spread: Spread = dataclasses.field(default=Spread((), np.empty((0, 0))), compare=False)
    corrected: Mapping[str, float] = dataclasses.field(default_factory=dict)
    history: History | None = dataclasses.field(default=None, compare=False)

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

    def table(self, name: str | None = None) -> "pl.DataFrame":
        """Return ``"kernel"``'s weights with their 95% band, or each vertex's ``"fitness"``.

        The name may be left out if the fit has only one of these.
        """
        import polars as pl

        from netgrow.core.series import as_series

        tables = self._tables()
        if name is None and len(tables) == 1:
            (name,) = tables
        if name not in tables:
            raise InputError(
                f"name one of this fit's tables: {', '.join(tables)}"
                if tables
                else f"{self.name} has no table; the rules kernel and fitness have"
            )
        return pl.DataFrame({title: as_series(values) for title, values in tables[name]().items()})

    def _tables(self) -> dict[str, Callable[[], Columns]]:
        is_rule = isinstance(self.fitted, Rule) and self.history is not None
        return self.fitted.tables(self.history, self.spread) if is_rule else {}  # type: ignore[attr-defined]

    def explain(self) -> str:
        """Say what the estimates mean, where a rule can."""
        complete = self.converged and self.params.keys() == self.fitted.estimated().keys()
        if not (isinstance(self.fitted, Rule) and complete):
            return ""
        meaning = self.fitted.explain(self.params)
        is_directed = isinstance(self.data, DataSummary) and self.data.directed
        by_in_degree = isinstance(self.fitted, DegreeRule | Product) and self.params and is_directed
        return f"{meaning} Only incoming links count." if by_in_degree else meaning

    def estimate_fields(self) -> dict[str, Any]:
        """Return the fields that belong to this fit, and not to its data."""
        return {
            "name": self.name,
            "kind": "rule" if isinstance(self.fitted, Rule) else "model",
            "params": {name: dataclasses.asdict(value) for name, value in self.params.items()},
            "corrected": dict(self.corrected),
            "settings": self.settings,
            "log_likelihood": self.log_likelihood,
            "converged": self.converged,
            "on_boundary": self.on_boundary,
            "caveats": self.caveats,
        }

    def fields(self) -> dict[str, Any]:
        """Return what `to_dict` holds besides the version."""
        tables = {name: self.table(name).to_dicts() for name in self._tables()}
        return {"data": self.data.to_dict(), **self.estimate_fields(), "tables": tables}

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
            text.paragraphs(filter(None, [*self.explain().split("\n"), *self.caveats])),
        )
        tables = [_shown(name, self.table(name)) for name in self._tables()]
        return "\n\n".join([self.data.summary(), body, *tables])


def _shown(name: str, table: "pl.DataFrame") -> str:
    """Lay out some degrees of a kernel, or the vertices whose fitness is most surely high."""
    title, shown = f"Table {name}, in part", table.gather_every(3)
    if "vertex" in table.columns:
        title, shown = (
            f"Table {name}, the surely fittest",
            table.sort("low", descending=True, maintain_order=True).head(10),
        )
    rows = [
        [text.number(x) if isinstance(x, float) else text.printable(str(x)[:30]) for x in row]
        for row in shown.rows()
    ]
    return text.section(title, text.table([table.columns, *rows], ">" * table.width))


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
        are kept and whose real-valued parameters are estimated. A name that both have, such as
        ``"aging"``, is the rule's. Rules' names can be joined, as in ``"kernel*fitness + walk"``.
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
    is_model = isinstance(target, Model) or (isinstance(target, type) and issubclass(target, Model))
    is_model |= isinstance(target, str) and target.lower() in MODELS.keys() - RULES.keys()
    if not is_model:
        if given is not None:
            raise InputError(
                "given applies to a model's own likelihood; a rule scores every choice"
            )
        rule, events = as_rule(target), Events.of(history)  # type: ignore[arg-type]
        events.require_choices()
        rule = rule.adapted(events)
        _require_known(fixed, rule.name, rule.values())
        fixed = rule.implied(fixed)
        return fit_rule(warmed(rule.with_values(fixed), events, fixed), events, fixed)
    chosen = look_up(target, MODELS, (Model,))
    _require_known(fixed, chosen.name, chosen.parameters(), chosen.CONDITIONS)
    if isinstance(chosen, Model):
        settings = chosen.settings() | fixed
        return fit_likelihood(chosen.likelihood(history, given=given, **settings), fixed)
    return fit_likelihood(chosen.likelihood(history, given=given, **fixed), fixed)


def _require_known(fixed: Mapping[str, Any], name: str, *known: Collection[str]) -> None:
    if unknown := set(fixed).difference(*known):
        raise InputError(
            f"{name} has no parameter {min(unknown)!r}; it has {', '.join(known[0]) or 'none'}"
        )


def fit_rule(rule: Rule, events: Events, fixed: Mapping[str, Any]) -> Fit:
    """Fit a rule to a whole history's events."""
    found = fit_likelihood(rule.likelihood(events), fixed)
    found = dataclasses.replace(found, history=events.history)
    if not (events.derived(Events.summary).is_coarse and found.converged and found.params):
        return found
    if not isinstance(found.fitted, DegreeRule):
        return dataclasses.replace(found, caveats=(*found.caveats, COARSE))
    corrected = corrected_values(found.fitted, events, found.spread)
    moved = [
        f"{name} = {estimate.format(corrected[name])}"
        for name, estimate in found.params.items()
        if abs(corrected[name] - estimate.estimate) > estimate.stderr
    ]
    caveat = (
        "Times are coarse, which biases the estimate. Allowing for the degrees that were gained "
        f"within each time gives {', '.join(moved)}."
    )
    return dataclasses.replace(
        found, corrected=corrected, caveats=found.caveats + (caveat,) * bool(moved)
    )


def fit_likelihood(likelihood: Likelihood, fixed: Mapping[str, Any]) -> Fit:
    """Maximize a likelihood over the real-valued parameters that are not fixed."""
    if is_ascended(likelihood):
        return _fit_by_ascent(likelihood, fixed)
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
            failures.append(_IMPOSSIBLE)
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
        spread=_spread_of_one(params),
    )


def _spread_of_one(params: Mapping[str, Estimate]) -> Spread:
    """Return a lone estimate's variance. Several that were climbed have no covariance."""
    names = tuple(params) if len(params) == 1 else ()
    return Spread(names, np.diag([params[name].stderr ** 2 for name in names]))


def _fit_by_ascent(likelihood: Likelihood, fixed: Mapping[str, Any]) -> Fit:
    summit = ascend(likelihood, fixed, f"Fitting {likelihood.name}")
    params = summit.estimates()
    caveats = [_boundary_caveat(name, e) for name, e in params.items() if e.on_boundary]
    if undetermined := summit.undetermined():
        caveats.append(f"The fit sets no limit on {', '.join(undetermined)}.")
    if not summit.converged:
        is_possible = math.isfinite(summit.log_likelihood)
        cause = "the search ran out of steps" if is_possible else _IMPOSSIBLE
        caveats.insert(0, f"The fit did not converge: {cause}.")
    return Fit(
        fitted=likelihood.build(summit.values),
        params=params,
        log_likelihood=summit.log_likelihood,
        converged=summit.converged,
        caveats=tuple(caveats),
        data=likelihood.data,
        spread=Spread(summit.space.names, summit.covariance_of_values()),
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
        f"{ON_BOUNDARY} {name} is on a boundary: the likelihood {where}. "
        "It has no standard error; rely on the interval."
    )
