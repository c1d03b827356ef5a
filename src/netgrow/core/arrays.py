"""Names for the array types that cross between layers, and how long arrays are split."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Vertices = NDArray[np.int32]  # also degrees, which are below the number of edges
Indices = NDArray[np.uint32]  # unsigned, so that numba skips its check for negative indices
Offsets = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Array = NDArray[Any]


def blocks(n_rows: int) -> Iterator[slice]:
    """Split rows, so that NumPy's temporary arrays stay in the cache."""
    return (slice(first, first + 2**16) for first in range(0, n_rows, 2**16))
