"""How well planted mechanisms are named and estimated, and how often a false change is found.

Usage: python benchmarks/recovery.py [RUNS] [PATTERN]. The seeds are drawn anew each time.
"""

import random
import re
import sys
from collections import Counter
from collections.abc import Iterator

import igraph
import networkx as nx
import numpy as np

import netgrow as ng
from netgrow import rules

N = 10_000
DEGREE = {"power", "linear"}
COPYING = {"copying", "linear+copying"}


def by_number(edges, *, directed: bool = False) -> ng.History:
    """Return another library's graph, whose vertices are numbered by arrival."""
    edges = np.array(list(edges))
    return ng.History.from_edges(edges, edges.max(axis=1), directed)


def messages(*, directed: bool = False) -> ng.History:
    """Return a schedule in which old vertices choose, and each edge has its own time."""
    n_present = 10 + np.arange(4 * N) / 4
    ends = np.random.default_rng().random((4 * N, 2)) * n_present[:, None]
    return ng.History.from_edges(ends.astype(int), np.arange(4 * N), directed)


def with_attributes(history: ng.History) -> ng.History:
    rng = np.random.default_rng()
    n = history.n_nodes
    return history.with_attributes(x=rng.normal(size=n), field=rng.integers(5, size=n))


def igraph_barabasi(**options) -> ng.History:
    igraph.set_random_number_generator(random)
    graph = igraph.Graph.Barabasi(N, 3, **options)
    return by_number(graph.get_edgelist(), directed=graph.is_directed())


MIXTURE = rules.Mixture([ng.Power(0.7), rules.Recency(1.5, 10), rules.Walk()], [0.4, 0.3, 0.3])
SOCIAL = rules.Mixture([ng.Power(0.7), rules.Walk(), rules.Reciprocation()], [0.5, 0.3, 0.2])

# A history, and the names that count as its mechanism.
PLANTED = {
    "uniform": (lambda: ng.NonlinearAttachment(3, 0).grow(N), {"uniform"}),
    "Barabási–Albert": (lambda: ng.BarabasiAlbert(3).grow(N), DEGREE),
    "Barabási–Albert, m=1": (lambda: ng.BarabasiAlbert(1).grow(N), DEGREE),
    "networkx Barabási–Albert": (lambda: by_number(nx.barabasi_albert_graph(N, 3).edges), DEGREE),
    "igraph Barabási, directed": (lambda: igraph_barabasi(directed=True), DEGREE),
    "igraph nonlinear": (
        lambda: igraph_barabasi(power=0.6, outpref=True, zero_appeal=1e-9),
        DEGREE,
    ),
    "nonlinear, beta=1.2": (lambda: ng.NonlinearAttachment(3, 1.2).grow(N), {"power"}),
    "Price": (lambda: ng.Price(3, 0.4).grow(N), DEGREE),
    "power, old vertices": (lambda: ng.replay(messages(), ng.Power(0.8)), DEGREE),
    "Bianconi–Barabási": (lambda: ng.Fitness(3).grow(N), {"fitness"}),
    "aging, nu=0.5": (lambda: ng.Aging(3, 0.5).grow(N), {"aging"}),
    "aging, nu=1.5": (lambda: ng.Aging(3, 1.5).grow(N), {"aging"}),
    "networkx Holme–Kim": (lambda: by_number(nx.powerlaw_cluster_graph(N, 3, 0.5).edges), {"walk"}),
    "networkx duplication": (
        lambda: by_number(nx.duplication_divergence_graph(N, 0.4).edges),
        COPYING,
    ),
    "copying model": (lambda: ng.Copying(3, 0.6).grow(N), COPYING),
    "recency, old vertices": (lambda: ng.replay(messages(), rules.Recency()), {"recency"}),
    "mixture": (lambda: ng.replay(messages(), MIXTURE), {MIXTURE.name}),
    "mixture, directed": (lambda: ng.replay(messages(directed=True), SOCIAL), {SOCIAL.name}),
}

# A schedule, and the rule that is planted on it and fitted.
COVERED = {
    "aging": (lambda: ng.BarabasiAlbert(3).grow(N), ng.Power(0.8) * rules.Aging(0.5)),
    "fitness": (lambda: ng.BarabasiAlbert(3).grow(N), ng.Power(0.6) * rules.Fitness(0.5)),
    "recency": (messages, rules.Recency()),
    "walk": (lambda: ng.BarabasiAlbert(3).grow(N), rules.Mixture([rules.Walk()], [0.7, 0.3])),
    "mixture": (messages, MIXTURE),
    "attributes": (
        lambda: with_attributes(messages(directed=True)),
        ng.Power(0.5) * rules.Covariate("x", 0.4) * rules.Same("field", 1.0),
    ),
}

# A model, the rule that is fitted once its times fall in 20 periods, and the planted values.
COARSE = {
    "beta=0.5": (ng.NonlinearAttachment(3, 0.5), "power", {"beta": 0.5}),
    "beta=1": (ng.BarabasiAlbert(3), "power", {"beta": 1}),
    "beta=1.2": (ng.NonlinearAttachment(3, 1.2), "power", {"beta": 1.2}),
    "delta=2": (ng.BarabasiAlbert(3, 2), "linear", {"delta": 2}),
    "nu=0.5": (ng.Aging(3, 0.5), "aging", {"beta": 1, "nu": 0.5}),
}


def coarse_rows(name: str, n_runs: int) -> Iterator[str]:
    model, rule, planted = COARSE[name]
    histories = (model.grow(N) for _ in range(n_runs))
    fits = [ng.fit(ng.History.from_edges(h.edges, h.times * 20 // N), rule) for h in histories]
    for key, truth in planted.items():
        bias = np.mean([fit.params[key].estimate for fit in fits]) - truth
        stderr = np.mean([fit.params[key].stderr for fit in fits])
        left = np.mean([fit.corrected.get(key, np.nan) for fit in fits]) - truth
        after = "none" if np.isnan(left) else f"{left:+.4f}"
        yield f"| {name} | `{rule}`, `{key}` | {stderr:.4f} | {bias:+.4f} | {after} |"


def main(runs: str = "100", pattern: str = "") -> None:
    n_runs = int(runs)
    print("| Grown by | Named first | Otherwise |\n|---|--:|---|")
    for name, (grow, names) in PLANTED.items():
        if re.search(pattern, f"named {name}"):
            firsts = Counter(ng.compare(grow()).ranking[0].name for _ in range(n_runs))
            n_right = sum(firsts.pop(right, 0) for right in names)
            others = ", ".join(f"`{other}` {count}" for other, count in firsts.most_common())
            print(f"| {name} | {n_right} of {n_runs} | {others} |", flush=True)

    print("\n| Rule | Coverage of each interval | Change reported |\n|---|--:|--:|")
    for name, (schedule, rule) in COVERED.items():
        if re.search(pattern, f"covered {name}"):
            covered, n_changed = Counter(), 0
            for _ in range(n_runs):
                fit = ng.fit(history := ng.replay(schedule(), rule), rule.name)
                covered.update({k: e.allows(rule.values()[k]) for k, e in fit.params.items()})
                n_changed += ng.changes(history, fit.fitted, n_periods=1).pvalue <= 0.05
            low, high = (f(covered.values()) / n_runs for f in (min, max))
            print(f"| {name} | {low:.1%} to {high:.1%} | {n_changed / n_runs:.1%} |", flush=True)

    print("\n| Grown with | Fitted | Std. error | Bias | Corrected |\n|---|---|--:|--:|--:|")
    for name in COARSE:
        if re.search(pattern, f"coarse {name}"):
            print(*coarse_rows(name, n_runs), sep="\n", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
