"""Where a walk would have led in each of a history's events. No parameter changes it."""

from typing import NamedTuple

import numpy as np

from netgrow.core import progress
from netgrow.core.arrays import Flags, Floats, Offsets, Vertices
from netgrow.kernels.events import EventTable
from netgrow.kernels.jit import inlined, jit
from netgrow.kernels.trails import (
    CANDIDATE,
    FIRST_TARGET,
    LARGEST_ANCHORED,
    RULED_OUT,
    Route,
    Trails,
    ends_of,
    extend,
    has_links,
    mark_links,
    new_trails,
    tally,
)


class Reach(NamedTuple):
    """The probability that a walk ends at each choice, given that it ends at a candidate.

    A chooser with no links walks on from the first target that it draws, its *anchor*.

    Attributes
    ----------
    pairs, pair_is_open
        With each end as the chooser: the other's probability, and 1 if any candidate has one.
    targets, set_is_open
        The same for sets.
    is_anchored, anchor_is_open
        Whether each set's chooser walks from an anchor, and 1 for the targets that lead anywhere.
    offsets, places, masses
        A sparse matrix, from each target as the anchor to the places in its set that it leads to.
    """

    pairs: Floats
    pair_is_open: Floats
    targets: Floats
    set_is_open: Floats
    is_anchored: Flags
    anchor_is_open: Floats
    offsets: Offsets
    places: Vertices
    masses: Floats


def find_reach(table: EventTable, route: Route) -> Reach:
    """Follow a walk from every chooser."""
    sizes, n_targets = np.diff(table.set_targets), len(table.targets)
    room = int(np.square(sizes[sizes <= LARGEST_ANCHORED]).sum())  # untouched pages cost nothing
    reach = Reach(
        pairs=np.zeros(table.pairs.shape),
        pair_is_open=np.zeros(table.pairs.shape),
        targets=np.zeros(n_targets),
        set_is_open=np.zeros(len(sizes)),
        is_anchored=np.zeros(len(sizes), np.bool_),
        anchor_is_open=np.zeros(n_targets),
        offsets=np.zeros(n_targets + 1, np.int64),
        places=np.empty(room, np.int32),
        masses=np.empty(room),
    )
    trails, by_mark = new_trails(table), np.empty(FIRST_TARGET + sizes.max(initial=1))
    for batches in progress.chunks(len(table.n_old), 2**14):
        _follow(table, trails, route, by_mark, batches, reach)
    n_entries = reach.offsets[-1]
    return reach._replace(places=reach.places[:n_entries], masses=reach.masses[:n_entries])


@inlined
def _from_chooser(
    trails: Trails, route: Route, chooser: int, by_mark: Floats, out: Floats
) -> float:
    mark_links(trails, chooser, RULED_OUT)
    total = tally(trails, ends_of(trails, route, chooser, 0), by_mark[: FIRST_TARGET + len(out)])
    mark_links(trails, chooser, CANDIDATE)
    for place in range(len(out) if total else 0):
        out[place] = by_mark[FIRST_TARGET + place] / total
    return total > 0


@inlined
def _from_anchors(
    table: EventTable, trails: Trails, route: Route, s: int, by_mark: Floats, reach: Reach
) -> None:
    first, last = table.set_targets[s], table.set_targets[s + 1]
    for index in range(first, last):
        anchor, entry = table.targets[index], reach.offsets[index]
        mark, trails.marks[anchor] = trails.marks[anchor], RULED_OUT
        listed = ends_of(trails, route, anchor, 1)
        total = tally(trails, listed, by_mark[: FIRST_TARGET + last - first])
        trails.marks[anchor], reach.anchor_is_open[index] = mark, total > 0
        for place in range(last - first):
            if by_mark[FIRST_TARGET + place]:
                reach.places[entry] = place
                reach.masses[entry] = by_mark[FIRST_TARGET + place] / total
                entry += 1
        reach.offsets[index + 1] = entry


@jit
def _follow(
    table: EventTable,
    trails: Trails,
    route: Route,
    by_mark: Floats,
    batches: tuple[int, int],
    reach: Reach,
) -> None:
    for batch in range(*batches):
        extend(trails, table, batch)
        for p in range(table.batch_pairs[batch], table.batch_pairs[batch + 1]):
            for end in range(2):
                chooser, target = table.pairs[p, end], table.pairs[p, 1 - end]
                trails.marks[target], out = FIRST_TARGET, reach.pairs[p, end : end + 1]
                reach.pair_is_open[p, end] = _from_chooser(trails, route, chooser, by_mark, out)
                trails.marks[target] = CANDIDATE

        for s in range(table.batch_sets[batch], table.batch_sets[batch + 1]):
            chooser, first, last = table.choosers[s], table.set_targets[s], table.set_targets[s + 1]
            for index in range(first, last):
                trails.marks[table.targets[index]] = FIRST_TARGET + index - first
                reach.offsets[index + 1] = reach.offsets[first]
            if has_links(trails, chooser):
                out = reach.targets[first:last]
                reach.set_is_open[s] = _from_chooser(trails, route, chooser, by_mark, out)
            elif 1 < last - first <= LARGEST_ANCHORED:
                reach.is_anchored[s] = True
                _from_anchors(table, trails, route, s, by_mark, reach)
            for index in range(first, last):
                trails.marks[table.targets[index]] = CANDIDATE
