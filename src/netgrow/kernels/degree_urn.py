"""An urn for any function of degree, however steep.

Degrees of nearly equal weight form a *level*, and one array holds the vertices sorted by
level. A draw picks a level by its count times its bound, picks a member uniformly, and
accepts it with probability weight / bound. Withheld vertices leave their level for real,
so hubs that hold nearly all the weight cost nothing extra.
"""

import math
from typing import NamedTuple

import numpy as np

from netgrow.core.arrays import Floats, Indices, Vertices
from netgrow.kernels.events import first_gaining_end, last_arrivals, last_edges
from netgrow.kernels.jit import inlined, jit
from netgrow.kernels.philox import (
    BLOCK,
    Block,
    Stream,
    block_uniform,
    fill,
    new_block,
    next_uniform,
)
from netgrow.kernels.regrown import Regrown
from netgrow.kernels.schedule import Plan, Schedule, size_of
from netgrow.kernels.urn import NO_VERTEX

_WIDTH = 0.25  # of a level in log weight; a power of two, so that bounds are exact
_LARGEST_TOTAL = 1e100
_SORT_EVERY = 256  # vertices
_CANCELLED = 1e-4  # a sum that falls to this share of what it was has lost its digits

# Indices of `DegreeUrn.sums` and `DegreeUrn.counts`.
_TOTAL, _REMAINING, _PEAK, _LOG_SCALE = range(4)
_N_MEMBERS, _N_OCCUPIED, _N_WITHHELD = range(3)


class DegreeUrn(NamedTuple):
    """Vertices by level. Level l is ``members[starts[l + 1] : starts[l]]``."""

    level_of: Indices  # by degree
    acceptance: Floats  # by degree
    log_bounds: Floats  # by level
    bounds: Floats  # of the occupied levels, over a common scale
    spare_bounds: Floats  # over another scale, for when the heaviest vertices are withheld
    starts: Indices
    available: Indices  # by level: the first so many members are not withheld
    occupied: Indices
    members: Indices
    positions: Indices  # in members, while none is withheld
    degrees: Indices
    drawn: Indices  # level and position of each withheld vertex, then of the last drawn
    sums: Floats
    counts: Indices

    @jit
    def advance(self, graph: Regrown, batch: int) -> None:
        """Take in the vertices and edges that the previous batch left."""
        for vertex in last_arrivals(graph, batch):
            _add_vertex(self, vertex, 0)
        for index in last_edges(graph, batch):
            for end in range(first_gaining_end(graph), 2):
                _add_end(self, graph.edges[index, end])

    @jit
    def draw(self, graph: Regrown, chooser: int, stream: Stream) -> int:
        """Return a vertex that is not withheld, or `NO_VERTEX` if none is left."""
        while self.counts[_N_WITHHELD] < self.counts[_N_MEMBERS]:
            vertex = _propose(self, next_uniform(stream))
            if vertex != NO_VERTEX:
                return vertex
        return NO_VERTEX

    @inlined
    def withhold(self) -> None:
        """Keep the vertex just drawn out of the draws until the next `release`."""
        row = self.counts[_N_WITHHELD]
        level, position = self.drawn[row, 0], self.drawn[row, 1]
        self.counts[_N_WITHHELD] += 1
        self.available[level] -= 1
        self.sums[_REMAINING] -= self.bounds[level]
        _swap(self.members, position, _past_available(self, level))

    @inlined
    def release(self) -> None:
        """Put back every withheld vertex, exactly where it was."""
        for index in range(self.counts[_N_WITHHELD] - 1, -1, -1):
            level, position = self.drawn[index, 0], self.drawn[index, 1]
            _swap(self.members, position, _past_available(self, level))
            self.available[level] += 1
        self.counts[_N_WITHHELD] = 0
        self.sums[_REMAINING] = self.sums[_TOTAL]


def degree_urn(log_weights: Floats, n_nodes: int) -> DegreeUrn:
    """Return an empty urn, given the finite log weight of every degree that can be reached."""
    level_of, acceptance = np.empty(len(log_weights), np.uint32), np.empty(len(log_weights))
    log_bounds = np.empty(len(log_weights))
    n_levels = _find_levels(log_weights, level_of, acceptance, log_bounds)
    return DegreeUrn(
        level_of=level_of,
        acceptance=np.exp(acceptance, out=acceptance),
        log_bounds=log_bounds[:n_levels],
        bounds=np.zeros(n_levels),
        spare_bounds=np.zeros(n_levels),
        starts=np.zeros(n_levels + 1, np.uint32),
        available=np.zeros(n_levels, np.uint32),
        occupied=np.empty(n_levels, np.uint32),
        members=np.empty(n_nodes, np.uint32),
        positions=np.empty(n_nodes, np.uint32),
        degrees=np.empty(n_nodes, np.uint32),
        drawn=np.empty((n_nodes, 2), np.uint32),
        sums=np.zeros(4),
        counts=np.zeros(3, np.uint32),
    )


@jit
def _find_levels(
    log_weights: Floats, level_of: Indices, log_acceptance: Floats, log_bounds: Floats
) -> int:
    n_levels = 0
    for degree in range(len(log_weights)):
        bound = np.ceil(log_weights[degree] / _WIDTH) * _WIDTH
        if n_levels == 0 or bound != log_bounds[n_levels - 1]:
            log_bounds[n_levels] = bound
            n_levels += 1
        level_of[degree], log_acceptance[degree] = n_levels - 1, log_weights[degree] - bound
    return n_levels


@inlined
def _swap(members: Indices, first: int, second: int | np.uint32) -> None:
    members[first], members[second] = members[second], members[first]


@inlined
def _past_available(urn: DegreeUrn, level: int) -> np.uint32:
    return np.uint32(urn.starts[np.uint32(level + 1)] + urn.available[level])


@jit
def _largest_log_bound(urn: DegreeUrn) -> float:
    largest = -math.inf
    for level in urn.occupied[: urn.counts[_N_OCCUPIED]]:
        if urn.available[level]:
            largest = max(largest, urn.log_bounds[level])
    return largest


@jit
def _weigh_levels(urn: DegreeUrn, log_scale: float, bounds: Floats) -> float:
    """Write the bounds over a scale, and return the available members' total."""
    total = 0.0
    for level in urn.occupied[: urn.counts[_N_OCCUPIED]]:
        bounds[level] = math.exp(min(urn.log_bounds[level] - log_scale, 0.0))
        total += urn.available[level] * bounds[level]
    return total


@inlined
def _propose(urn: DegreeUrn, u: float) -> int:
    """Turn one uniform into a vertex, or into `NO_VERTEX` if it is rejected."""
    total, bounds = urn.sums[_REMAINING], urn.bounds
    if total < _CANCELLED * urn.sums[_TOTAL]:
        bounds = urn.spare_bounds
        total = _weigh_levels(urn, _largest_log_bound(urn), bounds)
    x = u * total
    for slot in range(urn.counts[_N_OCCUPIED]):
        level = urn.occupied[slot]
        mass = urn.available[level] * bounds[level]
        if x < mass:
            place = x / bounds[level]
            index = min(np.uint32(place), np.uint32(urn.available[level] - 1))
            position = np.uint32(urn.starts[level + 1] + index)
            vertex = urn.members[position]
            if place - index >= urn.acceptance[urn.degrees[vertex]]:
                break
            row = urn.counts[_N_WITHHELD]
            urn.drawn[row, 0], urn.drawn[row, 1] = level, position
            return int(vertex)
        x -= mass
    return NO_VERTEX


@inlined
def _move(urn: DegreeUrn, vertex: int, old: int, new: int) -> None:
    """Move a vertex up from level ``old``, which is -1 for one that is just arriving."""
    position = urn.positions[vertex]
    for level in range(old + 1, new + 1):
        boundary = urn.starts[level]
        if boundary != position:
            displaced = urn.members[boundary]
            urn.members[position], urn.positions[displaced] = displaced, position
            position = boundary
        urn.starts[level] += 1
    urn.members[position], urn.positions[vertex] = vertex, position

    total = urn.sums[_TOTAL]
    if old >= 0:
        total -= urn.bounds[old]
        urn.available[old] -= 1
        if urn.available[old] == 0:
            urn.counts[_N_OCCUPIED] -= 1
            for index in range(urn.counts[_N_OCCUPIED]):
                if urn.occupied[index] == old:
                    urn.occupied[index] = urn.occupied[urn.counts[_N_OCCUPIED]]
    urn.available[new] += 1
    if urn.available[new] == 1:
        urn.occupied[urn.counts[_N_OCCUPIED]] = new
        urn.counts[_N_OCCUPIED] += 1
        urn.bounds[new] = math.exp(urn.log_bounds[new] - urn.sums[_LOG_SCALE])
    total += urn.bounds[new]
    peak = max(urn.sums[_PEAK], total)
    if not _CANCELLED * max(peak, 1.0) < total < _LARGEST_TOTAL:
        urn.sums[_LOG_SCALE] = _largest_log_bound(urn)
        total = peak = _weigh_levels(urn, urn.sums[_LOG_SCALE], urn.bounds)
    urn.sums[_TOTAL], urn.sums[_REMAINING], urn.sums[_PEAK] = total, total, peak


@jit
def _sort_occupied(urn: DegreeUrn) -> None:
    """Put the levels of most mass first, where a draw's scan finds them soonest."""
    occupied = urn.occupied
    for end in range(1, urn.counts[_N_OCCUPIED]):
        for slot in range(end, 0, -1):
            earlier, later = occupied[slot - 1], occupied[slot]
            if (
                urn.available[earlier] * urn.bounds[earlier]
                >= urn.available[later] * urn.bounds[later]
            ):
                break
            _swap(occupied, slot - 1, slot)


@inlined
def _add_vertex(urn: DegreeUrn, vertex: int, degree: int) -> None:
    urn.degrees[vertex], urn.positions[vertex] = degree, urn.counts[_N_MEMBERS]
    urn.counts[_N_MEMBERS] += 1
    _move(urn, vertex, -1, int(urn.level_of[degree]))
    if vertex % _SORT_EVERY == 0:
        _sort_occupied(urn)


@inlined
def _add_end(urn: DegreeUrn, vertex: int) -> None:
    degree = urn.degrees[np.uint32(vertex)]
    urn.degrees[np.uint32(vertex)] = degree + 1
    if urn.level_of[degree + 1] != urn.level_of[degree]:
        _move(urn, vertex, int(urn.level_of[degree]), int(urn.level_of[degree + 1]))


class DegreeSampler(NamedTuple):
    """Attachment without replacement from a `DegreeUrn`."""

    block: Block
    urn: DegreeUrn

    def attach(self, edges: Vertices, schedule: Schedule) -> int:
        """Write the steps' edges from the top of ``edges``, and return their number."""
        return _attach(self.urn, self.block, edges, schedule)


def degree_sampler(plan: Plan, log_weights: Floats) -> DegreeSampler:
    """Return the sampler after the start graph, given the log weight of each degree."""
    urn = degree_urn(log_weights, plan.n_nodes)
    _add_start(urn, plan.start, plan.n_start)
    return DegreeSampler(new_block(plan.key, plan.usual + plan.usual // 4 + 1), urn)


@inlined
def _add_step(urn: DegreeUrn, step: Vertices, newcomer: int) -> None:
    for j in range(len(step)):
        _add_end(urn, step[j, 1])
    _add_vertex(urn, newcomer, len(step))


@jit
def _add_start(urn: DegreeUrn, edges: Vertices, n_start: int) -> None:
    """Load a graph by the moves that growing it would make, so that runs can be resumed."""
    first = 0
    while first < len(edges):
        source, target = edges[first, 0], edges[first, 1]
        for vertex in range(urn.counts[_N_MEMBERS], source):
            _add_vertex(urn, vertex, 0)
        last = first
        if source == urn.counts[_N_MEMBERS]:
            while last < len(edges) and edges[last, 0] == source > edges[last, 1]:
                last += 1
        if last > first:
            _add_step(urn, edges[first:last], source)
        else:
            for vertex in range(urn.counts[_N_MEMBERS], max(source, target) + 1):
                _add_vertex(urn, vertex, 0)
            _add_end(urn, target)
            _add_end(urn, source)
        first = max(last, first + 1)
    for vertex in range(urn.counts[_N_MEMBERS], n_start):
        _add_vertex(urn, vertex, 0)


@jit
def _attach(urn: DegreeUrn, block: Block, edges: Vertices, schedule: Schedule) -> int:
    n_edges = 0
    for index in range(schedule.n_steps):
        n, step = schedule.first_node + index, edges[n_edges : n_edges + size_of(schedule, index)]
        if index % BLOCK == 0:
            fill(block, n)
        n_drawn = n_used = 0
        while n_drawn < len(step):
            target = _propose(urn, block_uniform(block, n, n_used))
            n_used += 1
            if target != NO_VERTEX:
                step[np.uint64(n_drawn), 0], step[np.uint64(n_drawn), 1] = n, target
                n_drawn += 1
                if n_drawn < len(step):
                    urn.withhold()
        urn.release()
        _add_step(urn, step, n)
        n_edges += len(step)
    return n_edges
