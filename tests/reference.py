"""Slow, readable definitions to compare the compiled code with. They import none of it."""

import collections
import itertools
import math
from fractions import Fraction


def sequence_probability(weights, sequence, replace=False):
    """Successive draws from a dict of weights; uniform when all that is left weighs zero."""
    left, probability = dict(weights), Fraction(1)
    for vertex in sequence:
        if vertex not in left:
            return 0
        total = sum(left.values())
        probability *= Fraction(left[vertex]) / total if total else Fraction(1, len(left))
        if not replace:
            del left[vertex]
    return probability


def set_probability(weights, chosen, replace=False):
    weights = {vertex: Fraction(weight) for vertex, weight in weights.items()}
    orders = set(itertools.permutations(chosen))
    return sum(sequence_probability(weights, order, replace) for order in orders)


def log(fraction):
    """The log of a fraction that may be too small for a float."""
    return math.log(fraction.numerator) - math.log(fraction.denominator) if fraction else -math.inf


def degrees(edges, nodes, directed=False):
    counts = collections.Counter(end for edge in edges for end in edge[directed:])
    return {vertex: counts[vertex] for vertex in nodes}


def step_law(edges, n_nodes, weight, m, replace=False):
    """The probability of each sorted tuple of targets for one newcomer."""
    weights = {v: weight(d) for v, d in degrees(edges, range(n_nodes)).items()}
    if replace:
        outcomes = itertools.combinations_with_replacement(weights, m)
    else:
        outcomes = itertools.combinations(weights, min(m, n_nodes))
    law = {targets: set_probability(weights, targets, replace) for targets in outcomes}
    assert sum(law.values()) == 1
    return law


def choice_events(rows, weight, directed, node_times=None):
    """Return each event's probability, and what became of the rows (u, v, time)."""
    arrival = dict(node_times or {})
    for u, v, time in rows:
        for end in u, v:
            arrival[end] = min(arrival.get(end, time), time)
    present, probabilities, counts = set(), [], collections.Counter()
    for time in sorted({row[2] for row in rows}):
        batch = set()
        for u, v, _ in (row for row in rows if row[2] == time):
            edge = (u, v) if directed else (min(u, v), max(u, v))
            if u == v or edge in present | batch:
                counts["loops" if u == v else "repeats"] += 1
            else:
                batch.add(edge)
        old = {vertex for vertex, arrived in arrival.items() if arrived < time}
        events, n_scored = _score_batch(batch, present, old, weight, directed)
        probabilities += events
        counts.update(scored=n_scored, conditioned=len(batch) - n_scored)
        present |= batch
    assert counts.total() == len(rows)
    return probabilities, counts


def _score_batch(batch, present, old, weight, directed):
    weights = {v: Fraction(weight(d)) for v, d in degrees(present, old, directed).items()}
    links = present if directed else present | {(v, u) for u, v in present}

    def candidates(u):
        return {v: w for v, w in weights.items() if v != u and (u, v) not in links}

    sets, pairs = collections.defaultdict(list), []
    for u, v in batch:
        if not directed and u in old and v in old:
            first = {x: w for x, w in weights.items() if candidates(x)}
            pairs += [
                sum(
                    set_probability(first, [a]) * set_probability(candidates(a), [b])
                    for a, b in ((u, v), (v, u))
                )
            ]
        elif v in old:
            sets[u].append(v)
        elif u in old and not directed:
            sets[v].append(u)
    events = [set_probability(candidates(u), targets) for u, targets in sets.items()]
    return events + pairs, len(pairs) + sum(map(len, sets.values()))


def choice_log_likelihood(rows, weight, directed, node_times=None):
    return sum(map(log, choice_events(rows, weight, directed, node_times)[0]))
