import os
import subprocess
import sys

import pytest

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


INTERRUPT = """
import signal, netgrow as ng
signal.signal(signal.SIGALRM, signal.default_int_handler)
for model in (
    ng.BloemReddyOrbanz(0.3, 5), ng.Duplication(0.3, 1), ng.DirectedScaleFree(0.1, 0.8, 0.1),
    ng.Copying(5, 0.5), ng.Aging(5, 1), ng.Price(5, 0.5),
):
    model.grow(300_000)
    for delay in 0.01, 0.02, 0.03:
        try:
            signal.setitimer(signal.ITIMER_REAL, delay)
            while True:
                model.grow(1_000_000)
        except KeyboardInterrupt:
            print(".", end="")
"""


@pytest.mark.skipif(sys.platform == "win32", reason="uses a POSIX timer")
def test_ctrl_c_inside_a_kernel_is_an_ordinary_interrupt():
    assert run(INTERRUPT).stdout == "." * 18
