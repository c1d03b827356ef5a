"""Counter-based random numbers: Philox4x32-10 (Salmon, Moraes, Dror and Shaw 2011).

A step's uniforms are a function of (key, step, index) alone, so a run can be cut,
resumed or retraced anywhere.
"""

from typing import NamedTuple

import numpy as np

from netgrow.core.arrays import Floats, Offsets
from netgrow.kernels.jit import inlined, jit
from netgrow.kernels.primitives import int64

_LOW, _HALF = np.uint64(0xFFFFFFFF), np.uint64(32)
_MULTIPLIERS = np.uint64(0xD2511F53), np.uint64(0xCD9E8D57)
_KEY_STEPS = np.uint64(0x9E3779B9), np.uint64(0xBB67AE85)

BLOCK = 64  # steps whose uniforms are computed together, in vector registers


@inlined
def _uniform_pair(key: np.uint64, step: int, pair: int) -> tuple[float, float]:
    """Return uniforms ``2 * pair`` and ``2 * pair + 1`` of a step, in [0, 1)."""
    a, b = np.uint64(pair) & _LOW, np.uint64(pair) >> _HALF
    c, d = np.uint64(step) & _LOW, np.uint64(step) >> _HALF
    low_key, high_key = key & _LOW, key >> _HALF
    for _ in range(10):
        first, second = a * _MULTIPLIERS[0], c * _MULTIPLIERS[1]
        a, b = (second >> _HALF) ^ b ^ low_key, second & _LOW
        c, d = (first >> _HALF) ^ d ^ high_key, first & _LOW
        low_key, high_key = (low_key + _KEY_STEPS[0]) & _LOW, (high_key + _KEY_STEPS[1]) & _LOW
    return _to_unit(a, b), _to_unit(c, d)


@inlined
def _to_unit(high: np.uint64, low: np.uint64) -> float:
    return float(int64((high << _HALF | low) >> np.uint64(11))) * 2.0**-53


@jit
def uniform(key: np.uint64, step: int, index: int) -> float:
    """Return uniform number ``index`` of a step."""
    even, odd = _uniform_pair(key, step, index // 2)
    return odd if index % 2 else even


def uniforms_by_step(key: np.uint64, first_step: int, n_steps: int, index: int) -> Floats:
    """Return uniform number ``index``, which is even, of each of some consecutive steps."""
    out = np.empty(n_steps)
    _fill_by_step(key, first_step, index // 2, out)
    return out


@jit
def _fill_by_step(key: np.uint64, first_step: int, pair: int, out: Floats) -> None:
    for offset in range(len(out)):
        out[offset] = _uniform_pair(key, first_step + offset, pair)[0]


def exponentials(key: np.uint64, step: int, first: int, count: int) -> Floats:
    """Return a step's uniforms from ``first``, as standard exponentials. Both round up to even."""
    out = np.empty(count + count % 2)
    _fill_complements(key, step, (first + 1) // 2, out)
    return np.negative(np.log(out, out=out), out=out)  # NumPy's log is vectorized; numba's is not


@jit
def _fill_complements(key: np.uint64, step: int, first_pair: int, out: Floats) -> None:
    for pair in range(len(out) // 2):
        even, odd = _uniform_pair(key, step, first_pair + pair)
        out[2 * pair], out[2 * pair + 1] = 1 - even, 1 - odd


class Block(NamedTuple):
    """The first uniforms of `BLOCK` consecutive steps, as ``uniforms[index, offset]``."""

    key: np.uint64
    uniforms: Floats
    first_step: Offsets  # one value


def new_block(key: np.uint64, n_per_step: int) -> Block:
    """Make room for the uniforms that a step is expected to use."""
    return Block(key, np.empty((n_per_step + n_per_step % 2, BLOCK)), np.zeros(1, np.int64))


@jit
def fill(block: Block, first_step: int) -> None:
    """Compute the block that starts at ``first_step``."""
    block.first_step[0] = first_step
    for pair in range(len(block.uniforms) // 2):
        even, odd = block.uniforms[2 * pair], block.uniforms[2 * pair + 1]
        for offset in range(len(even)):
            even[offset], odd[offset] = _uniform_pair(block.key, first_step + offset, pair)


@inlined
def block_uniform(block: Block, step: int, index: int) -> float:
    """Return ``uniform(key, step, index)`` for a step of the block."""
    if index < len(block.uniforms):
        return block.uniforms[np.uint64(index), np.uint64(step - block.first_step[0])]
    return uniform(block.key, step, index)


class Stream(NamedTuple):
    """A step's uniforms in turn. ``cursor`` holds the step and the next index."""

    key: np.uint64
    cursor: Offsets


@inlined
def seek(stream: Stream, step: int) -> None:
    """Go to the first uniform of a step."""
    stream.cursor[0], stream.cursor[1] = step, 0


@inlined
def next_uniform(stream: Stream) -> float:
    """Return the step's next uniform."""
    stream.cursor[1] += 1
    return uniform(stream.key, stream.cursor[0], stream.cursor[1] - 1)
