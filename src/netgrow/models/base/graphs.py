"""Start graphs, and the times of what is added to them."""

import functools
from collections.abc import Sequence

import numpy as np

from netgrow.core.arrays import Vertices
from netgrow.core.history import History, Timeline
from netgrow.core.limits import require_room
from netgrow.core.provenance import Provenance
from netgrow.core.times import following

Edges = Sequence[tuple[int, int]]


def start_graph(edges: Edges | Vertices, n_nodes: int, *, directed: bool = False) -> History:
    """Return a graph that is all there at time 0."""
    array = np.asarray(edges, np.int32).reshape(-1, 2)
    timeline = Timeline(np.zeros(len(array), np.int64), np.zeros(n_nodes, np.int64))
    return History(array, n_nodes, directed, Provenance(), timeline)


def complete_graph(n_nodes: int, *, directed: bool = False) -> History:
    """Return a start graph with every edge, listed by source and then by target."""
    require_room(n_nodes, 40 * n_nodes**2)
    present = ~np.eye(n_nodes, dtype=bool) if directed else np.tri(n_nodes, k=-1, dtype=bool)
    edges = np.ascontiguousarray(np.argwhere(present), np.int32)
    return start_graph(edges, n_nodes, directed=directed)


def with_newcomers(start: History, edges: Vertices, n_nodes: int, source: Provenance) -> History:
    """Continue a graph by steps that each bring a vertex and its edges."""
    timeline = functools.partial(_by_newcomer, start.timeline, edges, n_nodes)
    return start.continued(edges, n_nodes, timeline, source)


def with_edges(start: History, edges: Vertices, n_nodes: int, source: Provenance) -> History:
    """Continue a graph by steps that each bring one edge, and perhaps one of its ends."""
    timeline = functools.partial(_by_edge, start.timeline, edges)
    return start.continued(edges, n_nodes, timeline, source)


def with_step(graph: History, added: Edges, n_nodes: int) -> History:
    """Continue a graph by one step of any kind."""
    time = following(graph.node_times, graph.times, 1)
    timeline = Timeline(
        np.append(graph.times, time.repeat(len(added))),
        np.append(graph.node_times, time.repeat(n_nodes - graph.n_nodes)),
    )
    edges = np.concatenate([graph.edges, np.array(added, np.int32).reshape(-1, 2)])
    return graph.continued(edges, n_nodes, timeline, graph.provenance)


def _by_newcomer(start: Timeline, edges: Vertices, n_nodes: int) -> Timeline:
    arrivals = following(start.nodes, start.edges, n_nodes - len(start.nodes))
    node_times = np.concatenate([start.nodes, arrivals])
    times = node_times.take(np.maximum(edges[:, 0], edges[:, 1]))
    times[: len(start.edges)] = start.edges
    return Timeline(times, node_times)


def _by_edge(start: Timeline, edges: Vertices) -> Timeline:
    added = edges[len(start.edges) :]
    times = following(start.nodes, start.edges, len(added))
    later = np.append(len(start.nodes) - 1, np.maximum(added[:, 0], added[:, 1]))
    arrivals = times[np.diff(np.maximum.accumulate(later)) > 0]
    return Timeline(np.concatenate([start.edges, times]), np.concatenate([start.nodes, arrivals]))
