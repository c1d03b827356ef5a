"""What replay asks of a rule: an urn that holds the old vertices and draws from them."""

from typing import Protocol

from netgrow.kernels.jit import inlined
from netgrow.kernels.philox import Stream
from netgrow.kernels.regrown import Regrown, n_candidates, was_linked

NO_VERTEX = -1


class Urn(Protocol):
    """A named tuple of arrays whose methods are kernels.

    Its user keeps track of who may be chosen, and withholds whoever it turns down.
    """

    def advance(self, graph: Regrown, batch: int) -> None:
        """Take in the vertices and edges that the previous batch left."""

    def draw(self, graph: Regrown, chooser: int, stream: Stream) -> int:
        """Return a vertex that is not withheld, or `NO_VERTEX` if none is left.

        To draw the first end of a pair, ``chooser`` is `NO_VERTEX`.
        """

    def withhold(self) -> None:
        """Keep the vertex just drawn out of the draws until the next `release`."""

    def release(self) -> None:
        """Put back every withheld vertex."""


@inlined
def draw_candidate(urn: Urn, graph: Regrown, chooser: int, stream: Stream) -> int:
    """Draw and withhold one of a chooser's candidates, or a vertex that has some."""
    while True:
        vertex = urn.draw(graph, chooser, stream)
        if vertex == NO_VERTEX:
            return vertex
        urn.withhold()
        if chooser == NO_VERTEX:
            if n_candidates(graph, vertex):
                return vertex
        elif vertex != chooser and not was_linked(graph, chooser, vertex):
            return vertex
