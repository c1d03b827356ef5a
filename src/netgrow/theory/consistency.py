"""Whether a family's graphs of two sizes belong to one process of growth."""

import collections
import contextlib
import dataclasses
from collections.abc import Callable, Hashable, Iterable
from typing import Any

import numpy as np

from netgrow.core import progress, text
from netgrow.core.arrays import Array
from netgrow.core.errors import InputError
from netgrow.core.history import History
from netgrow.core.parameters import whole_number
from netgrow.core.result import Result
from netgrow.core.seeds import Rng, seeding
from netgrow.core.tokens import Tokens
from netgrow.kernels.events import find_repeats
from netgrow.models.base.edgewise import EdgeModel
from netgrow.models.base.network import NetworkModel, TooManyOutcomesError
from netgrow.models.simon import Simon
from netgrow.theory import schemes
from netgrow.theory.evolution import keeps, shape
from netgrow.theory.schemes import Scheme

Family = NetworkModel | Simon | Callable[[int], NetworkModel | Simon]
_Law = Iterable[tuple[History, float]]

LEVEL = 0.001
_ROUNDING = 1e-9
_MOST_OUTCOMES = 1_500


@dataclasses.dataclass(frozen=True, repr=False)
class Consistency(Result):
    """The outcome of a check of consistency. It is true if the family is consistent.

    Attributes
    ----------
    distance
        If every outcome was listed, the total variation between the two laws; else None.
    pvalue, statistic
        Otherwise the p-value of two samples, and the statistic in which they differ most.
    adds_old_edges
        Whether growth can join two of the first vertices, as no evolution map does.
    in_edge_time
        For a model that adds an edge a step, the same check with steps in place of vertices.
    """

    kind: str
    sizes: tuple[int, int]
    distance: float | None = None
    pvalue: float | None = None
    statistic: str | None = None
    adds_old_edges: bool = False
    in_edge_time: "Consistency | None" = None
    seed: int | None = None

    @property
    def exact(self) -> bool:
        """Whether every outcome was listed."""
        return self.distance is not None

    @property
    def consistent(self) -> bool:
        """Whether the laws are equal or, for samples, not rejected at the level 0.001."""
        agree = (self.pvalue or 0) > LEVEL if self.distance is None else self.distance < _ROUNDING
        return agree and not self.adds_old_edges

    def __bool__(self) -> bool:
        return self.consistent

    def fields(self) -> dict[str, Any]:
        """Return what `to_dict` holds besides the version."""
        in_edge_time = None if self.in_edge_time is None else self.in_edge_time.fields()
        decided = {"consistent": self.consistent, "exact": self.exact, "in_edge_time": in_edge_time}
        return vars(self) | decided

    def summary(self) -> str:
        """Say what was found."""
        verdict = "Consistent" if self else "Not consistent"
        if not self and self.in_edge_time:
            verdict = "Consistent in edge time only"
        sentences = [f"{verdict}: {self.kind}, from {self.sizes[0]:,} to {self.sizes[1]:,}."]
        if self.distance is not None:
            sentences += [
                f"Over all outcomes, the two laws are {round(self.distance, 9):.3g} apart."
            ]
        else:
            sentences += [
                f"Two samples differ most in the {self.statistic}, with p = {self.pvalue:.2g}."
            ]
        if self.adds_old_edges:
            sentences += ["Growth joins old vertices, so it is not an evolution map."]
        return text.paragraphs([" ".join(sentences)]).replace("\n  ", "\n").strip()


def check_generative_consistency(
    family: Family,
    n_from: int,
    n_to: int,
    *,
    scheme: Scheme | None = None,
    n_samples: int = 500,
    rng: Rng = None,
) -> Consistency:
    """Check that a scheme takes the family's smaller graph to one like its larger.

    The check is exact where the outcomes are few enough to list. Otherwise it compares two
    samples on several statistics, and can miss a small difference.

    Parameters
    ----------
    family
        A model, or a function from the number of vertices to the model for that size.
    scheme
        By default, that of the model for ``n_to``.

    Examples
    --------
    >>> import netgrow as ng
    >>> ng.check_generative_consistency(ng.BarabasiAlbert(1), 3, 5).consistent
    True
    >>> ng.check_generative_consistency(lambda n: ng.ErdosRenyi(1 / n), 2, 4).consistent
    False
    """
    check = _Check(family, n_from, n_to, n_samples, rng)
    if scheme is not None and (scheme.sizes[0], scheme.sizes[-1]) != check.sizes:
        raise InputError(f"the scheme must take {n_from:,} vertices to {n_to:,}")
    return check.generative(scheme)


def check_selection_consistency(
    family: Family, n_from: int, n_to: int, *, n_samples: int = 500, rng: Rng = None
) -> Consistency:
    """Check that the first vertices of the family's larger graph are like its smaller graph.

    See `check_generative_consistency`, which implies this.

    Examples
    --------
    >>> import netgrow as ng
    >>> walk = ng.check_selection_consistency(ng.BloemReddyOrbanz(0.3, 2), 20, 40, rng=1)
    >>> walk.consistent, walk.in_edge_time.consistent
    (False, True)
    """
    return _Check(family, n_from, n_to, n_samples, rng).selection()


class _Check:
    """A family at two sizes."""

    def __init__(self, family: Family, n_from: int, n_to: int, n_samples: int, rng: Rng) -> None:
        n_from = whole_number("n_from", n_from, low=1)
        self.sizes = n_from, whole_number("n_to", n_to, low=n_from + 1)
        self.n_samples, self.seeds = whole_number("n_samples", n_samples, low=20), seeding(rng)
        self.rng = np.random.default_rng(self.seeds.key)
        models: list[Any] = [family(n) if callable(family) else family for n in self.sizes]
        if isinstance(family, type) or not all(isinstance(m, NetworkModel | Simon) for m in models):
            raise InputError("family must be a model, or a function from a size to a model")
        self.small, self.large = models
        if isinstance(self.small, NetworkModel):
            whole_number("n_from", n_from, low=self.small.default_start().n_nodes)

    def generative(self, scheme: Scheme | None) -> Consistency:
        (n, n_to), kind = self.sizes, "generative consistency"
        try:
            smalls, larges = self._laws()
            extend = scheme or schemes.scheme(self.large, n, n_to)
            budget = _MOST_OUTCOMES // len(smalls)
            pairs = [
                (before, after, p * q)
                for before, p in smalls.items()
                for after, q in extend.law(before, most=budget).items()
            ]
            result = self._exact(kind, ((after, p) for _, after, p in pairs), larges.items())
        except TooManyOutcomesError:
            befores = self._sample(lambda: self.small.grow(n, rng=self.rng))
            pairs = [(before, self._extend(before, scheme), 0) for before in befores]
            larges_drawn = self._sample(lambda: self.large.grow(n_to, rng=self.rng))
            result = self._sampled(kind, [after for _, after, _ in pairs], larges_drawn)
        adds = isinstance(self.large, NetworkModel) and not all(keeps(b, a) for b, a, _ in pairs)
        return dataclasses.replace(
            result,
            adds_old_edges=adds or (not scheme and self._may_join_old()),
            in_edge_time=None if scheme else self._by_steps(kind),
        )

    def selection(self) -> Consistency:
        (n, n_to), kind = self.sizes, "consistency under selection"
        try:
            smalls, larges = self._laws()
            result = self._exact(
                kind, ((g.select(n), p) for g, p in larges.items()), smalls.items()
            )
            graphs = list(larges)
        except TooManyOutcomesError:
            graphs = self._sample(lambda: self.large.grow(n_to, rng=self.rng))
            smalls_drawn = self._sample(lambda: self.small.grow(n, rng=self.rng))
            result = self._sampled(kind, [graph.select(n) for graph in graphs], smalls_drawn)
        # Under one model, an edge that comes late can only add to the smaller graph's law.
        adds = (
            self.small == self.large
            and isinstance(self.large, NetworkModel)
            and (
                self._may_join_old()
                or not all(keeps(graph.until(graph.node_times[n - 1]), graph) for graph in graphs)
            )
        )
        return dataclasses.replace(result, adds_old_edges=adds, in_edge_time=self._by_steps(kind))

    def _may_join_old(self) -> bool:
        """Tell whether a step can join two old vertices, which samples miss if it is rare."""
        if not isinstance(self.large, EdgeModel):
            return False
        graphs = [self.large.grow(min(self.sizes[0], 5), rng=self.rng) for _ in range(5)]
        return any(not keeps(g, after) for g in graphs for after in self.large.step_law(g))

    def _by_steps(self, kind: str) -> Consistency | None:
        if not isinstance(self.large, EdgeModel):
            return None
        (t, t_to), small, large, rng = self.sizes, self.small, self.large, self.rng
        is_selection, kind = kind.endswith("selection"), f"{kind} in edge time"
        with contextlib.suppress(TooManyOutcomesError):
            early, late = _after_steps(small, t), _after_steps(large, t_to)
            if is_selection:
                return self._exact(kind, ((g.until(t), p) for g, p in late.items()), early.items())
            return self._exact(kind, _after_steps(large, t_to - t, early).items(), late.items())
        smalls = self._sample(lambda: small.grow(steps=t, rng=rng))
        larges = self._sample(lambda: large.grow(steps=t_to, rng=rng))
        if is_selection:
            return self._sampled(kind, [graph.until(t) for graph in larges], smalls)
        extended = [large.grow(steps=t_to - t, start=graph, rng=rng) for graph in smalls]
        return self._sampled(kind, extended, larges)

    def _extend(self, graph: Any, scheme: Scheme | None) -> Any:
        if scheme:
            return scheme(graph, rng=self.rng)
        return self.large.grow(self.sizes[1], start=graph, rng=self.rng)

    def _laws(self) -> list[dict[History, float]]:
        """Return both laws, each graph's probability by the likelihood of its whole history."""
        laws = []
        for model, n in (self.large, self.sizes[1]), (self.small, self.sizes[0]):
            if isinstance(model, EdgeModel | Simon):
                raise TooManyOutcomesError
            given = model.default_start()
            graphs = schemes.scheme(model, given.n_nodes, n).law(given, most=_MOST_OUTCOMES)
            laws += [{g: float(np.exp(model.log_likelihood(g, given=given))) for g in graphs}]
        return laws[::-1]

    def _exact(self, kind: str, first: _Law, second: _Law) -> Consistency:
        differences: dict[Hashable, float] = collections.defaultdict(float)
        for sign, law in (1, first), (-1, second):
            for graph, probability in law:
                differences[shape(graph)] += sign * probability
        return Consistency(kind, self.sizes, distance=sum(map(abs, differences.values())) / 2)

    def _sample(self, draw: Callable[[], Any]) -> list[Any]:
        return [draw() for _ in progress.chunks(self.n_samples, 1, "Sampling")]

    def _sampled(self, kind: str, first: list[Any], second: list[Any]) -> Consistency:
        from scipy import stats  # slow to import

        ours, theirs = (list(map(_statistics, sample)) for sample in (first, second))
        pvalues = {
            name: stats.ks_2samp(
                [row[name] for row in ours], [row[name] for row in theirs], method="asymp"
            ).pvalue
            for name in ours[0]
        }
        name = min(pvalues, key=pvalues.__getitem__)
        pvalue = min(float(pvalues[name]) * len(pvalues), 1.0)  # Bonferroni
        return Consistency(kind, self.sizes, pvalue=pvalue, statistic=name, seed=self.seeds.seed)


def _after_steps(
    model: NetworkModel, n_steps: int, law: dict[History, float] | None = None
) -> dict[History, float]:
    law = law or {model.default_start(): 1.0}
    for _ in range(n_steps):
        if (most := _MOST_OUTCOMES // len(law)) < 8 or n_steps > 8:
            raise TooManyOutcomesError
        steps = ((p, model.step_law(graph, most=most)) for graph, p in law.items())
        law = {after: p * q for p, step in steps for after, q in step.items()}
    return law


def _statistics(graph: History | Tokens) -> dict[str, float]:
    if isinstance(graph, Tokens):
        return _of_counts(graph.counts(), "use") | {"number of words": graph.n_words}
    loops = graph.edges[:, 0] == graph.edges[:, 1]
    repeats = find_repeats(graph.edges, graph.n_nodes, directed=graph.directed)
    statistics = {
        "number of vertices": graph.n_nodes,
        "number of loops": loops.sum(),
        "number of repeats": repeats.sum(),
    }
    if not graph.directed:
        return statistics | _of_counts(graph.degrees(), "degree")
    return (
        statistics
        | _of_counts(graph.degrees("in"), "in-degree")
        | _of_counts(graph.degrees("out"), "out-degree")
    )


def _of_counts(counts: Array, noun: str) -> dict[str, float]:
    return {
        f"total {noun}": counts.sum(),
        f"total squared {noun}": np.square(counts, dtype=np.float64).sum(),
        f"largest {noun}": counts.max(),
        f"{noun} of the oldest": counts[0],
        f"{noun} of the youngest": counts[-1],
        f"total {noun} of the older half": counts[: len(counts) // 2].sum(),
        f"number with {noun} 0": (counts == 0).sum(),
        f"number with {noun} 1": (counts == 1).sum(),
    }
