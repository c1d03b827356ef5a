"""Rules whose weight is a function of degree."""

import abc
import dataclasses
import math
from typing import NamedTuple

import numpy as np

from netgrow.core.arrays import Floats
from netgrow.core.errors import InputError
from netgrow.kernels.degree_urn import degree_sampler, degree_urn
from netgrow.kernels.envelope_sampler import envelope_sampler
from netgrow.kernels.events import LogWeights
from netgrow.kernels.line_sampler import line_sampler
from netgrow.kernels.schedule import Plan, Sampler
from netgrow.kernels.sets import IMPOSSIBLE, LOG_ZERO
from netgrow.kernels.urn import Urn
from netgrow.rules.base.degree_scorer import DegreeScorer
from netgrow.rules.base.events import Events
from netgrow.rules.base.rule import Rule


class Line(NamedTuple):
    """A weight that equals ``intercept + slope * degree``."""

    intercept: float
    slope: float


@dataclasses.dataclass(frozen=True)
class DegreeRule(Rule):
    """A rule that weighs a vertex by its degree, or in-degree in a directed history.

    Define `log_weight`. It is tabulated with NumPy and the table goes to shared compiled
    code, so a new rule draws and scores at full speed with nothing more to compile.

    Examples
    --------
    >>> import dataclasses, numpy as np, netgrow as ng
    >>> @dataclasses.dataclass(frozen=True)
    ... class Saturating(ng.DegreeRule):
    ...     half: float = ng.parameter("degree of half the full weight", 5.0, low=0.01)
    ...     def log_weight(self, degrees):
    ...         return np.log((degrees + 1) / (degrees + 1 + self.half))
    >>> history = ng.BarabasiAlbert(2).grow(100, rng=1)
    >>> ng.fit(history, Saturating).name
    'saturating'
    """

    @abc.abstractmethod
    def log_weight(self, degrees: Floats) -> Floats:
        """Return the natural log of each degree's weight; -inf for a weight of zero."""

    def line(self) -> Line | None:
        """Return the line that the weight follows, if it does: it has the fastest sampler."""
        return None

    def is_steep(self) -> bool:
        """Tell whether a few hubs may take nearly all the weight, which defeats rejection."""
        return True

    def table(self, largest_degree: int) -> Floats:
        """Return the log weights of the degrees from 0, with `LOG_ZERO` for zero."""
        degrees = np.arange(largest_degree + 1, dtype=np.float64)
        with np.errstate(all="ignore"):
            logs = np.maximum(self.log_weight(degrees), LOG_ZERO, out=degrees)
        if not logs.max() < -IMPOSSIBLE / 100:
            raise InputError(
                f"weights must be finite and at least 0, but {self} gives degree "
                f"{np.argmin(logs < -IMPOSSIBLE / 100)} one that is not; change its parameters"
            )
        return logs

    def weigh(self, events: Events) -> LogWeights:
        """Return the weights that the events met."""
        scorer = events.derived(DegreeScorer)
        return scorer.weigh(self.table(scorer.largest_degree))

    def urn(self, events: Events) -> Urn:
        """Return an empty urn, with room to replay the events."""
        n_nodes = events.table.n_nodes
        return degree_urn(self.table(n_nodes), n_nodes)

    def sampler(self, plan: Plan, *, replace: bool) -> Sampler:
        """Return the fastest sampler that this rule's structure allows."""
        if line := self.line():
            base = line.intercept / line.slope + plan.smallest if line.slope else math.inf
            return line_sampler(plan, base=base, replace=replace)
        if replace:
            raise InputError(f"{self} cannot draw with replacement; set replace=False")
        log_weights = self.table(plan.largest_degree())
        if self.is_steep():
            return degree_sampler(plan, log_weights)
        return envelope_sampler(plan, np.exp(log_weights, out=log_weights))
