"""An urn for any process: a binary tree of sums over the vertices."""

from typing import NamedTuple

import numpy as np

from netgrow.core.arrays import Floats, Offsets
from netgrow.kernels.jit import inlined, jit
from netgrow.kernels.philox import Stream, next_uniform
from netgrow.kernels.regrown import Regrown
from netgrow.kernels.urn import NO_VERTEX
from netgrow.kernels.weights import Affinity, Process, affinity_of


class _Tree(NamedTuple):
    sums: Floats  # node i has the children 2i and 2i + 1, and the second half are the leaves

    @inlined
    def set_weight(self, vertex: int, weight: float) -> None:
        node = np.uint64(len(self.sums) // 2 + vertex)
        self.sums[node] = weight
        while node > 1:  # each sum is made anew, so no error builds up
            weight += self.sums[node ^ np.uint64(1)]
            node >>= np.uint64(1)
            self.sums[node] = weight

    @inlined
    def total(self) -> float:
        return self.sums[1]


class TreeUrn(NamedTuple):
    """The vertices, weighed by a process and by their affinity to the chooser."""

    process: Process
    affinity: Affinity
    tree: _Tree
    drawn: Offsets  # the number withheld, those vertices, and the last drawn
    weights: Floats  # of the withheld

    @jit
    def advance(self, graph: Regrown, batch: int) -> None:
        """Take in the vertices and edges that the previous batch left."""
        self.process.update(self.tree, graph, batch)

    @jit
    def draw(self, graph: Regrown, chooser: int, stream: Stream) -> int:
        """Return a vertex that is not withheld, or `NO_VERTEX` if none is left."""
        sums, n_leaves = self.tree.sums, len(self.tree.sums) // 2
        most = max(self.affinity.boost, 1.0)
        while sums[1] > 0:
            node, place = 1, next_uniform(stream) * sums[1]
            while node < n_leaves:
                is_right = place >= sums[2 * node] and sums[2 * node + 1] > 0
                node, place = 2 * node + is_right, place - is_right * sums[2 * node]
            vertex = node - n_leaves
            factor = most if chooser == NO_VERTEX else affinity_of(self.affinity, chooser, vertex)
            if factor == most or next_uniform(stream) * most < factor:
                self.drawn[self.drawn[0] + 1] = vertex
                return vertex
        return NO_VERTEX

    @jit
    def withhold(self) -> None:
        """Keep the vertex just drawn out of the draws until the next `release`."""
        self.drawn[0] += 1
        vertex = self.drawn[self.drawn[0]]
        self.weights[self.drawn[0]] = self.tree.sums[len(self.tree.sums) // 2 + vertex]
        self.tree.set_weight(vertex, 0.0)

    @jit
    def release(self) -> None:
        """Put back every withheld vertex."""
        for index in range(1, self.drawn[0] + 1):
            self.tree.set_weight(self.drawn[index], self.weights[index])
        self.drawn[0] = 0


def tree_urn(process: Process, affinity: Affinity, n_nodes: int) -> TreeUrn:
    """Return an empty urn."""
    tree = _Tree(np.zeros(2 << n_nodes.bit_length()))
    return TreeUrn(process, affinity, tree, np.zeros(n_nodes + 2, np.int64), np.empty(n_nodes + 1))
