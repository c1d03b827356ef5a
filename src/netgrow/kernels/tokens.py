"""Drawing a vertex in O(1) from a list of tokens.

Every vertex has the same *base* weight, which a uniform vertex samples, and any further
weight as *tokens* of weight 1, which a uniform token samples. A *spot* is the index of a
token, or ``~vertex``. Spots do not depend on what the tokens hold, so a block of steps can
be located, and asked of memory, before the first of them is drawn.
"""

import numpy as np

from netgrow.core.arrays import Floats, Vertices
from netgrow.kernels.jit import inlined, jit


@inlined
def locate(u: float, n_tokens: int, base: float, n: int) -> tuple[int, float]:
    """Return the spot that a uniform falls on, and how deep into it: a uniform again."""
    x = u * (n_tokens + base * n)
    place = x if x < n_tokens else min((x - n_tokens) * (1 / base), n * (1 - 2.0**-52))
    whole = np.floor(place)
    return int(whole if x < n_tokens else -1.0 - whole), place - whole


@inlined
def vertex_at(tokens: Vertices, spot: int) -> int:
    """Return the vertex that a spot stands for."""
    # Masks, since a branch would be mispredicted half the time.
    is_vertex = spot >> 63
    return (tokens[np.uint64(spot & ~is_vertex)] & ~is_vertex) | (~spot & is_vertex)


@inlined
def is_time_to_scan(n_proposals: int, m: int, n_tokens: int, n: int) -> bool:
    """Tell whether a step's rejections have cost as much as `draw_by_scan` would."""
    return n_proposals > 32 * m + n_tokens + n


@jit
def draw_by_scan(weights: Floats, drawn: Vertices, u: float) -> int:
    """Draw a vertex other than the targets ``drawn``; uniformly if all of them weigh zero."""
    for j in range(len(drawn)):
        weights[drawn[j, 1]] = -1
    total = 0.0
    for weight in weights:
        total += max(weight, 0.0)
    left, last = u * (total if total > 0 else len(weights) - len(drawn)), -1
    for vertex in range(len(weights)):
        if left >= 0 and (weights[vertex] > 0 or weights[vertex] == total == 0):
            left -= weights[vertex] if total > 0 else 1
            last = vertex
    return last
