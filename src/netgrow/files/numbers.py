"""Columns of text as numbers."""

import polars as pl

MISSING = ["", "na", "n/a", "nan", "nat", "null", "none", "\\n"]

# The mark between groups, the decimal mark, and what only a grouped number has.
_GROUPINGS = [(",", r"\.", r",\d+[,.]"), (r"\.", ",", r"\.\d+[,.]"), (r"\s", "[,.]", r"\s")]


def without_missing(column: pl.Series) -> pl.Series:
    """Empty the cells that say a value is unknown."""
    return column.set(column.str.to_lowercase().is_in(MISSING).fill_null(False), None)


def as_floats(column: pl.Series) -> pl.Series:
    """Return finite numbers with a decimal point or comma, and None for anything else."""
    numbers = column.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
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
