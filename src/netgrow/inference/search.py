"""The search for the best mixture: put in whatever helps, then take out whatever is not needed."""

import math
from collections.abc import Iterator, Mapping

from netgrow.core.result import Z_95, Estimate
from netgrow.inference.training import Trained, train
from netgrow.rules import Aging, Fitness, Linear, Mixture, Product, Recency, Rule, WalkRule, as_rule
from netgrow.rules.base.events import Events

_WEIGHTS = "uniform", "linear", "power", "kernel", "aging", "fitness", "aging*fitness", "recency"
_WALKS, _DIRECTED_WALKS = ("walk", "copying"), ("reciprocation", "reply")
_FACTORS = {"nu": Aging, "variance": Fitness}  # each does nothing where its parameter is 0


def single_rules(events: Events) -> list[Rule]:
    """Return the rules that a comparison tries by default."""
    names = *_WEIGHTS, *_WALKS, *(_DIRECTED_WALKS if events.table.directed else ())
    return list(map(as_rule, names))


def best_mixture(events: Events, singles: Mapping[str, Trained]) -> Trained:
    """Search the products and mixtures of the `single_rules`, given their fits.

    A part is kept if it raises the log-likelihood by the price that BIC sets on its parameters.
    """
    price = math.log(max(events.n_scored, 8)) / 2
    weight = singles["aging*fitness"]
    if singles["linear"].log_likelihood > singles["power"].log_likelihood + price:
        rival = train(singles["linear"].rule * Aging() * Fitness(0.05), events)
        weight = max(weight, rival, key=lambda trained: trained.log_likelihood)
    weight = _pruned(weight, events, price)

    recency = singles["recency"].rule
    if singles["recency"].log_likelihood < singles["power"].log_likelihood + price:
        recency = Recency()  # alone, it has only imitated degree
    walks = [
        part
        for rule, _, params in singles.values()
        if isinstance(rule, Mixture)
        for part, name in zip(rule.parts, rule.share_names, strict=True)
        if isinstance(part, WalkRule) and _score(params[name]) > price
    ]
    mixture = Mixture((weight.rule, recency, *walks)).adapted(events)
    assert isinstance(mixture, Mixture)
    # Shares alone are quick to fit, and mostly settle whether a mixture is needed at all.
    screened = train(mixture, events, held=mixture.estimated().keys() - set(mixture.share_names))
    if screened.log_likelihood < weight.log_likelihood + price:
        return weight
    return _pruned(train(screened.rule, events), events, price)


def _pruned(trained: Trained, events: Events, price: float) -> Trained:
    for score, smaller in sorted(_smaller(trained.rule, trained.params), key=lambda pair: pair[0]):
        cost = price * (trained.rule.n_parameters - smaller.adapted(events).n_parameters)
        if score < 2 * cost:
            rival = train(smaller, events)
            if rival.log_likelihood > trained.log_likelihood - cost:
                return _pruned(rival, events, price)
    return trained


def _smaller(rule: Rule, params: Mapping[str, Estimate]) -> Iterator[tuple[float, Rule]]:
    """Yield a rule less each of its parts, with about the log-likelihood that this would lose."""
    if isinstance(rule, Product):
        for name in filter(params.__contains__, _FACTORS):
            rest = [part for part in rule.parts if not isinstance(part, _FACTORS[name])]
            yield _score(params[name]), rest[0] if len(rest) == 1 else Product(tuple(rest))
    if isinstance(rule, Mixture):
        shares = dict(zip(rule.parts, rule.shares or (), strict=True))
        for (part, own), name in zip(rule.split(params), rule.share_names, strict=True):
            for score, smaller in _smaller(part, own):
                parts = tuple(smaller if other is part else other for other in rule.parts)
                yield score, Mixture(parts, rule.shares)
            others = {other: share + 1e-3 for other, share in shares.items() if other is not part}
            if not all(isinstance(other, WalkRule) for other in others):
                kept = [share / sum(others.values()) for share in others.values()]
                alone = next(iter(others))
                yield _score(params[name]), Mixture(tuple(others), kept) if kept[1:] else alone
            elif isinstance(part, Recency):  # which is `linear` if nothing decays
                yield (
                    0.0,
                    Mixture(
                        (Linear(1.0), *others), [shares[part], *(shares[other] for other in others)]
                    ),
                )


def _score(estimate: Estimate) -> float:
    """Return about the log-likelihood that setting a parameter to 0 would lose."""
    reach = max(abs(end - estimate.estimate) for end in estimate.interval)
    return (estimate.estimate * Z_95 / reach) ** 2 / 2 if reach else 0.0
