"""The general random-walk model."""

import dataclasses
import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from netgrow.core.arrays import Floats
from netgrow.core.distributions import Count, as_count
from netgrow.core.errors import InputError
from netgrow.core.history import History
from netgrow.core.likelihood import Likelihood
from netgrow.core.parameters import Parameter, parameter
from netgrow.kernels.walks import AT_ORIGIN
from netgrow.models.base import counts
from netgrow.models.base.steps import Steps
from netgrow.models.base.walking import ORIGINS, Walk, WalkModel

_N_TRIAL_STEPS = 1_000  # on which a fit picks the family of lengths
_MEAN_LENGTH = Parameter("mean of a Poisson length", 1.0, low=0, search_limit=50)


def _is_function(value: Any) -> bool:
    return callable(value) and not hasattr(value, "ppf")


def _as_origin(value: Any) -> Any:
    if not (_is_function(value) or value in ORIGINS):
        raise ValueError
    return value


def _as_length(value: Any) -> Any:
    return value if _is_function(value) else as_count(value, low=0)


@dataclasses.dataclass(frozen=True)
class RandomWalk(WalkModel):
    """Each step walks from an origin and links its ends, or adds a newcomer if it returns.

    The graph is undirected, keeps repeated edges, and starts as one edge. Some settings never
    add a vertex, such as length 1. Growth takes constant time per hop. The likelihood is
    near-linear for lengths up to 2, and sweeps the whole graph at each hop for long walks.

    Parameters
    ----------
    origin
        ``"uniform"``, ``"size-biased"``, or a function from the current `History` to a weight
        for each vertex.
    length
        A whole number, a distribution, or a function from the current `History` to either.
        A fit finds the best fixed length up to 8, or else the mean of a Poisson one.

    Examples
    --------
    >>> RandomWalk("size-biased", length=0).exponent  # Barabási–Albert with m = 1
    3.0
    >>> model = RandomWalk(lambda g: g.degrees() ** 2, length=lambda g: 2 * (g.n_edges % 2))
    >>> model.grow(steps=99, rng=1).n_edges
    100
    """

    origin: Any = parameter(
        "where a walk starts",
        "uniform",
        kind=str,
        convert=_as_origin,
        expected="uniform or size-biased",
    )
    length: Any = parameter(
        "hops in a walk",
        2,
        kind=str,
        convert=_as_length,
        expected="a whole number, at least 0, or a distribution such as 'poisson(2)'",
    )

    @functools.cached_property
    def _walk(self) -> Walk:
        origin, length = self.origin, self.length
        return Walk(
            functools.partial(_origin_shares, origin) if callable(origin) else origin,
            functools.partial(_length_law, length) if callable(length) else length,
            alpha=0.0,
            returns=AT_ORIGIN,
        )

    def degree_law(self) -> Any:
        """Return the limit law, which is known for length 0."""
        is_known = self.length == 0 and not callable(self.origin)
        return self._attachment_law() if is_known else super().degree_law()

    @classmethod
    def _read_settings(cls, steps: Steps, given: dict[str, Any]) -> dict[str, Any]:
        possible = steps.head(cls()._first_fault(steps)[0])
        if not len(possible):
            return given
        read = {"origin": cls._read_origin(possible)} | given
        if "length" in read:
            return read
        trial = possible.head(_N_TRIAL_STEPS)
        lengths = [*range(9), *map(counts.poisson, np.geomspace(0.01, 20, 35))]
        models = (cls(length=length, **read) for length in lengths)
        return max(models, key=lambda model: model._score(trial).sum()).settings()

    def _likelihood(self, steps: Steps, given: dict[str, Any], **structure: Any) -> Likelihood:
        likelihood = super()._likelihood(steps, given)
        if "length" in given or isinstance(self.length, int):
            return likelihood
        return dataclasses.replace(
            likelihood,
            free={"length": _MEAN_LENGTH},
            build=lambda values: dataclasses.replace(self, length=counts.poisson(values["length"])),
            caveats=("Lengths are taken to be Poisson, and length is their mean.",),
        )


def _origin_shares(origin: Callable[[History], Any], graph: History) -> Floats:
    weights = np.asarray(origin(graph), np.float64)
    if weights.shape != (graph.n_nodes,) or not (weights.min() >= 0 and weights.sum() < np.inf):
        raise InputError(
            f"origin must return a finite weight, at least 0, for each of {graph.n_nodes} vertices"
        )
    return weights / weights.sum() if weights.any() else np.full(graph.n_nodes, 1 / graph.n_nodes)


def _length_law(length: Callable[[History], Any], graph: History) -> Count:
    count: Count = RandomWalk.parameters()["length"].validate("length", {"length": length(graph)})
    return count
