"""A product of weights: of degree, age, attributes and hidden fitness."""

import dataclasses
import functools
from typing import Any

import numpy as np

from netgrow.core.arrays import Floats, Offsets
from netgrow.core.errors import InputError
from netgrow.core.history import History
from netgrow.kernels.events import LogWeights
from netgrow.kernels.factors import Factors, evidence
from netgrow.kernels.linked_weight import Routes, plan_routes
from netgrow.kernels.urn import Urn
from netgrow.kernels.weight_sums import Sums, sum_weights
from netgrow.kernels.weight_tree import tree_urn
from netgrow.kernels.weights import NO_AFFINITY, Affinity
from netgrow.rules.base.composite import Composite
from netgrow.rules.base.degree import DegreeRule
from netgrow.rules.base.degree_scorer import DegreeScorer
from netgrow.rules.base.events import Events
from netgrow.rules.base.factor import AgeRule, CategoryRule, Factor, HiddenRule, VertexRule
from netgrow.rules.base.rule import Columns, Spread, Tables
from netgrow.rules.base.sums import log_weights
from netgrow.rules.power import Power

_LOG_LIMIT = 200.0  # of each kind of factor, so that their product is a normal number
_AGES = np.unique(np.ceil(2 ** (np.arange(80) / 2)).astype(np.int64))  # each class's first


@dataclasses.dataclass(frozen=True, repr=False)
class Product(Composite):
    """Weights that multiply. Without one of degree, `power` is added; `uniform` is none.

    Examples
    --------
    >>> from netgrow import rules
    >>> (rules.Kernel() * rules.Aging(0.5) * rules.Fitness()).name
    'kernel*aging*fitness'
    """

    def __post_init__(self) -> None:
        parts = [
            p for part in self.parts for p in (part.parts if type(part) is Product else [part])
        ]
        for part in parts:
            if not isinstance(part, DegreeRule | Factor):
                raise InputError(
                    f"{getattr(part, 'name', part)} is not a weight of degree, age or attributes, "
                    "so it cannot be multiplied; mix it in with +"
                )
        degree = [part for part in parts if isinstance(part, DegreeRule)] or [Power()]
        object.__setattr__(self, "parts", (*degree, *(p for p in parts if isinstance(p, Factor))))
        super().__post_init__()
        if len(self._of(CategoryRule)) > 1 or len(self._of(HiddenRule)) > 1:
            raise InputError(
                f"{self.name}: a product takes one category and one hidden fitness at most; "
                "mix the others in with +"
            )

    @property
    def name(self) -> str:  # type: ignore[override]
        """The parts' names, less a `power` that goes without saying."""
        is_implied = list(map(type, self._of(DegreeRule))) == [Power] and len(self.parts) > 1
        return "*".join(part.name for part in self.parts[is_implied:])

    def weigh(self, events: Events) -> LogWeights:
        """Return the weights that the events met."""
        return log_weights(self._run(events)[1])

    def urn(self, events: Events) -> Urn:
        """Return an empty urn, with room to replay the events."""
        n_nodes = events.table.n_nodes
        return tree_urn(self._factors(events, n_nodes), self._affinity(events), n_nodes)

    def tables(self, history: History, spread: Spread) -> Tables:
        """Return the parts' tables, and one of the hidden fitnesses."""
        hidden = {
            part.name: functools.partial(self._fitnesses, history) for part in self._of(HiddenRule)
        }
        return super().tables(history, spread) | hidden

    def _of(self, kind: Any) -> list[Any]:
        return [part for part in self.parts if isinstance(part, kind)]

    def _affinity(self, events: Events) -> Affinity:
        return next((part.affinity(events) for part in self._of(CategoryRule)), NO_AFFINITY)

    def _factors(self, events: Events, largest_degree: int) -> Factors:
        table, hidden = events.table, self._of(HiddenRule)
        first_ages = _AGES if self._of(AgeRule) else 2 ** np.arange(40 if hidden else 2)
        n_classes = np.searchsorted(first_ages[:-1], len(table.n_old), side="right")
        first_ages = first_ages[: n_classes + 1]
        ages = np.sqrt(first_ages[:-1] * (first_ages[1:] - 1.0))
        by_vertex = [part.log_factor(events.history) for part in self._of(VertexRule)]
        return Factors(
            by_degree=self._weights([part.table(largest_degree) for part in self._of(DegreeRule)]),
            by_age=self._weights([0 * ages, *(part.log_decay(ages) for part in self._of(AgeRule))]),
            first_ages=first_ages[:-1],
            by_vertex=self._weights(by_vertex or [np.empty(0)]),
            variance=sum(part.prior_variance() for part in hidden) + 0.0,
            n_draws=events.derived(_n_draws),
            degrees=np.zeros(table.n_nodes, np.int32),
            classes=np.zeros(table.n_nodes, np.uint8),
            records=np.zeros((table.n_nodes if hidden else 0, 4)),
            clock=np.zeros(1),
        )

    def _weights(self, logs: list[Floats]) -> Floats:
        if np.isnan(total := np.sum(logs, axis=0)).any():
            raise InputError(f"{self} gives a weight that is not a number; change its parameters")
        weights: Floats = np.exp(np.clip(total, -_LOG_LIMIT, _LOG_LIMIT))
        return weights

    def _run(self, events: Events) -> tuple[Factors, Sums]:
        scorer, affinity = events.derived(DegreeScorer), self._affinity(events)
        factors = self._factors(events, scorer.largest_degree)
        fittest = 1 + factors.variance * np.arange(len(factors.by_degree))
        most = scorer.final_counts @ (np.maximum.accumulate(factors.by_degree) * fittest)
        most *= (
            factors.by_age.max(initial=1)
            * factors.by_vertex.max(initial=1)
            * max(affinity.boost, 1)
        )
        routes = events.derived(_routes, len(factors.first_ages))
        return factors, sum_weights(events.table, routes, factors, affinity, most)

    def _fitnesses(self, history: History) -> Columns:
        from scipy import special

        factors, _ = self._run(Events.of(history).with_closing_batch())
        (n_chosen, exposure), prior = evidence(factors), 1 / max(factors.variance, 1e-12)
        shape, rate = prior + n_chosen, prior + exposure
        shapes, positions = np.unique(shape, return_inverse=True)
        low, high = (special.gammaincinv(shapes, q)[positions] / rate for q in (0.025, 0.975))
        return {
            "vertex": history.labels,
            "fitness": shape / rate,
            "stderr": np.sqrt(shape) / rate,
            "low": low,
            "high": high,
            "chosen": n_chosen.astype(np.int64),
            "expected": exposure,
        }

    def __repr__(self) -> str:
        return " * ".join(map(repr, self.parts))


def _n_draws(events: Events) -> Offsets:
    draws: Offsets = np.diff(events.scored_before() + events.table.batch_pairs)
    return draws


def _routes(events: Events, n_classes: int) -> Routes:
    return plan_routes(events.table, events.derived(DegreeScorer).trace.final + np.int64(n_classes))
