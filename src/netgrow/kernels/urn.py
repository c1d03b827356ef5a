"""What replay asks of a rule: an urn that holds the old vertices and draws from them."""

from typing import Protocol

from netgrow.kernels.philox import Stream

NO_VERTEX = -1


class Urn(Protocol):
    """A named tuple of arrays whose methods are kernels.

    Its user keeps track of who may be chosen, and withholds whoever it turns down, so an
    urn knows nothing of batches, sets or pairs.
    """

    def arrive(self, vertex: int) -> None:
        """Add the next vertex."""

    def link(self, source: int, target: int) -> None:
        """Record an edge."""

    def draw(self, chooser: int, stream: Stream) -> int:
        """Return a vertex that is not withheld, or `NO_VERTEX` if none is left.

        To draw the first end of a pair, ``chooser`` is `NO_VERTEX`.
        """

    def withhold(self) -> None:
        """Keep the vertex just drawn out of the draws until the next `release`."""

    def release(self) -> None:
        """Put back every withheld vertex."""


URN_METHODS = ("arrive", "link", "draw", "withhold", "release")
