"""Read a text as a sequence of words."""

import os

import numpy as np
import polars as pl

from netgrow.core import progress
from netgrow.core.errors import InputError
from netgrow.core.limits import require_room_to_read
from netgrow.core.provenance import Provenance
from netgrow.core.tokens import Tokens
from netgrow.files import labels
from netgrow.files.indexing import index_labels
from netgrow.files.sources.decoding import Text
from netgrow.files.sources.unpacking import unpacked

_BYTES_PER_BYTE = 12  # at the peak of splitting a text
_WORD = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*"  # many scripts write vowels as marks


def read_words(path: str | os.PathLike[str], *, encoding: str | None = None) -> Tokens:
    """Read a text, plain or compressed. Its words are case-folded runs of letters and digits.

    Raises
    ------
    InputError
        If the file cannot be read, or has no words.
    """
    progress.report("Reading")
    with unpacked(path) as content:
        require_room_to_read(content.name, _BYTES_PER_BYTE * content.size())
        folded = Text.of(content, encoding).read().casefold()
    words = pl.Series([folded]).str.extract_all(_WORD)[0]
    if words.is_empty():
        raise InputError(f"{path} has no words; give a text with letters or digits")
    codes, decode = np.empty(len(words), np.int32), labels.from_markup
    spellings = index_labels([(labels.decoded(words, decode), decode)], [codes])
    coded = Tokens.of(codes)
    description = (
        f"Read {path} as a text, whose words are case-folded runs of letters and digits: "
        f"{len(coded):,} in all, {coded.n_words:,} distinct."
    )
    source = Provenance((description,), {"path": str(path)})
    return Tokens(coded.words, spellings[coded.labels], source)
