"""A history read as a start graph and the steps after it, one for each time."""

import dataclasses
import datetime
import functools
from typing import Any

import numpy as np

from netgrow.core.arrays import Array, Flags, Floats, Offsets, Vertices
from netgrow.core.data_summary import DataSummary
from netgrow.core.derived import Deriving
from netgrow.core.errors import InputError
from netgrow.core.history import History
from netgrow.core.times import distinct_times
from netgrow.files import as_history
from netgrow.kernels.events import find_repeats


class ImpossibleStepError(InputError):
    """A history has a step that a model cannot make. Its ``args`` are the time and the cause."""

    def __str__(self) -> str:
        time, cause = self.args
        return (
            f"the model cannot have grown this history: at time {time}, {cause}. To score only "
            "which vertices were chosen, fit a rule instead, such as --rule power; to start "
            "later, pass --given with a time"
        )


@dataclasses.dataclass(frozen=True, eq=False)
class Steps(Deriving):
    """Step s has ``edges[offsets[s] : offsets[s + 1]]``, and finds ``n_before[s]`` vertices."""

    history: History
    start: History
    times: Array
    offsets: Offsets
    n_before: Offsets

    @classmethod
    def of(cls, history: History, given: Any) -> "Steps":
        """Split a history after a time or a start graph; by default, after its first time."""
        start = _start_graph(history, given)
        edge_times, arrivals = history.times[start.n_edges :], history.node_times[start.n_nodes :]
        times = distinct_times(edge_times, arrivals)
        offsets = np.append(np.searchsorted(edge_times, times), len(edge_times))
        n_before = start.n_nodes + np.append(np.searchsorted(arrivals, times), len(arrivals))
        return cls(history, start, times, offsets, n_before)

    def __len__(self) -> int:
        return len(self.times)

    def head(self, n_steps: int) -> "Steps":
        """Return the first steps."""
        if n_steps >= len(self):
            return self
        bounds = self.offsets[: n_steps + 1], self.n_before[: n_steps + 1]
        return Steps(self.before(n_steps), self.start, self.times[:n_steps], *bounds)

    def before(self, step: int) -> History:
        """Return the history as a step found it."""
        return self.history.until(self.times[step - 1]) if step else self.start

    @property
    def edges(self) -> Vertices:
        """The edges of all the steps."""
        return self.history.edges[self.start.n_edges :]

    @property
    def n_old(self) -> Offsets:
        """The number of vertices that each step finds."""
        return self.n_before[:-1]

    @functools.cached_property
    def n_old_edges(self) -> Offsets:
        """The number of edges that each step finds."""
        return self.start.n_edges + self.offsets[:-1]

    @functools.cached_property
    def sizes(self) -> Offsets:
        """The number of edges that each step adds."""
        return np.diff(self.offsets)

    @functools.cached_property
    def targets(self) -> Vertices:
        """The older end of each edge."""
        return np.minimum(self.edges[:, 0], self.edges[:, 1])

    @functools.cached_property
    def step_of_edge(self) -> Offsets:
        """Each edge's step."""
        return np.repeat(np.arange(len(self)), self.sizes)

    @functools.cached_property
    def loops(self) -> Flags:
        """Whether each edge joins a vertex to itself."""
        return np.equal(self.edges[:, 0], self.edges[:, 1])

    @functools.cached_property
    def repeats(self) -> Flags:
        """Whether each edge, loops aside, was already there."""
        history = self.history
        flags = find_repeats(history.edges, history.n_nodes, directed=history.directed)
        return flags[self.start.n_edges :]

    def with_edge(self, flags: Flags) -> Offsets:
        """Return the steps of some edges."""
        return np.searchsorted(self.offsets, np.flatnonzero(flags), side="right") - 1

    def total(self, values: Array) -> Floats:
        """Sum a value of each edge over each step."""
        return np.bincount(self.step_of_edge, values, minlength=len(self)).astype(np.float64)

    def summary(self) -> DataSummary:
        """Count the rows. A model keeps loops and repeats."""
        return DataSummary(
            n_nodes=self.history.n_nodes,
            directed=self.history.directed,
            n_scored=len(self.edges),
            n_conditioned=self.start.n_edges,
            n_loops=0,
            n_repeats=0,
            n_times=len(self),
            provenance=self.history.provenance,
            by_model=True,
        )


def _start_graph(history: History, given: Any) -> History:
    if given is None or np.isscalar(given) or isinstance(given, datetime.date | datetime.timedelta):
        return history.until(history.node_times[0] if given is None else given)
    given = as_history(given)
    start = history.until(given.last_time) if given.n_nodes else None
    if start is None or dataclasses.replace(start, _attributes=given.attributes) != given:
        raise InputError("given must be a time, or the history as it stood at some time")
    return start
