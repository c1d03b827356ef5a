"""What a benchmark case is, and how it is timed."""

import dataclasses
import functools
import math
import subprocess
import sys
import time
from collections.abc import Callable

_BUDGET = 1.0  # seconds of repeats for each measurement
MISSED = "**missed**"

# Runs in a process of its own, since a forked child starts with its parent's peak memory.
_PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def best_time(work: Callable[[], object], *, fewest_runs: int = 2) -> float:
    """Return the shortest of several runs. There are two at least, if the first may compile."""
    best, spent, n_runs = math.inf, 0.0, 0
    while n_runs < fewest_runs or (spent < _BUDGET and n_runs < 200):
        started = time.perf_counter()
        result = work()
        elapsed = time.perf_counter() - started
        del result  # freeing it is not part of the work
        best, n_runs = min(best, elapsed), n_runs + 1
        spent += elapsed if n_runs >= fewest_runs else 0
    return best


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def judged(text: str, is_met: bool) -> str:
    return text if is_met else f"{text}, {MISSED}"


@dataclasses.dataclass(frozen=True, eq=False)
class Peer:
    """Another program's nearest work, or a stated baseline."""

    name: str
    work: Callable[[], object]

    @functools.cached_property
    def seconds(self) -> float:
        return best_time(self.work, fewest_runs=1)


@dataclasses.dataclass(frozen=True)
class Command:
    """A whole run of Python, with these arguments."""

    arguments: tuple[str, ...]

    def __call__(self) -> None:
        subprocess.run([sys.executable, *self.arguments], check=True, capture_output=True)

    def peak_megabytes(self) -> float:
        command = [sys.executable, "-c", _PEAK_MEMORY, sys.executable, *self.arguments]
        peak = int(subprocess.run(command, check=True, capture_output=True).stdout)
        return peak / (1e6 if sys.platform == "darwin" else 1e3)


def netgrow(*arguments: object) -> Command:
    return Command(("-m", "netgrow", *map(str, arguments)))


@dataclasses.dataclass(frozen=True)
class Case:
    """Our work beside a peer's. ``target`` is how many times as fast it has to be."""

    name: str
    work: Callable[[], object]
    peer: Peer
    target: float | None = None

    def row(self) -> list[str]:
        seconds = best_time(self.work)
        ratio, ours = self.peer.seconds / seconds, duration(seconds)
        if isinstance(self.work, Command):
            ours += f", {self.work.peak_megabytes():,.0f} MB"
        target = judged(f"{self.target:g}", ratio >= self.target) if self.target else ""
        theirs = f"{self.peer.name}, {duration(self.peer.seconds)}"
        return [self.name, ours, theirs, f"{ratio:.3g}", target]
