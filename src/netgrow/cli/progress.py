"""Progress on standard error: a bar on a terminal, and an occasional line elsewhere."""

import contextlib
import logging
import shutil
import sys
import time
from collections.abc import Iterator

from netgrow.core.progress import logger

_BAR_WIDTH = 30


class _Display(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.on_terminal = sys.stderr.isatty()
        self.pause = 0.1 if self.on_terminal else 3.0  # seconds
        self.started = self.last_shown = time.monotonic()
        self.n_columns = 0

    def emit(self, record: logging.LogRecord) -> None:
        now = time.monotonic()
        if now - self.last_shown < self.pause:
            return
        self.last_shown, line = now, record.getMessage()
        if (fraction := getattr(record, "fraction", None)) is not None:
            bar = (
                f" [{'#' * round(fraction * _BAR_WIDTH):{_BAR_WIDTH}}]" if self.on_terminal else ""
            )
            line += f"{bar} {fraction:.0%}"
        line += f" ... {now - self.started:.0f} s"
        if self.on_terminal:
            self.draw(line[: shutil.get_terminal_size().columns - 1])
        else:
            print(line, file=sys.stderr, flush=True)

    def draw(self, line: str) -> None:
        print(f"\r{line:{self.n_columns}}\r", end="", file=sys.stderr, flush=True)
        self.n_columns = len(line)

    def flush(self) -> None:
        if self.n_columns:
            self.draw("")


@contextlib.contextmanager
def shown_progress() -> Iterator[None]:
    """Show the library's progress reports while the block runs."""
    display, level = _Display(), logger.level
    logger.addHandler(display)
    logger.setLevel(logging.INFO)
    try:
        yield
    finally:
        clear_progress()
        logger.removeHandler(display)
        logger.setLevel(level)


def clear_progress() -> None:
    """Erase the bar, before a result is printed."""
    for handler in logger.handlers:
        handler.flush()
