"""Growth by random walks, one edge a step."""

from typing import NamedTuple

import numpy as np

from netgrow.core.arrays import Offsets, Vertices
from netgrow.kernels.adjacency import (
    CACHED_EDGES,
    Adjacency,
    degree,
    link,
    neighbours,
    new_adjacency,
    prefetch_list,
    prefetch_vertex,
)
from netgrow.kernels.grower import Size
from netgrow.kernels.jit import inlined, jit
from netgrow.kernels.philox import BLOCK, Block, block_uniform, fill, new_block, uniform
from netgrow.kernels.primitives import int64, prefetch

UNIFORM, SIZE_BIASED = -1, -2  # an origin is one of these, or a vertex
_REDRAW_INDEX = 2**61
NEVER, AT_ORIGIN, NEAR_ORIGIN = range(3)  # where a walk's end brings a newcomer instead


class Walker(NamedTuple):
    """The graph, and what becomes of a walk. A step skips it with probability ``alpha``."""

    block: Block
    adjacency: Adjacency
    alpha: float
    returns: int
    rehearsed: Offsets  # where each walk of the block has come to, and its next place in the pool


def new_walker(
    edges: Vertices, room: Size, *, alpha: float, returns: int, n_hops: int, key: np.uint64
) -> Walker:
    """Return the state after some edges, for walks that seldom pass ``n_hops``."""
    block, rehearsed = new_block(key, 2 + n_hops), np.empty((2, BLOCK), np.int64)
    return Walker(block, new_adjacency(edges, room), alpha, returns, rehearsed)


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
def _origin(block: Block, edges: Vertices, origin: int, step: int, size: Size) -> int:
    """Return a step's origin. For a later step than ``size`` has reached, it is a guess."""
    u = block_uniform(block, step, 0)
    if origin == SIZE_BIASED:
        end = min(int(u * 2 * step), 2 * size.n_edges - 1)
        return int64(edges[np.uint64(end >> 1), np.uint64(end & 1)])
    if origin != UNIFORM:
        return origin
    # Drawn below a round number, the vertex can be foreseen before the next steps are made.
    vertex = int(u * (size.n_nodes | 4095))
    return (
        vertex
        if vertex < size.n_nodes
        else int(uniform(block.key, step, _REDRAW_INDEX) * size.n_nodes)
    )


@jit
def _rehearse(walker: Walker, edges: Vertices, size: Size, origin: int, lengths: Vertices) -> None:
    """Make a block's walks side by side on the graph as it is, only to bring them into cache."""
    adjacency, uniforms = walker.adjacency, walker.block.uniforms
    places, next_places = walker.rehearsed[0], walker.rehearsed[1]
    for offset in range(len(lengths)):
        places[offset] = _origin(walker.block, edges, origin, size.n_edges + offset, size)
        prefetch_vertex(adjacency, places[offset])
    for row in range(2, len(uniforms) + 1):
        for offset in range(len(lengths)):
            prefetch_list(adjacency, places[offset])
            n_choices, next_places[offset] = degree(adjacency, places[offset]), -1
            if row < min(2 + lengths[offset], len(uniforms)) and n_choices:
                first = int64(neighbours(adjacency, places[offset]).start)
                next_places[offset] = first + int(uniforms[row, offset] * n_choices)
                prefetch(adjacency.pool, next_places[offset])
        for offset in range(len(lengths)):
            if next_places[offset] >= 0:
                places[offset] = adjacency.pool[next_places[offset]]
                prefetch_vertex(adjacency, places[offset])


@jit
def walk(
    walker: Walker, edges: Vertices, size: Size, n_nodes: int, origin: int, lengths: Vertices
) -> tuple[int, int]:
    """Make a step for each length, or until there are ``n_nodes`` vertices."""
    block, adjacency = walker.block, walker.adjacency
    n, n_edges = size
    for index in range(len(lengths)):
        if n == n_nodes:
            break
        if index % BLOCK == 0:
            fill(block, n_edges)
            if n_edges > CACHED_EDGES:
                _rehearse(walker, edges, Size(n, n_edges), origin, lengths[index : index + BLOCK])
        start = end = _origin(block, edges, origin, n_edges, Size(n, n_edges))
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
    return n, n_edges
