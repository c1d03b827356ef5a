"""Redraw a history's choices from an urn, keeping its schedule."""

from netgrow.kernels.events import EventTable, last_edges
from netgrow.kernels.jit import inlined, jit
from netgrow.kernels.philox import Stream, seek
from netgrow.kernels.regrown import MAX_ATTEMPTS, Regrown, add_edge
from netgrow.kernels.urn import NO_VERTEX, Urn, draw_candidate


@inlined
def _add_pair(urn: Urn, stream: Stream, graph: Regrown, n_edges: int) -> int:
    for _ in range(MAX_ATTEMPTS):
        chooser = draw_candidate(urn, graph, NO_VERTEX, stream)
        urn.release()
        target = draw_candidate(urn, graph, chooser, stream)
        urn.release()
        if add_edge(graph, chooser, target, n_edges) > n_edges:
            return n_edges + 1
    graph.is_stuck[0] = True
    return n_edges


@jit
def replay(
    table: EventTable, urn: Urn, stream: Stream, graph: Regrown, batches: tuple[int, int]
) -> None:
    """Draw some batches, unless one keeps drawing what it already has."""
    for batch in range(*batches):
        n_old, n_edges, graph.batch[0] = table.n_old[batch], graph.batch_edges[batch], batch
        urn.advance(graph, batch)
        for index in last_edges(graph, batch):
            for end in range(1 if table.directed else 2):
                graph.n_links[graph.edges[index, end]] += 1
        seek(stream, batch)

        n_open = n_old * (n_old - 1) // 2 - n_edges
        for _ in range(min(table.batch_pairs[batch + 1] - table.batch_pairs[batch], n_open)):
            n_edges = _add_pair(urn, stream, graph, n_edges)
            if graph.is_stuck[0]:
                return

        for s in range(table.batch_sets[batch], table.batch_sets[batch + 1]):
            source = int(table.choosers[s])
            for _ in range(table.set_targets[s + 1] - table.set_targets[s]):
                target = draw_candidate(urn, graph, source, stream)
                if graph.is_stuck[0]:
                    return
                if target != NO_VERTEX:
                    n_edges = add_edge(graph, source, target, n_edges)
            urn.release()

        for index in range(table.batch_edges[batch], table.batch_edges[batch + 1]):
            source, target = int(table.edges[index, 0]), int(table.edges[index, 1])
            if target >= n_old and (table.directed or source >= n_old):
                n_edges = add_edge(graph, source, target, n_edges)
        graph.batch_edges[batch + 1] = n_edges
