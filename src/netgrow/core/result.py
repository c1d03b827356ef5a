"""What every result has in common."""

import abc
import dataclasses
import math
from typing import Any

import numpy as np

from netgrow import __version__
from netgrow.core.text import number

Z_95 = 1.959963984540054  # the normal law's 97.5% point
SEARCH_LIMIT = 1e6  # stands for infinity in a fit


class Result(abc.ABC):
    """A frozen value that prints as its summary."""

    @abc.abstractmethod
    def summary(self) -> str:
        """Return the result as text for a person."""

    @abc.abstractmethod
    def fields(self) -> dict[str, Any]:
        """Return what `to_dict` holds besides the version."""

    def to_dict(self) -> dict[str, Any]:
        """Return the result as strict JSON values, with None for anything not finite."""
        return {"version": __version__, **strict(self.fields())}

    def __repr__(self) -> str:
        return self.summary()


def strict(value: Any) -> Any:
    """Return strict JSON values: None for a number that is not finite, text for an object."""
    if isinstance(value, dict):
        return {key: strict(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [strict(item) for item in value]
    if isinstance(value, np.integer | np.floating):
        value = value.item()
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    is_plain = value is None or isinstance(value, int | str)
    return value if is_plain else getattr(value, "__name__", str(value))


@dataclasses.dataclass(frozen=True)
class Estimate:
    """A maximum-likelihood estimate.

    Attributes
    ----------
    stderr
        From the likelihood's curvature; NaN on a boundary, where that means nothing.
    interval
        The 95% interval: by likelihood ratio, or from the information for a rule with
        several parameters. An end is infinite if the data set no limit.
    on_boundary
        Whether the likelihood is highest at an end of the parameter's range. At an infinite
        end, ``estimate`` is plus or minus a million, the furthest value searched.
    """

    estimate: float
    stderr: float
    interval: tuple[float, float]
    on_boundary: bool = False

    def brief(self, name: str) -> str:
        """Write a name, the estimate and the interval, for a table."""
        return f"{name} = {self.format(self.estimate)} ({self.format_interval()})"

    def allows(self, value: float) -> bool:
        """Tell whether a value is in the interval."""
        return self.interval[0] <= value <= self.interval[1]

    def as_percent(self) -> str:
        """Write a share and its interval as percentages."""
        digits = int(min(self.estimate, self.interval[1] - self.interval[0]) < 0.02)
        value, low, high = (f"{100 * x:.{digits}f}" for x in (self.estimate, *self.interval))
        return f"{value}% ({low} to {high})"

    def format(self, value: float) -> str:
        """Write a value with the digits that this estimate's precision supports."""
        low, high = self.interval
        if self.on_boundary and abs(value) >= SEARCH_LIMIT:
            value = math.copysign(math.inf, value)
        return number(value, precision=(high - low) / 4)

    def format_interval(self) -> str:
        """Write the interval in words."""
        return " to ".join(map(self.format, self.interval))

    def __str__(self) -> str:
        return f"{self.format(self.estimate)} (95% interval {self.format_interval()})"
