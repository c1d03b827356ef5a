"""Growth by copying a parent's neighbours."""

import math
from typing import NamedTuple

import numpy as np

from netgrow.core.arrays import Vertices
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
from netgrow.kernels.philox import BLOCK, Block, block_uniform, fill, new_block
from netgrow.kernels.primitives import int64

_MOST_FORESEEN = 16  # neighbours


class Duplicator(NamedTuple):
    """The state of either form of duplication."""

    block: Block
    is_connected: bool
    p: float
    r: float
    adjacency: Adjacency
    marks: Vertices  # by vertex, the last newcomer whose parent it neighboured
    parents: Vertices  # as foreseen for the block

    def advance(self, edges: Vertices, size: Size, limit: Size) -> Size:
        """Make whole steps until either limit is reached, and return the new size."""
        return Size(*_advance(self, edges, size, limit))


def duplicator(
    edges: Vertices, room: Size, *, is_connected: bool, p: float, r: float, key: np.uint64
) -> Duplicator:
    """Return the state after some edges."""
    adjacency, marks = new_adjacency(edges, room), np.zeros(room.n_nodes, np.int32)
    return Duplicator(
        new_block(key, 16), is_connected, p, r, adjacency, marks, np.empty(BLOCK, np.int32)
    )


@inlined
def _skip(u: float, probability: float) -> float:
    """Return the failures before a success."""
    return np.floor(math.log1p(-u) / math.log1p(-probability))


@inlined
def _seldom_copies(state: Duplicator, n: int, n_edges: int) -> bool:
    return state.is_connected and 2 * n_edges * state.p < n / 6


@inlined
def _first_copy(state: Duplicator, edges: Vertices, n: int, n_edges: int) -> tuple[int, int, int]:
    """Return a parent, the first neighbour that is kept, and the uniforms that took.

    Each pair has a probability in proportion to (1 - p) ** position, as it has after all
    failed attempts are discarded. Proposing an edge end keeps a small p cheap.
    """
    block, n_used = state.block, 0
    while True:
        u, v = block_uniform(block, n, n_used), block_uniform(block, n, n_used + 1)
        if _seldom_copies(state, n, n_edges):
            end = int(u * 2 * n_edges)
            parent = int64(edges[end >> 1, end & 1])
            position = np.floor(v * degree(state.adjacency, parent))
            is_accepted = block_uniform(block, n, n_used + 2) < (1 - state.p) ** position
            n_used += 3
        else:
            parent, position = int64(u * n), _skip(v, state.p)
            is_accepted, n_used = position < degree(state.adjacency, parent), n_used + 2
        if is_accepted:
            return parent, int(position), n_used


@inlined
def _add_strangers(
    state: Duplicator, edges: Vertices, n: int, n_edges: int, known: Vertices, n_used: int
) -> int:
    """Link each vertex that is not ``known`` with probability r / n."""
    q, vertex = min(state.r / n, 1.0), -1.0
    while True:
        is_first = vertex < 0
        vertex += 1 + _skip(block_uniform(state.block, n, n_used), q)
        if vertex >= n:
            return n_edges
        for neighbour in known[: len(known) if is_first else 0]:
            state.marks[np.uint64(neighbour)] = n
        edges[n_edges, 1] = int(vertex)
        n_edges, n_used = n_edges + (state.marks[int(vertex)] != n), n_used + 1


@jit
def _rehearse(state: Duplicator, edges: Vertices, first_node: int, n_edges: int) -> None:
    """Bring a block's likely parents into cache, side by side, and then their neighbours."""
    adjacency, uniforms, parents = state.adjacency, state.block.uniforms, state.parents
    for attempt in range(0, len(uniforms) if state.is_connected else 1, 2):
        for offset in range(BLOCK):
            prefetch_vertex(adjacency, int(uniforms[attempt, offset] * (first_node + offset)))
    for offset in range(BLOCK):
        n = first_node + offset
        parent = int(uniforms[0, offset] * n)
        if state.is_connected and n < len(adjacency.lists):
            parent = _first_copy(state, edges, n, n_edges)[0]
        parents[offset] = min(parent, first_node)
        prefetch_list(adjacency, parents[offset])
    for parent in parents:
        for neighbour in adjacency.pool[neighbours(adjacency, parent)][:_MOST_FORESEEN]:
            prefetch_vertex(adjacency, neighbour)
    for parent in parents:
        for neighbour in adjacency.pool[neighbours(adjacency, parent)][:_MOST_FORESEEN]:
            prefetch_list(adjacency, neighbour)


@jit
def _advance(state: Duplicator, edges: Vertices, size: Size, limit: Size) -> tuple[int, int]:
    block, adjacency = state.block, state.adjacency
    n, n_edges = size
    while n < limit.n_nodes and n_edges < limit.n_edges:
        if (n - size.n_nodes) % BLOCK == 0:
            fill(block, n)
            if n_edges > CACHED_EDGES and not _seldom_copies(state, n, n_edges):
                _rehearse(state, edges, n, n_edges)
        first_edge, parent, position, n_used = n_edges, int(block_uniform(block, n, 0) * n), -1, 1
        if state.is_connected:
            parent, position, n_used = _first_copy(state, edges, n, n_edges)
            edges[n_edges, 1] = adjacency.pool[neighbours(adjacency, parent)][position]
            n_edges += 1
        known = adjacency.pool[neighbours(adjacency, parent)]
        for neighbour in known[position + 1 :]:
            prefetch_vertex(adjacency, neighbour)
            edges[np.uint64(n_edges), 1] = neighbour
            n_edges, n_used = n_edges + (block_uniform(block, n, n_used) < state.p), n_used + 1
        if state.r / n > 0:
            n_edges = _add_strangers(state, edges, n, n_edges, known, n_used)
        for index in range(first_edge, n_edges):
            edges[np.uint64(index), 0] = n
            link(adjacency, n, edges[np.uint64(index), 1])
        n += 1
    return n, n_edges
