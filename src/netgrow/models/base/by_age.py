"""Attachment by any weight of degree and age, run by the fastest code that suits it."""

import abc
import contextlib
import dataclasses
import functools
import itertools
from typing import NamedTuple

import numpy as np

from netgrow.core.arrays import Array, Floats, log
from netgrow.core.errors import InputError
from netgrow.core.history import History
from netgrow.kernels.age_sampler import UNITS, age_sampler
from netgrow.kernels.age_sums import weights_left_out
from netgrow.kernels.events import LogWeights
from netgrow.kernels.schedule import Plan, Sampler
from netgrow.models.base.attachment import UndirectedAttachment, log_weights, target_degrees
from netgrow.models.base.scan import LogWeight, Scan
from netgrow.models.base.steps import Steps
from netgrow.rules.base.degree import DegreeRule
from netgrow.rules.base.events import Events

_GRID = np.unique(np.concatenate([np.arange(257.0), np.geomspace(256, 2**24, 200).round()]))
_LARGEST_LOG = 650  # of a weight that a table can hold
_MOST_MASS = 2**28  # for each edge end, so that the total fits in 64 bits


class Product(NamedTuple):
    """A weight that is one of degree times one of age, and a place where it is positive."""

    degree: float
    age: float
    ignores_age: bool
    lowest_degree: int = 0  # 1 if the weight is not defined at 0


@dataclasses.dataclass(frozen=True)
class _OfDegree(DegreeRule):
    weight: LogWeight
    lowest_degree: int

    def log_weight(self, degrees: Floats) -> Floats:
        return self.weight(np.maximum(degrees, self.lowest_degree), np.ones_like(degrees))


@dataclasses.dataclass(frozen=True)
class AgeAttachment(UndirectedAttachment):
    """Attachment by degree and age, where the last vertex before the newcomer has age 1.

    A product of a weight of degree and one of age is tabulated, and takes logarithmic time
    per edge. Any other weight is evaluated for every vertex at every step.
    """

    @abc.abstractmethod
    def log_weight(self, degrees: Floats, ages: Floats) -> Floats:
        """Return the log weights of vertices; -inf for a weight of zero."""

    @functools.cached_property
    def _product(self) -> Product | None:
        """Test on a grid, which is complete up to 256, whether the weight is a product."""
        for lowest, log_reach in itertools.product((0, 1), range(24, 7, -2)):
            with contextlib.suppress(InputError):  # the weight may fail only where no run goes
                return _find_product(self.log_weight, lowest, 2**log_reach)
        return None

    def _checked(self, start: History) -> History:
        degrees = super()._checked(start).degrees().astype(np.float64)
        self.log_weight(degrees, np.arange(start.n_nodes, 0.0, -1))
        return start

    def _tables(self, largest_degree: int, n_nodes: int) -> tuple[Floats, Floats] | None:
        """Return the weights by degree and by age, if the compiled code can hold them."""
        if self._product is None:
            return None
        degree, age, _, lowest = self._product
        degrees, ages = np.arange(largest_degree + 2.0).clip(lowest), np.arange(1.0, n_nodes + 1)
        scale = self.log_weight(np.array([degree]), np.array([age]))
        by_degree = self.log_weight(degrees, np.full_like(degrees, age)) - scale
        by_age = self.log_weight(np.full_like(ages, degree), ages) - scale
        per_end = (by_degree - np.log1p(degrees)).max()
        if by_age.max() < _LARGEST_LOG and per_end < by_degree[1] + np.log(_MOST_MASS / UNITS):
            return np.exp(by_degree), np.append(0, np.exp(by_age))
        return None

    def _sampler(self, start: History, plan: Plan) -> Sampler:
        if rule := self._rule:
            return rule.sampler(plan, replace=False)
        if tables := self._tables(plan.largest_degree(), plan.n_nodes):
            return age_sampler(plan, *tables)
        return Scan(self.log_weight, start, plan.n_nodes, plan.key)

    def _weigh(self, steps: Steps, draws: Events) -> LogWeights:
        if rule := self._rule:
            return rule.weigh(draws)
        start, n_nodes, targets = steps.start, steps.history.n_nodes, draws.table.targets
        degrees, ages, largest_degree = draws.derived(_met)
        if tables := self._tables(largest_degree, n_nodes):
            rest = log(weights_left_out(*tables, start.degrees(), targets, steps.offsets))
            return log_weights(draws, log(tables[0])[degrees] + log(tables[1])[ages], rest)
        return log_weights(
            draws, *Scan(self.log_weight, start, n_nodes).weigh(targets, steps.offsets)
        )

    @property
    def _rule(self) -> DegreeRule | None:
        if self._product and self._product.ignores_age:
            return _OfDegree(self.log_weight, self._product.lowest_degree)
        return None


def _find_product(log_weight: LogWeight, lowest: int, reach: int) -> Product | None:
    grid = _GRID[: np.searchsorted(_GRID, reach, side="right")]
    degrees, ages = np.meshgrid(grid[lowest:], grid[1:], indexing="ij")
    logs = log_weight(degrees.ravel(), ages.ravel()).reshape(ages.shape)
    if not np.allclose(log_weight(degrees[1:9, 0], ages[1:9, 0]), logs[1:9, 0], rtol=0, atol=1e-12):
        return None  # a vertex's weight depends on the others, as a share of their sum does
    if not np.isfinite(logs[:256, :256]).any():
        return None
    row, column = np.argwhere(np.isfinite(logs[:256, :256]))[0]
    factored = logs[:, [column]] + logs[[row]] - logs[row, column]
    # What overflows or underflows cannot be compared.
    logs, factored = (np.clip(a, -_LARGEST_LOG, _LARGEST_LOG) for a in (logs, factored))
    if not np.allclose(logs, factored, rtol=1e-13, atol=1e-12):
        return None
    return Product(degrees[row, 0], ages[0, column], bool((logs == logs[:, :1]).all()), lowest)


def _met(draws: Events) -> tuple[Array, Array, int]:
    """Return the degree and age of each target, and the largest degree of all."""
    table = draws.table
    ages = table.choosers.repeat(np.diff(table.set_targets)) - table.targets
    return draws.derived(target_degrees), ages, int(draws.history.degrees().max())
