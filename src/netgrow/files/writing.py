"""Write delimited text, to a stream or to files that appear whole or not at all."""

import contextlib
import os
import secrets
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO

import polars as pl
from xopen import xopen

from netgrow.core.errors import InputError
from netgrow.files import labels
from netgrow.files.sheets import Sheet

_SEPARATORS = {".csv": ",", ".tsv": "\t", ".txt": " "}


def check_destinations(outputs: Sequence[Path], inputs: Sequence[str]) -> None:
    """Raise if a file cannot be written, or would replace an input or another output."""
    for n, path in enumerate(outputs):
        _separator(path)
        for role, others in ("an input", inputs), ("another output", outputs[:n]):
            if any(_is_same(path, other) for other in others):
                raise InputError(f"cannot write {path}: it is also {role}; choose another name")


def _is_same(path: Path, other: Path | str) -> bool:
    try:
        return path.samefile(other)  # whatever the links, or the case of the letters
    except OSError:
        return os.path.realpath(path) == os.path.realpath(other)


def _separator(path: Path) -> str:
    """Return the separator that a file's name asks for, or raise if it cannot be written."""
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    if suffix not in _SEPARATORS:
        raise InputError(
            f"cannot write {path}: end the name in {', '.join(_SEPARATORS)}, with or without .gz"
        )
    if not path.parent.is_dir():
        raise InputError(f"cannot write {path}: there is no folder {path.parent}; create it first")
    if path.is_dir():
        raise InputError(f"cannot write {path}: it is a folder; name a file")
    return _SEPARATORS[suffix]


def write_rows(sheet: Sheet, stream: IO[bytes], separator: str = ",") -> None:
    """Write the header and the rows."""
    if sheet.header:
        names = labels.escaped(pl.Series(sheet.header))
        header = pl.DataFrame([names.to_list()], orient="row")
        stream.write(header.write_csv(include_header=False, separator=separator).encode())
    for block in sheet.blocks:
        rows = (
            pl.DataFrame([pl.Series(column) for column in block])
            .fill_nan(None)
            .write_csv(
                include_header=False,
                separator=separator,
                null_value='""'
                if separator == " "
                else "",  # two spaces in a row are one separator
                # Bare, a table's label could start a comment or pass for another separator.
                quote_style="non_numeric" if sheet.header else "necessary",
            )
        )
        stream.write(rows.encode())


def write(sheets: Mapping[Path, Sheet]) -> None:
    """Write files. None replaces an older one until all are whole."""
    with contextlib.ExitStack() as drafts:
        for path, sheet in sheets.items():
            separator = _separator(path)
            with xopen(drafts.enter_context(_replacing(path)), "wb", threads=0) as stream:
                write_rows(sheet, stream, separator)


@contextlib.contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    """Yield a draft beside the file, and move it into place if all goes well."""
    final = path.resolve()
    draft = final.with_name(f".{secrets.token_hex(4)}.partial{path.suffix.lower()}")
    try:
        yield draft
        os.replace(draft, final)
    except OSError as error:
        raise InputError(
            f"cannot write {path} ({error.strerror}); choose a place you may write to, with room"
        ) from None
    finally:
        draft.unlink(missing_ok=True)
