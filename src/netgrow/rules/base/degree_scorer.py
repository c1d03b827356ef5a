"""The scorer that all degree rules share."""

import functools

import numpy as np

from netgrow.core.arrays import Floats, Offsets
from netgrow.kernels.degree_recount import recount
from netgrow.kernels.degree_sums import split_weights, sum_weights
from netgrow.kernels.degree_trace import trace_degrees
from netgrow.kernels.events import LogWeights
from netgrow.kernels.linked_weight import linked_weights, plan_routes
from netgrow.rules.base.events import Events


class DegreeScorer:
    """Finds once what degrees the events met; each set of weights then takes one pass."""

    def __init__(self, events: Events) -> None:
        self.table = table = events.table
        self.trace = trace_degrees(table)
        self.routes = plan_routes(table, self.trace.final.astype(np.int64))
        self.final_counts = np.bincount(self.trace.final, minlength=1)
        self.largest_degree = len(self.final_counts) - 1

    @functools.cached_property
    def chosen_counts(self) -> Offsets:
        """How often a vertex of each degree was chosen, as either end of a pair too."""
        return np.bincount(
            np.concatenate([self.trace.targets, self.trace.pairs.ravel()]), minlength=1
        )

    def weigh(self, log_weights: Floats) -> LogWeights:
        """Return the events' weights, given the log weight of each degree."""
        table, weights = self.table, split_weights(log_weights, self.final_counts)
        like = table.targets, table.choosers, table.pairs, table.pairs
        out = LogWeights(*(np.empty(array.shape) for array in like))
        linked = linked_weights(table, self.trace, self.routes, weights.parts)
        sum_weights(table, self.trace, weights, linked, out)
        recount(table, log_weights, out)
        return out
