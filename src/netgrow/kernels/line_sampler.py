"""Attachment by a weight that is a line in degree.

The base weight is that of degree m, and each edge end past a vertex's m-th is a token. So a
step adds just its targets to the tokens, which depend on the edge list alone and not on
where a run began. Rejection corrects for the vertices of a start graph below degree m.
"""

from typing import NamedTuple

import numpy as np

from netgrow.core.arrays import Floats, Offsets, Vertices
from netgrow.kernels.jit import inlined, jit
from netgrow.kernels.philox import BLOCK, Block, block_uniform, fill, new_block
from netgrow.kernels.primitives import prefetch
from netgrow.kernels.tokens import draw_by_scan, is_time_to_scan, locate, vertex_at


class LineSampler(NamedTuple):
    """The tokens, and the buffers that drawing from them needs."""

    block: Block
    replace: bool
    m: int
    base: float
    tokens: Vertices
    n_tokens: Offsets  # one value
    degrees: Vertices  # of the vertices up to the last that started below degree m
    marks: Vertices  # by a hash of the vertex, the last newcomer that chose it
    spots: Offsets  # of the block's first draws
    weights: Floats  # touched only by a scan

    def attach(self, steps: Vertices, first_node: int) -> None:
        """Fill ``steps[s, j]`` with edge j of newcomer ``first_node + s``."""
        _attach(self, steps, first_node)


def line_sampler(
    start: Vertices,
    n_start: int,
    n_nodes: int,
    *,
    m: int,
    base: float,
    replace: bool,
    key: np.uint64,
) -> LineSampler:
    """Return the sampler after the edges ``start``, with room to grow to ``n_nodes``."""
    sampler = LineSampler(
        block=new_block(key, m),
        replace=replace,
        m=m,
        base=base,
        tokens=np.empty(start.size + m * (n_nodes - n_start + BLOCK), np.int32),
        n_tokens=np.zeros(1, np.int64),
        degrees=np.zeros(n_start, np.int32),
        marks=np.zeros(1 << min(n_nodes, 4096 + m * m).bit_length(), np.int32),
        spots=np.empty((m, BLOCK), np.int64),
        weights=np.empty(n_nodes),
    )
    _add_start(sampler, start.ravel())
    n_watched = int(np.flatnonzero(sampler.degrees < m).max(initial=-1)) + 1
    return sampler._replace(degrees=sampler.degrees[:n_watched])


@inlined
def _add_end(sampler: LineSampler, vertex: int, n_tokens: int) -> int:
    if vertex < len(sampler.degrees):
        sampler.degrees[np.uint64(vertex)] += 1
        if sampler.degrees[np.uint64(vertex)] <= sampler.m:
            return n_tokens
    sampler.tokens[np.uint64(n_tokens)] = vertex
    return n_tokens + 1


@jit
def _add_start(sampler: LineSampler, ends: Vertices) -> None:
    for vertex in ends:
        sampler.n_tokens[0] = _add_end(sampler, vertex, sampler.n_tokens[0])


@inlined
def _shortfall(sampler: LineSampler, vertex: int) -> int:
    """Return how far a vertex's weight is below the base."""
    if vertex >= len(sampler.degrees):
        return 0
    return max(sampler.m - sampler.degrees[np.uint64(vertex)], 0)


@inlined
def _is_repeat(sampler: LineSampler, vertex: int, step: Vertices, n_drawn: int, n: int) -> bool:
    """Tell whether newcomer ``n`` may not choose this vertex again, and mark it."""
    if sampler.replace:
        return False
    marks = sampler.marks
    slot = np.uint64(vertex & (len(marks) - 1))
    if marks[slot] != n:
        marks[slot] = n
        return False
    found = len(marks) >= n  # then no two vertices share a slot
    for j in range(0 if found else n_drawn):
        found |= step[j, 1] == vertex
    return found


@jit
def _scan(sampler: LineSampler, n_tokens: int, n: int, drawn: Vertices, u: float) -> int:
    weights = sampler.weights[:n]
    for vertex in range(n):
        weights[vertex] = sampler.base - _shortfall(sampler, vertex)
    for index in range(n_tokens):
        weights[sampler.tokens[index]] += 1
    return draw_by_scan(weights, drawn, u)


@inlined
def _locate_block(sampler: LineSampler, first_node: int, n_tokens: int) -> None:
    """Locate a block's first draws as if each step added m tokens, and ask memory for them."""
    spots, uniforms = sampler.spots, sampler.block.uniforms
    fill(sampler.block, first_node)
    for j in range(len(spots)):
        for offset in range(spots.shape[1]):
            n, expected = first_node + offset, n_tokens + sampler.m * offset
            spots[j, offset] = locate(uniforms[j, offset], expected, sampler.base, n)[0]
    for j in range(len(spots)):
        for offset in range(BLOCK):
            prefetch(sampler.tokens, max(spots[j, offset], 0))


@inlined
def _keep_first_draws(
    sampler: LineSampler, step: Vertices, n: int, n_tokens: int, offset: int
) -> int:
    """Take located draws, with their tokens, until one may be rejected. Return how many."""
    for j in range(len(step)):
        target = vertex_at(sampler.tokens, sampler.spots[j, offset])
        if target < len(sampler.degrees) or _is_repeat(sampler, target, step, j, n):
            return j
        step[j, 0], step[j, 1] = n, target
        sampler.tokens[np.uint64(n_tokens + j)] = target
    return len(step)


@inlined
def _finish_step(sampler: LineSampler, step: Vertices, n: int, n_tokens: int, n_drawn: int) -> None:
    n_used = n_drawn
    while n_drawn < len(step):
        u = block_uniform(sampler.block, n, n_used)
        spot, depth = locate(u, n_tokens, sampler.base, n)
        target = vertex_at(sampler.tokens, spot)
        is_accepted = depth * sampler.base >= _shortfall(sampler, target)
        if is_time_to_scan(n_used, len(step), n_tokens, n):
            drawn = step[: 0 if sampler.replace else n_drawn]
            target, is_accepted = _scan(sampler, n_tokens, n, drawn, u), True
        n_used += 1
        if is_accepted and not _is_repeat(sampler, target, step, n_drawn, n):
            step[np.uint64(n_drawn), 0], step[np.uint64(n_drawn), 1] = n, target
            n_drawn += 1


@jit
def _attach(sampler: LineSampler, steps: Vertices, first_node: int) -> None:
    m, n_tokens = steps.shape[1], sampler.n_tokens[0]
    for first in range(0, len(steps), BLOCK):
        expected = n_tokens
        _locate_block(sampler, first_node + first, expected)
        for offset in range(min(BLOCK, len(steps) - first)):
            n, step = first_node + first + offset, steps[np.uint64(first + offset)]
            located = n_tokens == expected + m * offset
            n_drawn = _keep_first_draws(sampler, step, n, n_tokens, offset) if located else 0
            if n_drawn == m:
                n_tokens += m
            else:
                _finish_step(sampler, step, n, n_tokens, n_drawn)
                for j in range(m):
                    n_tokens = _add_end(sampler, step[j, 1], n_tokens)
    sampler.n_tokens[0] = n_tokens
