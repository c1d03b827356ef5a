"""Rank rules by how well they predict."""

import dataclasses
import functools
from collections.abc import Iterable
from typing import Any

from netgrow.core import text
from netgrow.core.arrays import Floats
from netgrow.core.data_summary import DataSummary
from netgrow.core.errors import InputError
from netgrow.core.result import Result
from netgrow.files import NetworkLike
from netgrow.inference.fitting import COARSE, ON_BOUNDARY, Fit, fit_rule
from netgrow.inference.held_out import HeldOut
from netgrow.inference.search import best_mixture, single_rules
from netgrow.inference.training import train
from netgrow.rules import RULES, Rule, RuleLike, as_rule
from netgrow.rules.base.events import Events
from netgrow.rules.uniform import Uniform


@dataclasses.dataclass(frozen=True, repr=False)
class RankedFit(Fit):
    """A fit to the whole history, with how well the rule predicted the held-out part.

    Attributes
    ----------
    held_out_gain, held_out_stderr
        The log-likelihood above that of `Uniform`, in nats per held-out edge.
    tied_for_first
        Whether no other rule's gain is clearly higher.
    """

    held_out_gain: float
    held_out_stderr: float
    tied_for_first: bool

    @property
    def n_parameters(self) -> int:
        """The number of values that the fit was free to choose."""
        assert isinstance(self.fitted, Rule)
        return self.fitted.n_parameters

    def estimate_fields(self) -> dict[str, Any]:
        """Return the fields of one entry in a ranking."""
        return super().estimate_fields() | {
            "held_out_gain": self.held_out_gain,
            "held_out_stderr": self.held_out_stderr,
            "tied_for_first": self.tied_for_first,
        }


@dataclasses.dataclass(frozen=True, repr=False)
class Comparison(Result):
    """Rules ranked by held-out gain, with the simplest first among statistical ties."""

    ranking: tuple[RankedFit, ...]
    n_held_out: int
    data: DataSummary

    def __getitem__(self, name: str) -> RankedFit:
        """Return the entry of a rule, by its name."""
        return {entry.name: entry for entry in self.ranking}[name]

    def fields(self) -> dict[str, Any]:
        """Return what `to_dict` holds besides the version."""
        return {
            "data": self.data.to_dict(),
            "held_out_edges": self.n_held_out,
            "ranking": [entry.estimate_fields() for entry in self.ranking],
        }

    def summary(self) -> str:
        """Return the data and the ranking as text."""
        has_tie = sum(entry.tied_for_first for entry in self.ranking) > 1
        rows = [("rule", "held-out gain", "std. error", "log-likelihood")]
        rows += [
            (
                entry.name + (" *" if has_tie and entry.tied_for_first else ""),
                f"{entry.held_out_gain:z.4f}",
                text.number(entry.held_out_stderr, precision=1e-3),
                f"{entry.log_likelihood:z,.2f}",
            )
            for entry in self.ranking
        ]
        estimates = [
            f"{entry.name}: {'; '.join(e.brief(name) for name, e in entry.params.items())}. "
            + " ".join(
                caveat for caveat in entry.caveats if not caveat.startswith((ON_BOUNDARY, COARSE))
            )
            for entry in self.ranking
            if entry.params
        ]
        notes = [
            "Held-out gain is how much better than uniform choice a rule predicts the last "
            f"{text.counted(self.n_held_out, 'scored edge')} when fitted to those before, in nats "
            "per edge. Log-likelihoods and estimates use the whole history."
        ]
        notes += [COARSE] * self.data.is_coarse
        if has_tie:
            notes += ["* These predict equally well, within error; the simplest comes first."]
        ranking = text.section("Ranking", text.table(rows, "<>>>"), text.paragraphs(notes))
        listed = text.section(
            "Estimates, with 95% intervals", text.paragraphs(estimates, hanging=2)
        )
        return "\n\n".join([self.data.summary(), ranking, *[listed] * bool(estimates)])


def compare(history: NetworkLike, rules: Iterable[RuleLike] | None = None) -> Comparison:
    """Fit rules to a history and rank them by held-out gain.

    Each rule is fitted to the first 80% of the scored edges and predicts the rest. A
    ranking is relative: the first rule may still describe the network poorly.

    Parameters
    ----------
    rules
        Names, classes or instances, whose real-valued parameters are estimated anew. By
        default, every rule that needs no attribute, and the best product or mixture of them
        that a search of the first 80% finds.

    Examples
    --------
    >>> import netgrow as ng
    >>> history = ng.NonlinearAttachment(m=3, beta=0.5).grow(20_000, rng=1)
    >>> ng.compare(history).ranking[0].name
    'power'
    """
    candidates = None if rules is None else _distinct(rules)
    events = Events.of(history)
    events.require_choices()
    held_out = HeldOut(events)
    training = held_out.training
    trained = {rule.name: train(rule, training) for rule in candidates or single_rules(events)}
    sizes: list[float] = [entry.rule.n_parameters for entry in trained.values()]
    if rules is None and (found := best_mixture(training, trained)).rule.name not in trained:
        trained[found.rule.name] = found
        sizes.append(found.rule.n_parameters + 0.5)  # it was also chosen from many
    fitted = [entry.rule for entry in trained.values()]
    predictions, baseline = list(map(held_out.predict, fitted)), held_out.predict(Uniform())
    ranking = []
    for index, tied in _rank(held_out, predictions, baseline, sizes):
        gain = held_out.gain(predictions[index], baseline)
        ranking += [
            RankedFit(
                **vars(fit_rule(fitted[index], events, {})),
                held_out_gain=gain.value,
                held_out_stderr=gain.stderr,
                tied_for_first=tied,
            )
        ]
    return Comparison(tuple(ranking), held_out.n_edges, events.summary())


def _distinct(rules: Iterable[RuleLike]) -> list[Rule]:
    named = [rules] if isinstance(rules, str | type | Rule) else rules
    candidates = list(dict.fromkeys(map(as_rule, named)))
    if len({rule.name for rule in candidates}) < len(candidates):
        raise InputError(
            "a comparison estimates each rule's parameters, so name a rule once; to compare "
            "given values, call their log_likelihood"
        )
    if not candidates:
        raise InputError(f"give at least one rule to compare, such as {', '.join(RULES)}")
    return candidates


def _rank(
    held_out: HeldOut, predictions: list[Floats], baseline: Floats, sizes: list[float]
) -> list[tuple[int, bool]]:
    """Order predictions, given each rule's number of parameters; flag those tied for first."""

    def unbeaten(indices: list[int]) -> list[int]:
        # A few wild scores make a rule's error so large that nothing beats it. It still loses
        # if one that is no larger, and predicts better, does.
        lost: list[int] = []
        for i in indices:
            if any(sizes[j] <= sizes[i] for j in lost) or any(
                beats(j, i) for j in indices if j != i
            ):
                lost.append(i)
        return [i for i in indices if i not in lost] or indices

    @functools.cache
    def beats(first: int, second: int) -> bool:
        return held_out.beats(predictions[first], predictions[second], baseline)

    remaining = sorted(range(len(predictions)), key=lambda index: -predictions[index].sum())
    first = unbeaten(remaining)
    order = sorted(first, key=sizes.__getitem__)
    remaining = [index for index in remaining if index not in first]
    while remaining:
        order.append(min(unbeaten(remaining), key=sizes.__getitem__))
        remaining.remove(order[-1])
    return [(index, index in first) for index in order]
