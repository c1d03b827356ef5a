"""Columns as labels, and labels as they are written."""

from urllib.parse import quote, unquote

import polars as pl

from netgrow.files import numbers
from netgrow.files.table import Decoder, first_cells

OWN_GRAPH = '<graph id="netgrow"'  # marks GraphML whose ids are the labels, however they look
_FLOAT = r"^-?(0|[1-9][0-9]*)(\.0|(\.[0-9]+)?[eE]\+[0-9]+)$"
# A spreadsheet would run these. The apostrophes that they already have keep escaping reversible.
_FORMULA = r"('*[-+=@])"
# What a reader would trim, rewrite or refuse is percent-encoded behind this mark.
_CODED = "'%"
_FRAGILE = rf"^$|^\s|\s$|[\p{{Cc}}\x{{feff}}\x{{fffe}}\x{{ffff}}]|^{_CODED}|{_FLOAT}"
_FRAGILE += f"|{numbers.ROUNDED}"


def to_markup(texts: pl.Series) -> pl.Series:
    """Escape the texts that reading would change."""
    fragile = texts.filter(texts.str.contains(_FRAGILE) | (texts.str.normalize("NFC") != texts))
    coded = {text: _CODED + quote(text, safe="") for text in fragile}
    return texts.replace(coded) if coded else texts


def from_markup(texts: pl.Series) -> pl.Series:
    """Undo `to_markup`, and join accents to their letters, from which some systems save them."""
    if (texts.str.len_bytes() != texts.str.len_chars()).any():
        texts = texts.str.normalize("NFC")
    coded = texts.filter(texts.str.starts_with(_CODED))
    plain = {text: unquote(text.removeprefix(_CODED)) for text in coded}
    return texts.replace(plain) if plain else texts


def to_cell(texts: pl.Series) -> pl.Series:
    """Escape as `to_markup` does, and put an apostrophe before what looks like a formula."""
    return to_markup(texts).str.replace(f"^{_FORMULA}", "'$1")


def from_cell(texts: pl.Series) -> pl.Series:
    """Undo `to_cell`."""
    if texts.str.starts_with("'").any():
        texts = texts.str.replace(f"^'{_FORMULA}", "$1")
    return from_markup(texts)


def bipartite(left: pl.Series, right: pl.Series) -> tuple[pl.Series, pl.Series]:
    """Tell apart two kinds of vertex that are each numbered from the start."""
    return ("L" + left.cast(pl.String)).alias("L"), ("R" + right.cast(pl.String)).alias("R")


def decoded(column: pl.Series, decode: Decoder | None) -> pl.Series:
    """Return labels as integers or text: written ones as integers only if that merges none."""
    is_written = decode is not None and not column.dtype.is_numeric()
    # pandas and NumPy turn a whole column of integers into floats, given one gap or float.
    if is_written and first_cells(column, 1).str.contains(_FLOAT).any():
        texts = column.cast(pl.String)
        if texts.str.contains(_FLOAT).all() and _are_whole(floats := texts.cast(pl.Float64)):
            return floats.cast(pl.Int64)
    if column.dtype.is_float() and _are_whole(column):
        return column.cast(pl.Int64)
    if is_written and (integers := numbers.as_plain_integers(column)) is not None:
        return integers
    is_ready = column.dtype.is_integer() or isinstance(column.dtype, pl.Categorical)
    return column if is_ready else column.cast(pl.String)


def _are_whole(floats: pl.Series) -> bool:
    return bool(((floats == floats.floor()) & (floats.abs() < 2**53)).all())


def new_codes() -> pl.DataType:
    """Return a categorical type with codes of its own, which are freed with it."""
    return pl.Categorical(pl.Categories.random())
