"""From the ``rng`` argument to the one key that all of a run's draws derive from."""

import secrets
from typing import Any, NamedTuple

import numpy as np

from netgrow.core.errors import InputError

Rng = Any  # whatever numpy.random.default_rng takes


class Seeding(NamedTuple):
    """A run's key, and the seed that reproduces it where ``rng`` was a number or absent."""

    key: np.uint64
    seed: int | None


def seeding(rng: Rng) -> Seeding:
    """Take one 64-bit key from ``rng``, drawing a seed first if there is none."""
    if isinstance(rng, Seeding):  # one run of several legs
        return rng
    if rng is None:
        rng = secrets.randbits(48)  # short enough to type, and exact in any JSON reader
    try:
        generator = np.random.default_rng(rng)
    except (TypeError, ValueError):
        raise InputError(
            f"the seed must be a whole number, at least 0, or a NumPy generator; got {rng!r}"
        ) from None
    key = generator.integers(2**64, dtype=np.uint64)
    return Seeding(key, int(rng) if isinstance(rng, int | np.integer) else None)
