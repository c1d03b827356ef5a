"""Growth by random walks, one edge a step."""

from typing import NamedTuple

import numpy as np

from netgrow.core.arrays import Vertices
from netgrow.kernels.adjacency import Adjacency, degree, link, neighbours
from netgrow.kernels.grower import Size
from netgrow.kernels.jit import inlined, jit
from netgrow.kernels.philox import BLOCK, Block, block_uniform, fill
from netgrow.kernels.primitives import int64, prefetch

UNIFORM, SIZE_BIASED = -1, -2  # an origin is one of these, or a vertex
NEVER, AT_ORIGIN, NEAR_ORIGIN = range(3)  # where a walk's end brings a newcomer instead


class Walker(NamedTuple):
    """The graph, and what becomes of a walk. A step skips it with probability ``alpha``."""

    block: Block
    adjacency: Adjacency
    alpha: float
    returns: int


@inlined
def are_linked(adjacency: Adjacency, first: int, second: int) -> bool:
    """Tell whether two vertices are neighbours, by the shorter of their lists."""
    if degree(adjacency, first) > degree(adjacency, second):
        first, second = second, first
    found = False
    for neighbour in adjacency.pool[neighbours(adjacency, first)]:
        found |= neighbour == second
    return found


@inlined
def _origin(edges: Vertices, origin: int, u: float, n: int, n_edges: int) -> int:
    if origin == SIZE_BIASED:
        end = int(u * 2 * n_edges)
        return int64(edges[np.uint64(end >> 1), np.uint64(end & 1)])
    return int(u * n) if origin == UNIFORM else origin


@jit
def walk(
    walker: Walker, edges: Vertices, size: Size, n_nodes: int, origin: int, lengths: Vertices
) -> Size:
    """Make a step for each length, or until there are ``n_nodes`` vertices."""
    block, adjacency = walker.block, walker.adjacency
    n, n_edges = size
    for index in range(len(lengths)):
        if n == n_nodes:
            break
        if index % BLOCK == 0:
            fill(block, n_edges)
            for offset in range(BLOCK if origin == SIZE_BIASED else 0):
                prefetch(edges, int(block.uniforms[0, offset] * 2 * (n_edges + offset)))
        start = end = _origin(edges, origin, block_uniform(block, n_edges, 0), n, n_edges)
        is_new = block_uniform(block, n_edges, 1) < walker.alpha
        for hop in range(0 if is_new or degree(adjacency, start) == 0 else lengths[index]):
            choices = adjacency.pool[neighbours(adjacency, end)]
            end = choices[np.uint64(block_uniform(block, n_edges, 2 + hop) * len(choices))]
        if not is_new and walker.returns != NEVER:
            is_new = end == start or (
                walker.returns == NEAR_ORIGIN and are_linked(adjacency, start, end)
            )
        source, target = (n, start) if is_new else (start, end)
        edges[np.uint64(n_edges), 0], edges[np.uint64(n_edges), 1] = source, target
        link(adjacency, source, target)
        n, n_edges = n + is_new, n_edges + 1
    return Size(n, n_edges)
