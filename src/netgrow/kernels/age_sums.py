"""The total of mass times a weight of age, at every step, in logarithmic time.

Over a block of vertices that is narrow for its age, the weight of age is a polynomial to
within rounding. So the block's mass can be spread over a few *nodes* by Lagrange
interpolation, and only those are summed. Blocks merge in pairs as they age. How old a block
of each size must be is found by testing the table of weights, so a rough one costs time and
not accuracy. The youngest vertices are summed one by one.
"""

from typing import NamedTuple

import numpy as np

from netgrow.core import progress
from netgrow.core.arrays import Floats, Offsets, Vertices
from netgrow.kernels.jit import inlined, jit
from netgrow.kernels.primitives import int64

_N_NODES = 16
_SMALLEST = 7  # the log of a block's size, at least; its nodes are then distinct integers
_N_TESTED = 128  # ages in each window
_TOLERANCE, _NEGLIGIBLE = 1e-12, 1e-40
_CANCELLED = 1e-3


class _Blocks(NamedTuple):
    """Blocks of level l hold ``2 ** (_SMALLEST + l)`` vertices."""

    weight_of: Floats
    fade: Floats
    nodes: Offsets  # by level, within a block
    barycentric: Floats
    youngest: Offsets  # by level, the age from which it may be used
    first_rows: Offsets
    ends: Offsets  # by level, the vertices that it or a higher one covers; then 0
    spread: Floats  # by block and node
    masses: Floats
    degrees: Offsets
    lanes: Floats


def weights_left_out(
    weight_of: Floats, fade: Floats, degrees: Offsets, targets: Vertices, offsets: Offsets
) -> Floats:
    """Return for each newcomer the total weight of the old vertices that it did not choose.

    ``degrees`` are the start graph's, and step s has ``targets[offsets[s] : offsets[s + 1]]``.
    """
    n_start, out = len(degrees), np.empty(len(offsets) - 1)
    n_nodes = n_start + len(out)
    sizes = 2 ** np.arange(_SMALLEST, max(n_nodes.bit_length(), _SMALLEST + 1))
    chebyshev = (1 - np.cos(np.linspace(0, np.pi, _N_NODES))) / 2
    nodes = np.rint((sizes[:, None] - 1) * chebyshev).astype(np.int64)
    gaps = (nodes[:, :, None] - nodes[:, None, :]) / sizes[:, None, None] + np.eye(_N_NODES)
    barycentric, n_rows = 1 / gaps.prod(axis=2), n_nodes // sizes
    floor = _NEGLIGIBLE * np.maximum.accumulate(np.where(np.arange(len(fade)) < 128, 0, fade))
    youngest = [_smooth_from(fade, floor, *level) for level in zip(nodes, barycentric, strict=True)]
    blocks = _Blocks(
        weight_of=weight_of,
        fade=fade,
        nodes=nodes,
        barycentric=barycentric,
        youngest=np.maximum.accumulate(youngest),
        first_rows=np.cumsum(n_rows) - n_rows,
        ends=np.zeros(len(sizes) + 1, np.int64),
        spread=np.zeros((n_rows.sum(), _N_NODES)),
        masses=np.pad(weight_of[degrees], (0, len(out))),
        degrees=np.pad(degrees, (0, len(out))),
        lanes=np.empty(_N_NODES),
    )
    for steps in progress.chunks(len(out), 2**14):
        _sweep(blocks, n_start, targets, offsets, steps, out)
    return out


def _smooth_from(fade: Floats, floor: Floats, nodes: Offsets, barycentric: Floats) -> int:
    """Return the age past every window, of a block's size, that a polynomial does not fit."""
    size = int(nodes[-1]) + 1
    oldest = np.append(np.arange(size, len(fade), size // 2), len(fade) - 1)[:, None]
    if size >= len(fade):
        return len(fade)
    tested = np.setdiff1d(np.linspace(0, size - 1, _N_TESTED).astype(np.int64), nodes)
    basis = barycentric[:, None] / (tested - nodes[:, None])
    actual = fade[oldest - tested]
    errors = np.abs(fade[oldest - nodes] @ (basis / basis.sum(axis=0)) - actual)
    is_rough = (errors > _TOLERANCE * actual + floor[oldest]).any(axis=1)
    return int(oldest[is_rough].max(initial=0)) + 1


@jit
def _spread(blocks: _Blocks, level: int, vertex: int, mass: float) -> None:
    """Add mass at a vertex to the nodes of its block."""
    shift, shares = _SMALLEST + level, blocks.lanes
    row, place = blocks.first_rows[level] + (vertex >> shift), vertex & ((1 << shift) - 1)
    for k in range(len(shares)):  # at a node, that node's share swamps the others
        shares[k] = blocks.barycentric[level, k] / (place - blocks.nodes[level, k] + 1e-100)
    scale = mass / _total(shares)
    for k in range(len(shares)):
        blocks.spread[row, k] += shares[k] * scale


@inlined
def _total(lanes: Floats) -> float:
    total = 0.0
    for value in lanes:
        total += value
    return total


@inlined
def _merge_aged(blocks: _Blocks, n: int) -> None:
    ends = blocks.ends
    for level in range(len(blocks.youngest)):
        size = 1 << (_SMALLEST + level)
        while n - (ends[level] + size - 1) >= blocks.youngest[level]:
            first = ends[level]
            for vertex in range(first, first + size if level == 0 else first):
                _spread(blocks, 0, vertex, blocks.masses[vertex])
            for half in range(first, first + size if level else first, size // 2):
                row = blocks.first_rows[level - 1] + half // (size // 2)
                for k in range(_N_NODES):
                    _spread(blocks, level, half + blocks.nodes[level - 1, k], blocks.spread[row, k])
            ends[level] += size


@inlined
def _sum_blocks(blocks: _Blocks, n: int) -> float:
    total = 0.0
    for level in range(len(blocks.youngest)):
        shift = _SMALLEST + level
        for block in range(blocks.ends[level + 1] >> shift, blocks.ends[level] >> shift):
            row, age, part = np.uint64(blocks.first_rows[level] + block), n - (block << shift), 0.0
            for k in range(_N_NODES):
                part += blocks.spread[row, k] * blocks.fade[np.uint64(age - blocks.nodes[level, k])]
            total += part
    return total


@jit
def _sum_vertices(blocks: _Blocks, first: int, n: int) -> float:
    masses, fade = blocks.masses, blocks.fade
    a = b = c = d = 0.0  # four chains of additions overlap
    for v in range(np.uint64(first), np.uint64(n - (n - first) % 4), np.uint64(4)):
        age = np.uint64(n) - v
        a += masses[v] * fade[age]
        b += masses[v + np.uint64(1)] * fade[age - np.uint64(1)]
        c += masses[v + np.uint64(2)] * fade[age - np.uint64(2)]
        d += masses[v + np.uint64(3)] * fade[age - np.uint64(3)]
    for vertex in range(n - (n - first) % 4, n):
        a += masses[vertex] * fade[n - vertex]
    return a + b + c + d


@jit
def _sweep(
    blocks: _Blocks,
    n_start: int,
    targets: Vertices,
    offsets: Offsets,
    steps: tuple[int, int],
    out: Floats,
) -> None:
    masses, degrees, ends = blocks.masses, blocks.degrees, blocks.ends
    for step in range(*steps):
        n, chosen = n_start + step, targets[offsets[step] : offsets[step + 1]]
        _merge_aged(blocks, n)
        in_blocks = rest = _sum_blocks(blocks, n)
        for vertex in chosen:
            rest -= masses[vertex] * blocks.fade[n - vertex] * (vertex < ends[0])
            masses[vertex] = 0.0
        rest += _sum_vertices(blocks, ends[0], n)
        out[step] = rest if rest > _CANCELLED * abs(in_blocks) else _sum_vertices(blocks, 0, n)

        for vertex in chosen:
            degrees[vertex] += 1
            masses[vertex] = blocks.weight_of[degrees[vertex]]
            level = -1
            for end in ends:
                level += vertex < end
            if level >= 0:
                change = masses[vertex] - blocks.weight_of[degrees[vertex] - 1]
                _spread(blocks, level, int64(vertex), change)
        degrees[n] = len(chosen)
        masses[n] = blocks.weight_of[len(chosen)]
