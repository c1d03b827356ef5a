"""Urns made of other urns: one for each end of a pair, or a mixture with walks."""

from typing import NamedTuple

import numpy as np

from netgrow.core.arrays import Flags, Floats, Offsets
from netgrow.kernels.events import EventTable
from netgrow.kernels.jit import inlined, jit, uncached
from netgrow.kernels.philox import Stream, next_uniform
from netgrow.kernels.regrown import MAX_ATTEMPTS, Regrown, n_candidates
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
from netgrow.kernels.urn import NO_VERTEX, Urn, draw_candidate

BY_END = -1
_TERM, _N_DRAWN, _LAST = range(3)
_NO_TERM = -1
_draw_base = uncached(draw_candidate)  # a twin, or numba would take the call for recursion


class Either(NamedTuple):
    """``head`` while ``choice`` holds ``key``, and otherwise ``tail``.

    With the key `BY_END`, the head draws the first end of a pair, and the tail all else.
    """

    head: Urn
    tail: Urn
    key: int
    choice: Offsets  # one value

    @jit
    def advance(self, graph: Regrown, batch: int) -> None:
        """Take in the vertices and edges that the previous batch left."""
        self.head.advance(graph, batch)
        self.tail.advance(graph, batch)

    @jit
    def draw(self, graph: Regrown, chooser: int, stream: Stream) -> int:
        """Return a vertex that is not withheld, or `NO_VERTEX` if none is left."""
        if self.key == BY_END:
            self.choice[0] = BY_END * (chooser == NO_VERTEX)
        if self.choice[0] == self.key:
            return self.head.draw(graph, chooser, stream)
        return self.tail.draw(graph, chooser, stream)

    @jit
    def withhold(self) -> None:
        """Keep the vertex just drawn out of the draws until the next `release`."""
        if self.choice[0] == self.key:
            self.head.withhold()
        else:
            self.tail.withhold()

    @jit
    def release(self) -> None:
        """Put back every withheld vertex."""
        self.head.release()
        self.tail.release()


class MixedUrn(NamedTuple):
    """Draws by one term, and starts over, term included, if the set already has the vertex."""

    bases: Urn  # the terms that draw by weight, one of which `choice` picks
    choice: Offsets
    shares: Floats  # cumulative: of those terms, then of the walks
    hops: Offsets  # by walk: their number, the memory, its limit, then the hops
    trails: Trails
    sizes: Offsets  # of each chooser's set in this batch
    schedule: tuple[Offsets, Offsets, Offsets]  # batch_sets, choosers and set sizes
    drawn: Offsets
    is_drawn: Flags
    state: Offsets
    by_mark: Floats

    @jit
    def advance(self, graph: Regrown, batch: int) -> None:
        """Take in the vertices and edges that the previous batch left."""
        self.bases.advance(graph, batch)
        if len(self.hops):
            extend(self.trails, graph, batch)
        batch_sets, choosers, sizes = self.schedule
        for s in range(batch_sets[batch], batch_sets[batch + 1]):
            self.sizes[choosers[s]] = sizes[s]

    @jit
    def draw(self, graph: Regrown, chooser: int, stream: Stream) -> int:
        """Return a candidate that is not withheld, or `NO_VERTEX` if none is left."""
        state = self.state
        if chooser != NO_VERTEX and state[_N_DRAWN] == n_candidates(graph, chooser):
            return NO_VERTEX
        for _ in range(MAX_ATTEMPTS):
            # Both ends of a pair are drawn by one term.
            term = _pick(self.shares, stream) if state[_TERM] == _NO_TERM else state[_TERM]
            state[_TERM] = term if chooser == NO_VERTEX else _NO_TERM
            state[_LAST] = _draw_by(self, term, graph, chooser, stream)
            if not self.is_drawn[state[_LAST]]:
                return state[_LAST]
        graph.is_stuck[0] = True
        return NO_VERTEX

    @jit
    def withhold(self) -> None:
        """Keep the vertex just drawn out of the draws until the next `release`."""
        self.drawn[self.state[_N_DRAWN]] = self.state[_LAST]
        self.is_drawn[self.state[_LAST]] = True
        self.state[_N_DRAWN] += 1

    @jit
    def release(self) -> None:
        """Put back every withheld vertex."""
        for vertex in self.drawn[: self.state[_N_DRAWN]]:
            self.is_drawn[vertex] = False
        self.state[_N_DRAWN] = 0


@inlined
def _pick(cumulative: Floats, stream: Stream) -> int:
    index, place = 0, next_uniform(stream) * cumulative[-1]
    while index < len(cumulative) - 1 and cumulative[index] <= place:
        index += 1
    return index


@inlined
def _draw_by(urn: MixedUrn, term: int, graph: Regrown, chooser: int, stream: Stream) -> int:
    n_bases = len(urn.shares) - len(urn.hops)
    if term >= n_bases:
        vertex = NO_VERTEX if chooser == NO_VERTEX else _walk(urn, term - n_bases, chooser, stream)
        if vertex != NO_VERTEX:
            return vertex
        term = _pick(urn.shares[:n_bases], stream)
    urn.choice[0] = term
    vertex = _draw_base(urn.bases, graph, chooser, stream)
    urn.bases.release()
    return vertex


@inlined
def _walk(urn: MixedUrn, walk: int, chooser: int, stream: Stream) -> int:
    trails, row = urn.trails, urn.hops[walk]
    route = Route(row[3 : 3 + row[0]], row[1], row[2])
    if has_links(trails, chooser):
        mark_links(trails, chooser, RULED_OUT)
        vertex = _draw_end(urn, ends_of(trails, route, chooser, 0), stream)
        mark_links(trails, chooser, CANDIDATE)
        return vertex
    if not urn.state[_N_DRAWN] or urn.sizes[chooser] > LARGEST_ANCHORED:
        return NO_VERTEX
    trails.marks[urn.drawn[0]] = RULED_OUT
    vertex = _draw_end(urn, ends_of(trails, route, urn.drawn[0], 1), stream)
    trails.marks[urn.drawn[0]] = CANDIDATE
    return vertex


@inlined
def _draw_end(urn: MixedUrn, listed: tuple[int, int], stream: Stream) -> int:
    trails, vertex = urn.trails, NO_VERTEX
    place = next_uniform(stream) * tally(trails, listed, urn.by_mark)
    for index in range(listed[1]):
        if place >= 0 and trails.marks[trails.ends[listed[0], index]] == CANDIDATE:
            vertex, place = trails.ends[listed[0], index], place - trails.masses[listed[0], index]
    return vertex


def mixed_urn(table: EventTable, bases: list[Urn], routes: list[Route], shares: Floats) -> MixedUrn:
    """Return an empty urn, given the shares of the terms that draw by weight, then of the walks."""
    choice, joined = np.zeros(1, np.int64), bases[-1]
    for key, head in enumerate(bases[:-1]):
        joined = Either(head, joined, key, choice)
    hops = np.zeros((len(routes), 3 + max((len(r.hops) for r in routes), default=0)), np.int64)
    for row, route in zip(hops, routes, strict=True):
        row[: 3 + len(route.hops)] = len(route.hops), route.memory, route.most, *route.hops
    return MixedUrn(
        bases=joined,
        choice=choice,
        shares=np.cumsum(shares),
        hops=hops,
        trails=new_trails(table),
        sizes=np.zeros(table.n_nodes, np.int64),
        schedule=(table.batch_sets, table.choosers.astype(np.int64), np.diff(table.set_targets)),
        drawn=np.empty(table.n_nodes, np.int64),
        is_drawn=np.zeros(table.n_nodes, np.bool_),
        state=np.array([_NO_TERM, 0, 0]),
        by_mark=np.empty(FIRST_TARGET),
    )
