"""Small histories that several test files use."""

from hypothesis import strategies as st

import netgrow as ng

# The example that docs/methods.md works through.
EXAMPLE = [
    (row[0], row[1], int(row[2]))
    for row in ["ab1", "bc2", "db3", "dc3", "ac4", "ef5", "ea5", "ca6", "ff6", "be7"]
]
KITE = [(0, 1), (1, 2), (1, 3), (2, 3)]
PATH = [(0, 1), (1, 2)]
STAR = [(0, 1), (0, 2), (0, 3)]

# Few vertices and times, so that ties, loops, repeats and saturated vertices are common.
random_rows = st.lists(
    st.tuples(st.integers(0, 6), st.integers(0, 6), st.integers(0, 9)), min_size=1, max_size=30
)
random_node_times = st.dictionaries(st.integers(0, 8), st.integers(-1, 9), max_size=4)


def from_rows(rows, directed=False, node_times=None):
    edges, times = [row[:2] for row in rows], [row[2] for row in rows]
    return ng.History.from_edges(edges, times, directed, node_times=node_times)


def snapshot(edges, n_nodes=0):
    return ng.History.from_edges(edges, nodes=range(n_nodes))


def with_step(edges, n_nodes, targets):
    """A start graph at time 0, and newcomer ``n_nodes`` with its targets at time 1."""
    rows = [(u, v, 0) for u, v in edges] + [(n_nodes, target, 1) for target in targets]
    return from_rows(rows, node_times=dict.fromkeys(range(n_nodes), 0))


def rows_of(history):
    ends = history.labels[history.edges].tolist()
    return [(u, v, time) for (u, v), time in zip(ends, history.times.tolist(), strict=True)]
