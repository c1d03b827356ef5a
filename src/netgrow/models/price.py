"""Citations by cumulative advantage."""

import dataclasses
import functools
import math
from typing import Any, ClassVar, Literal

import numpy as np

from netgrow.core.arrays import log
from netgrow.core.distributions import Count
from netgrow.core.errors import InputError
from netgrow.core.history import History
from netgrow.core.likelihood import Likelihood, Profile
from netgrow.core.parameters import Parameter, parameter
from netgrow.kernels.events import LogWeights
from netgrow.kernels.line_sampler import line_sampler
from netgrow.kernels.schedule import Plan, Sampler
from netgrow.models.base import counts
from netgrow.models.base.attachment import Attachment, log_weights, size_terms, target_degrees
from netgrow.models.base.steps import Steps
from netgrow.rules.base.events import Events


@dataclasses.dataclass(frozen=True)
class Price(Attachment):
    """Each newcomer cites about c vertices, at random with probability rho, else by citations.

    A vertex weighs rho / n + (1 - rho) * in-degree / E. The graph is directed, and starts
    as the complete digraph on ceil(c) + 1 vertices. In-degrees tend to a power law with
    exponent 1 + 1 / (1 - rho). Growth and the likelihood take constant time per edge. After
    Price (1976).

    Parameters
    ----------
    c
        The mean number of citations, and a whole number if ``out_degree`` is ``"fixed"``.
    out_degree
        ``"poisson"`` or ``"fixed"``.
    replace
        Whether a newcomer may cite a vertex twice.

    Examples
    --------
    >>> Price(c=3, rho=0.5).exponent
    3.0
    """

    DIRECTED: ClassVar[bool] = True

    c: float = parameter("mean number of citations", low=0, excluded=(0,))
    rho: float = parameter("share of uniform choice", low=0, high=1)
    out_degree: str = parameter(
        "law of the number of citations", "poisson", kind=str, choices=("poisson", "fixed")
    )
    replace: bool = parameter("let a newcomer cite a vertex twice", False, kind=bool)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.out_degree == "fixed" and self.c % 1:
            raise InputError(f"c must be a whole number if out_degree is fixed; got {self.c}")

    def estimated(self) -> dict[str, Parameter]:
        """Return rho, and c unless it is fixed."""
        free = super().estimated()
        return {"rho": free["rho"]} if self.out_degree == "fixed" else free

    @functools.cached_property
    def count(self) -> Count:
        """The citations that a newcomer makes."""
        return int(self.c) if self.out_degree == "fixed" else counts.poisson(self.c)

    @property
    def with_replacement(self) -> bool:
        """Whether a newcomer may cite a vertex twice."""
        return self.replace

    def degree_law(self, kind: Literal["in", "out"] = "in") -> Any:
        """Return the limit law: Waring(c rho / (1 - rho), 1 / (1 - rho)) for in-degree."""
        from netgrow import laws

        if kind not in ("in", "out"):
            raise InputError(f"kind must be 'in' or 'out', got {kind!r}")
        if kind == "out":
            count = self.count
            return laws.Waring(0, 1, loc=count) if isinstance(count, int) else count.law
        if self.rho == 1:
            from scipy import stats  # slow to import

            return stats.geom(1 / (1 + self.c), loc=-1)
        return laws.Waring(self.c * self.rho / (1 - self.rho), 1 / (1 - self.rho))

    def _sampler(self, start: History, plan: Plan) -> Sampler:
        share = self.rho / (1 - self.rho) if self.rho < 1 else math.inf
        return line_sampler(plan, share=share, directed=True, replace=self.replace)

    def _weigh(self, steps: Steps, draws: Events) -> LogWeights:
        table, degrees = draws.table, draws.derived(target_degrees)
        n, sizes = table.choosers, np.diff(table.set_targets)
        n_edges = steps.n_old_edges[n - steps.start.n_nodes]
        each, per_citation = (
            np.where(n_edges, self.rho, 1) / n,
            (1 - self.rho) / np.maximum(n_edges, 1),
        )
        chosen = each.repeat(sizes) + per_citation.repeat(sizes) * degrees
        n_elsewhere = n_edges - np.add.reduceat(degrees, table.set_targets[:-1], dtype=np.int64)
        return log_weights(draws, log(chosen), log(each * (n - sizes) + per_citation * n_elsewhere))

    @classmethod
    def _read_settings(cls, steps: Steps, given: dict[str, Any]) -> dict[str, Any]:
        settings = {"replace": bool(steps.repeats.any())} | given
        c = given.get("c", max(int(steps.sizes.max()), 1))
        is_fixed = c % 1 == 0 and np.isfinite(size_terms(steps, int(c), settings["replace"])).all()
        return {"c": c, "out_degree": "fixed" if is_fixed else "poisson"} | settings

    def _likelihood(self, steps: Steps, given: dict[str, Any], **structure: Any) -> Likelihood:
        profile = Profile(lambda c: float(size_terms(steps, counts.poisson(c), self.replace).sum()))
        return super()._likelihood(steps, given, profiles={"c": profile})
