"""Growth by copying a prototype's out-list, entry by entry."""

from typing import NamedTuple

import numpy as np

from netgrow.core.arrays import Offsets, Vertices
from netgrow.kernels.grower import Size
from netgrow.kernels.jit import jit
from netgrow.kernels.philox import BLOCK, Block, block_uniform, fill, new_block
from netgrow.kernels.primitives import int64, prefetch


class Copier(NamedTuple):
    """Vertex v's out-list is ``targets[offsets[v] : offsets[v + 1]]``."""

    block: Block
    delta: float
    offsets: Offsets
    targets: Vertices

    def advance(self, edges: Vertices, size: Size, limit: Size) -> Size:
        """Make whole steps until either limit is reached, and return the new size."""
        return Size(*_advance(self, edges, size, limit))


def copier(edges: Vertices, n_nodes: int, room: Size, *, delta: float, key: np.uint64) -> Copier:
    """Return the state after some edges."""
    offsets, targets = np.zeros(room.n_nodes + 1, np.int64), np.empty(room.n_edges, np.int32)
    np.cumsum(np.bincount(edges[:, 0], minlength=n_nodes), out=offsets[1 : n_nodes + 1])
    targets[: len(edges)] = edges[np.argsort(edges[:, 0], kind="stable"), 1]
    return Copier(new_block(key, 1 + -(-len(edges) // n_nodes)), delta, offsets, targets)


@jit
def _advance(copier: Copier, edges: Vertices, size: Size, limit: Size) -> tuple[int, int]:
    block, delta, offsets, targets = copier
    n, n_edges = size
    while n < limit.n_nodes and n_edges < limit.n_edges:
        if (n - size.n_nodes) % BLOCK == 0:
            fill(block, n)
            for offset in range(BLOCK):
                prefetch(offsets, int(block.uniforms[0, offset] * (n + offset)))
            for offset in range(BLOCK):
                prototype = min(int(block.uniforms[0, offset] * (n + offset)), n)
                prefetch(targets, offsets[np.uint64(prototype)])
        prototype = int(block_uniform(block, n, 0) * n)
        first, stretch = offsets[np.uint64(prototype)], n / (1 - delta)
        for j in range(offsets[np.uint64(prototype + 1)] - first):
            u = block_uniform(block, n, 1 + j)
            is_kept = -int64(u < delta)  # a mask, since a branch would be mispredicted
            uniform = int(min(max(u - delta, 0.0) * stretch, n - 1.0)) if delta < 1 else 0
            target = (targets[np.uint64(first + j)] & is_kept) | (uniform & ~is_kept)
            edges[np.uint64(n_edges), 0], edges[np.uint64(n_edges), 1] = n, target
            targets[np.uint64(n_edges)] = target
            n_edges += 1
        n += 1
        offsets[np.uint64(n)] = n_edges
    return n, n_edges
