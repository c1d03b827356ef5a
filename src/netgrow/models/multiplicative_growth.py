"""Exponential growth for a random time."""

import dataclasses
import math
from typing import Any, ClassVar

import numpy as np

from netgrow.core import progress
from netgrow.core.arrays import Floats
from netgrow.core.data_summary import SampleSummary
from netgrow.core.errors import InputError
from netgrow.core.likelihood import Likelihood, Profile
from netgrow.core.limits import require_room
from netgrow.core.parameters import Parameter, parameter
from netgrow.core.population import Population
from netgrow.core.provenance import Provenance
from netgrow.core.sample import Sample
from netgrow.core.seeds import Rng, seeding
from netgrow.kernels.philox import exponentials
from netgrow.models.base.model import Model

_BIRTHS_PER_CELL = 2**15  # expected; each cell has its own counter
_LIFETIME_INDEX = 2**40
_POSITIVE: dict[str, Any] = {"low": 0, "excluded": (0,)}


@dataclasses.dataclass(frozen=True)
class MultiplicativeGrowth(Model):
    """Objects are born at random times and grow exponentially, which gives Pareto sizes.

    An object aged t has size x0 * exp(mu * t). There are none at time 0. Sizes tend to the
    Pareto law with index lam / mu, and identify only that ratio. After Reed and Hughes (2002).

    Parameters
    ----------
    births
        ``"exponential"``: a Poisson process of intensity rate * exp(lam * t). ``"killed"``:
        of constant intensity, and each object dies at rate lam. ``"constant"``: the same
        without deaths, which makes ages uniform and gives no power law.
    rate
        Births per unit of time, at time 0.

    Examples
    --------
    >>> population = MultiplicativeGrowth(x0=1, mu=1, lam=2).grow(horizon=6, rng=1)
    >>> round(float(np.mean(population.sizes() > 2)), 2)  # 2 ** -2
    0.25
    """

    CONDITIONS: ClassVar[tuple[str, ...]] = ("horizon",)

    x0: float = parameter("size at birth", 1.0, **_POSITIVE)
    mu: float = parameter("rate of growth", 1.0, **_POSITIVE)
    lam: float = parameter("rate at which births speed up, or objects die", 1.0, **_POSITIVE)
    births: str = parameter(
        "how objects arrive", "exponential", kind=str, choices=("exponential", "killed", "constant")
    )
    rate: float = parameter("births per unit of time, at first", 1.0, **_POSITIVE)

    def estimated(self) -> dict[str, Parameter]:
        """Return lam: with mu, it is all that sizes tell."""
        return {} if self.births == "constant" else {"lam": self.parameters()["lam"]}

    def size_law(self) -> Any:
        """Return the limit law of sizes: Pareto(lam / mu, x0)."""
        from netgrow import laws

        if self.births == "constant":
            raise InputError("with constant births sizes have no limit law: ages are uniform")
        return laws.Pareto(self.lam / self.mu, self.x0)

    @property
    def exponent(self) -> float:
        """The exponent of `size_law`'s density; NaN with constant births."""
        return math.nan if self.births == "constant" else 1 + self.lam / self.mu

    def grow(
        self, horizon: float, *, start: Population | None = None, rng: Rng = None
    ) -> Population:
        """Grow a population up to a time, or continue one. Two legs with one seed equal one."""
        if start is None:
            start = Population(np.empty(0), np.empty(0), 0.0, self.x0, self.mu, Provenance())
        if not isinstance(start, Population) or (start.x0, start.mu) != (self.x0, self.mu):
            raise InputError("start must be a Population with this model's x0 and mu")
        horizon = Parameter("", None, low=start.horizon).validate("horizon", {"horizon": horizon})
        seeds, first, last = seeding(rng), *map(self._expected_births, (start.horizon, horizon))
        require_room(0, int(48 * min(last, 1e30)))
        births, deaths = [start.births], [start.deaths]
        # A cell's margin covers a birth that rounds across the start.
        cells = range(int(first * (1 - 1e-9) / _BIRTHS_PER_CELL), int(last / _BIRTHS_PER_CELL) + 1)
        for cell in cells:
            progress.report("Growing", cells.index(cell) / len(cells))
            times = self._time_of(_arrivals(seeds.key, cell, last * (1 + 1e-9)))
            lifetimes: Any = math.inf
            if self.births == "killed":
                lifetimes = (
                    exponentials(seeds.key, cell, _LIFETIME_INDEX, len(times))[: len(times)]
                    / self.lam
                )
            is_new = (times > start.horizon) & (times <= horizon)
            births.append(times[is_new])
            deaths.append((times + lifetimes)[is_new])
        born, died = np.concatenate(births), np.concatenate(deaths)
        return Population(born, died, horizon, self.x0, self.mu, self.provenance(seeds))

    def _expected_births(self, time: float) -> float:
        if self.births == "exponential":
            return self.rate / self.lam * math.expm1(min(self.lam * time, 700))
        return self.rate * time

    def _time_of(self, expected_births: Floats) -> Floats:
        if self.births == "exponential":
            return np.log1p(expected_births * (self.lam / self.rate)) / self.lam
        return expected_births / self.rate

    def step_log_likelihoods(
        self, data: Any, *, horizon: float | None = None, **options: Any
    ) -> Floats:
        """Return the log-density of each size: a `Population`'s living, or any positive numbers.

        No age exceeds the ``horizon``, which is the population's, or by default infinite.
        """
        horizon = _horizon(data, horizon)
        log_sizes = _log_sizes(data)
        ages = (log_sizes - math.log(self.x0)) / self.mu
        if self.births != "constant":
            density = math.log(self.lam / -math.expm1(-self.lam * horizon)) - self.lam * ages
        elif math.isinf(horizon):
            raise InputError("with constant births the law of sizes needs a horizon")
        else:
            density = np.full(len(ages), -math.log(horizon))
        is_possible = (ages >= -1e-12) & (ages <= horizon * (1 + 1e-12))
        return np.where(is_possible, density - math.log(self.mu) - log_sizes, -np.inf)

    @classmethod
    def likelihood(cls, data: Any, *, given: Any = None, **settings: Any) -> Likelihood:
        """Return the likelihood to fit. Sizes alone leave mu at 1, and x0 at the smallest."""
        if given is not None:
            raise InputError("given does not apply to sizes; pass x0 or a horizon instead")
        horizon, caveats = _horizon(data, settings.pop("horizon", None)), []
        data = data if isinstance(data, Population) else Sample.of(data)
        if not len(log_sizes := _log_sizes(data)):
            raise InputError("nothing can be fitted: there are no sizes; use a later horizon")
        if isinstance(data, Population):
            killed = {"births": "killed"} if np.isfinite(data.deaths).any() else {}
            settings = {"x0": data.x0, "mu": data.mu} | killed | settings
        elif "mu" not in settings:
            caveats = ["Sizes tell only lam / mu, so mu is taken as 1 and lam is the Pareto index."]
        model = dataclasses.replace(cls(x0=math.exp(log_sizes.min())), **settings)
        if math.isinf(model.log_likelihood(data, horizon=horizon)):
            raise InputError("a size is below x0, or too large for the horizon; change those")
        n, total_age = len(log_sizes), float((log_sizes - math.log(model.x0)).sum() / model.mu)
        profile = Profile(
            lambda lam: n * math.log(lam / -math.expm1(-lam * horizon)) - lam * total_age,
            n / max(total_age, 1e-300) if math.isinf(horizon) else None,
        )
        return Likelihood.of(
            model,
            SampleSummary("size", n, 0, data.provenance),
            lambda other: other.log_likelihood(data, horizon=horizon),
            profiles={"lam": profile},
            caveats=tuple(caveats),
        )


def _arrivals(key: np.uint64, cell: int, until: float) -> Floats:
    """Return the points of a Poisson process of rate 1 in a cell, at least up to a place."""
    span = min(until - cell * _BIRTHS_PER_CELL, _BIRTHS_PER_CELL)
    points = np.cumsum(exponentials(key, cell, 0, int(span + 12 * math.sqrt(span)) + 80))
    return cell * _BIRTHS_PER_CELL + points[points < _BIRTHS_PER_CELL]  # too few once in 1e30


def _horizon(data: Any, horizon: float | None) -> float:
    if horizon is None or horizon == math.inf:
        return data.horizon if isinstance(data, Population) else math.inf
    return float(Parameter("", None, **_POSITIVE).validate("horizon", {"horizon": horizon}))


def _log_sizes(data: Any) -> Floats:
    if isinstance(data, Population):
        return math.log(data.x0) + data.mu * data.ages()
    sizes = Sample.of(data).values
    if not (is_valid := np.isfinite(sizes) & (sizes > 0)).all():
        raise InputError(f"sizes must be positive numbers; got {sizes[~is_valid][0]}")
    return np.log(sizes)
