"""Fitting. No Python library does it, so the baseline is igraph growing as many edges."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

import netgrow as ng
import peers
from timing import Case, netgrow


def messages(n_edges: int) -> ng.History:
    """Return a history like a message log: old vertices choose, and each edge has its time."""
    n_present = 10 + np.arange(n_edges) / 8
    ends = np.random.default_rng().random((n_edges, 2)) * n_present[:, None]
    return ng.replay(ng.History.from_edges(ends.astype(int), np.arange(n_edges)), ng.Power(0.8))


def cases(folder: Path) -> Iterator[Case]:
    for n, beta in (10**4, 0.5), (10**6, 0.5), (10**6, 1), (10**6, 1.5):
        history = ng.NonlinearAttachment(5, beta).grow(n)
        yield Case(
            f"fit power, {5 * n:,} edges grown with beta={beta}",
            partial(ng.fit, history, "power"),
            peers.igraph_nonlinear(n, 5, beta),
            target=1 if n == 10**6 else None,
        )
    history, peer = ng.BarabasiAlbert(5).grow(10**6), peers.igraph_nonlinear(10**6, 5, 1)
    yield Case(
        "fit barabasi-albert, 5,000,000 edges", partial(ng.fit, history, "barabasi-albert"), peer
    )

    for n_edges in 10**5, 10**6:
        history, peer = messages(n_edges), peers.igraph_nonlinear(n_edges // 5, 5, 0.8)
        yield Case(f"fit power, {n_edges:,} messages", partial(ng.fit, history, "power"), peer)

    for n in 10**4, 10**5, 10**6:
        path, peer = folder / "edges.csv", peers.igraph_nonlinear(n, 5, 0.5)
        netgrow(
            "simulate", "nonlinear-attachment", "--nodes", n, "--m", 5, "--beta", 0.5, "-o", path
        )()
        for verb in ["fit", "analyze"][: 2 if n < 10**6 else 1]:
            yield Case(f"`netgrow {verb}`, {5 * n:,} edges", netgrow(verb, path), peer)

    if data := os.environ.get("NETGROW_DATA"):
        path, peer = (
            Path(data, "temporal/CollegeMsg.txt"),
            peers.igraph_nonlinear(59_835 // 5, 5, 0.5),
        )
        yield Case(f"`netgrow analyze {path.name}`", netgrow("analyze", path), peer)
