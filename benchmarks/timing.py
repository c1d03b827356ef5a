"""What a benchmark case is, and how it is timed."""

import dataclasses
import functools
import math
import subprocess
import sys
import time
from collections.abc import Callable

_BUDGET = 2.0  # seconds of repeats for each measurement

# Runs in a process of its own, since a forked child starts with its parent's peak memory.
_PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def best_time(work: Callable[[], object]) -> float:
    """Return the shortest of two or more runs. The first may compile, and is not charged."""
    best, spent, n_runs = math.inf, 0.0, 0
    while n_runs < 2 or (spent < _BUDGET and n_runs < 200):
        started = time.perf_counter()
        result = work()
        elapsed = time.perf_counter() - started
        del result  # freeing it is not part of the work
        best, spent, n_runs = min(best, elapsed), spent + elapsed * bool(n_runs), n_runs + 1
    return best


@dataclasses.dataclass(frozen=True, eq=False)
class Peer:
    """Another program's nearest work, or a stated baseline."""

    name: str
    work: Callable[[], object]

    @functools.cached_property
    def seconds(self) -> float:
        return best_time(self.work)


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
