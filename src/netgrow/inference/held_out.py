"""How well a rule fitted to the start of a history predicts its end."""

import math
from typing import NamedTuple

import numpy as np

from netgrow.core.arrays import Array, Floats
from netgrow.core.errors import InputError
from netgrow.rules.base.events import Events
from netgrow.rules.base.rule import Rule

TRAINING_SHARE = 0.8
_N_PERIODS = 20
_TIE = 2.0  # standard errors
# Where two rules nearly coincide, the standard error shrinks with the difference, and alone it
# would find a winner in one pair of 40.
_LEAST_NATS, _LEAST_SHARE = 3.0, 0.002


class Gain(NamedTuple):
    """A difference in held-out log-likelihood, in nats per edge."""

    value: float
    stderr: float


class HeldOut:
    """A history's events, cut at the change of time nearest to 80% of the scored edges."""

    def __init__(self, events: Events) -> None:
        scored, table = events.scored_before(), events.table
        cuts = np.flatnonzero((scored > 0) & (scored < events.n_scored))
        if not len(cuts):
            raise InputError(
                "rules are compared by predicting later edges from earlier ones, but every "
                "scored edge has the same time; give finer times, or fit one rule with `fit`"
            )
        cut = int(cuts[np.argmin(np.abs(scored[cuts] - TRAINING_SHARE * events.n_scored))])
        self.events, self.training = events, events.head(cut)
        self.n_edges = events.n_scored - self.training.n_scored

        self._first_set, self._first_pair = table.batch_sets[cut], table.batch_pairs[cut]
        n_sets, n_pairs = np.diff(table.batch_sets[cut:]), np.diff(table.batch_pairs[cut:])
        periods = (scored[cut:-1] - scored[cut]) * _N_PERIODS // self.n_edges
        self._periods = np.concatenate([np.repeat(periods, n_sets), np.repeat(periods, n_pairs)])
        set_sizes = np.diff(table.set_targets[self._first_set :])
        self._sizes = np.concatenate([set_sizes, np.ones(n_pairs.sum())])

    def predict(self, rule: Rule) -> Floats:
        """Return a trained rule's score of each held-out event."""
        scores = rule.score(self.events)
        return np.concatenate([scores.sets[self._first_set :], scores.pairs[self._first_pair :]])

    def beats(self, scores: Floats, rival: Floats, baseline: Floats) -> bool:
        """Tell whether one prediction is clearly better than another, and by enough to matter."""
        lead = self.gain(scores, rival)
        least = max(
            _LEAST_NATS / self.n_edges, _LEAST_SHARE * (scores - baseline).sum() / self.n_edges
        )
        return lead.value > max(_TIE * lead.stderr, least)

    def gain(self, scores: Floats, baseline: Floats) -> Gain:
        """Compare two predictions.

        Events near in time are alike, so the standard error is the larger of those from
        treating single events, and consecutive periods, as independent.
        """
        if not np.isfinite(scores).all():
            return Gain(-math.inf, math.nan)
        if not np.isfinite(baseline).all():
            return Gain(math.inf, 0.0)
        differences = scores - baseline
        value = float(differences.sum(dtype=np.longdouble)) / self.n_edges
        residuals = differences - value * self._sizes
        by_period = np.bincount(self._periods, residuals)[np.bincount(self._periods) > 0]
        spread = _spread(residuals)
        if len(by_period) > 1:
            spread = max(spread, _spread(by_period))
        return Gain(value, spread / self.n_edges)


def _spread(residuals: Array) -> float:
    """Return the standard error of a sum of independent terms, given their residuals."""
    n = len(residuals)
    squares = float(np.square(residuals).sum(dtype=np.longdouble))
    return math.sqrt(squares * n / (n - 1)) if n > 1 else math.inf
