"""Attachment without replacement by any weight that is not steep, times a vertex's own factor.

A vertex holds enough tokens to cover its weight, and rejection corrects for the rounding.
The weight of a token is chosen anew whenever the holders come to have too many or too few
each, which bounds both the memory and the share of rejections. The state depends on the
edge list alone, not on where a run began.
"""

import math
from typing import NamedTuple

import numpy as np

from netgrow.core.arrays import Array, Floats, Offsets, Vertices
from netgrow.kernels.jit import inlined, jit
from netgrow.kernels.philox import BLOCK, Block, block_uniform, fill, new_block
from netgrow.kernels.primitives import prefetch
from netgrow.kernels.schedule import Plan, Schedule, run_end, size_of
from netgrow.kernels.tokens import draw_by_scan, is_time_to_scan, locate, vertex_at

_FEWEST, _USUAL, _MOST = 2, 4, 8  # tokens for each holder
_SPARE_HOLDERS = 16
_WRITTEN_AHEAD = 4  # tokens; writing too many is quicker than a branch on how many

# One record for each vertex, so that a draw and its update cost one cache miss.
_RECORD = np.dtype([("acceptance", np.float64), ("degree", np.uint32), ("n_held", np.uint32)])


class _Supply(NamedTuple):
    n_tokens: int
    n_holders: int
    scale: float  # tokens for each unit of weight


class EnvelopeSampler(NamedTuple):
    """The tokens, and the buffers that drawing from them needs."""

    block: Block
    weight_of: Floats  # by degree
    factors: Floats  # by vertex, or empty
    base: float
    records: Array
    tokens: Vertices
    supply: Floats  # a `_Supply`, between calls
    spots: Offsets
    depths: Floats
    weights: Floats  # touched only by a scan

    def attach(self, edges: Vertices, schedule: Schedule) -> int:
        """Write the steps' edges from the top of ``edges``, and return their number."""
        return _attach(self, edges, schedule)


def envelope_sampler(
    plan: Plan, weight_of: Floats, factors: Floats | None = None
) -> EnvelopeSampler:
    """Return the sampler after the start graph, given the weight of each degree."""
    block = new_block(plan.key, plan.usual + plan.usual // 4 + 1)
    # Where all newcomers weigh the same, that weight needs no tokens.
    base = float(weight_of[: plan.smallest + 1].max()) if factors is None else 1e-100
    sampler = EnvelopeSampler(
        block=block,
        weight_of=weight_of,
        factors=np.empty(0) if factors is None else factors,
        base=base,
        records=np.zeros(plan.n_nodes, _RECORD),
        tokens=np.zeros((_MOST + 1) * (plan.n_nodes + 2 * _SPARE_HOLDERS), np.int32),
        supply=np.array([0, 0, 1 / base]),
        spots=np.empty(block.uniforms.shape, np.int64),
        depths=np.empty(block.uniforms.shape),
        weights=np.empty(plan.n_nodes),
    )
    _add_start(sampler, plan.start, plan.n_start)
    return sampler


@inlined
def _weight(sampler: EnvelopeSampler, vertex: int | np.uint64) -> float:
    weight = sampler.weight_of[sampler.records[vertex]["degree"]]
    return weight * sampler.factors[vertex] if len(sampler.factors) else weight


@inlined
def _load(sampler: EnvelopeSampler) -> _Supply:
    return _Supply(int(sampler.supply[0]), int(sampler.supply[1]), sampler.supply[2])


@inlined
def _store(sampler: EnvelopeSampler, supply: _Supply) -> None:
    sampler.supply[0], sampler.supply[1], sampler.supply[2] = supply


@inlined
def _cover(sampler: EnvelopeSampler, vertex: np.uint64, supply: _Supply) -> _Supply:
    """Give a vertex the tokens that its weight needs, unless they would be too many."""
    n_tokens, n_holders, scale = supply
    weight, before = _weight(sampler, vertex), sampler.records[vertex]["n_held"]
    needed = min(np.ceil((weight - sampler.base) * scale), 2.0**60)
    n_held = int(max(needed, before))
    n_holders += (before == 0) & (n_held > 0)
    end = n_tokens + n_held - before
    if end <= _MOST * (n_holders + _SPARE_HOLDERS):
        sampler.records[vertex]["n_held"] = n_held
        sampler.records[vertex]["acceptance"] = weight * scale / (sampler.base * scale + n_held)
        for index in range(_WRITTEN_AHEAD):
            sampler.tokens[np.uint64(n_tokens + index)] = vertex
        for index in range(n_tokens + _WRITTEN_AHEAD, end):
            sampler.tokens[np.uint64(index)] = vertex
    return _Supply(end, n_holders, scale)


@jit
def _reissue(sampler: EnvelopeSampler, n: int) -> _Supply:
    """Choose the weight of a token, and deal them all again."""
    excess, n_holders = 0.0, 0
    for vertex in range(n):
        above = _weight(sampler, vertex) - sampler.base
        excess, n_holders = excess + max(above, 0.0), n_holders + (above > 0)
    scale = _USUAL * (n_holders + _SPARE_HOLDERS) / (excess if excess else sampler.base)
    supply = _Supply(0, n_holders, scale)
    for vertex in range(n):
        sampler.records[vertex]["n_held"] = 0
        supply = _Supply(_cover(sampler, np.uint64(vertex), supply).n_tokens, n_holders, scale)
    return supply


@inlined
def _add_ends(
    sampler: EnvelopeSampler, vertex: int, n_ends: int, supply: _Supply, n: int
) -> _Supply:
    sampler.records[np.uint64(vertex)]["degree"] += n_ends
    supply = _cover(sampler, np.uint64(vertex), supply)
    n_tokens, n_holders, _ = supply
    if _FEWEST * n_holders <= n_tokens <= _MOST * (n_holders + _SPARE_HOLDERS):
        return supply
    return _reissue(sampler, n)


@jit
def _add_start(sampler: EnvelopeSampler, edges: Vertices, n_start: int) -> None:
    supply, first = _load(sampler), 0
    for vertex in range(n_start):
        supply = _add_ends(sampler, vertex, 0, supply, n_start)
    while first < len(edges):
        last = run_end(edges, first)
        for index in range(first, last):
            supply = _add_ends(sampler, edges[index, 1], 1, supply, n_start)
        supply, first = _add_ends(sampler, edges[first, 0], last - first, supply, n_start), last
    _store(sampler, supply)


@inlined
def _rounded_up(n_tokens: int) -> int:
    """Return a slightly larger number, which stays the same for many steps."""
    return (n_tokens | (1 << max(math.frexp(n_tokens)[1] - 7, 4)) - 1) + 1


@inlined
def _locate_block(sampler: EnvelopeSampler, first_node: int, n_slots: int, base: float) -> None:
    spots, uniforms = sampler.spots, sampler.block.uniforms
    fill(sampler.block, first_node)
    for j in range(len(spots)):
        for offset in range(spots.shape[1]):
            located = locate(uniforms[j, offset], n_slots, base, first_node + offset)
            spots[j, offset], sampler.depths[j, offset] = located
    for j in range(len(spots)):
        for offset in range(BLOCK):
            prefetch(sampler.tokens, max(spots[j, offset], 0))
    for j in range(len(spots)):
        for offset in range(BLOCK):
            vertex = vertex_at(sampler.tokens, spots[j, offset])
            prefetch(sampler.records, vertex)
            if len(sampler.factors):
                prefetch(sampler.factors, vertex)


@jit
def _scan(sampler: EnvelopeSampler, n: int, drawn: Vertices, u: float) -> int:
    for vertex in range(n):
        sampler.weights[vertex] = _weight(sampler, vertex)
    return draw_by_scan(sampler.weights[:n], drawn, u)


@inlined
def _draw_step(
    sampler: EnvelopeSampler, step: Vertices, n: int, supply: _Supply, n_slots: int
) -> None:
    """Draw among ``n_slots`` places for tokens, rejecting those that are still empty."""
    offset, n_drawn, n_used = n - sampler.block.first_step[0], 0, 0
    while n_drawn < len(step):
        if n_used < len(sampler.spots):
            row, column = np.uint64(n_used), np.uint64(offset)
            spot, depth = sampler.spots[row, column], sampler.depths[row, column]
        else:
            u = block_uniform(sampler.block, n, n_used)
            spot, depth = locate(u, n_slots, sampler.base * supply.scale, n)
            if is_time_to_scan(n_used, len(step), n_slots, n):
                spot, depth = ~_scan(sampler, n, step[:n_drawn], u), -1.0
        target = np.uint64(vertex_at(sampler.tokens, spot))
        acceptance = sampler.records[target]["acceptance"]
        is_accepted = (depth < acceptance) & (spot < supply.n_tokens)
        # A chosen vertex is never accepted again until `_cover` renews its record.
        sampler.records[target]["acceptance"] = acceptance * (1 - is_accepted)
        step[np.uint64(n_drawn), 0], step[np.uint64(n_drawn), 1] = n, target
        n_drawn, n_used = n_drawn + is_accepted, n_used + 1


@jit
def _attach(sampler: EnvelopeSampler, edges: Vertices, schedule: Schedule) -> int:
    supply, n_edges = _load(sampler), 0
    n_slots, located_scale, located_until = 0, 0.0, schedule.first_node
    for index in range(schedule.n_steps):
        n, step = schedule.first_node + index, edges[n_edges : n_edges + size_of(schedule, index)]
        if n == located_until or supply.n_tokens >= n_slots or supply.scale != located_scale:
            n_slots, located_scale = _rounded_up(supply.n_tokens), supply.scale
            _locate_block(sampler, n, n_slots, sampler.base * supply.scale)
            located_until = n + BLOCK
        _draw_step(sampler, step, n, supply, n_slots)
        for j in range(len(step)):
            supply = _add_ends(sampler, step[j, 1], 1, supply, n)
        supply, n_edges = _add_ends(sampler, n, len(step), supply, n + 1), n_edges + len(step)
    _store(sampler, supply)
    return n_edges
