"""Numbers, tables and paragraphs for a terminal."""

import math
import re
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

WIDTH = 88


def number(value: float, *, precision: float = math.nan) -> str:
    """Write a number down to two digits of its precision, or to four digits without one."""
    if math.isnan(value):
        return "-"
    if math.isinf(value):
        return "infinity" if value > 0 else "-infinity"
    if not 1e-8 <= precision < math.inf:
        return f"{value:z.4g}"
    return f"{value:z,.{max(1 - math.floor(math.log10(precision)), 0)}f}"


def moment(time: Any) -> str:
    """Write a time as it was given, but a date without the digits that are all zero."""
    return re.sub(r"\.0+$", "", str(time)).replace("T", " ")


def counted(n: int, singular: str, plural: str | None = None) -> str:
    """Write a count and its noun."""
    return f"{n:,} {singular if n == 1 else plural or singular + 's'}"


def printable(text: str) -> str:
    """Escape the characters of users' text that a terminal would act on."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def table(rows: Sequence[Sequence[str]], align: str) -> str:
    """Lay out rows, indented. ``align`` has a ``<`` or ``>`` for each column."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = (
        "  ".join(
            f"{cell:{side}{width}}" for cell, side, width in zip(row, align, widths, strict=True)
        )
        for row in rows
    )
    return "\n".join(f"  {line}".rstrip() for line in lines)


def paragraphs(texts: Iterable[str], *, hanging: int = 0) -> str:
    """Wrap and indent each text, and its later lines by so much more."""
    wrapper = textwrap.TextWrapper(
        WIDTH, "  ", " " * (2 + hanging), break_long_words=False, break_on_hyphens=False
    )
    return "\n".join(wrapper.fill(printable(text)) for text in texts)


def section(title: str, *blocks: str) -> str:
    """Put blocks of text under a title, skipping the empty ones."""
    return f"{title}\n" + "\n\n".join(filter(None, blocks))
