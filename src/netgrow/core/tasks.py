"""Independent pieces of work, run side by side. Kernels and NumPy release Python's lock."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_MOST_THREADS = 8  # each holds a pass's arrays, and passes are bound by memory


def run_all(work: Callable[[Item], Outcome], items: Iterable[Item]) -> list[Outcome]:
    """Return ``work(item)`` for each item, in order."""
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS))
    try:
        return list(pool.map(work, items))
    finally:
        pool.shutdown(cancel_futures=True)
