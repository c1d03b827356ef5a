import shlex
import sys

import pytest

from histories import EXAMPLE
from netgrow.cli.main import main


@pytest.fixture
def run(capfd, tmp_path, monkeypatch):
    """Run a command line in an empty folder; return its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "unraisablehook", sys.unraisablehook)
    rows = "".join(f"{u},{v},{time}\n" for u, v, time in EXAMPLE)
    (tmp_path / "example.csv").write_text(f"source,target,time\n{rows}a,f,\n")

    def run(line):
        with pytest.raises(SystemExit) as stopped:
            main(shlex.split(line))
        return stopped.value.code, *capfd.readouterr()

    return run
