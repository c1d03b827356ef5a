"""Progress of long work, reported on the ``netgrow`` logger at level INFO."""

import logging
from collections.abc import Iterator

logger = logging.getLogger("netgrow")


def report(task: str, fraction: float | None = None) -> None:
    """Say what is being done and, where that is known, how far it has come."""
    logger.info("%s", task, extra={"fraction": fraction})


def chunks(total: int, size: int, task: str | None = None) -> Iterator[tuple[int, int]]:
    """Split ``range(total)``, so that Python sees Ctrl-C between calls to a kernel."""
    for first in range(0, total, size):
        if task and first:
            report(task, first / total)
        yield first, min(first + size, total)
