"""Attachment by a weight that is, or lies just under, a line in degree: O(1) an edge.

Under the line every vertex has the *base* weight of degree m, which a uniform vertex
samples, and one *token* for each edge end past its m-th, which a uniform token samples.
Rejection corrects for a weight below the line. A step adds just its targets to the tokens,
and they depend on the edge list alone, not on where a run began.
"""

from typing import NamedTuple

import numpy as np

from netgrow.core.arrays import Floats, Offsets, Vertices
from netgrow.kernels.jit import inlined, jit
from netgrow.kernels.philox import BLOCK, Block, block_uniform, fill, new_block
from netgrow.kernels.primitives import prefetch


class TokenSampler(NamedTuple):
    """The tokens, and the buffers that drawing from them needs."""

    block: Block
    replace: bool
    base: float  # in tokens
    acceptance: Floats  # by degree; the last entry serves all higher degrees
    tokens: Vertices
    n_tokens: Offsets  # one value
    degrees: Vertices  # of the vertices up to the last that can be rejected
    marks: Vertices  # by a hash of the vertex, the last newcomer that chose it
    spots: Offsets  # `_locate` of the block's uniforms
    depths: Floats
    weights: Floats  # touched only by `_draw_by_scan`

    def attach(self, steps: Vertices, first_node: int) -> None:
        """Fill ``steps[s, j]`` with edge j of newcomer ``first_node + s``."""
        _attach(self, steps, first_node)


def token_sampler(
    start: Vertices,
    n_start: int,
    n_nodes: int,
    *,
    m: int,
    base: float,
    acceptance: Floats,
    replace: bool,
    key: np.uint64,
) -> TokenSampler:
    """Return the sampler after the edges ``start``, with room to grow to ``n_nodes``."""
    on_line = bool((acceptance[m:] == 1).all())
    block = new_block(key, m if on_line else m + 1 + m // 8)
    n_rows = m if on_line else len(block.uniforms)
    sampler = TokenSampler(
        block=block,
        replace=replace,
        base=base,
        acceptance=acceptance,
        tokens=np.empty(start.size + m * (n_nodes - n_start + BLOCK), np.int32),
        n_tokens=np.zeros(1, np.int64),
        degrees=np.zeros(n_start if on_line else n_nodes, np.int32),
        marks=np.zeros(1 << min(n_nodes, 4096 + m * m).bit_length(), np.int32),
        spots=np.empty((n_rows, BLOCK), np.int64),
        depths=np.empty((n_rows, BLOCK)),
        weights=np.empty(n_nodes),
    )
    _add_start(sampler, start.ravel(), m)
    if not on_line:
        sampler.degrees[n_start:] = m
        return sampler
    n_watched = int(np.flatnonzero(sampler.degrees < m).max(initial=-1)) + 1
    return sampler._replace(degrees=sampler.degrees[:n_watched])


@inlined
def _add_end(sampler: TokenSampler, vertex: int, n_tokens: int, m: int) -> int:
    if vertex < len(sampler.degrees):
        sampler.degrees[np.uint64(vertex)] += 1
        if sampler.degrees[np.uint64(vertex)] <= m:
            return n_tokens
    sampler.tokens[np.uint64(n_tokens)] = vertex
    return n_tokens + 1


@jit
def _add_start(sampler: TokenSampler, ends: Vertices, m: int) -> None:
    for vertex in ends:
        sampler.n_tokens[0] = _add_end(sampler, vertex, sampler.n_tokens[0], m)


@inlined
def _locate(base: float, u: float, n_tokens: int, n: int) -> tuple[int, float]:
    """Return the token, or ``~vertex``, that a uniform falls on, and how deep into it."""
    x = u * (n_tokens + base * n)
    place = x if x < n_tokens else min((x - n_tokens) * (1 / base), n * (1 - 2.0**-52))
    whole = np.floor(place)
    return int(whole if x < n_tokens else -1.0 - whole), place - whole


@inlined
def _vertex_at(tokens: Vertices, spot: int) -> int:
    # Masks, since a branch would be mispredicted half the time.
    is_vertex = spot >> 63
    return (tokens[np.uint64(spot & ~is_vertex)] & ~is_vertex) | (~spot & is_vertex)


@inlined
def _acceptance(sampler: TokenSampler, vertex: int) -> float:
    if vertex >= len(sampler.degrees):
        return 1.0
    degree = min(sampler.degrees[np.uint64(vertex)], len(sampler.acceptance) - 1)
    return sampler.acceptance[np.uint64(degree)]


@inlined
def _is_repeat(sampler: TokenSampler, vertex: int, step: Vertices, n_drawn: int, n: int) -> bool:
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
def _draw_by_scan(sampler: TokenSampler, n_tokens: int, n: int, drawn: Vertices, u: float) -> int:
    """Draw in linear time, for when nearly every proposal is rejected."""
    weights = sampler.weights
    for vertex in range(n):
        weights[vertex] = sampler.base
    for index in range(n_tokens):
        weights[sampler.tokens[index]] += 1
    for vertex in range(n):
        weights[vertex] *= _acceptance(sampler, vertex)
    for j in range(len(drawn)):
        weights[drawn[j, 1]] = -1
    total = 0.0
    for vertex in range(n):
        total += max(weights[vertex], 0.0)
    # When every candidate weighs zero, the draw is uniform among them.
    left = u * (total if total > 0 else n - len(drawn))
    last = -1
    for vertex in range(n):
        if left >= 0 and (weights[vertex] > 0 or weights[vertex] == total == 0):
            left -= weights[vertex] if total > 0 else 1
            last = vertex
    return last


@inlined
def _locate_block(sampler: TokenSampler, first_node: int, n_tokens: int, m: int) -> None:
    """Locate a block's draws as if each step added m tokens, and ask memory for them."""
    spots = sampler.spots
    fill(sampler.block, first_node)
    for j in range(len(spots)):
        for offset in range(spots.shape[1]):
            u, n = sampler.block.uniforms[j, offset], first_node + offset
            spots[j, offset], sampler.depths[j, offset] = _locate(
                sampler.base, u, n_tokens + m * offset, n
            )
    for j in range(len(spots)):
        for offset in range(BLOCK):
            prefetch(sampler.tokens, max(spots[j, offset], 0))
    if len(sampler.degrees) > first_node:
        for j in range(len(spots)):
            for offset in range(BLOCK):
                prefetch(sampler.degrees, _vertex_at(sampler.tokens, spots[j, offset]))


@inlined
def _keep_first_draws(
    sampler: TokenSampler, step: Vertices, n: int, n_tokens: int, offset: int
) -> int:
    """Take located draws, with their tokens, until one may be rejected. Return how many."""
    for j in range(len(step)):
        target = _vertex_at(sampler.tokens, sampler.spots[j, offset])
        if target < len(sampler.degrees) or _is_repeat(sampler, target, step, j, n):
            return j
        step[j, 0], step[j, 1] = n, target
        sampler.tokens[np.uint64(n_tokens + j)] = target
    return len(step)


@inlined
def _finish_step(
    sampler: TokenSampler, step: Vertices, n: int, n_tokens: int, offset: int, n_drawn: int
) -> None:
    """Draw a step's remaining targets. ``offset`` is -1 if its located draws are stale."""
    n_used = n_drawn
    while n_drawn < len(step):
        if offset >= 0 and n_used < len(sampler.spots):
            spot = sampler.spots[np.uint64(n_used), offset]
            depth = sampler.depths[np.uint64(n_used), offset]
        else:
            u = block_uniform(sampler.block, n, n_used)
            spot, depth = _locate(sampler.base, u, n_tokens, n)
            if n_used > 32 * len(step) + n_tokens + n:  # rejection has cost as much as a scan
                drawn = step[: 0 if sampler.replace else n_drawn]
                spot, depth = ~_draw_by_scan(sampler, n_tokens, n, drawn, u), -1.0
        n_used += 1
        target = _vertex_at(sampler.tokens, spot)
        if depth < _acceptance(sampler, target) and not _is_repeat(
            sampler, target, step, n_drawn, n
        ):
            step[np.uint64(n_drawn), 0], step[np.uint64(n_drawn), 1] = n, target
            n_drawn += 1


@jit
def _attach(sampler: TokenSampler, steps: Vertices, first_node: int) -> None:
    m, n_tokens = steps.shape[1], sampler.n_tokens[0]
    for first in range(0, len(steps), BLOCK):
        expected = n_tokens
        _locate_block(sampler, first_node + first, expected, m)
        for offset in range(min(BLOCK, len(steps) - first)):
            n, step = first_node + first + offset, steps[np.uint64(first + offset)]
            located = n_tokens == expected + m * offset
            n_drawn = _keep_first_draws(sampler, step, n, n_tokens, offset) if located else 0
            if n_drawn == m:
                n_tokens += m
            else:
                _finish_step(sampler, step, n, n_tokens, offset if located else -1, n_drawn)
                for j in range(m):
                    n_tokens = _add_end(sampler, step[j, 1], n_tokens, m)
    sampler.n_tokens[0] = n_tokens
