import networkx as nx
import numpy as np
import pytest

import netgrow as ng
from histories import KITE, snapshot


@pytest.mark.parametrize("directed", [False, True])
def test_each_point_agrees_with_networkx(directed):
    history = ng.ErdosRenyi(0.05, directed).grow(300, rng=1)
    graph = nx.empty_graph(300, nx.DiGraph if directed else nx.Graph)
    graph.add_edges_from(history.edges.tolist())
    path = ng.growth_path(history, n_points=6)
    assert path.n_nodes[[0, -1]].tolist() == [2, 300]
    for n, density, law in zip(path.n_nodes, path.density, path.degree_laws, strict=True):
        part = graph.subgraph(range(n))
        assert density == pytest.approx(nx.density(part))
        assert law == pytest.approx(np.array(nx.degree_histogram(part)) / n)


@pytest.mark.parametrize(
    ("model", "n_nodes", "densification", "is_sparse"),
    [
        (ng.BarabasiAlbert(3), 10_000, 1, True),
        (ng.Duplication(0.75, 1), 10_000, 1.5, True),
        (ng.ErdosRenyi(0.01), 5_000, 2, False),
        (ng.BarabasiAlbert(3), 20, np.nan, None),
    ],
)
def test_the_diagnosis(model, n_nodes, densification, is_sparse):
    path = ng.growth_path(model.grow(n_nodes, rng=1))
    assert path.densification == pytest.approx(densification, abs=0.05, nan_ok=True)
    assert path.to_dict()["is_sparse"] is is_sparse
    assert ("looks sparse" in " ".join(path.summary().split())) == bool(is_sparse)


def test_a_snapshot_has_no_path():
    assert snapshot(KITE).density() == 4 / 6
    with pytest.raises(ng.InputError, match="one time"):
        ng.growth_path(snapshot(KITE))
