"""A list of numbers, and where it came from."""

import dataclasses
from typing import Any

import numpy as np

from netgrow.core.arrays import Floats
from netgrow.core.errors import InputError
from netgrow.core.provenance import Provenance


@dataclasses.dataclass(frozen=True, eq=False)
class Sample:
    """Numbers, such as sizes, with how they were read."""

    values: Floats
    provenance: Provenance = dataclasses.field(default_factory=Provenance)

    @classmethod
    def of(cls, values: Any) -> "Sample":
        """Return a sequence of numbers as a sample."""
        if isinstance(values, cls):
            return values
        try:
            return cls(np.array(values, np.float64).reshape(len(values)))
        except (TypeError, ValueError):
            raise InputError(f"expected a list of numbers; got a {type(values).__name__}") from None
