"""How much each out-list has in common with the earlier ones of its length.

For each vertex and each i, this counts the ways to pair i of its entries with equal entries
of one earlier list. Short lists are best counted by the subsets that recur, at a cost of at
most 2^k each, and long ones by the pairs of lists that share a target.
"""

from typing import NamedTuple

import numpy as np

from netgrow.core import progress
from netgrow.core.arrays import Array, Floats, Offsets, Vertices
from netgrow.kernels.jit import jit

_SUBSET_COST = 20  # in comparisons of two entries
_MOST_SUBSETS = 2**21  # held at once


class _Subsets(NamedTuple):
    """Subsets of positions in a list, sorted by group (their values) and then by list."""

    group: Array
    owner: Array
    last: Array  # position, among all lists
    run: Array  # of equal values at the end
    orders: Array  # in which equal values can be paired


def count_matchings(targets: Vertices, offsets: Offsets) -> Floats:
    """Return the counts for i = 1, 2, ... in place of each sorted list's entries."""
    lengths, out = np.diff(offsets), np.zeros(len(targets))
    pair_cost = (np.bincount(targets).astype(float) ** 2).sum() / 2 * lengths.max(initial=0)
    if _SUBSET_COST * np.exp2(np.minimum(lengths, 100)).sum() < pair_cost:
        owner, ones = np.argsort(lengths, kind="stable"), np.ones(len(lengths))
        empty = _Subsets(lengths[owner], owner, offsets[owner] - 1, 0 * ones, ones)
        _extend(targets, offsets, empty, 0, out)
        return out
    by_target = np.argsort(targets, kind="stable")
    citers = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)[by_target]
    starts = np.append(0, np.cumsum(np.bincount(targets)))
    seen, polynomial = np.full(len(lengths), -1, np.int32), np.empty(lengths.max(initial=0) + 1)
    for owners in progress.chunks(len(lengths), 2**8, "Comparing out-lists"):
        _by_pairs(targets, offsets, citers, starts, seen, polynomial, owners, out)
    return out


def _extend(targets: Vertices, offsets: Offsets, subsets: _Subsets, size: int, out: Floats) -> None:
    """Count every way to add later positions to some subsets."""
    n_later = offsets[subsets.owner + 1] - subsets.last - 1
    cuts = np.flatnonzero(np.diff(subsets.group)) + 1
    if n_later.sum() > _MOST_SUBSETS and len(cuts):
        for part in slice(cut := cuts[len(cuts) // 2]), slice(cut, None):
            _extend(targets, offsets, _Subsets(*(array[part] for array in subsets)), size, out)
        return
    if not n_later.any():
        return
    progress.report("Comparing out-lists")
    parent = np.repeat(np.arange(len(n_later)), n_later)
    last = np.arange(len(parent)) - (np.cumsum(n_later) - n_later - subsets.last - 1)[parent]
    keys = subsets.group[parent] * len(offsets) + targets[last]
    order = np.argsort(keys, kind="stable")
    parent, last, keys = parent[order], last[order], keys[order]
    owner = subsets.owner[parent]
    run = subsets.run[parent] * (targets[last] == targets[subsets.last[parent]]) + 1
    orders = subsets.orders[parent] * run

    is_new_group = np.diff(keys, prepend=-1) != 0
    is_new_owner, index = is_new_group | (np.diff(owner, prepend=-1) != 0), np.arange(len(keys))
    n_earlier = np.maximum.accumulate(index * is_new_owner) - np.maximum.accumulate(
        index * is_new_group
    )
    np.add.at(out, offsets[owner] + size, n_earlier * orders)
    group = np.cumsum(is_new_group)
    recurs = (np.bincount(group, n_earlier) > 0)[group]
    longer = _Subsets(*(array[recurs] for array in (group, owner, last, run, orders)))
    _extend(targets, offsets, longer, size + 1, out)


@jit
def _by_pairs(
    targets: Vertices,
    offsets: Offsets,
    citers: Vertices,
    starts: Offsets,
    seen: Vertices,
    polynomial: Floats,
    owners: tuple[int, int],
    out: Floats,
) -> None:
    for owner in range(*owners):
        own = targets[offsets[owner] : offsets[owner + 1]]
        for target in own:
            for other in citers[starts[target] : starts[target + 1]]:
                if other >= owner:
                    break
                if seen[other] != owner and offsets[other + 1] - offsets[other] == len(own):
                    seen[other] = owner
                    n_shared = _match(own, targets[offsets[other] : offsets[other + 1]], polynomial)
                    for i in range(n_shared):
                        out[offsets[owner] + i] += polynomial[i + 1]


@jit
def _match(first: Vertices, second: Vertices, polynomial: Floats) -> int:
    """Write the number of matchings of each size between two lists; return the largest."""
    polynomial[0], top, i, j = 1.0, 0, 0, 0
    while i < len(first) and j < len(second):
        value, a, c = min(first[i], second[j]), 0, 0
        while i < len(first) and first[i] == value:
            i, a = i + 1, a + 1
        while j < len(second) and second[j] == value:
            j, c = j + 1, c + 1
        for size in range(top + min(a, c), 0 if a and c else top, -1):
            total, ways = polynomial[size] if size <= top else 0.0, 1.0
            for k in range(1, min(a, c, size) + 1):
                ways *= (a - k + 1) * (c - k + 1) / k
                total += ways * polynomial[size - k] if size - k <= top else 0.0
            polynomial[size] = total
        top += min(a, c)
    return top
