"""The law of one step of each model, found by listing everything that its process can do.

A law maps the sorted edges of a step to their probability.
"""

import collections
import itertools
import math
from fractions import Fraction

import numpy as np
from scipy import linalg, stats

import netgrow as ng
import reference


def canonical(edges, directed):
    return tuple(sorted(tuple(e if directed else sorted(e, reverse=True)) for e in edges))


def step_law(model, graph):
    law = collections.defaultdict(float)
    edges = list(map(tuple, graph.edges.tolist()))
    for added, p in PROCESSES[type(model)](model, edges, graph.n_nodes, graph):
        if p:
            law[canonical(added, graph.directed)] += float(p)
    assert math.isclose(sum(law.values()), 1)
    return dict(law)


def coins(probabilities):
    """Yield each subset of a dict's keys, each kept independently."""
    for kept in itertools.product([False, True], repeat=len(probabilities)):
        chances = (
            p if keep else 1 - p for p, keep in zip(probabilities.values(), kept, strict=True)
        )
        yield list(itertools.compress(probabilities, kept)), math.prod(chances)


def sizes(count, n):
    """Yield a count's values up to n, which also stands for those above."""
    law = stats.randint(count, count + 1) if isinstance(count, int) else count.law
    yield from ((k, law.pmf(k)) for k in range(n))
    yield n, law.sf(n - 1)


def by_weight(weights, model, n):
    for k, chance in sizes(model.count, 9 if model.with_replacement else n):
        choose = (
            itertools.combinations_with_replacement
            if model.with_replacement
            else itertools.combinations
        )
        for targets in choose(range(n), k) if chance else ():
            p = reference.set_probability(weights, targets, model.with_replacement)
            yield [(n, v) for v in targets], chance * p


def undirected_weight(weight):
    def process(model, edges, n, graph):
        degrees = reference.degrees(edges, range(n))
        return by_weight({v: weight(model, d, v, graph) for v, d in degrees.items()}, model, n)

    return process


def price(model, edges, n, _):
    cited = reference.degrees(edges, range(n), directed=True)
    weights = {
        v: model.rho / n + (1 - model.rho) * d / len(edges) if edges else 1
        for v, d in cited.items()
    }
    return by_weight(weights, model, n)


def erdos_renyi(model, edges, n, _):
    slots = [(n, v) for v in range(n)] + [(v, n) for v in range(n) if model.directed]
    return coins(dict.fromkeys(slots, model.theta))


def copying(model, edges, n, _):
    for prototype in range(n):
        entries = [
            [(v, model.delta), *((w, (1 - model.delta) / n) for w in range(n))]
            for u, v in edges
            if u == prototype
        ]
        for drawn in itertools.product(*entries):
            yield [(n, v) for v, _ in drawn], math.prod(p for _, p in drawn) / n


def duplication(model, edges, n, _):
    q = min(1, getattr(model, "r", 0) / n)
    for parent in range(n):
        chances = {v: model.p if {(parent, v), (v, parent)} & set(edges) else q for v in range(n)}
        yield from (([(n, v) for v in kept], p / n) for kept, p in coins(chances))


def connected_duplication(model, edges, n, graph):
    successes = [(added, p) for added, p in duplication(model, edges, n, graph) if added]
    return ((added, p / sum(p for _, p in successes)) for added, p in successes)


def scale_free(model, edges, n, _):
    def shares(end, delta):
        return [
            (sum(e[end] == v for e in edges) + delta) / (len(edges) + delta * n) for v in range(n)
        ]

    sources, targets = shares(0, model.delta_out), shares(1, model.delta_in)
    for v in range(n):
        yield [(n, v)], model.alpha * targets[v]
        yield [(v, n)], model.gamma * sources[v]
        yield from (([(u, v)], model.beta * sources[u] * targets[v]) for u in range(n))


def walk_law(model, graph):
    """Return the probability of each origin, and of each end given the origin."""
    links = np.zeros((graph.n_nodes, graph.n_nodes))
    np.add.at(links, tuple(graph.edges.T), 1)
    links += links.T
    degrees, identity = links.sum(axis=1), np.eye(graph.n_nodes)
    hop = np.where(degrees[:, None], links / np.maximum(degrees, 1)[:, None], identity)
    named = {"uniform": np.ones(graph.n_nodes), "size-biased": degrees}
    origins = model.origin(graph) if callable(model.origin) else named[model.origin]
    if isinstance(model, ng.BloemReddyOrbanz):
        return origins / origins.sum(), hop @ linalg.expm(model.lam * (hop - identity)), links
    length = model.length(graph) if callable(model.length) else model.length
    law = (
        stats.randint(length, length + 1)
        if isinstance(length, int)
        else getattr(length, "law", length)
    )
    ends, power = 0, identity
    for chance in np.trim_zeros(law.pmf(np.arange(80)), "b"):
        ends, power = ends + chance * power, power @ hop
    return origins / origins.sum(), ends, links


def walk(model, edges, n, graph):
    origins, ends, links = walk_law(model, graph)
    alpha, simple = getattr(model, "alpha", 0), getattr(model, "simple", None)
    for u in range(n):
        yield [(n, u)], origins[u] * alpha
        for v in range(n):
            is_back = u == v if simple is None else simple and (u == v or links[u, v])
            yield [(n, u) if is_back else (u, v)], origins[u] * (1 - alpha) * max(ends[u, v], 0)


def aging_weight(model, degree, vertex, graph):
    nu = int(model.nu) if model.nu.is_integer() else model.nu
    return degree * Fraction(graph.n_nodes - vertex) ** -nu


PROCESSES = {
    ng.ErdosRenyi: erdos_renyi,
    ng.BarabasiAlbert: undirected_weight(lambda model, d, *_: d + model.delta),
    ng.NonlinearAttachment: undirected_weight(lambda model, d, *_: d**model.beta),
    ng.Fitness: undirected_weight(
        lambda model, d, v, _: d * model.fitness.values[v] ** model.strength
    ),
    ng.Aging: undirected_weight(aging_weight),
    type(ng.from_weight(max)): undirected_weight(
        lambda model, d, v, g: model.function(d, g.n_nodes - v)
    ),
    ng.Price: price,
    ng.Copying: copying,
    ng.Duplication: duplication,
    ng.ConnectedDuplication: connected_duplication,
    ng.DirectedScaleFree: scale_free,
    ng.RandomWalk: walk,
    ng.BloemReddyOrbanz: walk,
}
