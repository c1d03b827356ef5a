"""The probability of a set whose later targets depend on the first, summed over which that was."""

import math
from typing import NamedTuple

from netgrow.core.arrays import Floats, Offsets, Vertices
from netgrow.kernels.jit import inlined, jit
from netgrow.kernels.sets import Scratch, add_in_logs, log_odds_probability

_NEGLIGIBLE = 26.0  # in log units


class Detours(NamedTuple):
    """From each target as the anchor: the share of draws that walk, and where in its set to."""

    shares: Floats
    offsets: Offsets
    places: Vertices
    masses: Floats


@inlined
def _odds_scale(detours: Detours, anchor: int, rest: float) -> tuple[float, float]:
    """Return the share of draws that do not walk, and the chance of a draw outside the set."""
    kept, outside = 1 - detours.shares[anchor], detours.shares[anchor]
    for entry in range(detours.offsets[anchor], detours.offsets[anchor + 1]):
        outside -= detours.masses[entry]
    return kept, kept * rest + max(outside, 0.0)


@jit
def score_anchored(
    sets: Offsets,
    offsets: Offsets,
    base: tuple[Floats, Floats, Floats],
    detours: Detours,
    scratch: Scratch,
    bounds: Floats,
    out: Floats,
) -> None:
    """Score some sets, given each target's probability, its log, and that of all the rest."""
    chosen, log_chosen, rest = base
    for s in sets:
        first, k, out[s] = offsets[s], offsets[s + 1] - offsets[s], 0.0
        if not rest[s]:
            continue  # every candidate was chosen
        # The product of the odds bounds an anchor's term, so only the likely ones are worked out.
        log_product, best = 0.0, 0
        for index in range(first, first + k):
            log_product += log_chosen[index]
        for place in range(k):
            kept, left = _odds_scale(detours, first + place, rest[s])
            bound, product = log_product + (k - 1) * math.log(kept / left), 1.0
            for entry in range(detours.offsets[first + place], detours.offsets[first + place + 1]):
                factor = 1 + detours.masses[entry] / kept / chosen[first + detours.places[entry]]
                if max(product, factor) > 1e100:
                    bound, product = bound + math.log(product), 1.0
                product *= factor
            bounds[place] = bound + math.log(product) if product > 1 else bound
            best = place if bounds[place] > bounds[best] else best

        odds, top, total = scratch.odds[: k - 1], -math.inf, 0.0
        for turn in range(k):
            place = best + turn - k * (best + turn >= k)
            if bounds[place] + scratch.log_factorials[k - 1] > top - _NEGLIGIBLE:
                anchor = first + place
                kept, left = _odds_scale(detours, anchor, rest[s])
                for other in range(k - 1):
                    odds[other] = chosen[first + other + (other >= place)] * (kept / left)
                for entry in range(detours.offsets[anchor], detours.offsets[anchor + 1]):
                    other = detours.places[entry]
                    odds[other - (other > place)] += detours.masses[entry] / left
                value = log_odds_probability(odds, bounds[place] - log_chosen[anchor], scratch)
                top, total = add_in_logs(top, total, log_chosen[anchor] + value, 1.0)
        out[s] = top + math.log(total)
