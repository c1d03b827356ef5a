import os
import subprocess
import sys

GROW = "import netgrow as ng; print(ng.BarabasiAlbert(2).grow(50, rng=1).edges.sum())"


def run(code, **environment):
    command, environment = [sys.executable, "-c", code], os.environ | environment
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=True)


def test_a_second_process_loads_what_the_first_compiled(tmp_path):
    code = (
        f"import logging; logging.basicConfig(); logging.getLogger('netgrow').setLevel(20)\n{GROW}"
    )
    first, second = (run(code, NETGROW_CACHE_DIR=str(tmp_path)) for _ in range(2))
    assert "Compiling" in first.stderr
    assert "Compiling" not in second.stderr
    assert first.stdout == second.stdout


def test_kernels_run_where_no_cache_can_be_written(tmp_path):
    (tmp_path / "file").touch()
    assert run(GROW, NETGROW_CACHE_DIR=str(tmp_path / "file")).stdout == run(GROW).stdout


def test_the_interpreted_kernels_give_the_same_edges():
    assert run(GROW, NUMBA_DISABLE_JIT="1").stdout == run(GROW).stdout
