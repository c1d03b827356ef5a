"""Preferential attachment in which some vertices are fitter."""

import dataclasses
import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from netgrow.core.arrays import Floats, log
from netgrow.core.distributions import Distribution
from netgrow.core.errors import InputError
from netgrow.core.history import History
from netgrow.core.parameters import parameter
from netgrow.core.seeds import Seeding
from netgrow.kernels.envelope_sampler import envelope_sampler
from netgrow.kernels.events import LogWeights
from netgrow.kernels.philox import uniforms_by_step
from netgrow.kernels.schedule import Plan, Sampler
from netgrow.models.base.attachment import UndirectedAttachment, log_weights, target_degrees
from netgrow.models.base.counts import FITNESS_INDEX
from netgrow.models.base.network import Outcomes, TooManyOutcomesError
from netgrow.models.base.steps import Steps
from netgrow.rules.base.events import Events

_CANCELLED = 1e-5  # a difference that is this share of its terms has lost its digits
_SMALLEST_FACTOR = 1e-290  # of the largest; less would underflow


@dataclasses.dataclass(frozen=True)
class _Listed:
    """Fitnesses that are given for the vertices in their order."""

    data: bytes

    @property
    def values(self) -> Floats:
        return np.frombuffer(self.data)

    def __repr__(self) -> str:
        return f"<{len(self.values):,} given values>"


def _as_fitness(value: Any) -> Distribution | _Listed:
    if isinstance(value, _Listed):
        return value
    if hasattr(value, "__len__") and not isinstance(value, str | Mapping):
        values = np.array(value, np.float64)
        if values.ndim != 1 or not (np.isfinite(values) & (values > 0)).all():
            raise ValueError
        return _Listed(values.tobytes())
    fitness = Distribution.of(value)
    if fitness.law.cdf(0) > 0 or not math.isfinite(fitness.law.support()[1]):
        raise ValueError
    return fitness


@dataclasses.dataclass(frozen=True)
class Fitness(UndirectedAttachment):
    """Each newcomer links to m distinct vertices, chosen with weight fitness * degree.

    The graph is undirected, and starts as the complete graph on m + 1 vertices. A grown
    history keeps the fitnesses in ``attributes["fitness"]``, and the likelihood conditions
    on them. A vertex of a start graph that has none draws one. After Bianconi and Barabási
    (2001).

    Parameters
    ----------
    m
        The edges that each newcomer brings: at least 1, or a distribution.
    fitness
        A bounded distribution of positive values, or a value for each vertex in order.
    strength
        The weight is fitness ** strength * degree. A fit estimates it, which tests whether
        given scores act as fitnesses: 1 if so, and 0 if they do not matter.

    Examples
    --------
    >>> round(Fitness(m=2).exponent, 3)
    2.255
    """

    fitness: Any = parameter(
        "law of a vertex's fitness",
        "uniform()",
        kind=str,
        convert=_as_fitness,
        expected="a bounded distribution of positive values, such as 'beta(1, 3)'",
    )
    strength: float = parameter("exponent of fitness", 1.0, low=0, search_limit=20)

    def degree_law(self) -> Any:
        """Return the limit law: m + Waring(m, c / fitness), mixed over fitness."""
        from netgrow import laws

        if not (isinstance(self.m, int) and isinstance(self.fitness, Distribution)):
            return super().degree_law()
        return laws.FitnessLaw(self.m, self.fitness.law, self.strength)

    def _fitnesses(self, graph: History, n_nodes: int, key: np.uint64 | None = None) -> Floats:
        """Return the fitnesses that a graph or the model gives, and with a key draw the rest."""
        values = np.full(n_nodes, np.nan)
        if isinstance(self.fitness, _Listed):
            values[: len(self.fitness.values)] = self.fitness.values[:n_nodes]
        elif key is not None:
            values[:] = self.fitness.law.isf(uniforms_by_step(key, 0, n_nodes, FITNESS_INDEX))
            np.maximum(values, 1e-300, out=values)
        known = graph.attributes.get("fitness", values[:0])[:n_nodes]
        if known.dtype == object:
            raise InputError("the attribute fitness must hold numbers, not text")
        np.copyto(values[: len(known)], known, where=~np.isnan(known))
        if not (is_valid := np.isfinite(values) & (values > 0)).all():
            vertex = int(np.argmin(is_valid))
            raise InputError(
                f"vertex {graph.labels[vertex] if vertex < graph.n_nodes else vertex} needs a "
                "positive fitness; give it with History.with_attributes, or in a column named "
                "fitness of the --node-times file"
            )
        return values

    def _outcomes(self, graph: History) -> Outcomes:
        is_known = ~np.isnan(graph.attributes.get("fitness", np.nan))
        if isinstance(self.fitness, Distribution) and not is_known.all():
            raise TooManyOutcomesError("outcomes can be listed only where the fitnesses are given")
        return super()._outcomes(graph)

    def _factors(self, fitnesses: Floats, largest: float) -> Floats:
        return np.maximum((fitnesses / largest) ** self.strength, _SMALLEST_FACTOR)

    def _grow(self, start: History, n_nodes: int, n_steps: int | None, seeds: Seeding) -> History:
        self._require_room(n_nodes, n_nodes)
        fitnesses = self._fitnesses(start, n_nodes, seeds.key)
        listed = dataclasses.replace(self, fitness=fitnesses)
        grown = UndirectedAttachment._grow(listed, start, n_nodes, n_steps, seeds)
        return dataclasses.replace(grown, provenance=self.provenance(seeds)).with_attributes(
            fitness=fitnesses
        )

    def _sampler(self, start: History, plan: Plan) -> Sampler:
        fitnesses = self.fitness.values  # `_grow` has listed them
        # The scale must not depend on how far this run goes, or two legs would round apart.
        factors = self._factors(fitnesses, fitnesses[0])
        if not factors.max() < 1e200:
            raise InputError(f"these fitnesses are too far apart for strength {self.strength}")
        return envelope_sampler(plan, np.arange(plan.largest_degree() + 1.0), factors)

    def _weigh(self, steps: Steps, draws: Events) -> LogWeights:
        fitnesses = self._fitnesses(steps.history, steps.history.n_nodes - 1)
        factors, targets = self._factors(fitnesses, fitnesses.max()), draws.table.targets
        gained = factors[targets]
        chosen = gained * draws.derived(target_degrees)
        firsts, start = steps.offsets[:-1], steps.start
        gains = np.add.reduceat(gained, firsts, dtype=np.longdouble)[:-1]
        gains += factors[start.n_nodes :] * steps.sizes[:-1]
        at_start = (factors[: start.n_nodes] * start.degrees()).sum(dtype=np.longdouble)
        totals = np.cumsum(np.append(at_start, gains))
        rest = (totals - np.add.reduceat(chosen, firsts, dtype=np.longdouble)).astype(np.float64)
        for step in np.flatnonzero(rest <= _CANCELLED * totals).tolist():
            weights = steps.before(step).degrees() * factors[: steps.n_old[step]]
            weights[targets[firsts[step] : steps.offsets[step + 1]]] = 0
            rest[step] = weights.sum()
        return log_weights(draws, log(chosen), log(rest))
