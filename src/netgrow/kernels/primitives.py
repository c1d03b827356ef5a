"""Operations for kernels. `extensions` teaches numba those that it lacks."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

# In numba, int() keeps a narrow or unsigned type. To a type checker, this too is an int.
int64 = cast(Callable[[Any], int], np.int64)


def prefetch(array: NDArray[Any], index: int) -> None:
    """Start loading ``array[index]``. It is only a hint, so any index is safe."""
