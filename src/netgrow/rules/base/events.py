"""The choices made in a history, which every rule scores alike."""

import dataclasses
import math
from typing import Any, NamedTuple

import numpy as np

from netgrow.core import progress
from netgrow.core.arrays import Array, Floats, Vertices
from netgrow.core.data_summary import DataSummary
from netgrow.core.derived import Deriving
from netgrow.core.errors import InputError
from netgrow.core.history import History, Timeline
from netgrow.files import NetworkLike, as_history
from netgrow.kernels import events as kernels
from netgrow.kernels import sets
from netgrow.kernels.events import EventTable, LogWeights

ONE_TIME = (
    "all its edges have one time, and the order of rows is never taken for time; "
    "give times with --time or --node-times"
)


class Scores(NamedTuple):
    """The log-probability of each event."""

    sets: Floats
    pairs: Floats

    def total(self) -> float:
        """Return the log-likelihood."""
        # The extra digits keep the order of rows out of the last bit.
        return float(self.sets.sum(dtype=np.longdouble) + self.pairs.sum(dtype=np.longdouble))


@dataclasses.dataclass(frozen=True, eq=False)
class Events(Deriving):
    """A history's set and pair events, batch by batch.

    Attributes
    ----------
    table
        The events as arrays, which kernels can take.
    times
        Each batch's time.
    n_loops, n_repeats
        The edges that were left out.
    """

    history: History
    table: EventTable
    times: Array
    n_loops: int = 0
    n_repeats: int = 0

    @classmethod
    def of(cls, history: NetworkLike) -> "Events":
        """Return the events of the choice likelihood, which leaves out loops and repeats."""
        if isinstance(history, cls):
            return history
        history = as_history(history)
        edges, times = history.edges, history.times
        loops = edges[:, 0] == edges[:, 1]
        repeats = kernels.find_repeats(edges, history.n_nodes, directed=history.directed)
        n_loops, n_repeats = int(np.count_nonzero(loops)), int(np.count_nonzero(repeats))
        if n_loops or n_repeats:
            kept = ~(loops | repeats)
            edges, times = edges.compress(kept, axis=0), times[kept]
        starts = np.flatnonzero(np.concatenate([[True], times[1:] != times[:-1]])[: len(times)])
        n_old = np.searchsorted(history.node_times, times[starts])
        table = tabulate(history, edges, starts, n_old)
        return cls(history, table, times[starts], n_loops, n_repeats)

    @property
    def n_scored(self) -> int:
        """The number of edges in events."""
        return len(self.table.targets) + len(self.table.pairs)

    def simple_history(self) -> History:
        """Return the history without its loops and repeats."""
        times = np.repeat(self.times, np.diff(self.table.batch_edges))
        timeline = Timeline(times, self.history.node_times)
        return dataclasses.replace(self.history, edges=self.table.edges, _timeline=timeline)

    def scored_before(self) -> Array:
        """Return the number of scored edges before each batch, and after the last."""
        return self.table.set_targets[self.table.batch_sets] + self.table.batch_pairs

    def head(self, n_batches: int) -> "Events":
        """Return the events of the first batches."""
        return Events(self.history, kernels.head(self.table, n_batches), self.times[:n_batches])

    def one_by_one(self) -> "Events":
        """Return these events with each target as a set of its own: draws with replacement."""
        table = self.table
        singles = table._replace(
            batch_sets=table.set_targets[table.batch_sets],
            choosers=np.repeat(table.choosers, np.diff(table.set_targets)),
            set_targets=np.arange(len(table.targets) + 1),
        )
        return Events(self.history, singles, self.times)

    def summary(self) -> DataSummary:
        """Count the rows behind these events."""
        history, scored = self.history, self.scored_before()
        return DataSummary(
            n_nodes=history.n_nodes,
            directed=history.directed,
            n_scored=self.n_scored,
            n_conditioned=len(self.table.edges) - self.n_scored,
            n_loops=self.n_loops,
            n_repeats=self.n_repeats,
            n_times=int((scored[1:] > scored[:-1]).sum()),
            provenance=history.provenance,
        )

    def require_choices(self) -> None:
        """Raise unless there is something to score."""
        self.history.provenance.require_no_objection()
        if self.n_scored:
            return
        cause = (
            "no edge goes to a vertex that arrived earlier; if it is directed, check which "
            "column is the --source and which the --target"
        )
        if self.history.n_edges == 0:
            undated = self.history.provenance.n_undated
            cause = f"all {undated:,} of its rows are undated" if undated else "it has no edges"
            cause += "; check its columns"
        elif len(self.times) == 1:
            cause = ONE_TIME
        raise InputError(f"nothing can be fitted to this network: {cause}")

    def with_closing_batch(self) -> "Events":
        """Return these events and an empty batch after them, which sees the whole history."""
        table = self.table
        offsets = ("batch_edges", "batch_sets", "batch_pairs")
        longer: dict[str, Any] = {k: np.pad(getattr(table, k), (0, 1), "edge") for k in offsets}
        closed = table._replace(n_old=np.append(table.n_old, table.n_nodes), **longer)
        return Events(self.history, closed, np.pad(self.times, (0, 1), "edge"))

    def score(self, weights: LogWeights, *, ordered: bool = False) -> Scores:
        """Turn a rule's weights into probabilities: of sets, or of their order of drawing."""
        with np.errstate(over="ignore"):
            both = weights.first + weights.second
        pairs = np.logaddexp(both[:, 0], both[:, 1])
        if ordered:
            scores = np.empty(len(weights.rest))
            sets.score_sequences(weights.chosen, self.table.set_targets, weights.rest, scores)
        else:
            scores = self.score_sets(weights.chosen, weights.rest)
        for values in scores, pairs:
            values[values < sets.IMPOSSIBLE] = -np.inf
        return Scores(scores, pairs)

    def score_sets(self, chosen: Floats, rest: Floats) -> Floats:
        """Return each set's log-probability, given its targets' log weights and the rest's."""
        offsets, scratch, out = self.table.set_targets, self.new_scratch(), np.empty(len(rest))
        for first, last in progress.chunks(len(out), 2**14):
            sets.score_sets(chosen, offsets[first:], rest[first:last], scratch, out[first:last])
        return out

    def new_scratch(self) -> sets.Scratch:
        """Return buffers for one thread to score these sets in."""
        return sets.new_scratch(self.derived(_log_factorials))


def tabulate(history: History, edges: Vertices, starts: Array, n_old: Array) -> EventTable:
    """Group edges into events, given where each batch starts and how many vertices are old."""
    edges = edges.view()
    edges.flags.writeable = False  # like a history's own, so that each kernel compiles once
    offsets = np.append(starts, len(edges))
    return kernels.tabulate(edges, offsets, n_old, history.n_nodes, directed=history.directed)


def _log_factorials(events: Events) -> Floats:
    largest = np.diff(events.table.set_targets).max(initial=0)
    return np.array([math.lgamma(k + 1) for k in range(largest + 1)])
