"""Attachment by a weight that is a line in degree, or in in-degree.

The base weight is that of the *floor*, the smallest degree that a newcomer can have, and
each edge end past it is a token. The tokens depend on the edge list alone, not on where a
run began. Rejection corrects for the vertices of a start graph that are below the floor.
"""

from typing import NamedTuple

import numpy as np

from netgrow.core.arrays import Floats, Offsets, Vertices
from netgrow.kernels.jit import inlined, jit
from netgrow.kernels.philox import BLOCK, Block, block_uniform, fill, new_block
from netgrow.kernels.primitives import prefetch
from netgrow.kernels.schedule import Plan, Schedule, run_end, size_of
from netgrow.kernels.tokens import draw_by_scan, is_time_to_scan, locate, vertex_at

_LARGEST_COMPARED = 12  # targets of a step that are checked against each other pair by pair
_HEAVIEST = 1e100  # past so many tokens a vertex, its degree is lost to rounding anyway


class LineSampler(NamedTuple):
    """The tokens, and the buffers that drawing from them needs."""

    block: Block
    directed: bool
    replace: bool
    floor: int
    base: float
    share: float  # more base weight, as a multiple of the mean number of tokens
    tokens: Vertices
    n_tokens: Offsets  # one value
    degrees: Vertices  # of the vertices up to the last that starts below the floor
    marks: Vertices  # by a hash of the vertex, the last newcomer that chose it
    expected: Offsets  # the number of tokens at each step of the block
    spots: Offsets  # of the block's first draws
    targets: Vertices  # at those spots
    weights: Floats  # touched only by a scan

    def attach(self, edges: Vertices, schedule: Schedule) -> int:
        """Write the steps' edges from the top of ``edges``, and return their number."""
        return _attach(self, edges, schedule)


def line_sampler(
    plan: Plan, *, base: float = 0.0, share: float = 0.0, directed: bool = False, replace: bool
) -> LineSampler:
    """Return the sampler after the start graph. The floor is 0 if it is directed."""
    floor = 0 if directed else plan.smallest
    sampler = LineSampler(
        block=new_block(plan.key, plan.usual),
        directed=directed,
        replace=replace,
        floor=floor,
        base=min(base, _HEAVIEST),
        share=min(share, _HEAVIEST),
        tokens=np.empty(2 * plan.n_edges + 1, np.int32),
        n_tokens=np.zeros(1, np.int64),
        degrees=np.zeros(max(plan.n_start, min(floor, plan.n_nodes)), np.int32),
        marks=np.zeros(1 << min(plan.n_nodes, 4096 + plan.largest**2).bit_length(), np.int32),
        expected=np.empty(BLOCK, np.int64),
        spots=np.empty((plan.usual, BLOCK), np.int64),
        targets=np.empty((plan.usual, BLOCK), np.int32),
        weights=np.empty(plan.n_nodes),
    )
    _add_start(sampler, plan.start)
    n_watched = int(np.flatnonzero(sampler.degrees < floor).max(initial=-1)) + 1
    return sampler._replace(degrees=sampler.degrees[:n_watched])


@inlined
def _add_ends(sampler: LineSampler, vertex: int, n_ends: int, n_tokens: int) -> int:
    if vertex < len(sampler.degrees):
        sampler.degrees[np.uint64(vertex)] += n_ends
        n_ends = min(n_ends, sampler.degrees[np.uint64(vertex)] - sampler.floor)
    for _ in range(n_ends):
        sampler.tokens[np.uint64(n_tokens)] = vertex
        n_tokens += 1
    return n_tokens


@jit
def _add_start(sampler: LineSampler, edges: Vertices) -> None:
    first = n_tokens = 0
    while first < len(edges):
        last = run_end(edges, first)
        for index in range(first, last):
            n_tokens = _add_ends(sampler, edges[index, 1], 1, n_tokens)
        if not sampler.directed:
            n_tokens = _add_ends(sampler, edges[first, 0], last - first, n_tokens)
        first = last
    sampler.n_tokens[0] = n_tokens


@inlined
def _base(sampler: LineSampler, n_tokens: int, n: int) -> float:
    return sampler.base + sampler.share * n_tokens / n if sampler.share else sampler.base


@inlined
def _shortfall(sampler: LineSampler, vertex: int) -> int:
    """Return how far a vertex's weight is below the base."""
    if vertex >= len(sampler.degrees):
        return 0
    return max(sampler.floor - sampler.degrees[np.uint64(vertex)], 0)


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
        weights[vertex] = _base(sampler, n_tokens, n) - _shortfall(sampler, vertex)
    for index in range(n_tokens):
        weights[sampler.tokens[index]] += 1
    return draw_by_scan(weights, drawn, u)


@inlined
def _locate_block(sampler: LineSampler, schedule: Schedule, first: int, n_tokens: int) -> None:
    """Locate a block's first draws as if no target were below the floor, and ask for them."""
    spots, uniforms, expected = sampler.spots, sampler.block.uniforms, sampler.expected
    first_node = schedule.first_node + first
    fill(sampler.block, first_node)
    for offset in range(BLOCK):
        expected[offset], size = n_tokens, size_of(schedule, first + offset)
        n_tokens += size if sampler.directed else 2 * size - sampler.floor
    for j in range(len(spots)):
        for offset in range(spots.shape[1]):
            n = first_node + offset
            base = _base(sampler, expected[offset], n)
            spots[j, offset] = locate(uniforms[j, offset], expected[offset], base, n)[0]
    for j in range(len(spots)):
        for offset in range(BLOCK):
            prefetch(sampler.tokens, max(spots[j, offset], 0))


@inlined
def _keep_block(sampler: LineSampler, edges: Vertices, first_node: int, n_tokens: int) -> bool:
    """Take a whole block of located draws, unless one is a repeat or copies another."""
    spots, targets, n_faults = sampler.spots, sampler.targets, 0
    for j in range(len(spots)):
        for offset in range(spots.shape[1]):
            n_faults += spots[j, offset] >= n_tokens
        for offset in range(spots.shape[1]):
            targets[j, offset] = vertex_at(sampler.tokens, spots[j, offset])
        for earlier in range(0 if sampler.replace else j):
            for offset in range(spots.shape[1]):
                n_faults += targets[j, offset] == targets[earlier, offset]
    for offset in range(0 if n_faults else BLOCK):
        for j in range(len(spots)):
            index = np.uint64(offset * len(spots) + j)
            edges[index, 0], edges[index, 1] = first_node + offset, targets[j, offset]
            sampler.tokens[np.uint64(n_tokens) + index] = targets[j, offset]
    return n_faults == 0


@inlined
def _keep_first_draws(
    sampler: LineSampler, step: Vertices, n: int, n_tokens: int, offset: int
) -> int:
    """Take located draws, with their tokens, until one may be rejected. Return how many."""
    n_located = min(len(step), len(sampler.spots))
    for j in range(n_located):
        target = vertex_at(sampler.tokens, sampler.spots[j, offset])
        if target < len(sampler.degrees) or _is_repeat(sampler, target, step, j, n):
            return j
        step[j, 0], step[j, 1] = n, target
        sampler.tokens[np.uint64(n_tokens + j)] = target
    return n_located


@inlined
def _finish_step(sampler: LineSampler, step: Vertices, n: int, n_tokens: int, n_drawn: int) -> None:
    n_used, base = n_drawn, _base(sampler, n_tokens, n)
    while n_drawn < len(step):
        u = block_uniform(sampler.block, n, n_used)
        if is_time_to_scan(n_used, len(step), n_tokens, n) or n_tokens + base == 0:
            drawn = step[: 0 if sampler.replace else n_drawn]
            target, is_accepted = _scan(sampler, n_tokens, n, drawn, u), True
        else:
            spot, depth = locate(u, n_tokens, base, n)
            target = vertex_at(sampler.tokens, spot)
            is_accepted = depth * base >= _shortfall(sampler, target)
        n_used += 1
        if is_accepted and not _is_repeat(sampler, target, step, n_drawn, n):
            step[np.uint64(n_drawn), 0], step[np.uint64(n_drawn), 1] = n, target
            n_drawn += 1


@jit
def _attach(sampler: LineSampler, edges: Vertices, schedule: Schedule) -> int:
    n_tokens, n_edges = sampler.n_tokens[0], np.uint64(0)
    m = len(sampler.spots)
    is_regular = (  # each step adds its m located targets, and nothing else, to the tokens
        len(schedule.sizes) == 1
        and schedule.sizes[0] == m <= _LARGEST_COMPARED
        and (sampler.directed or sampler.floor == m)
        and len(sampler.degrees) == 0
    )
    for first in range(0, schedule.n_steps, BLOCK):
        _locate_block(sampler, schedule, first, n_tokens)
        is_whole = is_regular and n_tokens > 0 and first + BLOCK <= schedule.n_steps
        if is_whole and _keep_block(
            sampler, edges[n_edges:], schedule.first_node + first, n_tokens
        ):
            n_edges, n_tokens = n_edges + np.uint64(BLOCK * m), n_tokens + BLOCK * m
            continue
        for offset in range(min(BLOCK, schedule.n_steps - first)):
            n, size = schedule.first_node + first + offset, size_of(schedule, first + offset)
            step = edges[n_edges : n_edges + np.uint64(size)]
            n_edges += np.uint64(size)
            is_located = n_tokens == sampler.expected[offset] > 0
            n_drawn = _keep_first_draws(sampler, step, n, n_tokens, offset) if is_located else 0
            if n_drawn == size:
                n_tokens += size
            else:
                _finish_step(sampler, step, n, n_tokens, n_drawn)
                for j in range(size):
                    n_tokens = _add_ends(sampler, step[j, 1], 1, n_tokens)
            if not sampler.directed:
                n_ends = size if n < len(sampler.degrees) else size - sampler.floor
                n_tokens = _add_ends(sampler, n, n_ends, n_tokens)
    sampler.n_tokens[0] = n_tokens
    return int(n_edges)
