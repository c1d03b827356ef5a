"""A history read as steps that each bring one vertex and its edges to older ones."""

import dataclasses
import functools
import math
from typing import Any

import numpy as np

from netgrow.core.arrays import Array, Flags
from netgrow.core.errors import InputError
from netgrow.core.history import History
from netgrow.kernels.events import find_repeats
from netgrow.rules.events import Events, tabulate


class ImpossibleStepError(InputError):
    """A history has a step that a model cannot make."""

    def __str__(self) -> str:
        time, cause = self.args
        return (
            f"the model cannot have grown this history: at time {time}, {cause}. To score only "
            "which vertices were chosen, fit a rule instead, such as --rule power; to start "
            "later, pass --given with a time"
        )


@dataclasses.dataclass(frozen=True)
class Newcomers:
    """A start graph and the steps after it. Step s is set event s of ``events``."""

    start: History
    events: Events
    sizes: Array

    @classmethod
    def of(cls, history: History, given: Any) -> "Newcomers":
        """Split a history, or raise `ImpossibleStepError` at the first step that is not one."""
        start = _start_graph(history, given)
        arrivals, times = history.node_times[start.n_nodes :], history.times[start.n_edges :]
        edges, nodes = history.edges[start.n_edges :], np.arange(start.n_nodes, history.n_nodes)
        later = np.maximum(edges[:, 0], edges[:, 1])
        stray = (edges[:, 0] == edges[:, 1]) | (history.node_times[later] != times)
        faults = {
            "several vertices arrive together": arrivals[1:][arrivals[1:] == arrivals[:-1]],
            "an edge does not join a newcomer to an older vertex": times[stray],
        }
        if found := [(when[0], cause) for cause, when in faults.items() if len(when)]:
            raise ImpossibleStepError(*min(found))
        sizes = np.bincount(later - start.n_nodes, minlength=len(nodes))
        starts = np.append(0, start.n_edges + np.cumsum(sizes) - sizes)
        table = tabulate(history, history.edges, starts, np.append(0, nodes))
        return cls(
            start, Events(history, table, np.append(history.node_times[:1], arrivals)), sizes
        )

    def refuse_first(self, impossible: Array, cause: str) -> None:
        """Raise `ImpossibleStepError` at the first flagged step. ``cause`` may use ``{size}``."""
        if impossible.any():
            step = np.argmax(impossible)
            raise ImpossibleStepError(
                self.events.times[step + 1], cause.format(size=self.sizes[step])
            )

    @functools.cached_property
    def repeats(self) -> Flags:
        """Whether each edge of the steps repeats an earlier one of its step."""
        history = self.events.history
        return find_repeats(history.edges, history.n_nodes, directed=False)[self.start.n_edges :]

    @functools.cached_property
    def log_orderings(self) -> float:
        """The log of the number of orders in which the steps can draw their targets."""
        repeated = self.events.history.edges[self.start.n_edges :][self.repeats]
        copies = np.unique(np.sort(repeated, axis=1), axis=0, return_counts=True)[1] + 1
        return _sum_log_factorials(self.sizes) - _sum_log_factorials(copies)


def _sum_log_factorials(values: Array) -> float:
    distinct, counts = np.unique(values, return_counts=True)
    return float(sum(count * math.lgamma(k + 1) for k, count in zip(distinct, counts, strict=True)))


def _start_graph(history: History, given: Any) -> History:
    if history.n_nodes == 0:
        raise InputError("the history has no vertices")
    if not isinstance(given, History):
        return history.until(history.node_times[0] if given is None else given)
    ends = [*given.node_times[-1:], *given.times[-1:]]
    if not ends or (start := history.until(max(ends))) != given:
        raise InputError("given must be a time, or the history as it stood at some time")
    return start
