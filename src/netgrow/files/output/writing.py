"""Write files, which appear whole or not at all."""

import contextlib
import os
import secrets
import shutil
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO

import polars as pl
from xopen import xopen

from netgrow.core.errors import InputError
from netgrow.core.history import History
from netgrow.files import NetworkLike, as_history, parquet
from netgrow.files.output import graphml, sheets
from netgrow.files.output.sheets import Sheet

Content = History | Sheet

_SEPARATORS = {".csv": ",", ".tsv": "\t", ".txt": " "}
_NETWORK_FORMATS = {".parquet": parquet.write, ".graphml": graphml.write}
_COMPRESSIONS = ".gz", ".bz2", ".xz"


def write(
    history: NetworkLike,
    path: str | os.PathLike[str],
    *,
    nodes: str | os.PathLike[str] | None = None,
) -> None:
    """Write a network, so that `read` returns an equal one.

    Parameters
    ----------
    path
        Its ending sets the format. ``.parquet`` keeps everything, ``.graphml`` all but the
        provenance, and ``.csv``, ``.tsv`` and ``.txt`` neither direction nor attributes.
        A further ``.gz``, ``.bz2`` or ``.xz`` compresses it.
    nodes
        A second file, for a table of the vertices' times and attributes.
    """
    history = as_history(history)
    files: list[tuple[Path, Content]] = [(Path(path), history)]
    files += [] if nodes is None else [(Path(nodes), sheets.of_nodes(history))]
    inputs = [
        history.provenance.settings.get(name) for name in ("path", "node_times", "node_attributes")
    ]
    check_destinations([file for file, _ in files], [name for name in inputs if name])
    write_files(dict(files))


def check_destinations(outputs: Sequence[Path], inputs: Sequence[str]) -> None:
    """Raise if a file cannot be written, or would replace an input or another output."""
    for n, path in enumerate(outputs):
        _format(path)
        for role, others in ("an input", inputs), ("another output", outputs[:n]):
            if any(_is_same(path, other) for other in others):
                raise InputError(f"cannot write {path}: it is also {role}; choose another name")


def keeps_attributes(path: Path | None) -> bool:
    """Tell whether a network's file holds its vertices' attributes."""
    return path is not None and _format(path) in _NETWORK_FORMATS


def _is_same(path: Path, other: Path | str) -> bool:
    try:
        return path.samefile(other)  # whatever the links, or the case of the letters
    except OSError:
        return os.path.realpath(path) == os.path.realpath(other)


def _format(path: Path) -> str:
    """Return the ending that sets a file's format, or raise if the file cannot be written."""
    name = Path(path.name.lower())
    ending = Path(name.stem).suffix if name.suffix in _COMPRESSIONS else name.suffix
    if ending not in (known := [*_SEPARATORS, *_NETWORK_FORMATS]):
        raise InputError(
            f"cannot write {path}: end the name in {', '.join(known)}, with or without .gz"
        )
    if not path.parent.is_dir():
        raise InputError(f"cannot write {path}: there is no folder {path.parent}; create it first")
    if path.is_dir():
        raise InputError(f"cannot write {path}: it is a folder; name a file")
    return ending


def write_files(files: Mapping[Path, Content]) -> None:
    """Write files. None replaces an older one until all are whole."""
    with contextlib.ExitStack() as drafts:
        for path, content in files.items():
            ending = _format(path)
            if ending in _NETWORK_FORMATS and not isinstance(content, History):
                raise InputError(
                    f"cannot write {path}: only a network takes that format; end the name in .csv"
                )
            with xopen(drafts.enter_context(_replacing(path)), "wb", threads=0) as stream:
                if isinstance(content, History) and ending in _NETWORK_FORMATS:
                    _NETWORK_FORMATS[ending](content, stream)
                else:
                    write_rows(content, stream, _SEPARATORS[ending])


def write_rows(content: Content, stream: IO[bytes], separator: str = ",") -> None:
    """Write delimited text."""
    sheet = sheets.of_edges(content) if isinstance(content, History) else content
    sheets.write(sheet, stream, separator)


@contextlib.contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    """Yield a draft beside the file, and move it into place if all goes well."""
    final = path.resolve()
    draft = final.with_name(f".{secrets.token_hex(4)}.partial{path.suffix.lower()}")
    try:
        yield draft
        with draft.open("ab") as written:
            os.fsync(written.fileno())  # some disks only report here that they are full
        if final.exists():
            shutil.copymode(final, draft)
        os.replace(draft, final)
    except (OSError, pl.exceptions.ComputeError) as error:  # Polars wraps a failed write
        cause = getattr(error, "strerror", None) or error
        raise InputError(
            f"cannot write {path} ({cause}); choose a place you may write to, with room"
        ) from None
    finally:
        draft.unlink(missing_ok=True)
