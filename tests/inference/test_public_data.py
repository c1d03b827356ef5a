"""Reference values for the power rule, from a separate implementation."""

import numpy as np
import pytest

import netgrow as ng

FILES = {
    "messages": "CollegeMsg.txt",
    "konect": "out.opsahl-ucsocial",
    "facebook": "facebook.dat",
    "bitcoin": "soc-sign-bitcoinalpha.csv",
    "email": "email-Eu-core-temporal.txt.gz",
    "dblp": "dblp-graphics/citations.csv",
}
# By (data, directed): vertices, rows, repeats, scored, beta, its standard error, and the
# log-likelihoods of power and of uniform.
REFERENCE = {
    ("messages", 0): (1899, 59835, 45997, 13765, 0.73234, 0.00519, -159515.15, -170093.11),
    ("messages", 1): (1899, 59835, 39539, 18999, 0.69368, 0.00649, -125960.48, -131979.63),
    ("facebook", 0): (45813, 183412, 0, 178053, 0.56637, 0.00163, -3027907.72, -3089733.50),
    ("facebook", 1): (45813, 183412, 0, 166022, 0.72985, 0.00210, -1594130.37, -1650564.57),
    ("bitcoin", 0): (3783, 24186, 10062, 13848, 0.96058, 0.00468, -148852.80, -168090.91),
    ("bitcoin", 1): (3783, 24186, 0, 19981, 0.95577, 0.00521, -130655.85, -145818.03),
    ("email", 0): (986, 332334, 316270, 15912, 0.79195, 0.00625, -185663.82, -195387.11),
    ("email", 1): (986, 332334, 307405, 24235, 0.87016, 0.00759, -146682.07, -154886.00),
    ("dblp", 1): (19634, 66887, 0, 64722, 0.81691, 0.00342, -491909.06, -516083.47),
}
REFERENCE |= {("konect", directed): REFERENCE["messages", directed] for directed in (0, 1)}


def read(data, name, directed):
    path, options = data / "temporal" / FILES[name], {}
    if name == "email":
        options = {"time": 3}
    if name == "dblp":
        options = {"source": 2, "target": 1, "node_times": path.with_name("papers.csv")}
    return ng.read(path, directed=bool(directed), **options)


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
    ("name", "gain"), [("messages", 0.86), ("facebook", 0.26), ("email", 0.64)]
)
def test_held_out_gains(data, name, gain):
    (entry,) = ng.compare(read(data, name, False), ["power"]).ranking
    assert entry.held_out_gain == pytest.approx(gain, abs=0.005)


@pytest.mark.parametrize("directed", [False, True])
def test_shuffling_and_renaming_change_no_result(data, directed):
    history, rng = read(data, "bitcoin", directed), np.random.default_rng(1)
    order, names = rng.permutation(history.n_edges), rng.permutation(history.n_nodes).astype(str)
    changed = ng.History.from_edges(names[history.edges[order]], history.times[order], directed)
    for before, after in zip(ng.compare(history).ranking, ng.compare(changed).ranking, strict=True):
        assert after.name == before.name
        assert before.fitted.log_likelihood(changed) == pytest.approx(
            before.log_likelihood, rel=1e-13
        )
        # Slopes by differences magnify the rounding, where there are several parameters.
        close = 1e-9 if len(before.params) < 2 else 1e-4
        assert after.fitted.values() == pytest.approx(before.fitted.values(), rel=close)
        assert after.held_out_gain == pytest.approx(before.held_out_gain, rel=close)


@pytest.mark.parametrize(
    ("name", "directed", "prototype"),
    [("messages", 0, 2.47), ("email", 0, 1.62), ("bitcoin", 0, 0), ("email", 1, 0), ("dblp", 1, 0)],
)
def test_the_best_mixture_doubles_the_gain_of_degree(data, name, directed, prototype):
    comparison = ng.compare(read(data, name, directed))
    assert all(entry.converged for entry in comparison.ranking)
    least = max(2 * comparison["power"].held_out_gain, prototype)
    assert comparison.ranking[0].held_out_gain > least
