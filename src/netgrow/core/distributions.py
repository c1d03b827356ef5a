"""Parameters whose value is a probability distribution."""

import ast
import dataclasses
import functools
import math
import numbers
from collections.abc import Mapping
from typing import Any

import numpy as np

from netgrow.core.arrays import Floats

_LONGEST_TABLE = 2**16


@dataclasses.dataclass(frozen=True)
class Distribution:
    """A frozen SciPy distribution, with the text that names it and that `of` reads back."""

    text: str
    law: Any = dataclasses.field(compare=False)

    @classmethod
    def of(cls, value: Any) -> "Distribution":
        """Take a SciPy distribution, a dict of probabilities, or either written as text.

        Raises
        ------
        ValueError, TypeError or AttributeError
            If it is none of these.
        """
        from scipy import stats  # slow to import

        if isinstance(value, cls):
            return value
        if isinstance(value, str):
            try:
                value = _parse(ast.parse(value.strip(), mode="eval").body, stats)
            except (SyntaxError, ValueError):
                raise TypeError("the text is not a distribution") from None
        if hasattr(value, "xk"):
            value = dict(zip(value.xk.tolist(), value.pk.tolist(), strict=True))
        if isinstance(value, Mapping):
            table = {np.array(k).item(): float(p) for k, p in sorted(value.items()) if p}
            return cls(str(table), stats.rv_discrete(values=(list(table), list(table.values()))))
        if math.isnan(value.ppf(0.5)):
            raise ValueError("its own parameters are out of range")
        return cls(describe(value) if hasattr(value, "dist") else repr(value), value)

    @functools.cached_property
    def cumulative(self) -> Floats:
        """P(K <= k) from k = 0, for a distribution of counts, until little is left."""
        length = 64
        while True:
            table: Floats = np.cumsum(self.law.pmf(np.arange(length)))
            if table[-1] > 1 - 1e-9 or length >= _LONGEST_TABLE:
                return table
            length *= 4

    def __repr__(self) -> str:
        return repr(self.text)

    def __str__(self) -> str:
        return self.text


def describe(value: Any) -> str:
    """Return a SciPy distribution as the call that makes it, and anything else as its repr."""
    family = getattr(value, "dist", value)
    if not hasattr(family, "numargs"):
        return repr(value)
    arguments = [str(x) for x in getattr(value, "args", ())]
    arguments += [f"{name}={x}" for name, x in getattr(value, "kwds", {}).items()]
    if hasattr(family, "xk"):
        values = (family.xk.tolist(), family.pk.tolist())
        return f"rv_discrete(values={values})" + (f"({', '.join(arguments)})" if arguments else "")
    return f"{family.name}({', '.join(arguments)})"


def _parse(node: ast.expr, stats: Any) -> Any:
    """Evaluate a literal, or a call of a SciPy distribution on literals."""
    if not (isinstance(node, ast.Call) and isinstance(node.func, ast.Name)):
        return ast.literal_eval(node)
    family = getattr(stats, node.func.id)
    if not isinstance(family, stats.rv_discrete | stats.rv_continuous):
        raise TypeError(f"{node.func.id} is not a distribution")
    keywords = {str(item.arg): ast.literal_eval(item.value) for item in node.keywords}
    return family(*map(ast.literal_eval, node.args), **keywords)


Count = int | Distribution


def as_count(value: Any, *, low: int) -> Count:
    """Return a whole number, or a distribution of them with a finite mean, from ``low`` up."""
    if isinstance(value, str) and value.strip().lstrip("+-").isdecimal():
        value = int(value)
    if isinstance(value, numbers.Real):
        if isinstance(value, bool) or not (low <= float(value) < 2**31 and value % 1 == 0):
            raise ValueError
        return int(float(value))
    count = Distribution.of(value)
    values = getattr(count.law, "xk", np.array(count.law.support()[0]))
    if not hasattr(count.law, "pmf") or (values % 1).any() or values.min() < low:
        raise ValueError(f"it can give a value that is not a whole number from {low} up")
    if not math.isfinite(count.law.mean()):
        raise ValueError("its mean is infinite")
    return count


def smallest(count: Count) -> int:
    """Return the smallest value that a count can take."""
    return count if isinstance(count, int) else int(count.law.support()[0])


def mean(count: Count) -> float:
    """Return a count's mean."""
    return count if isinstance(count, int) else round(float(count.law.mean()), 12)
