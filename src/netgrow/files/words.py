"""Read a text as a sequence of words."""

import os
from pathlib import Path

import polars as pl

from netgrow.core import progress
from netgrow.core.errors import InputError
from netgrow.core.provenance import Provenance
from netgrow.core.tokens import Tokens
from netgrow.files import content, labels

_WORD = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*"  # many scripts write vowels as marks


def read_words(path: str | os.PathLike[str]) -> Tokens:
    """Read a text, plain or compressed. Its words are case-folded runs of letters and digits.

    Raises
    ------
    InputError
        If the file cannot be read, or has no words.
    """
    progress.report("Reading")
    folded = content.load(Path(path)).decode().casefold()
    words = pl.Series([folded]).str.extract_all(_WORD)[0]
    if words.is_empty():
        raise InputError(f"{path} has no words; give a text with letters or digits")
    spellings, (codes,) = labels.index(words)
    coded = Tokens.of(codes)
    description = (
        f"Read {path} as a text, whose words are case-folded runs of letters and digits: "
        f"{len(coded):,} in all, {coded.n_words:,} distinct."
    )
    source = Provenance((description,), {"path": str(path)})
    return Tokens(coded.words, spellings[coded.labels], source)
