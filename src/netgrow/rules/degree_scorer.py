"""The scorer that all degree rules share."""

import numpy as np

from netgrow.core.arrays import Floats
from netgrow.kernels.degree_recount import recount
from netgrow.kernels.degree_sums import split_weights, sum_weights
from netgrow.kernels.degree_trace import trace_degrees
from netgrow.kernels.events import LogWeights
from netgrow.kernels.linked_weight import linked_weights, plan_routes
from netgrow.rules.events import Events

_NO_LINKS = np.empty(0, np.complex128), np.empty((0, 2), np.complex128)


class DegreeScorer:
    """Finds once what degrees the events met; each set of weights then takes one pass."""

    def __init__(self, events: Events) -> None:
        self.table = table = events.table
        self.trace = trace_degrees(table)
        self.routes = plan_routes(table, self.trace)
        self.final_counts = np.bincount(self.trace.final, minlength=1)
        self.largest_degree = len(self.final_counts) - 1

    def weigh(self, log_weights: Floats) -> LogWeights:
        """Return the events' weights, given the log weight of each degree."""
        table, weights = self.table, split_weights(log_weights, self.final_counts)
        out = LogWeights(*(np.empty(len(a)) for a in (table.targets, table.choosers, table.pairs)))
        linked = _NO_LINKS
        if self.routes is not None:
            linked = linked_weights(table, self.trace, self.routes, weights.parts)
        sum_weights(table, self.trace, weights, linked, out)
        recount(table, log_weights, out)
        return out
