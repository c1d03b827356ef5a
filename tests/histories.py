"""Small histories that several test files use."""

import numpy as np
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


_ODD = ["007", "7", "NA", "=1+1", "'=a", "'%41", "<b>", "1.0", "2e+3", " a", "", "e\u0301", "&#38;"]
_LABELS = [
    st.integers(-(2**63) + 1, 2**63 - 1),
    st.sampled_from([*_ODD, "source", "#", "% x", "---", "a\r\nb", str(2**64)])
    | st.text(max_size=4),
]
_TIMES = [
    (st.integers(-(2**62), 2**62), np.int64),
    (st.integers(1_600_000_000_000_000_000, 1_600_000_000_000_000_003), np.int64),
    (st.floats(allow_nan=False, allow_infinity=False), np.float64),
    (st.integers(-1900, 7000), "datetime64[Y]"),
    (st.integers(-(10**6), 10**6), "datetime64[D]"),
    (st.integers(-(10**10), 10**10), "datetime64[s]"),
    (st.integers(-(10**16), 10**16), "datetime64[us]"),
    (st.integers(-(2**62), 2**62), "datetime64[ns]"),
]


@st.composite
def odd_histories(draw):
    """Histories with the labels, times and attributes that a file is likeliest to change."""
    labels = draw(st.lists(draw(st.sampled_from(_LABELS)), min_size=1, max_size=5, unique=True))
    ticks, dtype = draw(st.sampled_from(_TIMES))
    label = st.sampled_from(labels)
    edges = draw(st.lists(st.tuples(label, label), max_size=5))
    times = np.array([draw(ticks) for _ in range(len(edges) + len(labels))], dtype)
    arrivals = dict(zip(labels, times[len(edges) :], strict=True))
    history = ng.History.from_edges(
        edges, times[: len(edges)], draw(st.booleans()), node_times=arrivals
    )
    attributes = {
        "mass": st.floats(allow_nan=False, allow_infinity=False),
        "town": st.sampled_from(["=x", "<i>", " y"]),
    }
    names = draw(st.sets(st.sampled_from(sorted(attributes))))
    return history.with_attributes(
        **{name: {draw(label): draw(attributes[name])} for name in sorted(names)}
    )
