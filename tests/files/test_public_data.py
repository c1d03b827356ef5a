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
        ("snapshots/YeastS.net", {}, 2361, 7182, None),
        ("snapshots/openflights_world.graphml.gz", {}, 3179, 18617, None),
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


def test_pajek_citations_dated_by_partition(data):
    folder = data / "temporal/scimet-pajek"
    history = ng.read(folder / "SciMet.net", node_times=folder / "SciMetPY.clu")
    assert (history.n_nodes, history.n_edges, history.directed) == (3084, 10416, True)
    assert (history.node_times[0], history.last_time) == (1978, 2000)
    assert "--source 2 --target 1" in history.provenance.objection


def test_two_copies_give_one_fit(data):
    plain, konect = (
        ng.fit(ng.read(data / "temporal" / name, directed=False), "power")
        for name in ("CollegeMsg.txt", "out.opsahl-ucsocial")
    )
    assert plain.log_likelihood == konect.log_likelihood


def test_simple_edges(data):
    assert ng.info(data / "snapshots/as20000102.txt").n_edges == 12572


def test_bare_numbers_could_be_weights(data):
    with pytest.raises(ng.InputError, match="Pass --time"):
        ng.read(data / "temporal/email-Eu-core-temporal.txt.gz")
