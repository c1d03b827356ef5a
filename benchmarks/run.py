"""Time netgrow beside its peers, and print Markdown tables.

Usage: python benchmarks/run.py [PATTERN], to run only the rows whose names match.
The exit status is 1 if a target was missed.
"""

import re
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import catalogue
import inference
import mechanisms
import reading
import simulation
from timing import MISSED

CASE_COLUMNS = ["Work", "netgrow", "Against", "Times as fast", "Target"]
Rows = Iterable[tuple[str, Callable[[], list[str]]]]


def tables(folder: Path) -> Iterator[tuple[str, list[str], Rows]]:
    models = catalogue.ENTRIES
    yield "Growing each model", catalogue.GROWTH_COLUMNS, ((e.name, e.growth) for e in models)
    rows = ((e.name, lambda e=e: e.scoring(folder)) for e in models)
    yield "Scoring and fitting each model", catalogue.SCORING_COLUMNS, rows
    yield "Finding the mechanism", mechanisms.COLUMNS, mechanisms.rows()
    for title, module in ("Attachment", simulation), ("Rules", inference), ("Files", reading):
        yield title, CASE_COLUMNS, ((case.name, case.row) for case in module.cases(folder))


def main(pattern: str = "") -> int:
    is_missed = False
    with tempfile.TemporaryDirectory() as folder:
        for title, columns, rows in tables(Path(folder)):
            print(f"\n## {title}\n\n| {' | '.join(columns)} |\n|---{'|--:' * (len(columns) - 1)}|")
            for name, measure in rows:
                if re.search(pattern, name):
                    print(line := f"| {' | '.join(measure())} |", flush=True)
                    is_missed |= MISSED in line
    return int(is_missed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
