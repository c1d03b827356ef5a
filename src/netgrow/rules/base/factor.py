"""The kinds of weight that multiply a weight of degree."""

import abc
import dataclasses

from netgrow.core.arrays import Floats
from netgrow.core.history import History
from netgrow.kernels.events import LogWeights
from netgrow.kernels.urn import Urn
from netgrow.kernels.weights import Affinity
from netgrow.rules.base.events import Events
from netgrow.rules.base.rule import Rule


@dataclasses.dataclass(frozen=True)
class Factor(Rule):
    """A part of a product. Alone, it multiplies `power`."""

    def completed(self) -> Rule:
        """Return the product of `power` and this factor."""
        from netgrow.rules.base.product import Product

        return Product((self,))

    def weigh(self, events: Events) -> LogWeights:
        """Return the weights that the events met."""
        return self.completed().weigh(events)

    def urn(self, events: Events) -> Urn:
        """Return an empty urn, with room to replay the events."""
        return self.completed().urn(events)


@dataclasses.dataclass(frozen=True)
class AgeRule(Factor):
    """A weight by age: the number of distinct times with an edge since the vertex arrived."""

    @abc.abstractmethod
    def log_decay(self, ages: Floats) -> Floats:
        """Return the natural log of each age's weight. The youngest vertices have age 1."""


@dataclasses.dataclass(frozen=True)
class VertexRule(Factor):
    """A weight that each vertex has from the start."""

    @abc.abstractmethod
    def log_factor(self, history: History) -> Floats:
        """Return the natural log of each vertex's weight. It must not look at the edges."""


@dataclasses.dataclass(frozen=True)
class HiddenRule(Factor):
    """A weight that nobody observes, drawn for each vertex from a gamma law of mean 1."""

    @abc.abstractmethod
    def prior_variance(self) -> float:
        """Return the variance of that law."""


@dataclasses.dataclass(frozen=True)
class CategoryRule(Factor):
    """A weight for the candidates that share a category with the chooser."""

    @abc.abstractmethod
    def affinity(self, events: Events) -> Affinity:
        """Return the vertices' categories, and that weight."""
