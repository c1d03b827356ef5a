"""Time netgrow beside its peers, and print a Markdown table.

Usage: python benchmarks/run.py [PATTERN], to run only the cases whose names match.
The exit status is 1 if a target was missed.
"""

import itertools
import re
import sys
import tempfile
from pathlib import Path

import inference
import simulation
from timing import Case, Command, best_time


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def measure(case: Case) -> bool:
    """Print a case's row, and tell whether it met its target."""
    seconds = best_time(case.work)
    ratio = case.peer.seconds / seconds
    is_met = case.target is None or ratio >= case.target
    memory = f", {case.work.peak_megabytes():,.0f} MB" if isinstance(case.work, Command) else ""
    target = "" if case.target is None else f"{case.target:g}, {'met' if is_met else '**missed**'}"
    peer = f"{case.peer.name}, {duration(case.peer.seconds)}"
    print(
        f"| {case.name} | {duration(seconds)}{memory} | {peer} | {ratio:.2g} | {target} |",
        flush=True,
    )
    return is_met


def main(pattern: str = "") -> int:
    print("| Work | netgrow | Against | Times as fast | Target |\n|---|--:|--:|--:|---|")
    with tempfile.TemporaryDirectory() as folder:
        cases = itertools.chain(simulation.cases(Path(folder)), inference.cases(Path(folder)))
        outcomes = [measure(case) for case in cases if re.search(pattern, case.name)]
    return int(not all(outcomes))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
