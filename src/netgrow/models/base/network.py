"""What every model of a network does."""

import abc
import dataclasses
import itertools
import math
from collections.abc import Iterable, Iterator
from typing import Any, ClassVar

import numpy as np

from netgrow.core.arrays import Floats, Offsets
from netgrow.core.errors import InputError
from netgrow.core.history import History
from netgrow.core.likelihood import Likelihood
from netgrow.core.parameters import whole_number
from netgrow.core.seeds import Rng, Seeding, seeding
from netgrow.files import NetworkLike, as_history
from netgrow.models.base.graphs import Edges, with_step
from netgrow.models.base.model import Model
from netgrow.models.base.steps import ImpossibleStepError, Steps
from netgrow.rules.base.events import ONE_TIME

Faults = Iterator[tuple[Offsets, str]]  # steps that cannot be made, and why
Outcomes = Iterable[tuple[Edges, int]]  # a step's edges, and the vertices after it


class TooManyOutcomesError(InputError):
    """A law has too many outcomes to list."""


@dataclasses.dataclass(frozen=True)
class NetworkModel(Model):
    """A scheme that grows a network step by step, and scores each step exactly."""

    DIRECTED: ClassVar[bool] = False
    NEEDS_EDGE: ClassVar[bool] = False  # in its start graph

    @property
    def is_directed(self) -> bool:
        """Whether the edges have a direction."""
        return self.DIRECTED

    @abc.abstractmethod
    def default_start(self) -> History:
        """Return the graph that growth starts from, unless it is given one."""

    def grow(
        self,
        n_nodes: int | None = None,
        *,
        steps: int | None = None,
        start: NetworkLike | None = None,
        rng: Rng = None,
    ) -> History:
        """Grow a network.

        Parameters
        ----------
        n_nodes, steps
            Give one: the total number of vertices, or the number of steps after the start.
        start
            A history to continue, instead of `default_start`. It keeps its labels and times,
            and the steps follow one unit of time apart.
        rng
            A seed, or anything else that ``numpy.random.default_rng`` takes. With one seed,
            growing in two legs gives the same edges as growing in one. Without one, a seed
            is drawn and kept in the result's ``provenance.seed``.
        """
        if (n_nodes is None) == (steps is None):
            raise InputError("give either the number of vertices or the number of steps")
        start = (
            self.default_start() if start is None else self._checked(as_history(start, model=self))
        )
        if steps is not None:
            steps = whole_number("steps", steps)
            n_nodes = start.n_nodes + steps
        if (n_nodes := whole_number("n_nodes", n_nodes)) < start.n_nodes:
            raise InputError(
                "the number of vertices must be at least that of the start graph "
                f"({start.n_nodes:,}); got {n_nodes:,}"
            )
        return self._grow(start, n_nodes, steps, seeding(rng))

    def step_log_likelihoods(
        self, data: NetworkLike, *, given: Any = None, **options: Any
    ) -> Floats:
        """Return each step's log-probability, given the graph before it.

        Each time after ``given`` is one step. ``given`` is a time or a start graph, and by
        default the history's first time. From the first step of a kind that the model never
        makes, every term is -inf.
        """
        steps = self._steps(as_history(data, model=self), given)
        self._checked(steps.start)
        terms, possible = np.full(len(steps), -np.inf), steps.head(self._first_fault(steps)[0])
        if len(possible):
            terms[: len(possible)] = self._score(possible, **options)
        return terms

    def step_law(self, graph: NetworkLike, *, most: int = 20_000) -> dict[History, float]:
        """Return the probability of each graph that one step can make of a small one.

        It raises an `InputError` if there are over ``most`` candidates.
        """
        graph = as_history(graph, model=self)
        outcomes = list(itertools.islice(self._outcomes(self._checked(graph)), most + 1))
        if len(outcomes) > most:
            raise TooManyOutcomesError("a step has too many outcomes to list; use a smaller graph")
        after = (with_step(graph, edges, n_nodes) for edges, n_nodes in outcomes)
        now = graph.last_time
        law = {one: math.exp(self.log_likelihood(one, given=now)) for one in after}
        return {one: probability for one, probability in law.items() if probability}

    def degree_law(self) -> Any:
        """Return the limit law of degrees, which behaves like a SciPy distribution."""
        raise InputError(f"no limit law is known for {self}; use a grown history's degree_law")

    @property
    def exponent(self) -> float:
        """The exponent of `degree_law`'s tail: inf if lighter than a power, NaN if unknown."""
        try:
            return float(getattr(self.degree_law(), "exponent", math.inf))
        except InputError:  # no law, or none that can be computed at these values
            return math.nan

    @classmethod
    def likelihood(cls, data: NetworkLike, *, given: Any = None, **settings: Any) -> Likelihood:
        """Return the likelihood to fit, or raise at the first step that no parameter allows."""
        steps = cls._steps(data, given)
        if not len(steps):
            cause = ONE_TIME if given is None else "no step follows the given start"
            raise InputError(f"nothing can be fitted to this network: {cause}")
        model = cls.interior(**cls._read_settings(steps, settings))
        model._checked(steps.start)
        n_possible, cause = model._first_fault(steps)
        terms = model._score(steps.head(n_possible)) if n_possible else np.empty(0)
        if np.isneginf(terms).any():
            n_possible, cause = int(np.argmin(terms)), "the step has probability zero"
        if n_possible < len(steps):
            raise ImpossibleStepError(steps.times[n_possible], cause)
        return model._likelihood(steps, settings)

    @classmethod
    def _steps(cls, history: NetworkLike, given: Any) -> Steps:
        history = as_history(history, model=cls)
        history.provenance.require_no_objection()
        if history.n_nodes == 0:
            raise InputError("the history has no vertices")
        return Steps.of(history, given)

    def _checked(self, start: History) -> History:
        """Return a start graph, or raise if this model cannot continue it."""
        if start.directed != self.is_directed:
            kind = "directed" if self.is_directed else "undirected"
            article = "a" if self.is_directed else "an"
            raise InputError(f"{self.name} is {article} {kind} model; read the network as {kind}")
        if start.n_nodes == 0:
            raise InputError(f"{self.name} needs a start graph with at least one vertex")
        if self.NEEDS_EDGE and start.n_edges == 0:
            raise InputError(f"{self.name} needs a start graph with at least one edge")
        return start

    def _first_fault(self, steps: Steps) -> tuple[int, str]:
        found = ((int(at[0]), cause) for at, cause in self._faults(steps) if len(at))
        step, cause = min(found, key=lambda fault: fault[0], default=(len(steps), ""))
        return step, cause and cause.replace("{size}", str(steps.sizes[step]))

    @abc.abstractmethod
    def _grow(self, start: History, n_nodes: int, n_steps: int | None, seeds: Seeding) -> History:
        """Grow until there are ``n_nodes`` vertices or, if given, after ``n_steps``."""

    @abc.abstractmethod
    def _faults(self, steps: Steps) -> Faults:
        """Find the steps of a kind that the model never makes. A cause may use ``{size}``."""

    @abc.abstractmethod
    def _score(self, steps: Steps) -> Floats:
        """Return the log-probabilities of some steps, none of which is a fault."""

    @abc.abstractmethod
    def _outcomes(self, graph: History) -> Outcomes:
        """List every step that may follow a graph. Impossible ones may be among them."""

    @classmethod
    def _read_settings(cls, steps: Steps, given: dict[str, Any]) -> dict[str, Any]:
        """Return the given settings, with the others as the data show them."""
        return given

    def _likelihood(self, steps: Steps, given: dict[str, Any], **structure: Any) -> Likelihood:
        """Return the likelihood, with any regions and profiles, given the user's settings."""
        return Likelihood.of(
            self, steps.summary(), lambda model: float(model._score(steps).sum()), **structure
        )
