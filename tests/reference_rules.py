"""The rules beyond degree, from their definitions in the manual. Nothing compiled is used."""

import collections
import itertools
import math
from typing import NamedTuple

from netgrow import rules

FIRST_AGES = sorted({math.ceil(2 ** (k / 2)) for k in range(40)})


class Batch(NamedTuple):
    """What a batch finds, and what it adds."""

    index: int
    old: set
    links: list  # (source, target, batch)
    sets: dict
    pairs: list


def batches(history):
    rows = list(zip(history.edges.tolist(), history.times.tolist(), strict=True))
    links, seen, index = [], set(), 0
    for time in sorted({time for _, time in rows}):
        new = {tuple(e if history.directed else sorted(e)[::-1]) for e, t in rows if t == time}
        if not (new := sorted((u, v) for u, v in new - seen if u != v)):
            continue
        old = {v for v, arrived in enumerate(history.node_times) if arrived < time}
        sets, pairs = collections.defaultdict(list), []
        for u, v in new:
            if u in old and not history.directed:
                pairs.append((u, v))
            elif v in old:
                sets[u].append(v)
        yield Batch(index, old, list(links), sets, pairs)
        links, seen, index = links + [(u, v, index) for u, v in new], seen | set(new), index + 1


def lists(batch, vertex, kind, directed):
    """Return a vertex's links of a kind, oldest first, each with its batch."""
    kinds = {"out": [0], "in": [1]}.get(kind if directed else "any", [0, 1])
    return [
        (link[1 - end], link[2]) for link in batch.links for end in kinds if link[end] == vertex
    ]


class ProductWeights:
    """Called once for each batch, in order."""

    def __init__(self, product, history):
        self.history, self.parts = history, getattr(product, "parts", [product])
        self.variance = sum(p.variance for p in self.parts if isinstance(p, rules.Fitness))
        has_age = any(isinstance(part, rules.AgeRule) for part in self.parts)
        self.first_ages = FIRST_AGES if has_age else [2**k for k in range(20)]
        self.born, self.fitness, self.gained = {}, {}, set()
        self.chosen, self.expected = collections.Counter(), collections.Counter()

    def plain(self, batch, v):
        age = batch.index - self.born[v] + 1
        low, high = next((a, b) for a, b in itertools.pairwise(self.first_ages) if age < b)
        degree, log = len(lists(batch, v, "in", self.history.directed)), 0
        for part in self.parts:
            if isinstance(part, rules.DegreeRule):
                log += part.table(degree)[degree]
            elif isinstance(part, rules.AgeRule):
                log += part.log_decay(math.sqrt(low * (high - 1)))
            elif isinstance(part, rules.Covariate):
                log += part.effect * self.history.attributes[part.attribute][v]
        return math.exp(log)

    def __call__(self, batch):
        gaining = slice(int(self.history.directed), 2)
        gained = {v for link in batch.links if link[2] == batch.index - 1 for v in link[gaining]}
        for v in batch.old:
            if (
                v in gained
                or batch.index - self.born.setdefault(v, batch.index) + 1 in self.first_ages
            ):
                self.born.setdefault(v, batch.index)
                self.fitness[v] = (1 + self.variance * self.chosen[v]) / (
                    1 + self.variance * self.expected[v]
                )
        plain = {v: self.plain(batch, v) for v in batch.old}
        weights = {v: plain[v] * self.fitness[v] for v in batch.old}
        draws = [*itertools.chain(*batch.sets.values(), *batch.pairs)]
        self.chosen.update(draws)
        self.expected.update({v: len(draws) * w / sum(weights.values()) for v, w in plain.items()})

        def for_chooser(u):
            result = dict(weights)
            for part in (p for p in self.parts if isinstance(p, rules.Same) and u is not None):
                kinds = self.history.attributes[part.attribute]
                for v in (v for v in result if kinds[v] == kinds[u]):
                    result[v] *= math.exp(part.homophily)
            return result

        return for_chooser


def recency_weights(rule, history):
    def at(batch):
        def for_chooser(u):
            decay = rule.chooser_decay if u is None else rule.decay
            weights = dict.fromkeys(batch.old, rule.baseline)
            for source, target, index in batch.links:
                age = sum(link[2] > index for link in batch.links)
                typical = next(4**k for k in range(20) if age < 4**k) // 2
                weight = (1 + typical / (decay * rule.scale)) ** -decay
                weights[source] += weight * (rule.outgoing if history.directed else 1)
                weights[target] += weight
            return weights

        return for_chooser

    return at


def walk_ends(walk, batch, start, hops, directed):
    most = int(2048 ** (1 / len(walk.HOPS)))
    masses = {start: 1.0}
    for kind in hops:
        before, masses = masses, collections.Counter()
        for vertex, mass in before.items():
            links = lists(batch, vertex, kind, directed)
            since = links[-min(walk.MEMORY, most) :][0][1] if links else 0
            latest = [v for v, index in links if index >= since]
            if len(latest) > most:
                latest = [v for v, index in links if index > since]
            for v in latest:
                masses[v] += mass / len(latest)
    return masses


def normalized(weights, allowed):
    total = sum(weights.get(v, 0) for v in allowed)
    return {v: weights.get(v, 0) / total for v in allowed} if total else None


def event_probabilities(rule, history):
    """Return the probability of each event, in no particular order."""
    rule = rule.completed()
    terms = (
        dict(zip(rule.parts, rule.shares, strict=True))
        if isinstance(rule, rules.Mixture)
        else {rule: 1}
    )
    walks = {part: share for part, share in terms.items() if isinstance(part, rules.WalkRule)}
    weighers = {
        part: (recency_weights if isinstance(part, rules.Recency) else ProductWeights)(
            part, history
        )
        for part in terms.keys() - walks.keys()
    }
    return [
        probability
        for batch in batches(history)
        for probability in _score(
            batch, {w(batch): terms[p] for p, w in weighers.items()}, walks, history.directed
        )
    ]


def _score(batch, bases, walks, directed):
    def candidates(u):
        if u is None:
            return {v for v in batch.old if candidates(v)}
        return batch.old - {u, *(v for v, _ in lists(batch, u, "out", directed))}

    def base(u):
        laws = [(share, normalized(weights(u), candidates(u))) for weights, share in bases.items()]
        return {v: sum(s * law[v] for s, law in laws) / sum(bases.values()) for v in candidates(u)}

    def walked(walk, u, anchor=None):
        if lists(batch, u, "any", directed):
            ends = walk_ends(walk, batch, u, walk.HOPS, directed)
        else:
            ends = {} if anchor is None else walk_ends(walk, batch, anchor, walk.HOPS[1:], directed)
            ends.pop(anchor, None)
        return normalized(ends, candidates(u)) or base(u)

    for pair in batch.pairs:
        yield sum(
            sum(
                s * normalized(w(None), candidates(None))[u] * normalized(w(u), candidates(u))[v]
                for w, s in bases.items()
            )
            + sum(share * base(None)[u] * walked(walk, u)[v] for walk, share in walks.items())
            for u, v in (pair, pair[::-1])
        )
    for u, targets in batch.sets.items():
        laws = {}
        for anchor in None, *targets:
            parts = [
                (sum(bases.values()), base(u)),
                *((s, walked(w, u, anchor)) for w, s in walks.items()),
            ]
            laws[anchor] = {v: sum(s * law[v] for s, law in parts) for v in candidates(u)}
        total = 0
        for first, *later in itertools.permutations(targets):
            probability, left = laws[None][first], candidates(u) - {first}
            for v in later:
                probability, left = probability * normalized(laws[first], left)[v], left - {v}
            total += probability
        yield total
