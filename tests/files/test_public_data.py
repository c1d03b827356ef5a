import pytest

import netgrow as ng


@pytest.mark.parametrize(
    ("name", "options", "n_nodes", "n_edges", "time_column"),
    [
        ("temporal/CollegeMsg.txt", {}, 1899, 59835, 3),
        ("temporal/out.opsahl-ucsocial", {}, 1899, 59835, 4),
        ("temporal/facebook.dat", {}, 45813, 183412, 3),
        ("temporal/soc-sign-bitcoinalpha.csv", {}, 3783, 24186, 4),
        ("temporal/email-Eu-core-temporal.txt.gz", {"time": 3}, 986, 332334, 3),
        ("temporal/correspondence-data-1585.csv", {}, 13, 114, 4),
        ("snapshots/interactomeAdj.csv", {}, 230, 695, None),
        ("snapshots/G-c-elegans.txt", {}, 3869, 7815 + 3869, None),
        ("snapshots/as20000102.txt", {}, 6474, 13895, None),
        ("snapshots/bio-yeast.mtx", {}, 1458, 1948, None),
    ],
)
def test_tables(data, name, options, n_nodes, n_edges, time_column):
    history = ng.read(data / name, **options)
    assert (history.n_nodes, history.n_edges) == (n_nodes, n_edges)
    assert history.provenance.settings["time"] == time_column
    assert history.directed == ("opsahl" in name)


def test_citations_dated_by_paper(data):
    folder = data / "temporal"
    papers = folder / "dblp-graphics/papers.csv"
    dblp = ng.read(papers.with_name("citations.csv"), source=2, target=1, node_times=papers)
    assert (dblp.n_nodes, dblp.n_edges) == (19634, 66887)
    arxiv = ng.read(folder / "cit-HepPh.txt.gz", node_times=folder / "cit-HepPh-dates.txt")
    assert arxiv.provenance.n_undated_nodes == 34546 - 21739
    assert arxiv.n_edges + arxiv.provenance.n_undated == 421578


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("temporal/email-Eu-core-temporal.txt.gz", "Pass --time"),
        ("temporal/scimet-pajek/SciMet.net", "Pajek"),
        ("snapshots/YeastS.net", "Pajek"),
        ("snapshots/openflights_world.graphml.gz", "GraphML"),
    ],
)
def test_refused(data, name, message):
    with pytest.raises(ng.InputError, match=message):
        ng.read(data / name)
