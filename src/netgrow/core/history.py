"""A network and the order in which it grew."""

import dataclasses
import functools
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from netgrow.core import labels as labelling
from netgrow.core.arrays import Array, Floats, Vertices
from netgrow.core.arrivals import NodeRows, Rows, order_by_arrival
from netgrow.core.errors import InputError
from netgrow.core.parameters import whole_number
from netgrow.core.provenance import Provenance
from netgrow.core.times import as_time, as_times

if TYPE_CHECKING:
    import polars as pl


class Timeline(NamedTuple):
    """The times of the edges and of the vertices, each in ascending order."""

    edges: Array
    nodes: Array


def _frozen(array: Array) -> Array:
    array.flags.writeable = False
    return array


def _as_attribute(values: Any) -> Array:
    if getattr(values, "dtype", None) != np.float64:
        items = np.array(values, object).ravel().tolist()
        if any(isinstance(item, str) for item in items):
            if not all(isinstance(x, str) or str(x) in ("None", "nan", "<NA>") for x in items):
                raise TypeError
            return np.array([x if isinstance(x, str) else None for x in items], object)
    return np.array(values, np.float64)


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class History:
    """A network and the order in which it grew.

    Get one from `from_edges`, `netgrow.read` or a model's ``grow``. It is immutable, and
    keeps loops, repeated edges and isolated vertices. Two histories are equal when they
    have the same vertices, attributes and edges at each time, whatever their provenance.

    Attributes
    ----------
    edges
        An (E, 2) integer array in time order. Vertices are numbered from 0 by arrival, and
        in the order of their labels where they arrive together.
    n_nodes, directed, provenance
    """

    edges: Vertices
    n_nodes: int
    directed: bool
    provenance: Provenance
    _timeline: Timeline | Callable[[], Timeline]  # simulated times are computed on demand
    _labels: Array | None = None  # None when each vertex is labelled by its number
    _attributes: dict[str, Array] = dataclasses.field(default_factory=dict)

    def __post_init__(self) -> None:
        _frozen(self.edges)

    @classmethod
    def from_edges(
        cls,
        edges: ArrayLike,
        times: ArrayLike | None = None,
        directed: bool = False,
        *,
        node_times: Mapping[Any, Any] | None = None,
        nodes: Iterable[Any] = (),
    ) -> "History":
        """Build a history from pairs of labels, in any order.

        Parameters
        ----------
        edges
            Pairs of integers or strings.
        times
            A number or date for each edge; NaN, NaT or None leaves an edge out, counted.
            Without any times the history is a snapshot, with everything at time 0.
        node_times
            Arrival times by label. A vertex without one arrives with its first edge. An
            edge without a time column takes the time of its later end.
        nodes
            Further vertices of a snapshot, which may have no edge.

        Examples
        --------
        >>> history = History.from_edges([("b", "c"), ("a", "b")], times=[2, 1])
        >>> history.labels[history.edges].tolist()
        [['a', 'b'], ['b', 'c']]
        """
        pairs = labelling.as_pairs(edges)
        if node_times is not None and not hasattr(node_times, "items"):
            raise InputError("node_times must map labels to times, as a dict or a Series does")
        dated = {} if node_times is None else dict(node_times.items())
        labels, (ends, dated_nodes, _) = labelling.index(pairs.ravel(), list(dated), list(nodes))
        edge_times = None if times is None else as_times(times)
        if edge_times is not None and edge_times.shape != (len(pairs),):
            raise InputError(
                f"times must hold one value for each of the {len(pairs)} edges, "
                f"got {edge_times.size}"
            )
        arrivals = as_times(list(dated.values())) if dated else None
        rows = Rows(
            labels,
            ends.astype(np.int32).reshape(-1, 2),
            edge_times,
            [NodeRows(dated_nodes, arrivals)],
        )
        return cls.from_rows(rows, directed=directed, provenance=Provenance())

    @classmethod
    def from_rows(cls, rows: Rows, *, directed: bool, provenance: Provenance) -> "History":
        """Build a history from rows whose labels are already indexed."""
        ordered = order_by_arrival(rows)
        counts = {name: getattr(provenance, name) + n for name, n in ordered.counts.items()}
        return cls(
            ordered.edges,
            len(ordered.labels),
            bool(directed),
            dataclasses.replace(provenance, **counts),
            Timeline(ordered.times, ordered.node_times),
            ordered.labels,
            ordered.attributes,
        )

    @property
    def n_edges(self) -> int:
        """The number of edges, loops and repeats included."""
        return len(self.edges)

    @functools.cached_property
    def timeline(self) -> Timeline:
        """`times` and `node_times` together."""
        timeline = self._timeline() if callable(self._timeline) else self._timeline
        return Timeline(*map(_frozen, timeline))

    @property
    def times(self) -> Array:
        """Each edge's time: integers, floats or ``datetime64``."""
        return self.timeline.edges

    @property
    def node_times(self) -> Array:
        """Each vertex's arrival time."""
        return self.timeline.nodes

    @property
    def last_time(self) -> Any:
        """The time of the latest vertex or edge; None if there is neither."""
        return max([*self.node_times[-1:], *self.times[-1:]], default=None)

    @functools.cached_property
    def labels(self) -> Array:
        """Each vertex's label: all integers or all strings."""
        return _frozen(np.arange(self.n_nodes) if self._labels is None else self._labels)

    @property
    def attributes(self) -> dict[str, Array]:
        """Numbers or texts for each vertex, by name: NaN or None where one is unknown."""
        return {name: _frozen(values) for name, values in self._attributes.items()}

    def with_attributes(self, /, **attributes: ArrayLike | Mapping[Any, Any]) -> "History":
        """Return this history with numbers or texts for its vertices: in order, or by label."""
        arrays = {}
        for name, values in attributes.items():
            if hasattr(values, "items"):
                by_label = dict(values.items())
                values = [by_label.get(label, np.nan) for label in self.labels.tolist()]
            try:
                arrays[name] = _as_attribute(values).reshape(self.n_nodes)
            except (TypeError, ValueError):
                raise InputError(
                    f"{name} must hold a number or a text for each of the {self.n_nodes:,} vertices"
                ) from None
        return dataclasses.replace(self, _attributes=self._attributes | arrays)

    def degrees(self, kind: Literal["total", "in", "out"] = "total") -> Array:
        """Return each vertex's degree. Repeated edges count, and a loop counts twice."""
        columns = {"total": slice(2), "in": slice(1, 2), "out": slice(1)}
        if kind not in columns:
            raise InputError(f"kind must be 'total', 'in' or 'out', got {kind!r}")
        ends = self.edges[:, columns[kind if self.directed else "total"]]
        return np.bincount(ends.ravel(), minlength=self.n_nodes)

    def degree_law(self, kind: Literal["total", "in", "out"] = "total") -> Floats:
        """Return the share of vertices that have each degree, from 0."""
        return np.bincount(self.degrees(kind)) / self.n_nodes

    def density(self) -> float:
        """Return the edges as a share of all pairs, ordered if directed; NaN if there are none.

        Loops and repeats count, so a multigraph can pass 1.
        """
        n_pairs = self.n_nodes * (self.n_nodes - 1) / (1 if self.directed else 2)
        return self.n_edges / n_pairs if n_pairs else np.nan

    def select(self, n_nodes: int) -> "History":
        """Return the history induced on the first ``n_nodes`` vertices."""
        n_nodes = whole_number("n_nodes", n_nodes, high=self.n_nodes)
        inside = np.maximum(self.edges[:, 0], self.edges[:, 1]) < n_nodes
        return self._part(inside, n_nodes, f"Cut to its first {n_nodes:,} vertices.")

    def until(self, time: Any) -> "History":
        """Return the history up to and including a time."""
        moment = as_time(time, like=self.node_times)
        n_edges, n_nodes = (int(np.searchsorted(t, moment, side="right")) for t in self.timeline)
        return self._part(slice(n_edges), n_nodes, f"Cut at time {moment}.")

    def _part(self, edges: Array | slice, n_nodes: int, note: str) -> "History":
        source = self.provenance
        return History(
            self.edges[edges],
            n_nodes,
            self.directed,
            Provenance((*source.description, note), source.settings, source.seed),
            Timeline(self.times[edges], self.node_times[:n_nodes]),
            None if self._labels is None else self._labels[:n_nodes],
            {name: values[:n_nodes] for name, values in self._attributes.items()},
        )

    def continued(
        self,
        edges: Vertices,
        n_nodes: int,
        timeline: Timeline | Callable[[], Timeline],
        provenance: Provenance,
    ) -> "History":
        """Return a longer history that begins with this one, labelling the new vertices."""
        labels = None if self._labels is None else labelling.extend(self._labels, n_nodes)
        attributes = {
            name: np.append(values, np.full(n_nodes - self.n_nodes, None).astype(values.dtype))
            for name, values in self._attributes.items()
        }
        return History(edges, n_nodes, self.directed, provenance, timeline, labels, attributes)

    def to_polars(self, rows: Literal["edges", "nodes"] = "edges") -> "pl.DataFrame":
        """Return a frame of ``source``, ``target`` and ``time``, or one of the vertices.

        After the edges comes a row with no target for each vertex that no edge dates.
        """
        from netgrow.core import exports

        return exports.to_polars(self, rows)

    def to_pandas(self, rows: Literal["edges", "nodes"] = "edges") -> Any:
        """Return `to_polars` as a pandas frame, with the direction in its ``attrs``."""
        from netgrow.core import exports

        return exports.to_pandas(self, rows)

    def to_networkx(self) -> Any:
        """Return a graph whose vertices and edges have a ``time``: a multigraph if it must be."""
        from netgrow.core import exports

        return exports.to_networkx(self)

    def to_igraph(self) -> Any:
        """Return a graph whose vertices and edges have a ``time``, with the labels in ``name``."""
        from netgrow.core import exports

        return exports.to_igraph(self)

    def to_scipy(self, values: Literal["count", "time"] = "count") -> Any:
        """Return the adjacency matrix, whose rows and columns are in the order of `labels`.

        Counts of edges make a CSR array. Times make a COO array with an entry for each edge,
        repeats included. It is symmetric if the history is undirected, and a loop counts once.
        """
        from netgrow.core import exports

        return exports.to_scipy(self, values)

    def __setstate__(self, state: dict[str, Any]) -> None:
        # A copy's arrays are writable, so its cached ones are dropped and frozen anew on use.
        vars(self).update({field.name: state[field.name] for field in dataclasses.fields(self)})
        self.__post_init__()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, History):
            return NotImplemented
        if (self.directed, self.n_nodes) != (other.directed, other.n_nodes):
            return False
        if (self.node_times.dtype.kind == "M") != (other.node_times.dtype.kind == "M"):
            return False
        if not all(map(np.array_equal, self.timeline, other.timeline)):
            return False
        if self._attributes.keys() != other._attributes.keys():
            return False
        ours, theirs = self.labels, other.labels
        if ours.dtype != theirs.dtype:  # 7 and "7" are one label, as in any file
            ours, theirs = (np.array(list(map(str, x)), object) for x in (ours, theirs))
        is_aligned = np.array_equal(self.edges, other.edges) and np.array_equal(ours, theirs)
        if is_aligned and not self._attributes:
            return True
        pairs = zip(self._canonical(ours), other._canonical(theirs), strict=True)
        return all(np.array_equal(a, b, equal_nan=a.dtype == b.dtype == float) for a, b in pairs)

    def _canonical(self, labels: Array) -> list[Array]:
        """Return the edges and the vertices' columns in an order that ties cannot change."""
        by_label = np.argsort(labels)
        ends = np.argsort(by_label)[self.edges]
        ends = ends if self.directed else np.sort(ends, axis=1)
        by_time = np.lexsort((ends[:, 1], ends[:, 0], self.times))
        columns = (
            labels,
            self.node_times,
            *map(self._attributes.__getitem__, sorted(self._attributes)),
        )
        return [ends[by_time], *(column[by_label] for column in columns)]

    def __hash__(self) -> int:
        # The sum is the same in any order of vertices, and whether labels are numbers or text.
        degrees = zip(map(str, self.labels.tolist()), self.degrees().tolist(), strict=True)
        return hash((self.directed, sum(map(hash, degrees))))

    def __repr__(self) -> str:
        kind = "directed" if self.directed else "undirected"
        return f"<History: {self.n_nodes:,} vertices, {self.n_edges:,} {kind} edges>"
