"""Names for the array types that cross between layers."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Vertices = NDArray[np.int32]  # also degrees, which are below the number of edges
Indices = NDArray[np.uint32]  # unsigned, so that numba skips its check for negative indices
Offsets = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Array = NDArray[Any]
