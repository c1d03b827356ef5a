"""Columns of text as labels, and back."""

import numpy as np
import polars as pl

from netgrow.core import labels as labelling
from netgrow.core.arrays import Array

_FLOAT = r"^-?(0|[1-9][0-9]*)(\.0|(\.[0-9]+)?[eE]\+[0-9]+)$"
# A spreadsheet would run these. The apostrophes that they already have keep escaping reversible.
_FORMULA = r"('*[-+=@])"


def escaped(texts: pl.Series) -> pl.Series:
    """Put an apostrophe before each text that a spreadsheet would take for a formula."""
    return texts.str.replace(f"^{_FORMULA}", "'$1")


def unescaped(texts: pl.Series) -> pl.Series:
    """Undo `escaped`."""
    return texts.str.replace(f"^'{_FORMULA}", "$1")


def as_column(labels: Array) -> pl.Series:
    """Return labels as they are written."""
    return escaped(pl.Series(labels.tolist())) if labels.dtype == object else pl.Series(labels)


def index(*groups: pl.Series) -> tuple[Array, list[Array]]:
    """Index labels as `labels.index` does. They are integers only if that merges none."""
    numbers = [integers for group in groups if (integers := _as_integers(group)) is not None]
    if len(numbers) == len(groups):
        return labelling.index(*numbers)
    texts = pl.concat(groups)
    cuts = np.cumsum([len(group) for group in groups])[:-1]
    spellings = texts.unique()
    # An accent may be saved as part of its letter or apart from it.
    composed = unescaped(spellings).str.normalize("NFC")
    positions = composed.rank("dense").to_numpy() - 1
    codes = positions[texts.cast(pl.Enum(spellings)).to_physical().to_numpy()]
    return composed.unique().sort().to_numpy(), np.split(codes, cuts)


def _as_integers(labels: pl.Series) -> Array | None:
    """Return the labels as integers, if all are written as plain ones."""
    # pandas and NumPy write a whole column of integers as 7.0 or 7.0e+00, given one gap or float.
    if labels.head(1).str.contains(_FLOAT).any() and labels.str.contains(_FLOAT).all():
        floats = labels.cast(pl.Float64)
        if ((floats == floats.floor()) & (floats.abs() < 2**53)).all():
            return floats.cast(pl.Int64).to_numpy()
    numbers = labels.cast(pl.Int64, strict=False)
    if numbers.has_nulls() or labels.str.contains(r"^(\+|-0|0.)").any():
        return None
    return numbers.to_numpy()
