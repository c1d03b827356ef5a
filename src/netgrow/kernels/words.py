"""Simon's process: growing it, and its expected counts."""

import numpy as np

from netgrow.core.arrays import Floats, Vertices
from netgrow.kernels.jit import jit
from netgrow.kernels.primitives import int64, prefetch

_AHEAD = 32  # steps between asking memory for a token and copying it


@jit
def add_tokens(words: Vertices, first: int, uniforms: Floats, rho: float, n_words: int) -> int:
    """Write a token for each uniform, from position ``first``. Return the number of words."""
    stretch = 1 / (1 - rho)
    for index in range(len(uniforms)):
        t, ahead = first + index, min(index + _AHEAD, len(uniforms) - 1)
        prefetch(words, int(max(uniforms[ahead] - rho, 0.0) * stretch * (first + ahead)))
        copied = words[np.uint64(min(max(uniforms[index] - rho, 0.0) * stretch * t, t - 1.0))]
        is_new = -int64(uniforms[index] < rho)  # a mask, since a branch would be mispredicted
        words[np.uint64(t)] = (n_words & is_new) | (copied & ~is_new)
        n_words -= is_new
    return n_words


@jit
def advance_counts(counts: Floats, flows: Floats, rho: float, times: tuple[int, int]) -> None:
    """Carry the expected number of words used k times, ``counts[k]``, through some steps."""
    for t in range(*times):
        flows[0], rate = rho, (1 - rho) / t
        for k in range(1, len(counts)):
            # Subnormal numbers would be slow.
            flows[k] = rate * k * counts[k] if counts[k] > 1e-280 else 0.0
        for k in range(1, len(counts)):
            counts[k] += flows[k - 1] - flows[k]
