"""Directed scale-free growth. The two columns of the edge list are its tokens."""

from typing import NamedTuple

import numpy as np

from netgrow.core.arrays import Offsets, Vertices
from netgrow.kernels.grower import Size
from netgrow.kernels.jit import jit
from netgrow.kernels.philox import BLOCK, Block, fill, new_block
from netgrow.kernels.primitives import prefetch
from netgrow.kernels.tokens import locate, vertex_at


class ScaleFree(NamedTuple):
    """The parameters, and the buffers for a block of steps."""

    block: Block
    alpha: float
    gamma: float
    deltas: tuple[float, float]  # for the source, then the target
    n_before: Offsets
    spots: Offsets

    def advance(self, edges: Vertices, size: Size, limit: Size) -> Size:
        """Make whole steps until either limit is reached, and return the new size."""
        return Size(*_advance(self, edges.reshape(-1), size, limit))


def scale_free(
    alpha: float, gamma: float, deltas: tuple[float, float], key: np.uint64
) -> ScaleFree:
    """Return the state, which needs nothing but the edges."""
    buffers = np.empty(BLOCK + 1, np.int64), np.empty((2, BLOCK), np.int64)
    return ScaleFree(new_block(key, 3), alpha, gamma, deltas, *buffers)


@jit
def _advance(state: ScaleFree, ends: Vertices, size: Size, limit: Size) -> tuple[int, int]:
    uniforms, n_before, spots = state.block.uniforms, state.n_before, state.spots
    n, n_edges = size
    while n < limit.n_nodes and n_edges < limit.n_edges:
        fill(state.block, n_edges)
        n_before[0] = n
        for offset in range(BLOCK):
            u = uniforms[0, offset]
            n_before[offset + 1] = n_before[offset] + ((u < state.alpha) | (1 - u <= state.gamma))
        for end in range(2):
            for offset in range(spots.shape[1]):
                u, n_old = uniforms[0, offset], n_before[offset]
                spot = locate(
                    uniforms[1 + end, offset], n_edges + offset, state.deltas[end], n_old
                )[0]
                is_new = (
                    u < state.alpha if end == 0 else (1 - u <= state.gamma) & (u >= state.alpha)
                )
                spots[end, offset] = ~n_old if is_new else spot if spot < 0 else 2 * spot + end
            for offset in range(BLOCK):
                prefetch(ends, max(spots[end, offset], 0))
        for offset in range(min(BLOCK, limit.n_edges - n_edges)):
            if n == limit.n_nodes:
                break
            for end in range(2):
                ends[np.uint64(2 * n_edges + end)] = vertex_at(ends, spots[end, offset])
            n, n_edges = n_before[offset + 1], n_edges + 1
    return n, n_edges
