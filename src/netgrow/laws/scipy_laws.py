"""Reading the SciPy distributions that laws take as arguments."""

import math
from typing import Any

import numpy as np

from netgrow.core.arrays import Floats
from netgrow.core.distributions import describe
from netgrow.core.errors import InputError

Distribution = Any  # frozen, or one that has no parameters, such as rv_discrete(values=...)


def listed_atoms(distribution: Distribution) -> tuple[Floats, Floats] | None:
    """Return the possible values and their probabilities, if it was made from such lists."""
    family: Any = getattr(distribution, "dist", distribution)
    if not hasattr(family, "xk"):
        return None
    values = family.xk + float(distribution.support()[0] - family.xk[0])
    return values[family.pk > 0], family.pk[family.pk > 0]


def ends(name: str, distribution: Distribution) -> tuple[float, float]:
    """Return the least and greatest value, or raise if this is not one valid distribution."""
    try:
        low, high = map(float, distribution.support())
    except (AttributeError, TypeError):
        low = high = math.nan
    if not low <= high or not any(hasattr(distribution, f) for f in ("logpmf", "logpdf")):
        raise InputError(
            f"{name} must be a frozen SciPy distribution with valid parameters; "
            f"got {describe(distribution)}"
        )
    if atoms := listed_atoms(distribution):
        return float(atoms[0][0]), float(atoms[0][-1])
    return low, high


def tail_exponent(distribution: Distribution) -> float:
    """Return minus the slope of ln pmf against ln k, as far out as it can be read."""
    with np.errstate(all="ignore"):
        logs = distribution.logpmf(2.0 ** np.arange(20, 51))
    logs = logs[logs > -700]  # some are the logarithm of a pmf that underflows
    if logs.size < 2 or distribution.support()[1] < math.inf:
        return math.inf
    return round(float(logs[-2] - logs[-1]) / math.log(2), 9)
