"""The bias of a degree rule's estimate where many edges share a time.

The choice likelihood weighs a vertex by its degree when the time began. In truth, a vertex that
gained c links held each of c + 1 degrees in turn, for about equally long if the order of the
edges was random. Both accounts have a simple likelihood, with draws taken as independent, and
the difference between their peaks is the bias.
"""

import dataclasses
from typing import Any

import numpy as np
from scipy import optimize

from netgrow.core.arrays import Floats
from netgrow.core.likelihood import Values
from netgrow.inference.surface import Space
from netgrow.rules import DegreeRule
from netgrow.rules.base.events import Events
from netgrow.rules.base.rule import Spread


def corrected_values(fitted: DegreeRule, events: Events, spread: Spread) -> Values:
    """Return the estimates less their bias."""
    likelihood = fitted.likelihood_nearby(events)
    space = Space(likelihood, likelihood.free.keys() - set(spread.names))
    estimate = space.point(likelihood.start)
    if not np.isfinite(spread.matrix).all():  # on a boundary
        return space.values(estimate)
    # Measured in standard errors, both peaks are round, and found in a few steps.
    sizes, axes = np.linalg.eigh(spread.matrix)
    errors = axes * np.sqrt(np.maximum(sizes, 0))
    errors /= np.where(space.is_log, np.exp(estimate * space.is_log), 1)[:, None]

    def shift(account: _Account) -> Floats:
        def cost(moves: Floats) -> float:
            return -account.log_likelihood(
                likelihood.build(space.values(estimate + errors @ moves))
            )

        options = {"gtol": 0.01, "eps": 1e-4}
        return errors @ optimize.minimize(cost, np.zeros(len(sizes)), options=options).x  # type: ignore[call-overload, no-any-return]

    frozen, flowing = map(shift, _accounts(events))
    return space.values(estimate + flowing - frozen)


@dataclasses.dataclass(frozen=True)
class _Account:
    """How often each degree was chosen, and each time's draws and mean count of each degree."""

    chosen: Floats
    n_draws: Floats
    present: Floats

    def log_likelihood(self, rule: Any) -> float:
        logs = rule.table(len(self.chosen) - 1)
        logs = np.maximum(logs - logs.max(), -700)
        penalty = rule.penalty() @ rule.penalty() / 2
        return float(
            self.chosen @ logs - self.n_draws @ np.log(self.present @ np.exp(logs)) - penalty
        )


def _accounts(events: Events) -> tuple[_Account, _Account]:
    table = events.table
    gaining = table.edges[:, int(table.directed) :]
    width = int(np.bincount(gaining.ravel()).max()) + 2
    degrees, counted, rows = np.zeros(table.n_nodes, np.int64), 0, []
    for batch in np.flatnonzero(np.diff(events.scored_before())):
        first, last, n_old = *table.batch_edges[batch : batch + 2], table.n_old[batch]
        degrees += np.bincount(gaining[counted:first].ravel(), minlength=table.n_nodes)
        before, counted = degrees[:n_old], first
        gains = np.bincount(gaining[first:last].ravel(), minlength=table.n_nodes)[:n_old]

        def spread(length: Any, each: Any, before: Any = before) -> Floats:
            """Count ``each`` at so many degrees from each vertex's own."""
            steps = np.bincount(before, each, width) - np.bincount(before + length, each, width)
            return np.maximum(np.cumsum(steps), 0)

        frozen = spread(1, gains), spread(1, np.ones(n_old))
        flowing = spread(gains, np.ones(n_old)), spread(gains + 1, 1 / (gains + 1))
        rows.append((frozen, flowing))
    frozen_account, flowing_account = (
        _Account(chosen.sum(axis=0), chosen.sum(axis=1), present)
        for chosen, present in np.array(rows).transpose(1, 2, 0, 3)
    )
    return frozen_account, flowing_account
