"""Columns as numbers."""

import polars as pl

MISSING = ["", "na", "n/a", "nan", "nat", "null", "none", "\\n", "#n/a"]
SHORTENED = r"^\d([.,]\d{1,5})?E\+(1[1-9]|[2-9]\d)$"  # as Excel saves 12 digits or more in CSV
ROUNDED = rf"{SHORTENED}|^\d(\.\d+)?[eE]\+(1[6-9]|[2-9]\d)$"  # or too long an id for a float

# The mark between groups, the decimal mark, and what only a grouped number has.
_GROUPINGS = [(",", r"\.", r",\d+[,.]"), (r"\.", ",", r"\.\d+[,.]"), (r"\s", "[,.]", r"\s")]


def as_plain_integers(column: pl.Series) -> pl.Series | None:
    """Return text as integers, if writing them gives the same text: no ``007`` or ``+7``."""
    if not column.head(20).cast(pl.String).str.contains(r"^-?\d+$").all():
        return None
    texts = column.cast(pl.String)
    integers = texts.cast(pl.Int64, strict=False)
    if integers.count() < texts.count():
        return None
    signed_or_padded = texts.filter(texts < "1")  # far quicker than a pattern
    return None if signed_or_padded.str.contains(r"^(\+|-0|0.)").any() else integers


def without_missing(column: pl.Series) -> pl.Series:
    """Return a column as text, emptying the cells that say a value is unknown."""
    texts = column.cast(pl.String)
    short = texts.filter(texts.str.len_bytes() <= max(map(len, MISSING))).unique()
    unknown = short.filter(short.str.to_lowercase().is_in(MISSING))
    return (
        texts.set(texts.is_in(unknown.to_list()).fill_null(False), None) if len(unknown) else texts
    )


def as_floats(column: pl.Series) -> pl.Series:
    """Return finite numbers with a decimal point or comma, and None for anything else."""
    if not column.dtype.is_numeric():
        column = column.cast(pl.String).str.replace(",", ".", literal=True)
    numbers = column.cast(pl.Float64, strict=False)
    return numbers.set(~numbers.is_finite().fill_null(True), None)


def ungrouped(column: pl.Series) -> pl.Series:
    """Remove digit grouping, if every cell fits one style and some cell proves it."""
    for group, point, proof in _GROUPINGS:
        fits = rf"^-?(\d+|[1-9]\d{{0,2}}({group}\d{{3}})+)({point}\d+)?$"
        if column.str.contains(proof).any() and column.str.contains(fits).all():
            return column.str.replace_all(group, "").str.replace(point, ".")
    return column


def unclear(column: pl.Series, marks: str) -> pl.Series:
    """Flag numbers such as 1,050, unless another shows the mark to be a decimal one."""
    grouped = column.str.contains(rf"^-?[1-9]\d{{0,2}}[{marks}]\d{{3}}$")
    return grouped & (grouped.any() and grouped.sum() == column.str.contains(f"[{marks}]").sum())
