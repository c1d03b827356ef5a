"""How a history's density and degree law changed as it grew."""

import dataclasses
import math
from typing import Any, Literal

import numpy as np

from netgrow.core import text
from netgrow.core.arrays import Array, Floats
from netgrow.core.errors import InputError
from netgrow.core.parameters import whole_number
from netgrow.core.result import Result
from netgrow.files import NetworkLike, as_history

_SPAN = 10  # the diagnosis uses the last growth of the vertices by this factor
_LEAST_SPAN, _FEWEST_EDGES = 2, 100
_SPARSE, _DENSE = 1.9, 1.97  # densification exponents


@dataclasses.dataclass(frozen=True, repr=False, eq=False)
class GrowthPath(Result):
    """A history's state at several times.

    Attributes
    ----------
    times, n_nodes, n_edges, density, degree_laws
        One entry for each time. See `History.density` and `History.degree_law`.
    densification
        The exponent a of edges ~ vertices ** a, over the last tenfold growth; NaN if there is
        too little to go on. It is 1 where the mean degree is steady, and 2 where the density is.
    """

    times: Array
    n_nodes: Array
    n_edges: Array
    density: Floats
    degree_laws: tuple[Floats, ...]
    densification: float

    @property
    def is_sparse(self) -> bool | None:
        """Whether density is heading to 0, or None if that is unclear."""
        if self.densification < _SPARSE:
            return True
        return False if self.densification > _DENSE else None

    def fields(self) -> dict[str, Any]:
        """Return what `to_dict` holds besides the version."""
        return {
            "times": list(self.times),
            "nodes": self.n_nodes.tolist(),
            "edges": self.n_edges.tolist(),
            "density": self.density.tolist(),
            "degree_laws": [law.tolist() for law in self.degree_laws],
            "densification": self.densification,
            "is_sparse": self.is_sparse,
        }

    def summary(self) -> str:
        """Return the path and the diagnosis as text."""
        columns = self.times, self.n_nodes, self.n_edges, self.density, self.degree_laws
        rows = [
            (text.moment(time), f"{n:,}", f"{n_edges:,}", text.number(density), f"{len(law) - 1:,}")
            for time, n, n_edges, density, law in zip(*columns, strict=True)
        ]
        meaning = {
            True: "The density is falling toward 0: the sequence looks sparse.",
            False: "The density is not falling: the sequence looks dense.",
            None: "The density is falling so slowly that it may level off.",
        }[self.is_sparse]
        diagnosis = (
            f"Lately, edges grew as vertices to the power {self.densification:.2f}. {meaning} "
            "Sparsity is a limit, so a finite history can only suggest it."
        )
        if math.isnan(self.densification):
            diagnosis = "The history grew too little to tell whether it is sparse."
        header = "time", "vertices", "edges", "density", "largest degree"
        return text.section(
            "Growth", text.table([header, *rows], ">>>>>"), text.paragraphs([diagnosis])
        )


def growth_path(
    history: NetworkLike, *, n_points: int = 20, kind: Literal["total", "in", "out"] = "total"
) -> GrowthPath:
    """Follow a history's density and degree law, and say whether it looks sparse.

    The times are those at which the vertices reached sizes evenly spaced in their logarithm,
    and the last time. Loops and repeats count as edges.

    Examples
    --------
    >>> import netgrow as ng
    >>> ng.growth_path(ng.BarabasiAlbert(3).grow(10_000, rng=1)).is_sparse
    True
    >>> ng.growth_path(ng.ErdosRenyi(0.01).grow(10_000, rng=1)).is_sparse
    False
    """
    history = as_history(history)
    if not history.n_nodes or history.last_time == history.node_times[0]:
        raise InputError("a history with one time has no path; use its density and degree_law")

    def times_from(n_first: float, count: int) -> Array:
        sizes = np.geomspace(max(n_first, 1), history.n_nodes, count).round().astype(int)
        return np.unique(np.append(history.node_times[sizes[:-1] - 1], history.last_time))

    times = times_from(2, whole_number("n_points", n_points, low=2, high=10_000))
    states = list(map(history.until, times))
    late = map(history.until, times_from(history.n_nodes / _SPAN, 20))
    return GrowthPath(
        times=times,
        n_nodes=np.array([state.n_nodes for state in states]),
        n_edges=np.array([state.n_edges for state in states]),
        density=np.array([state.density() for state in states]),
        degree_laws=tuple(state.degree_law(kind) for state in states),
        densification=_slope([(s.n_nodes, s.n_edges) for s in late if s.n_edges >= _FEWEST_EDGES]),
    )


def _slope(sizes: list[tuple[int, int]]) -> float:
    if len(sizes) < 3 or sizes[-1][0] < _LEAST_SPAN * sizes[0][0]:
        return math.nan
    n_nodes, n_edges = np.array(sizes, np.float64).T
    return float(np.polyfit(np.log(n_nodes), np.log(n_edges), 1, w=np.sqrt(n_edges))[0])
