"""What a model is."""

import abc
import dataclasses
from typing import Any

from netgrow.core.errors import InputError
from netgrow.core.history import History
from netgrow.core.parameters import Parameterized, whole_number
from netgrow.core.provenance import Provenance
from netgrow.core.seeds import Rng, Seeding
from netgrow.rules.likelihood import Likelihood


@dataclasses.dataclass(frozen=True)
class Model(Parameterized, abc.ABC):
    """A scheme that grows a network, and gives the probability of having grown it."""

    @abc.abstractmethod
    def grow(
        self,
        n_nodes: int | None = None,
        *,
        steps: int | None = None,
        start: History | None = None,
        rng: Rng = None,
    ) -> History:
        """Grow a network.

        Parameters
        ----------
        n_nodes, steps
            Give one: the total number of vertices, or the number of steps after the start.
        start
            A history to continue, instead of the model's own start graph. It keeps its
            labels and times, and the steps follow one unit of time apart.
        rng
            A seed, or anything else that ``numpy.random.default_rng`` takes. With one seed,
            growing in two legs gives the same edges as growing in one. Without one, a seed
            is drawn and kept in the result's ``provenance.seed``.
        """

    @abc.abstractmethod
    def log_likelihood(self, history: History, *, given: Any = None) -> float:
        """Return the exact log-probability of a history's steps, or -inf if it is impossible.

        Each time after ``given`` is one step. ``given`` is a time or a start graph, and by
        default the history's first time.
        """

    @classmethod
    @abc.abstractmethod
    def likelihood(cls, history: History, *, given: Any = None, **settings: Any) -> Likelihood:
        """Return the likelihood to fit, reading from the data the settings not given."""

    def provenance(self, seeding: Seeding) -> Provenance:
        """Describe a run of this model."""
        seed = "" if seeding.seed is None else f" with seed {seeding.seed}"
        settings = {"model": self.name, "params": self.values()}
        return Provenance((f"Grown by {self}{seed}.",), settings, seeding.seed)


def count_steps(n_nodes: int | None, steps: int | None, n_start: int) -> int:
    """Return how many steps of one vertex each `Model.grow` was asked for."""
    if (n_nodes is None) == (steps is None):
        raise InputError("give either the number of vertices or the number of steps")
    if steps is not None:
        return whole_number("steps", steps)
    total = whole_number("n_nodes", n_nodes)
    if total < n_start:
        raise InputError(
            f"the number of vertices must be at least that of the start graph ({n_start:,}); "
            f"got {total:,}"
        )
    return total - n_start
