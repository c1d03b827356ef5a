"""Attachment without replacement by a weight of degree times a weight of age.

Ages of nearly equal weight form a *level*, which is a range of vertices. A draw picks a
level by its mass times its bound, finds a vertex in a tree of masses, and accepts it
with probability weight / bound. Masses are integers, so no sum drifts or cancels, and the
state depends on the degrees alone.
"""

from typing import NamedTuple

import numpy as np

from netgrow.core.arrays import Floats, Offsets, Vertices
from netgrow.kernels.jit import inlined, jit
from netgrow.kernels.mass_tree import MassTree, add_mass, descend, mass_tree
from netgrow.kernels.philox import BLOCK, Block, block_uniform, fill, new_block
from netgrow.kernels.primitives import int64, prefetch
from netgrow.kernels.schedule import Plan, Schedule, size_of
from netgrow.kernels.tokens import draw_by_scan, is_time_to_scan

_WIDTH = 0.25  # of a level, in log weight
_NEGLIGIBLE = 60.0  # ages so far below the largest log weight before them share a level
_LONGEST_ROUND = 16  # proposals
UNITS = 64  # of mass, in the weight of degree 1


class AgeSampler(NamedTuple):
    """Level j holds the ages from ``ages[j]`` up to ``ages[j + 1]``."""

    block: Block
    weight_of: Floats  # by degree, in units of mass
    fade: Floats  # by age
    ages: Offsets
    bounds: Floats
    older: Offsets  # by level, the mass of that age and above; then 0
    cumulative: Floats
    tree: MassTree
    masses: Offsets
    degrees: Vertices  # complemented while a vertex is chosen
    proposals: Offsets  # the level, node and place of each in a round
    weights: Floats  # touched only by a scan

    def attach(self, edges: Vertices, schedule: Schedule) -> int:
        """Write the steps' edges from the top of ``edges``, and return their number."""
        return _attach(self, edges, schedule)


def age_sampler(plan: Plan, weight_of: Floats, fade: Floats) -> AgeSampler:
    """Return the sampler after the start graph, given the weights by degree and by age."""
    weight_of = weight_of * (UNITS / weight_of[1])
    logs = np.log(np.maximum(fade[1:], 1e-300))
    late = logs[64 + 2 * plan.usual :]  # the youngest may all be chosen, so they do not count
    np.maximum(late, np.maximum.accumulate(late) - _NEGLIGIBLE, out=late)
    rounded = np.ceil(logs / _WIDTH)
    firsts = np.flatnonzero(np.diff(rounded, prepend=np.inf))

    degrees = np.bincount(plan.start.ravel(), minlength=plan.n_nodes).astype(np.int32)
    masses = np.zeros(plan.n_nodes, np.int64)
    masses[: plan.n_start] = np.ceil(weight_of[degrees[: plan.n_start]])
    sums = np.append(0, np.cumsum(masses[: plan.n_start]))
    return AgeSampler(
        block=new_block(plan.key, 3 * plan.usual + 2),
        weight_of=weight_of,
        fade=fade,
        ages=firsts + 1,
        bounds=np.exp(rounded[firsts] * _WIDTH) * (1 + 1e-12),
        older=np.append(sums[np.maximum(plan.n_start - firsts, 0)], 0),
        cumulative=np.zeros(len(firsts) + 1),
        tree=mass_tree(masses),
        masses=masses,
        degrees=degrees,
        proposals=np.empty((3, _LONGEST_ROUND), np.int64),
        weights=np.empty(plan.n_nodes),
    )


@inlined
def _set_mass(sampler: AgeSampler, vertex: int, mass: int, n: int, n_levels: int) -> None:
    change, sampler.masses[vertex] = mass - sampler.masses[vertex], mass
    for level in range(n_levels):
        sampler.older[level] += change * (sampler.ages[level] <= n - vertex)
    add_mass(sampler.tree, int64(vertex), change)


@inlined
def _add_ends(sampler: AgeSampler, vertex: int, n_ends: int, n: int, n_levels: int) -> None:
    sampler.degrees[vertex] += n_ends
    _set_mass(
        sampler, vertex, int(np.ceil(sampler.weight_of[sampler.degrees[vertex]])), n, n_levels
    )


@inlined
def _propose(sampler: AgeSampler, n: int, n_levels: int, n_tried: int, count: int) -> None:
    """Draw several vertices by mass times bound. Side by side, their cache misses overlap."""
    older, cumulative, total = sampler.older, sampler.cumulative, 0.0
    levels, nodes, places = sampler.proposals[0], sampler.proposals[1], sampler.proposals[2]
    for level in range(n_levels):
        total += (older[level] - older[level + 1]) * sampler.bounds[level]
        cumulative[level + 1] = total
    for j in range(count):
        x, level = block_uniform(sampler.block, n, 2 * (n_tried + j)) * total, 0
        for index in range(1, n_levels):
            level += cumulative[index] <= x
        place = older[level + 1] + int((x - cumulative[level]) / sampler.bounds[level])
        levels[j], nodes[j], places[j] = level, 0, max(min(place, older[level] - 1), 0)
    for depth in range(len(sampler.tree.starts) - 1, -1, -1):
        for j in range(count):
            nodes[j], places[j] = descend(sampler.tree, depth, nodes[j], places[j])
    for vertex in nodes[:count]:
        prefetch(sampler.degrees, vertex)
        prefetch(sampler.masses, vertex)
        prefetch(sampler.fade, n - vertex)


@inlined
def _is_accepted(
    sampler: AgeSampler, vertex: int, level: int, n: int, n_levels: int, u: float
) -> bool:
    if sampler.degrees[vertex] < 0:  # few are drawn twice, so only those are taken out
        _set_mass(sampler, vertex, 0, n, n_levels)
        return False
    weight = sampler.weight_of[sampler.degrees[vertex]] * sampler.fade[n - vertex]
    return u * sampler.masses[vertex] * sampler.bounds[level] < weight


@inlined
def _choose(sampler: AgeSampler, step: Vertices, j: int, n: int, target: int) -> int:
    step[j, 0], step[j, 1], sampler.degrees[target] = n, target, ~sampler.degrees[target]
    return j + 1


@inlined
def _draw_step(sampler: AgeSampler, step: Vertices, n: int, n_levels: int) -> None:
    n_drawn = n_tried = 0
    while n_drawn < len(step):
        if sampler.older[0] == 0 or is_time_to_scan(n_tried, len(step), 0, n // 16):
            u = block_uniform(sampler.block, n, 2 * n_tried)
            target = _scan(sampler, n, step[:n_drawn], u)
            n_drawn, n_tried = _choose(sampler, step, n_drawn, n, target), n_tried + 1
            continue
        count = min(len(step) - n_drawn, _LONGEST_ROUND)
        _propose(sampler, n, n_levels, n_tried, count)
        for j in range(count):
            level, target = sampler.proposals[0, j], sampler.proposals[1, j]
            u = block_uniform(sampler.block, n, 2 * (n_tried + j) + 1)
            if _is_accepted(sampler, target, level, n, n_levels, u):
                n_drawn = _choose(sampler, step, n_drawn, n, target)
        n_tried += count


@jit
def _scan(sampler: AgeSampler, n: int, drawn: Vertices, u: float) -> int:
    for v in range(n):
        sampler.weights[v] = sampler.weight_of[max(sampler.degrees[v], 0)] * sampler.fade[n - v]
    return draw_by_scan(sampler.weights[:n], drawn, u)


@jit
def _attach(sampler: AgeSampler, edges: Vertices, schedule: Schedule) -> int:
    n_edges = n_levels = 0
    for index in range(schedule.n_steps):
        n, step = schedule.first_node + index, edges[n_edges : n_edges + size_of(schedule, index)]
        if index % BLOCK == 0:
            fill(sampler.block, n)
        while n_levels < len(sampler.ages) and sampler.ages[n_levels] <= n + 1:
            n_levels += 1
        _draw_step(sampler, step, n, n_levels)
        for j in range(len(step)):
            sampler.degrees[step[j, 1]] = ~sampler.degrees[step[j, 1]]
            _add_ends(sampler, step[j, 1], 1, n, n_levels)
        _add_ends(sampler, n, len(step), n, n_levels)
        for level in range(n_levels):  # everyone ages by one
            sampler.older[level] += sampler.masses[n + 1 - sampler.ages[level]]
        n_edges += len(step)
    return n_edges
