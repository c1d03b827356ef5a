import json
import signal
import subprocess
import sys

import pytest

import netgrow as ng

NETGROW = [sys.executable, "-m", "netgrow"]


def strict_json(text):
    return json.loads(text, parse_constant=pytest.fail)


@pytest.mark.parametrize("command", ["fit", "compare", "analyze"])
def test_every_row_is_accounted_for(run, command):
    status, output, _ = run(f"{command} example.csv --json")
    expected = {"nodes": 6, "directed": False, "rows": 11, "scored": 6, "conditioned": 2}
    assert status == 0
    assert strict_json(output)["data"].items() >= expected.items()
    assert strict_json(output)["data"].items() >= {"loops": 1, "repeats": 1, "undated": 1}.items()

    words = " ".join(run(f"{command} example.csv")[1].split())
    for fact in "separated by commas", "timed by column 3 (time)", "6 scored", "1 undated":
        assert fact in words


def test_the_command_line_gives_what_python_does(run):
    history = ng.read("example.csv", directed=True)
    for line, result in {
        "fit --rule linear": ng.fit(history, "linear"),
        "compare --rule power --rule uniform": ng.compare(history, ["power", "uniform"]),
        "analyze": ng.analyze(history),
    }.items():
        assert strict_json(run(f"{line} example.csv --directed --json")[1]) == result.to_dict()


@pytest.mark.parametrize("name", ["edges.csv", "edges.tsv.gz", "edges.txt"])
def test_simulate_then_fit(run, name):
    assert run(f"simulate barabasi-albert --nodes 3000 --m 2 --delta 1 --seed 4 -o {name}")[0] == 0
    assert ng.read(name) == ng.BarabasiAlbert(2, 1).grow(3_000, rng=4)
    fit = strict_json(run(f"fit {name} --model barabasi-albert --json")[1])
    assert fit["settings"] == {"m": 2, "replace": False}
    assert fit["params"]["delta"]["interval"][0] < 1 < fit["params"]["delta"]["interval"][1]


def test_a_drawn_seed_is_reported_and_reproduces_the_edges(run):
    _, edges, note = run("simulate nonlinear-attachment --steps 50 --m 1 --beta 0.5")
    seed = note.partition("with seed ")[2].partition(".")[0]
    assert len(edges.splitlines()) == 52
    assert (
        run(f"simulate nonlinear-attachment --steps 50 --m 1 --beta 0.5 --seed {seed}")[1] == edges
    )


def test_the_demo_recovers_its_rule(run):
    demo = strict_json(run("demo --json")[1])
    beta = demo["ranking"][0]["params"]["beta"]
    assert abs(beta["estimate"] - demo["planted"]["beta"]) < 3 * beta["stderr"]


def test_the_catalogue_lists_parameters(run):
    catalogue = strict_json(run("models --json")[1])
    assert list(catalogue["models"][1]["params"]) == ["m", "delta", "replace"]
    text = run("models")[1]
    assert all(entry["name"] in text for entry in catalogue["models"] + catalogue["rules"])
    assert max(map(len, text.splitlines())) <= 100


@pytest.mark.parametrize(
    ("line", "cause", "remedy"),
    [
        ("analyze absent.csv", "absent.csv: no such file", "check the name"),
        ("analyze empty.csv", "empty.csv is empty", "one row for each edge"),
        ("analyze broken.csv", "broken.csv, line 3", "remove the line"),
        ("fit example.csv --time when", "no column 'when'", "Give --time"),
        ("fit example.csv --no-time", "one time", "--time"),
        ("fit example.csv --time 3 --no-time", "not both", "--help"),
        ("fit example.csv --rule powr", "'powr'", "uniform, linear, power"),
        ("fit example.csv --model barabasi-albert", "at time 4", "--rule"),
        ("simulate barabasi-albert --nodes 9 --m 2 --delta -2", "got -2", "above -m"),
        ("simulate barabasi-albert --nodes 3 --m 8", "got 3", "at least"),
        ("simulate barabasi-albert --nodes 9", "--m", "--help"),
        ("simulate barabasi --nodes 9", "no model 'barabasi'", "barabasi-albert"),
        ("simulate barabasi-albert --nodes 9 --m 2 -o no/edges.csv", "no folder", "create it"),
        (
            "simulate price --steps 9 --c 2 --rho 1 --start example.csv -o ./example.csv",
            "an input",
            "another name",
        ),
        ("simulate fitness --nodes 9 --m 2 -o a.csv --node-output a.csv", "another output", "name"),
        ("simulate fitness --nodes 9 --m 2 --time 3", "without --start", "leave it out"),
        ("simulate fitness --nodes 9 --m 'norm()'", "got 'norm()'", "poisson(2, loc=1)"),
        ("simulate simon --rho 0.5", "--tokens or --steps", "--help"),
        ("fit example.csv --model simon --undirected", "--undirected does not", "leave it out"),
        ("fit example.csv --model multiplicative-growth --no-time", "--no-time does", "leave it"),
        ("fit example.csv --column 1", "--column does not apply", "leave it out"),
        ("fit example.csv --model price --undirected", "a directed model", "as directed"),
        ("fit example.csv --model price --set given=1", "'given=1'", "c, rho"),
        ("fit example.csv --model price --set replace=maybe", "'maybe'", "true or false"),
        ("fit example.csv --set beta=1 --set beta=2", "twice", "keep one"),
        ("fit example.csv --model price --given 2020-01-31", "2020-01-31", "a number"),
    ],
)
def test_bad_input_gets_one_message(run, tmp_path, line, cause, remedy):
    (tmp_path / "empty.csv").touch()
    (tmp_path / "broken.csv").write_text("source,target,time\n1,2,1\n,3,1\n2,3,2\n")
    status, output, errors = run(line)
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert cause in errors
    assert remedy in errors


def test_a_files_text_cannot_steer_the_terminal(run, tmp_path):
    (tmp_path / "odd.csv").write_text("a\x1b[2J,b,time\n1,2,1\n3,2,2\n4,2,3\n")
    status, output, _ = run("fit odd.csv")
    assert status == 0
    assert "\x1b" not in output


@pytest.mark.parametrize(
    "line", ["--help", "fit --help", "models", "simulate -h", "simulate fitness -h"]
)
def test_help_loads_no_compiler(line):
    command = [sys.executable, "-X", "importtime", "-m", "netgrow", *line.split()]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert " click\n" in imports
    assert "numba" not in imports
    assert "scipy.stats" not in imports


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_stops_a_run_and_keeps_the_old_file(tmp_path):
    path = tmp_path / "edges.csv.gz"
    path.write_text("old")
    line = f"simulate barabasi-albert --nodes 5000000 --m 5 -o {path}"
    with subprocess.Popen([*NETGROW, *line.split()], stderr=subprocess.PIPE, text=True) as process:
        while len(list(tmp_path.iterdir())) < 2:  # until the draft appears
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.01)
        process.send_signal(signal.SIGINT)
        errors = process.communicate()[1]
    assert process.returncode == 130
    assert errors.endswith("Interrupted.\n")
    assert "Traceback" not in errors
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_closed_pipe_ends_the_run_quietly():
    command = [*NETGROW, "simulate", "barabasi-albert", "--nodes", "500000", "--m", "5"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"source,target,time")
        process.stdout.close()
        assert b"Error" not in process.stderr.read()


def test_info(run):
    status, out, _ = run("info example.csv")
    assert status == 0
    assert all(part in out for part in ("timed by column 3", "from 1 to 7", "density", "median"))
    fields = json.loads(run("info example.csv --json")[1])
    assert (fields["edges"], fields["span"], fields["data"]["undated"]) == (8, [1, 7], 1)
    assert (fields["degrees"]["total"]["largest"], fields["degrees"]["total"]["hub"]) == (4, "b")
    assert "snapshot" in run("info example.csv --no-time")[1]


def test_products_mixtures_tables_and_changes(run, tmp_path):
    run("simulate fitness --m 2 --nodes 600 --seed 1 -o f.parquet")
    rule = "'kernel*fitness + log-covariate(fitness)'"
    status, out, _ = run(f"fit f.parquet --rule {rule} --set variance=0.3 --table fitness t.csv")
    assert (status, "Table kernel" in out, "variance = 0.3" in out) == (0, True, True)
    assert (tmp_path / "t.csv").read_text().count("\n") == 601
    assert "has no table" in run("fit f.parquet --table fitness u.csv")[2]
    assert "also an input" in run("fit example.csv --rule kernel --table kernel example.csv")[2]
    fields = json.loads(run("changes f.parquet --periods 3 --json")[1])
    assert [round(period["scored"], -2) for period in fields["periods"]] == [400] * 3
    assert json.loads(run("fit f.parquet --model fitness --json")[1])["kind"] == "model"
