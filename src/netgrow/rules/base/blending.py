"""The probability of each event under a mixture, from those under its terms."""

import functools
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

import numpy as np

from netgrow.core import progress
from netgrow.core.arrays import Floats, Offsets, Vertices, log
from netgrow.kernels import sets
from netgrow.kernels.anchored_sets import Detours, score_anchored
from netgrow.kernels.events import LogWeights
from netgrow.kernels.trail_scores import Reach, find_reach
from netgrow.kernels.trails import LARGEST_ANCHORED
from netgrow.rules.base.events import Events, Scores
from netgrow.rules.base.rule import Rule
from netgrow.rules.base.walking import WalkRule

_TINY = 1e-140  # the product of two is still a normal number
_N_REMEMBERED = 8  # a fit changes one term at a time, and returns to the others


class _Draws(NamedTuple):
    """`LogWeights` as the probabilities of a first draw, with each pair's own."""

    chosen: Floats
    rest: Floats
    first: Floats
    second: Floats
    pairs: Floats


def blend(events: Events, bases: Mapping[Rule, float], walks: Mapping[WalkRule, float]) -> Scores:
    """Score a mixture, given the shares of the rules that draw by weight and of the walks."""
    base_share, draws = sum(bases.values()), map(events.derived(_remembering), bases)
    relative = [share / base_share for share in bases.values()]
    base = _Draws(*(_mixed(relative, arrays) for arrays in zip(*draws, strict=True)))
    if not walks:
        return Scores(events.score_sets(log(base.chosen), log(base.rest)), log(base.pairs))

    shares, found = list(walks.values()), events.derived(_found, tuple(walks))
    walked = _mixed(shares, [reach.pairs for reach in found.reaches])
    is_open = _mixed(shares, [reach.pair_is_open for reach in found.reaches])
    second = walked + (1 - base_share - is_open) * base.second
    second *= base.first
    pairs = log(base_share * base.pairs + second[:, 0] + second[:, 1])

    offsets, scores = events.table.set_targets, np.empty(len(base.rest))
    if len(found.anchored) < len(scores):
        walked = _mixed(shares, [reach.targets for reach in found.reaches])
        is_open = _mixed(shares, [reach.set_is_open for reach in found.reaches])
        outside = np.maximum(is_open - np.add.reduceat(walked, offsets[:-1]), 0)
        chosen = walked + np.repeat(1 - is_open, np.diff(offsets)) * base.chosen
        rest = (outside + (1 - is_open) * base.rest) * (base.rest > 0)
        rest[found.anchored] = 0  # which skips them
        scores = events.score_sets(log(chosen), log(rest))
    if len(found.anchored):
        is_open = _mixed(shares, [reach.anchor_is_open for reach in found.reaches])
        detours = Detours(is_open, found.offsets, found.places, _mixed(shares, found.masses))
        arrays = base.chosen, np.log(base.chosen), base.rest
        buffers = events.new_scratch(), np.empty(LARGEST_ANCHORED)
        for first, last in progress.chunks(len(found.anchored), 2**14):
            score_anchored(found.anchored[first:last], offsets, arrays, detours, *buffers, scores)
    return Scores(scores, pairs)


def _mixed(shares: list[float], arrays: Iterable[Floats]) -> Floats:
    terms = (share * array for share, array in zip(shares, arrays, strict=True))
    mixed: Floats = functools.reduce(np.ndarray.__iadd__, terms)
    return mixed


def _remembering(events: Events) -> Callable[[Rule], _Draws]:
    @functools.lru_cache(_N_REMEMBERED)
    def draws(rule: Rule) -> _Draws:
        logs = LogWeights(*map(np.array, rule.weigh(events)))
        has_rest = logs.rest > -np.inf
        sets.normalize(logs.chosen, events.table.set_targets, logs.rest)
        chosen, rest, first, second = (np.maximum(np.exp(x, out=x), _TINY, out=x) for x in logs)
        both = first * second
        return _Draws(chosen, rest * has_rest, first, second, both[:, 0] + both[:, 1])

    return draws


class _Found(NamedTuple):
    """Several walks' reaches, with their matrices of anchors over one pattern of entries."""

    reaches: list[Reach]
    anchored: Offsets  # the sets
    offsets: Offsets
    places: Vertices
    masses: Floats


def _found(events: Events, walks: tuple[WalkRule, ...]) -> _Found:
    reaches = [events.derived(_reach, walk) for walk in walks]
    rows, width = np.arange(len(events.table.targets) + 1), 2**16
    keys = [np.repeat(rows[:-1], np.diff(r.offsets)) * width + r.places for r in reaches]
    ordered = np.sort(np.concatenate(keys), kind="stable")
    pattern = ordered[np.diff(ordered, prepend=-1) > 0]
    masses = np.zeros((len(walks), len(pattern)))
    for row, own, reach in zip(masses, keys, reaches, strict=True):
        row[np.searchsorted(pattern, own)] = reach.masses
    offsets = np.searchsorted(pattern, rows * width)
    anchored = np.flatnonzero(reaches[0].is_anchored)
    return _Found(reaches, anchored, offsets, (pattern % width).astype(np.int32), masses)


def _reach(events: Events, walk: WalkRule) -> Reach:
    return find_reach(events.table, walk.route())
