"""Columns of text as numbers."""

import polars as pl

MISSING = ["", "na", "n/a", "nan", "nat", "null", "none", "\\n"]


def without_missing(column: pl.Series) -> pl.Series:
    """Empty the cells that say a value is unknown."""
    return column.set(column.str.to_lowercase().is_in(MISSING).fill_null(False), None)


def as_floats(column: pl.Series) -> pl.Series:
    """Return finite numbers with a decimal point or comma, and None for anything else."""
    numbers = column.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
    return numbers.set(~numbers.is_finite().fill_null(True), None)


def unclear(column: pl.Series, marks: str) -> pl.Series:
    """Flag numbers such as 1,050, unless another shows the mark to be a decimal one."""
    grouped = column.str.contains(rf"^-?[1-9]\d{{0,2}}[{marks}]\d{{3}}$")
    return grouped & (grouped.any() and grouped.sum() == column.str.contains(f"[{marks}]").sum())
