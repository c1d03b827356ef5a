"""The parents that a duplicate may have had, and the probability of its neighbours."""

import math
from typing import NamedTuple

import numpy as np

from netgrow.core import progress
from netgrow.core.arrays import Floats, Offsets, Vertices
from netgrow.core.limits import require_room
from netgrow.kernels.adjacency import Adjacency, degree, link, neighbours, new_adjacency
from netgrow.kernels.grower import Size
from netgrow.kernels.jit import inlined, jit
from netgrow.kernels.sets import add_in_logs

SHARED, DEGREE, COUNT = range(3)
_WORK_PER_CALL = 2**24


class Parents(NamedTuple):
    """For each step, the vertices that neighbour one of its targets, grouped where alike.

    Step s has the ``targets`` from ``target_offsets[s]``, and the ``groups`` from
    ``offsets[s]``. A group's columns are `SHARED`, `DEGREE` and `COUNT`.
    """

    start_degrees: Offsets
    targets: Vertices
    target_degrees: Vertices
    target_offsets: Offsets
    offsets: Offsets
    groups: Vertices


class _Search(NamedTuple):
    adjacency: Adjacency
    n_shared: Vertices
    touched: Vertices
    rows: Offsets  # by degree, the group of those that share one target


def find_parents(
    start: Vertices, n_start: int, targets: Vertices, offsets: Offsets, *, whole_only: bool
) -> Parents:
    """Replay the steps. With ``whole_only``, keep the parents that neighbour every target."""
    n_steps = len(offsets) - 1
    n_nodes = n_start + n_steps
    search = _Search(
        new_adjacency(start, Size(n_nodes, len(start) + len(targets))),
        n_shared=np.zeros(n_nodes, np.int32),
        touched=np.empty(n_nodes, np.int32),
        rows=np.full(n_nodes, -1, np.int64),
    )
    parents = Parents(
        start_degrees=np.bincount(start.ravel(), minlength=n_start),
        targets=targets,
        target_degrees=np.empty(len(targets), np.int32),
        target_offsets=offsets,
        offsets=np.zeros(n_steps + 1, np.int64),
        groups=np.empty((0, 3), np.int32),
    )
    step = 0
    while step < n_steps:
        if (n_groups := int(parents.offsets[step])) + n_nodes > len(parents.groups):
            require_room(n_nodes, 36 * (n_groups + n_nodes))
            groups = np.empty((2 * (n_groups + n_nodes), 3), np.int32)
            groups[:n_groups] = parents.groups[:n_groups]
            parents = parents._replace(groups=groups)
        step = _find(search, parents, step, whole_only)
        progress.report("Finding parents", step / n_steps)
    return parents._replace(groups=parents.groups[: parents.offsets[-1]])


@jit
def _find(search: _Search, parents: Parents, first_step: int, whole_only: bool) -> int:
    adjacency, n_shared, groups, work = search.adjacency, search.n_shared, parents.groups, 0
    for step in range(first_step, len(parents.offsets) - 1):
        n, n_touched = len(parents.start_degrees) + step, 0
        first_group = n_groups = parents.offsets[step]
        if work > _WORK_PER_CALL or n_groups + n > len(groups):
            return step
        first, last = parents.target_offsets[step], parents.target_offsets[step + 1]
        for index in range(first, last):
            parents.target_degrees[index] = degree(adjacency, parents.targets[index])
            work += parents.target_degrees[index]
            for parent in adjacency.pool[neighbours(adjacency, parents.targets[index])]:
                search.touched[np.uint64(n_touched)] = parent
                n_touched += n_shared[np.uint64(parent)] == 0
                n_shared[np.uint64(parent)] += 1
        for parent in search.touched[:n_touched]:
            h, n_shared[np.uint64(parent)] = n_shared[np.uint64(parent)], 0
            if whole_only and h < last - first:
                continue
            d = degree(adjacency, parent)
            if h == 1 and search.rows[d] >= first_group:
                groups[search.rows[d], COUNT] += 1
                continue
            if h == 1:
                search.rows[d] = n_groups
            groups[n_groups, SHARED], groups[n_groups, DEGREE], groups[n_groups, COUNT] = h, d, 1
            n_groups += 1
        parents.offsets[step + 1] = n_groups
        for index in range(first, last):
            link(adjacency, n, parents.targets[index])
    return len(parents.offsets) - 1


def score_duplicates(parents: Parents, p: float, r: float) -> Floats:
    """Return the log-probability of each step of the (p, r) form."""
    out = np.empty(len(parents.offsets) - 1)
    counts = np.bincount(parents.start_degrees, minlength=len(parents.start_degrees) + len(out) + 1)
    top = int(parents.start_degrees.max())
    for steps in progress.chunks(len(out), 2**14):
        top = _score(parents, p, r, counts, top, steps, out)
    return out


@inlined
def _log_term(h: int, d: int, k: int, n: int, logs: tuple[float, float, float, float]) -> float:
    """Return ln p^h (1-p)^(d-h) q^(k-h) (1-q)^(n-d-k+h), with 0^0 = 1."""
    neighbouring = _times(h, logs[0]) + _times(d - h, logs[1])
    return neighbouring + _times(k - h, logs[2]) + _times(n - d - k + h, logs[3])


@inlined
def _times(power: int, log: float) -> float:
    return power * log if power else 0.0


@inlined
def _sum_strangers(counts: Offsets, top: int, n: int, ratio: float) -> tuple[int, float]:
    """Sum ``counts[d] * ratio ** d`` from its largest power; return that d, and the sum over it."""
    d, direction, ratio = (0, 1, ratio) if ratio <= 1 else (top, -1, 1 / ratio)
    while 0 <= d <= top and counts[d] == 0:
        d += direction
    first, total, power = d, 0.0, 1.0
    while 0 <= d <= top and power * n > 1e-14 * total:
        total, power, d = total + counts[np.uint64(d)] * power, power * ratio, d + direction
    return first, total


@jit
def _score(
    parents: Parents,
    p: float,
    r: float,
    counts: Offsets,
    top: int,
    steps: tuple[int, int],
    out: Floats,
) -> int:
    log_kept, log_lost = np.log(p), np.log1p(-p)
    for step in range(*steps):
        n = len(parents.start_degrees) + step
        degrees = parents.target_degrees[
            parents.target_offsets[step] : parents.target_offsets[step + 1]
        ]
        groups, k = parents.groups[parents.offsets[step] : parents.offsets[step + 1]], len(degrees)
        q = min(r / n, 1.0)
        logs = log_kept, log_lost, np.log(q), np.log1p(-q)
        largest, total = -math.inf, 0.0
        for row in range(len(groups)):
            h, d, count = groups[row, SHARED], groups[row, DEGREE], groups[row, COUNT]
            counts[d] -= count
            term = _log_term(h, d, k, n, logs)
            if term > -math.inf:
                largest, total = add_in_logs(largest, total, term, count)
        heaviest, multiple = _sum_strangers(counts, top, n, (1 - p) / (1 - q) if p < 1 else 0.0)
        term = _log_term(0, heaviest, k, n, logs)
        if multiple > 0 and term > -math.inf:
            largest, total = add_in_logs(largest, total, term, multiple)
        out[step] = largest + np.log(total / n)

        for row in range(len(groups)):
            counts[groups[row, DEGREE]] += groups[row, COUNT]
        for d in degrees:
            counts[d], counts[d + 1], top = counts[d] - 1, counts[d + 1] + 1, max(top, d + 1)
        counts[k], top = counts[k] + 1, max(top, k)
    return top
