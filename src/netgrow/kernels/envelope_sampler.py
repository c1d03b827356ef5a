"""Attachment without replacement by any weight that is not steep.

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
    base: float  # the largest weight up to degree m
    records: Array
    tokens: Vertices
    supply: Floats  # a `_Supply`, between calls
    spots: Offsets
    depths: Floats
    weights: Floats  # touched only by a scan

    def attach(self, steps: Vertices, first_node: int) -> None:
        """Fill ``steps[s, j]`` with edge j of newcomer ``first_node + s``."""
        _attach(self, steps, first_node)


def envelope_sampler(
    start: Vertices, n_start: int, n_nodes: int, *, m: int, weight_of: Floats, key: np.uint64
) -> EnvelopeSampler:
    """Return the sampler after the edges ``start``, with room to grow to ``n_nodes``."""
    block, base = new_block(key, m + m // 4 + 1), float(weight_of[: m + 1].max())
    records = np.zeros(n_nodes, _RECORD)
    records["acceptance"][:n_start] = weight_of[0] / base
    sampler = EnvelopeSampler(
        block=block,
        weight_of=weight_of,
        base=base,
        records=records,
        tokens=np.zeros((_MOST + 1) * (n_nodes + 2 * _SPARE_HOLDERS), np.int32),
        supply=np.array([0, 0, 1 / base]),
        spots=np.empty(block.uniforms.shape, np.int64),
        depths=np.empty(block.uniforms.shape),
        weights=np.empty(n_nodes),
    )
    _add_start(sampler, start.ravel(), n_start)
    return sampler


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
    weight, before = (
        sampler.weight_of[sampler.records[vertex]["degree"]],
        sampler.records[vertex]["n_held"],
    )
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
        above = sampler.weight_of[sampler.records[vertex]["degree"]] - sampler.base
        excess, n_holders = excess + max(above, 0.0), n_holders + (above > 0)
    scale = _USUAL * (n_holders + _SPARE_HOLDERS) / (excess if excess else sampler.base)
    supply = _Supply(0, n_holders, scale)
    for vertex in range(n):
        sampler.records[vertex]["n_held"] = 0
        supply = _Supply(_cover(sampler, np.uint64(vertex), supply).n_tokens, n_holders, scale)
    return supply


@inlined
def _add_end(sampler: EnvelopeSampler, vertex: int, supply: _Supply, n: int) -> _Supply:
    sampler.records[np.uint64(vertex)]["degree"] += 1
    supply = _cover(sampler, np.uint64(vertex), supply)
    n_tokens, n_holders, _ = supply
    if _FEWEST * n_holders <= n_tokens <= _MOST * (n_holders + _SPARE_HOLDERS):
        return supply
    return _reissue(sampler, n)


@jit
def _add_start(sampler: EnvelopeSampler, ends: Vertices, n_start: int) -> None:
    supply = _load(sampler)
    for vertex in ends:
        supply = _add_end(sampler, vertex, supply, n_start)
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
            prefetch(sampler.records, vertex_at(sampler.tokens, spots[j, offset]))


@jit
def _scan(sampler: EnvelopeSampler, n: int, drawn: Vertices, u: float) -> int:
    for vertex in range(n):
        sampler.weights[vertex] = sampler.weight_of[sampler.records[vertex]["degree"]]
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
def _attach(sampler: EnvelopeSampler, steps: Vertices, first_node: int) -> None:
    m, supply = steps.shape[1], _load(sampler)
    n_slots, located_scale, located_until = 0, 0.0, first_node
    for index in range(len(steps)):
        n, step = first_node + index, steps[np.uint64(index)]
        if n == located_until or supply.n_tokens >= n_slots or supply.scale != located_scale:
            n_slots, located_scale = _rounded_up(supply.n_tokens), supply.scale
            _locate_block(sampler, n, n_slots, sampler.base * supply.scale)
            located_until = n + BLOCK
        _draw_step(sampler, step, n, supply, n_slots)
        for j in range(m):
            supply = _add_end(sampler, step[j, 1], supply, n)
        sampler.records[np.uint64(n)]["degree"] = m
        supply = _cover(sampler, np.uint64(n), supply)
    _store(sampler, supply)
