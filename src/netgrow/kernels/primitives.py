"""Operations that `extensions` teaches to numba, with their meaning in plain Python."""

from typing import Any

from numpy.typing import NDArray


def prefetch(array: NDArray[Any], index: int) -> None:
    """Start loading ``array[index]``. It is only a hint, so any index is safe."""
