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

_SUBSET_COST = 100  # in pairs of equal entries
_MOST_SUBSETS = 2**21  # held at once
_TWICE = 2**32  # marks a pair that shares an entry which one of them repeats


class _Subsets(NamedTuple):
    """Subsets of positions in a list, sorted by group (their values) and then by list."""

    group: Array
    owner: Array
    last: Array  # position, among all lists
    run: Array  # of equal values at the end
    orders: Array  # in which equal values can be paired


class _Pairs(NamedTuple):
    """The lists, and for each target the lists that hold it."""

    targets: Vertices
    offsets: Offsets
    citers: Vertices
    starts: Offsets
    n_shared: Offsets
    touched: Vertices
    tally: Floats  # the lists that share so many entries, none of them twice
    polynomial: Floats


def count_matchings(targets: Vertices, offsets: Offsets) -> Floats:
    """Return the counts for i = 1, 2, ... in place of each sorted list's entries."""
    lengths, out = np.diff(offsets), np.zeros(len(targets))
    pair_cost = (np.bincount(targets).astype(float) ** 2).sum() / 2
    if _SUBSET_COST * np.exp2(np.minimum(lengths, 100)).sum() < pair_cost:
        owner, ones = np.argsort(lengths, kind="stable"), np.ones(len(lengths))
        empty = _Subsets(lengths[owner], owner, offsets[owner] - 1, 0 * ones, ones)
        _extend(targets, offsets, empty, 0, out)
        return out
    by_target, longest = np.argsort(targets, kind="stable"), lengths.max(initial=0)
    pairs = _Pairs(
        targets=targets,
        offsets=offsets,
        citers=np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)[by_target],
        starts=np.append(0, np.cumsum(np.bincount(targets))),
        n_shared=np.zeros(len(lengths), np.int64),
        touched=np.empty(len(lengths) + 1, np.int32),
        tally=np.zeros(longest + 1),
        polynomial=np.empty(longest + 1),
    )
    for owners in progress.chunks(len(lengths), 2**8, "Comparing out-lists"):
        _by_pairs(pairs, owners, out)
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
def _by_pairs(pairs: _Pairs, owners: tuple[int, int], out: Floats) -> None:
    targets, offsets, n_shared, tally = pairs.targets, pairs.offsets, pairs.n_shared, pairs.tally
    for owner in range(*owners):
        own, counts = targets[offsets[owner] : offsets[owner + 1]], out[offsets[owner] :]
        n_touched = 0
        for index, target in enumerate(own):
            previous, is_repeat = -1, index > 0 and own[index - 1] == target
            for other in pairs.citers[pairs.starts[target] : pairs.starts[target + 1]]:
                if other >= owner:
                    break
                pairs.touched[np.uint64(n_touched)] = other
                shared = n_shared[np.uint64(other)]
                n_shared[np.uint64(other)] = shared + 1 | _TWICE * (is_repeat | (other == previous))
                n_touched, previous = n_touched + (shared == 0), other
        for other in pairs.touched[:n_touched]:
            shared, n_shared[np.uint64(other)] = n_shared[np.uint64(other)], 0
            if offsets[other + 1] - offsets[other] != len(own):
                continue
            if shared < _TWICE:
                tally[shared] += 1
                continue
            theirs = targets[offsets[other] : offsets[other + 1]]
            for i in range(_match(own, theirs, pairs.polynomial)):
                counts[i] += pairs.polynomial[i + 1]
        for shared in range(1, len(own) + 1):
            ways, tally[shared] = tally[shared], 0.0
            for i in range(shared if ways else 0):
                ways *= (shared - i) / (i + 1)
                counts[i] += ways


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
