"""The rules beyond degree, as multiples of the time to fit `power` to the same history."""

import os
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import netgrow as ng
from inference import messages
from timing import best_time, duration, judged

COLUMNS = ["History", "`power`", "`kernel`", "`kernel*fitness`", "`compare`", "Held-out gains"]
TARGETS = {"kernel": 3, "kernel*fitness": 20, "compare": 100}

# Each public history's file and options; the citations run from column 2 to column 1.
CITED_FIRST = {"directed": True, "source": 2, "target": 1}
PUBLIC = {
    "CollegeMsg": ("CollegeMsg.txt", None, {}),
    "facebook": ("facebook.dat", None, {}),
    "bitcoin alpha": ("soc-sign-bitcoinalpha.csv", None, {}),
    "email-Eu": ("email-Eu-core-temporal.txt.gz", None, {"time": 3}),
    "dblp-graphics": ("dblp-graphics/citations.csv", "dblp-graphics/papers.csv", CITED_FIRST),
    "cit-HepPh": ("cit-HepPh.txt.gz", "cit-HepPh-dates.txt", {}),
    "SciMet": ("scimet-pajek/SciMet.net", "scimet-pajek/SciMetPY.clu", CITED_FIRST),
}


def histories() -> Iterator[tuple[str, Callable[[], ng.History]]]:
    for n_edges in 10**5, 10**6, 5 * 10**6:
        yield f"Barabási–Albert, {n_edges:,}", partial(ng.BarabasiAlbert(5).grow, n_edges // 5)
    for n_edges in 10**5, 10**6:
        hubs = ng.NonlinearAttachment(5, 1.3)
        yield f"Hubs (β = 1.3), {n_edges:,}", partial(hubs.grow, n_edges // 5)
    for n_edges in 10**5, 10**6:
        yield f"Messages, {n_edges:,}", partial(messages, n_edges)
    folder = Path(os.environ.get("NETGROW_DATA", ""), "temporal")
    for name, (file, nodes, options) in PUBLIC.items() if "NETGROW_DATA" in os.environ else ():
        read = partial(ng.read, folder / file, node_times=nodes and folder / nodes, **options)
        yield name, read
        if not nodes:
            yield f"{name}, directed", partial(read, directed=True)


def row(name: str, make: Callable[[], ng.History]) -> list[str]:
    for small in messages(500), ng.Price(3, 0.5).grow(200):
        ng.compare(small)  # compiles
    history = make()
    unit = best_time(partial(ng.fit, history, "power"), fewest_runs=1)
    rules = list(TARGETS)[:2]
    seconds = {rule: best_time(partial(ng.fit, history, rule), fewest_runs=1) for rule in rules}
    started = time.perf_counter()
    comparison = ng.compare(history)
    seconds["compare"] = time.perf_counter() - started
    cells = [
        judged(f"{duration(spent)}, {spent / unit:.3g}x", spent <= TARGETS[work] * unit)
        for work, spent in seconds.items()
    ]
    gains = comparison["power"].held_out_gain, comparison.ranking[0].held_out_gain
    return [name, duration(unit), *cells, "{:.2f}, {:.2f}".format(*gains)]


def rows() -> Iterator[tuple[str, Callable[[], list[str]]]]:
    return ((name, partial(row, name, make)) for name, make in histories())
