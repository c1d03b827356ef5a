"""What a model is."""

import abc
import dataclasses
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from netgrow.core.arrays import Floats, log
from netgrow.core.likelihood import Likelihood, Profile
from netgrow.core.parameters import Parameterized
from netgrow.core.provenance import Provenance
from netgrow.core.seeds import Seeding


@dataclasses.dataclass(frozen=True)
class Model(Parameterized, abc.ABC):
    """A scheme that grows something, and gives the probability of having grown it."""

    CONDITIONS: ClassVar[tuple[str, ...]] = ()  # what a fit may be told about the data

    @abc.abstractmethod
    def step_log_likelihoods(self, data: Any, **options: Any) -> Floats:
        """Return the terms of the product formula: each step's log-probability given the past."""

    def log_likelihood(self, data: Any, **options: Any) -> float:
        """Return the exact log-probability of the steps, or -inf if they are impossible.

        It is the sum of `step_log_likelihoods`, and takes the same options.
        """
        return float(self.step_log_likelihoods(data, **options).sum())

    @classmethod
    @abc.abstractmethod
    def likelihood(cls, data: Any, *, given: Any = None, **settings: Any) -> Likelihood:
        """Return the likelihood to fit, reading from the data the settings not given."""

    def provenance(self, seeding: Seeding) -> Provenance:
        """Describe a run of this model."""
        seed = "" if seeding.seed is None else f" with seed {seeding.seed}"
        settings = {"model": self.name, "params": self.values()}
        return Provenance((f"Grown by {self}{seed}.",), settings, seeding.seed)


def log_power(base: ArrayLike, exponent: ArrayLike) -> Floats:
    """Return ``log(base ** exponent)``, with 0 ** 0 = 1."""
    with np.errstate(invalid="ignore"):
        return np.where(np.equal(exponent, 0), 0.0, np.multiply(exponent, log(base)))


def log_trials(p: float, n_successes: ArrayLike, n_failures: ArrayLike) -> Floats:
    """Return the log-probability of a sequence of independent trials, accurate for a tiny p."""
    failures = np.multiply(n_failures, np.log1p(-p)) if p < 1 else log_power(0, n_failures)
    return log_power(p, n_successes) + failures


def binomial(n_successes: float, n_trials: float) -> Profile:
    """Return the likelihood of a probability of success."""
    n_failures = n_trials - n_successes
    return Profile(lambda p: float(log_trials(p, n_successes, n_failures)), n_successes / n_trials)
