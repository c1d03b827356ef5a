"""Names for the array types that cross between layers, and two operations on them."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Vertices = NDArray[np.int32]  # also degrees, which are below the number of edges
Indices = NDArray[np.uint32]  # unsigned, so that numba skips its check for negative indices
Offsets = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Array = NDArray[Any]


def blocks(n_rows: int) -> Iterator[slice]:
    """Split rows, so that NumPy's temporary arrays stay in the cache."""
    return (slice(first, first + 2**16) for first in range(0, n_rows, 2**16))


def log(values: ArrayLike) -> Floats:
    """Return natural logs, with -inf for 0."""
    with np.errstate(divide="ignore"):
        return np.log(values)
