"""Preferential attachment at both ends of an arc."""

import dataclasses
import functools
from typing import Any, ClassVar, Literal

import numpy as np

from netgrow.core.arrays import Array, Floats, Vertices, log
from netgrow.core.errors import InputError
from netgrow.core.history import History
from netgrow.core.likelihood import Likelihood, Profile
from netgrow.core.parameters import parameter
from netgrow.kernels.degree_trace import earlier_copies
from netgrow.kernels.grower import Size
from netgrow.kernels.scale_free import scale_free
from netgrow.models.base.edgewise import EdgeModel
from netgrow.models.base.graphs import start_graph
from netgrow.models.base.growth import grow_until
from netgrow.models.base.model import binomial
from netgrow.models.base.steps import Steps

_SHARES = "alpha", "beta", "gamma"
_SOURCE, _TARGET = range(2)


@dataclasses.dataclass(frozen=True)
class DirectedScaleFree(EdgeModel):
    """Each step adds an arc from a newcomer, between old vertices, or to a newcomer.

    The three kinds have probabilities alpha, beta and gamma. An old source is chosen with
    weight out-degree + delta_out, and an old target with weight in-degree + delta_in. Loops
    and repeats stay. The graph starts as a directed 3-cycle. Growth and the likelihood take
    constant time per edge. After Bollobás, Borgs, Chayes and Riordan (2003).

    Examples
    --------
    >>> model = DirectedScaleFree(0.5, 0.25, 0.25, delta_in=1, delta_out=2)
    >>> round(model.degree_law("in").exponent, 3), model.degree_law("out").exponent
    (3.333, 6.0)
    """

    DIRECTED: ClassVar[bool] = True

    alpha: float = parameter("probability of an arc from a newcomer", low=0, high=1)
    beta: float = parameter("probability of an arc between old vertices", low=0, high=1)
    gamma: float = parameter("probability of an arc to a newcomer", low=0, high=1)
    delta_in: float = parameter("weight of a target beyond its in-degree", 1.0, low=0)
    delta_out: float = parameter("weight of a source beyond its out-degree", 1.0, low=0)

    def __post_init__(self) -> None:
        super().__post_init__()
        if abs((total := self.alpha + self.beta + self.gamma) - 1) > 1e-9:
            raise InputError(f"alpha, beta and gamma must sum to 1; they sum to {total:g}")
        if self.alpha + self.gamma == 0:
            raise InputError("alpha or gamma must be above 0, or no vertex ever arrives")

    def default_start(self) -> History:
        """Return the directed 3-cycle."""
        return start_graph([(0, 1), (1, 2), (2, 0)], 3, directed=True)

    def degree_law(self, kind: Literal["in", "out"] = "in") -> Any:
        """Return the limit law: a mixture of two Waring laws, for the two kinds of newcomer."""
        from netgrow import laws

        if kind not in ("in", "out"):
            raise InputError(f"kind must be 'in' or 'out', got {kind!r}")
        without, with_one, delta = self.alpha, self.gamma, self.delta_in
        if kind == "out":
            without, with_one, delta = self.gamma, self.alpha, self.delta_out
        if without + self.beta == 0:
            return laws.Waring(0, 1, loc=1)
        s = (1 + delta * (without + with_one)) / (without + self.beta)
        parts = [laws.Waring(delta, s), laws.Waring(1 + delta, s, loc=1)]
        return laws.Mixture(parts, [without, with_one])

    def _draw(self, start: History, goal: Size, key: np.uint64) -> tuple[Vertices, int]:
        deltas = min(self.delta_out, 1e100), min(self.delta_in, 1e100)
        return grow_until(
            start,
            goal,
            lambda *_: scale_free(self.alpha, self.gamma, deltas, key),
            expected_edges=start.n_edges
            + (goal.n_nodes - start.n_nodes) / (self.alpha + self.gamma),
            largest_step=1,
            bytes_per_edge=8,
        )

    def _score(self, steps: Steps) -> Floats:
        kinds = log([self.alpha, self.beta, self.gamma])[steps.derived(_kinds)]
        return kinds + _ends(steps, _SOURCE, self.delta_out) + _ends(steps, _TARGET, self.delta_in)

    @classmethod
    def _read_settings(cls, steps: Steps, given: dict[str, Any]) -> dict[str, Any]:
        if 0 < len(given.keys() & _SHARES) < len(_SHARES):
            raise InputError("alpha, beta and gamma sum to 1, so hold all of them or none")
        if not given.keys() & _SHARES and steps.history.n_nodes == steps.start.n_nodes:
            raise InputError(
                "no vertex arrives after the start, so alpha and gamma cannot be fitted"
            )
        return dict.fromkeys(_SHARES, 1 / 3) | given

    def _likelihood(self, steps: Steps, given: dict[str, Any], **structure: Any) -> Likelihood:
        def evaluate(end: int, delta: float) -> float:
            return float(_ends(steps, end, delta).sum())

        n_of_kind = np.bincount(steps.derived(_kinds), minlength=3).tolist()
        profiles = {
            name: binomial(n, len(steps)) for name, n in zip(_SHARES, n_of_kind, strict=True)
        }
        profiles["delta_in"] = Profile(functools.partial(evaluate, _TARGET))
        profiles["delta_out"] = Profile(functools.partial(evaluate, _SOURCE))
        return super()._likelihood(steps, given, profiles=profiles)


def _kinds(steps: Steps) -> Array:
    """Return 0, 1 or 2 for a step of probability alpha, beta or gamma."""
    return 1 - (steps.edges[:, _SOURCE] == steps.n_old) + (steps.edges[:, _TARGET] == steps.n_old)  # type: ignore[no-any-return]


def _degrees(steps: Steps, end: int) -> Vertices:
    return earlier_copies(np.ascontiguousarray(steps.history.edges[:, end]))[steps.start.n_edges :]


def _ends(steps: Steps, end: int, delta: float) -> Floats:
    """Return the log-probability of each source or target, which is 0 for a newcomer."""
    shares = (steps.derived(_degrees, end) + delta) / (steps.n_old_edges + delta * steps.n_old)
    return log(np.where(steps.edges[:, end] == steps.n_old, 1.0, shares))
