"""Every model of the catalogue, simulated and fitted through files."""

import json
from pathlib import Path

import pytest

import netgrow as ng
from netgrow.files.values import read_values
from netgrow.files.words import read_words
from netgrow.models import MODELS

NETWORKS = {
    "erdos-renyi": {"theta": 0.004},  # leaves vertices isolated
    "barabasi-albert": {"m": "poisson(2, loc=1)", "delta": 1},
    "nonlinear-attachment": {"m": 2, "beta": 0.5},
    "fitness": {"m": 2, "fitness": "beta(1, 3)"},
    "aging": {"m": 2, "nu": 0.5},
    "price": {"c": 2, "rho": 0.4},
    "copying": {"c": 3, "delta": 0.6},
    "duplication": {"p": 0.3, "r": 0.5},
    "connected-duplication": {"p": 0.4},
    "directed-scale-free": {"alpha": 0.3, "beta": 0.5, "gamma": 0.2},
    "random-walk": {"origin": "size-biased", "length": 2},
    "bloem-reddy-orbanz": {"alpha": 0.4, "lam": 2},
}


@pytest.fixture
def result(run):
    def result(line):
        status, output, errors = run(f"{line} --json")
        assert status == 0, errors
        return json.loads(output, parse_constant=pytest.fail)

    return result


def assert_recovered(fit, model):
    assert fit["converged"]
    for name, found in fit["params"].items():
        low, high = found["interval"]
        assert abs(found["estimate"] - getattr(model, name)) < high - low


@pytest.mark.parametrize("name", sorted(MODELS.keys() - {"simon", "multiplicative-growth"}))
def test_simulate_continue_and_fit_a_network(result, name):
    model = MODELS[name](**NETWORKS[name])
    line = f"simulate {name} --seed 1 " + " ".join(
        f"--{k} '{v}'" for k, v in NETWORKS[name].items()
    )
    result(f"{line} --steps 100 -o start.txt")
    result(f"{line} --steps 300 --start start.txt -o edges.csv --node-output nodes.csv")
    history = ng.read("edges.csv", node_times="nodes.csv", directed=model.is_directed)
    assert history == model.grow(steps=400, rng=1)
    fit = result(f"fit edges.csv --node-times nodes.csv --model {name}")
    assert_recovered(fit, model)
    assert ("is a directed model" in fit["data"]["description"][1]) == model.DIRECTED


def test_simulate_continue_and_fit_a_text(result):
    model = ng.Simon(0.2)
    assert result("simulate simon --rho 0.2 --seed 1 --nodes 50 -o a.txt")["exponent"] == 2.25
    result("simulate simon --rho 0.2 --seed 1 --tokens 900 --start a.txt -o b.txt.gz")
    assert read_words("b.txt.gz") == model.grow(900, rng=1)
    fit = result("fit b.txt.gz --model simon --given 50")
    assert_recovered(fit, model)
    assert fit["data"]["scored"] == 850


@pytest.mark.parametrize(("births", "name"), [("exponential", "a.csv"), ("killed", "a.txt")])
def test_simulate_and_fit_sizes(result, births, name):
    model = ng.MultiplicativeGrowth(lam=1.5, births=births, rate=200)
    line = f"--lam 1.5 --births {births} --rate 200 --horizon 3 --seed 1 -o {name}"
    grown = result(f"simulate multiplicative-growth {line}")
    assert read_values(name).values.tolist() == model.grow(3, rng=1).sizes().tolist()
    fit = result(f"fit {name} --model multiplicative-growth --set horizon=3 --set x0=1")
    assert_recovered(fit, model)
    assert fit["data"]["source"]["empty"] == grown["born"] - grown["alive"]


def test_a_start_keeps_its_labels_and_times(run):
    Path("start.csv").write_text("from,to,date\nAl,=Bo,2020-01-31\nAl,Cy,\n")
    _, rows, summary = run("simulate fitness --m 2 --steps 1 --start start.csv")
    assert rows.splitlines()[1] == '"Al","\'=Bo","2020-01-31"'
    assert rows.count('"2020-02-01"') == 2
    for fact in "timed by column 3", "1 edge and 1 vertex", "--node-output", "exponent 2.255":
        assert fact in summary


def test_given_and_set_are_pythons(result):
    result("simulate barabasi-albert --m 2 --nodes 300 --seed 1 -o e.csv")
    history, line = (
        ng.read("e.csv"),
        "--model barabasi-albert --given 20 --set m=2 --set replace=yes",
    )
    expected = ng.fit(history, ng.BarabasiAlbert, given=20, m=2, replace=True)
    assert result(f"fit e.csv {line}") == expected.to_dict()
    assert result("fit e.csv --set beta=0.5") == ng.fit(history, "power", beta=0.5).to_dict()


@pytest.mark.parametrize("nu", [0.99995, -2000])
def test_a_law_out_of_reach_does_not_stop_a_simulation(run, nu):
    status, out, _ = run(f"simulate aging --m 1 --nu {nu} --nodes 9 --json")
    assert (status, json.loads(out)["exponent"]) == (0, None)


@pytest.mark.parametrize("name", ["a.parquet", "a.graphml", "a.csv"])
@pytest.mark.parametrize("model", ["barabasi-albert --m 3", "price --c 2 --rho 0.3"])
def test_any_written_network_is_continued(run, name, model):
    run(f"simulate {model} --nodes 40 --seed 3 -o {name}")
    whole = run(f"simulate {model} --nodes 90 --seed 3")[1]
    assert run(f"simulate {model} --nodes 90 --seed 3 --start {name}")[1] == whole


@pytest.mark.parametrize("model", ["fitness --m 2", "barabasi-albert --m 'poisson(2, loc=1)'"])
def test_a_stored_run_is_resumed(run, model):
    run(f"simulate {model} --nodes 40 -o a.parquet --seed 3")
    whole = run(f"simulate {model} --nodes 90 --seed 3")[1]
    assert run("simulate --start a.parquet --nodes 90")[1] == whole
    name = model.split()[0]
    assert run(f"simulate {name} --start=a.parquet --nodes 90 --seed 3")[1] == whole
    assert run(f"simulate {name} --start a.parquet --nodes 90")[1] != whole
    assert "Name a model" in run("simulate --start example.csv --nodes 90")[2]
