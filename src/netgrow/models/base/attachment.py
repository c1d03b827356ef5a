"""Models in which each newcomer brings some edges, whose targets are drawn by weight."""

import abc
import dataclasses
import math
from collections.abc import Iterable
from typing import Any

import numpy as np

from netgrow.core import progress
from netgrow.core.arrays import Array, Floats, Vertices, log
from netgrow.core.distributions import Count, mean, smallest
from netgrow.core.history import History
from netgrow.core.limits import require_room
from netgrow.kernels.degree_trace import trace_degrees
from netgrow.kernels.events import LogWeights
from netgrow.kernels.schedule import Plan, Sampler, Schedule
from netgrow.kernels.sets import LOG_ZERO
from netgrow.models.base import counts
from netgrow.models.base.graphs import complete_graph
from netgrow.models.base.network import Faults, TooManyOutcomesError
from netgrow.models.base.newcomers import NewcomerModel, log_factorials, log_repeat_orders
from netgrow.models.base.steps import Steps
from netgrow.rules.base.events import Events, tabulate

_EDGES_PER_CALL = 2**20
_BYTES_PER_EDGE, _BYTES_PER_NODE = 16, 64  # the edges, and the most that a sampler holds


@dataclasses.dataclass(frozen=True)
class Attachment(NewcomerModel):
    """A number of edges for each newcomer, and a weight for each old vertex.

    The default start is the complete graph on one more vertex than the mean number, rounded
    up. Weights are frozen during a step. Without replacement, a newcomer that finds too few
    vertices links to them all. The likelihood is that of a step's set of targets or, with
    ``ordered=True``, of their sequence as listed.
    """

    @property
    @abc.abstractmethod
    def count(self) -> Count:
        """The edges that a newcomer brings."""

    @abc.abstractmethod
    def _sampler(self, start: History, plan: Plan) -> Sampler:
        """Return the sampler for a run."""

    @abc.abstractmethod
    def _weigh(self, steps: Steps, draws: Events) -> LogWeights:
        """Return the weights that the draws met."""

    def default_start(self) -> History:
        """Return the complete graph."""
        return complete_graph(math.ceil(mean(self.count)) + 1, directed=self.is_directed)

    def _draw(self, start: History, n_nodes: int, key: np.uint64) -> Vertices:
        count, n_steps = self.count, n_nodes - start.n_nodes
        self._require_room(n_nodes, start.n_edges + mean(count) * n_steps)
        if not n_steps:
            return start.edges
        # A fixed number needs listing only until there are enough vertices to choose.
        n_listed = (
            min(max(count + 1 - start.n_nodes, 1), n_steps) if isinstance(count, int) else n_steps
        )
        sizes = counts.draw_counts(count, key, start.n_nodes, n_listed)
        if not self.with_replacement:
            early = sizes[: max(sizes.max() - start.n_nodes, 0)]
            np.minimum(early, np.arange(len(early), dtype=np.int32) + start.n_nodes, out=early)
        n_edges = start.n_edges + int(sizes.sum()) + int(sizes[-1]) * (n_steps - n_listed)
        self._require_room(n_nodes, n_edges)

        extent = smallest(count), min(counts.usual(count), n_nodes), int(sizes.max())
        sampler = self._sampler(
            start, Plan(start.edges, start.n_nodes, n_nodes, n_edges, *extent, key)
        )
        edges, n_drawn = np.empty((n_edges, 2), np.int32), start.n_edges
        edges[:n_drawn] = start.edges
        for first, last in progress.chunks(n_steps, _EDGES_PER_CALL // extent[1] + 1, "Growing"):
            schedule = Schedule(
                start.n_nodes + first, last - first, sizes[min(first, n_listed - 1) :]
            )
            n_drawn += sampler.attach(edges[n_drawn:], schedule)
        return edges

    @staticmethod
    def _require_room(n_nodes: int, n_edges: float) -> None:
        require_room(n_nodes, int(_BYTES_PER_EDGE * n_edges) + _BYTES_PER_NODE * n_nodes)

    def _faults(self, steps: Steps) -> Faults:
        yield from super()._faults(steps)
        terms = steps.derived(size_terms, self.count, self.with_replacement)
        expected = f"always {self.count}" if isinstance(self.count, int) else "never that many"
        cause = f"a newcomer brings {{size}} edges, and under the model {expected}"
        yield np.flatnonzero(np.isneginf(terms)), cause

    def _score(self, steps: Steps, *, ordered: bool = False) -> Floats:
        draws = steps.derived(_draws, self.with_replacement)
        terms: Array = draws.score(self._weigh(steps, draws), ordered=ordered).sets
        if self.with_replacement or len(terms) < len(steps):
            terms = np.bincount(draws.table.choosers - steps.start.n_nodes, terms, len(steps))
        if self.with_replacement and not ordered:
            terms = terms + steps.derived(_log_orders)
        return terms + steps.derived(size_terms, self.count, self.with_replacement)

    def _possible_sizes(self, graph: History) -> Iterable[int]:
        largest = self.count if isinstance(self.count, int) else self.count.law.support()[1]
        largest = largest if self.with_replacement else min(largest, graph.n_nodes)
        if math.isinf(largest):
            raise TooManyOutcomesError(f"a step of {self} can bring any number of edges")
        return range(int(min(smallest(self.count), largest)), int(largest) + 1)


@dataclasses.dataclass(frozen=True)
class UndirectedAttachment(Attachment):
    """Attachment in which each newcomer brings m edges: a number, or one drawn anew."""

    m: Count = counts.count_parameter("edges that each newcomer brings", low=1)

    @property
    def count(self) -> Count:
        """The edges that a newcomer brings."""
        return self.m

    @classmethod
    def _read_settings(cls, steps: Steps, given: dict[str, Any]) -> dict[str, Any]:
        """Read m: the one number that fits, or else the observed frequencies."""
        read: dict[str, Any] = {"m": max(int(steps.sizes.max()), 1)}
        if "replace" in cls.parameters():
            read["replace"] = bool(steps.repeats.any())
        replace = (read | given).get("replace", False)
        sizes = steps.sizes[np.isneginf(size_terms(steps, read["m"], replace))]
        if sizes.any():
            values, frequencies = np.unique(steps.sizes[steps.sizes > 0], return_counts=True)
            read["m"] = dict(zip(values, frequencies / frequencies.sum(), strict=True))
        return read | given


def size_terms(steps: Steps, count: Count, replace: bool) -> Floats:
    """Return the log-probability of each step's number of edges."""
    terms = counts.log_equal(count, steps.sizes)
    if not replace:
        took_all = np.flatnonzero(steps.sizes == steps.n_old)
        terms[took_all] = log(counts.above(count, steps.sizes[took_all] - 1))
    return terms


def target_degrees(draws: Events) -> Vertices:
    """Return each target's degree, or in-degree, at the start of its step."""
    return trace_degrees(draws.table).targets.astype(np.int32)


def log_weights(draws: Events, chosen: Floats, rest: Floats) -> LogWeights:
    """Take the log weights of the targets and of those left out, with -inf for zero."""
    table, chosen = draws.table, np.maximum(chosen, LOG_ZERO)
    if (is_forced := np.isneginf(rest)).any():
        # All that are left weigh zero, so draws among them are uniform: give each a weight
        # too small to matter beside any other.
        tiny, sizes = chosen[chosen > LOG_ZERO].min(initial=0) - 1000, np.diff(table.set_targets)
        rest = np.where(is_forced, tiny + log(table.choosers - sizes), rest)
        chosen = np.where(is_forced.repeat(sizes), np.maximum(chosen, tiny), chosen)
    return LogWeights(chosen, rest)


def _draws(steps: Steps, replace: bool) -> Events:
    """Return the steps as set events, or with replacement each draw as a set of its own."""
    history, starts = steps.history, np.append(0, steps.n_old_edges)
    table = tabulate(history, history.edges, starts, np.append(0, steps.n_old))
    events = Events(history, table, np.append(history.node_times[:1], steps.times))
    return events.one_by_one() if replace else events


def _log_orders(steps: Steps) -> Floats:
    return log_factorials(steps.sizes.max())[steps.sizes] - log_repeat_orders(steps)
