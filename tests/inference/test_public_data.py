"""Reference values for the power rule, from a separate implementation."""

import numpy as np
import pytest

import netgrow as ng

# vertices, rows, repeats, scored, beta, its standard error, log-likelihood, that of uniform
MESSAGES = 1_899, 59_835, 45_997, 13_765, 0.73234, 0.00519, -159515.15, -170093.11
MESSAGES_DIRECTED = 1_899, 59_835, 39_539, 18_999, 0.69368, 0.00649, -125960.48, -131979.63
REFERENCE = {
    ("CollegeMsg.txt", False): MESSAGES,
    ("CollegeMsg.txt", True): MESSAGES_DIRECTED,
    ("out.opsahl-ucsocial", False): MESSAGES,
    ("out.opsahl-ucsocial", True): MESSAGES_DIRECTED,
    ("facebook.dat", False): (45_813, 183_412, 0, 178_053, 0.56637, 0.00163, -3027907.72, -3089733.50),
    ("facebook.dat", True): (45_813, 183_412, 0, 166_022, 0.72985, 0.00210, -1594130.37, -1650564.57),
    ("soc-sign-bitcoinalpha.csv", False): (3_783, 24_186, 10_062, 13_848, 0.96058, 0.00468, -148852.80, -168090.91),
    ("soc-sign-bitcoinalpha.csv", True): (3_783, 24_186, 0, 19_981, 0.95577, 0.00521, -130655.85, -145818.03),
    ("email-Eu-core-temporal.txt.gz", False): (986, 332_334, 316_270, 15_912, 0.79195, 0.00625, -185663.82, -195387.11),
    ("email-Eu-core-temporal.txt.gz", True): (986, 332_334, 307_405, 24_235, 0.87016, 0.00759, -146682.07, -154886.00),
    ("dblp-graphics/citations.csv", True): (19_634, 66_887, 0, 64_722, 0.81691, 0.00342, -491909.06, -516083.47),
}  # fmt: skip


def read(data, name, directed):
    path, options = data / "temporal" / name, {}
    if name.startswith("email"):
        options = {"time": 3}
    if name.startswith("dblp"):
        options = {"source": 2, "target": 1, "node_times": path.with_name("papers.csv")}
    return ng.read(path, directed=directed, **options)


@pytest.mark.parametrize(("name", "directed"), REFERENCE)
def test_the_reference_table(data, name, directed):
    *counts, beta, stderr, log_likelihood, uniform = REFERENCE[name, directed]
    history = read(data, name, directed)
    fit = ng.fit(history, "power")
    assert [fit.data.n_nodes, fit.data.n_rows, fit.data.n_repeats, fit.data.n_scored] == counts
    assert fit.params["beta"].estimate == pytest.approx(beta, abs=1e-4)
    assert fit.params["beta"].stderr == pytest.approx(stderr, abs=1e-5)
    assert fit.log_likelihood == pytest.approx(log_likelihood, rel=1e-7)
    assert ng.Uniform().log_likelihood(history) == pytest.approx(uniform, rel=1e-7)


@pytest.mark.parametrize(
    ("name", "gain"),
    [("CollegeMsg.txt", 0.86), ("facebook.dat", 0.26), ("email-Eu-core-temporal.txt.gz", 0.64)],
)
def test_held_out_gains(data, name, gain):
    (entry,) = ng.compare(read(data, name, False), ["power"]).ranking
    assert entry.held_out_gain == pytest.approx(gain, abs=0.005)


@pytest.mark.parametrize("directed", [False, True])
def test_shuffling_and_renaming_change_no_result(data, directed):
    history, rng = read(data, "soc-sign-bitcoinalpha.csv", directed), np.random.default_rng(1)
    order, names = rng.permutation(history.n_edges), rng.permutation(history.n_nodes).astype(str)
    changed = ng.History.from_edges(names[history.edges[order]], history.times[order], directed)
    for before, after in zip(ng.compare(history).ranking, ng.compare(changed).ranking, strict=True):
        assert after.fitted.values() == pytest.approx(before.fitted.values(), rel=1e-9)
        assert after.log_likelihood == pytest.approx(before.log_likelihood, rel=1e-13)
        assert after.held_out_gain == pytest.approx(before.held_out_gain, rel=1e-9)
