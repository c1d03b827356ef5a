"""Write a simulated history as a table of source, target and time."""

import contextlib
import os
import secrets
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import numpy as np
import polars as pl
from xopen import xopen

from netgrow.core import progress
from netgrow.core.arrays import Array
from netgrow.core.errors import InputError
from netgrow.core.history import History

_SEPARATORS = {".csv": ",", ".tsv": "\t", ".txt": " "}


def check_destination(path: Path) -> str:
    """Return the separator that a file's name asks for, or raise if it cannot be written."""
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    if suffix not in _SEPARATORS:
        raise InputError(
            f"cannot write {path}: end the name in {', '.join(_SEPARATORS)}, with or without .gz"
        )
    if not path.parent.is_dir():
        raise InputError(f"cannot write {path}: there is no folder {path.parent}; create it first")
    return _SEPARATORS[suffix]


def write_rows(history: History, stream: IO[bytes], separator: str = ",") -> None:
    """Write the edges by vertex number, then a row for each vertex that they do not date."""
    stream.write(separator.join(["source", "target", "time\n"]).encode())
    is_early = np.ones(history.n_nodes, np.bool_)  # has no edge when it arrives
    for first, last in progress.chunks(history.n_edges, 2**20, "Writing"):
        edges, times = history.edges[first:last], history.times[first:last]
        _append(stream, [edges[:, 0], edges[:, 1], times], separator)
        is_early[edges[history.node_times[edges] == times[:, None]]] = False
    nodes = np.flatnonzero(is_early)
    _append(stream, [nodes, pl.Series([None] * len(nodes)), history.node_times[nodes]], separator)


def _append(stream: IO[bytes], columns: list[Array | pl.Series], separator: str) -> None:
    empty = '""' if separator == " " else ""  # two spaces in a row are one separator
    frame = pl.DataFrame(columns, orient="col")
    stream.write(
        frame.write_csv(include_header=False, separator=separator, null_value=empty).encode()
    )


def write(history: History, path: Path) -> None:
    """Write the edges to a file, which appears whole or not at all."""
    separator = check_destination(path)
    try:
        with _replacing(path) as draft, xopen(draft, "wb", threads=0) as stream:
            write_rows(history, stream, separator)
    except OSError as error:
        raise InputError(
            f"cannot write {path} ({error.strerror}); choose a place you may write to, with room"
        ) from None


@contextlib.contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    """Yield a draft beside the file, and move it into place if all goes well."""
    final = path.resolve()
    draft = final.with_name(f".{secrets.token_hex(4)}.partial{path.suffix.lower()}")
    try:
        yield draft
        os.replace(draft, final)
    finally:
        draft.unlink(missing_ok=True)
