"""A test that a rule's parameters stayed the same, from the running sum of the events' slopes.

If they did, that sum is a Gaussian bridge whose clock is the information so far (Andrews 1993).
Information does not accrue evenly in a growing network, so the bridge is simulated.
"""

import math
from typing import NamedTuple

import numpy as np

from netgrow.core.arrays import Array, Floats
from netgrow.inference.surface import Space, Surface
from netgrow.rules import Mixture, Rule
from netgrow.rules.base.events import Events

FEWEST_EDGES = 50  # on either side of a change
_N_BLOCKS, _N_BRIDGES = 100, 1999
_TRIMMED = 0.05  # of the edges, at either end
_RIDGE = 0.01  # for the directions that one side says almost nothing about
_CLEARANCE = 4.0  # standard errors


class Stability(NamedTuple):
    """The test, and the batch at which the parameters differ most. NaN if there is no test."""

    pvalue: float
    statistic: float = math.nan
    batch: int = 0


def stated(pvalue: float) -> str:
    """Write a p-value, without the digits that so few bridges cannot give."""
    return "p < 0.001" if pvalue < 0.001 else f"p = {pvalue:.2g}"


def stability(fitted: Rule, events: Events, first_batch: int = 0) -> Stability:
    """Test a rule that was fitted to the events from a batch on."""
    scored = events.scored_before()[first_batch:] - events.scored_before()[first_batch]
    margin = max(FEWEST_EDGES, _TRIMMED * scored[-1])
    cuts = np.unique(np.searchsorted(scored, np.linspace(margin, scored[-1] - margin, _N_BLOCKS)))
    cuts = cuts[cuts < len(scored)]
    cuts = cuts[(scored[cuts] >= margin) & (scored[cuts] <= scored[-1] - margin)]
    if not (len(cuts) and fitted.estimated()):
        return Stability(math.nan)
    likelihood = fitted.likelihood_nearby(events, first_batch=first_batch)
    surface = Surface(likelihood, (), "Testing for change")
    place = surface.at(surface.space.clip(surface.space.point(likelihood.start)))
    if not math.isfinite(place.height):
        return Stability(math.nan)
    slopes, _ = surface.slopes(place)
    slopes = slopes[_is_testable(fitted, surface.space, place.point, slopes)]
    if not len(slopes):
        return Stability(math.nan)

    bounds, table = first_batch + np.array([0, *cuts, len(scored) - 1]), events.table
    sets, pairs = (x[bounds] - x[first_batch] for x in (table.batch_sets, table.batch_pairs))
    blocks = zip(
        np.split(slopes[:, : sets[-1]], sets[1:-1], axis=1),
        np.split(slopes[:, sets[-1] :], pairs[1:-1], axis=1),
        strict=True,
    )
    sums, outers = map(
        np.array, zip(*((a.sum(1) + b.sum(1), a @ a.T + b @ b.T) for a, b in blocks), strict=True)
    )

    # In these coordinates the whole information is the identity.
    scale = np.sqrt(np.diag(outers.sum(axis=0))) + 1e-300
    sizes, axes = np.linalg.eigh(outers.sum(axis=0) / scale / scale[:, None])
    whiten = (axes[:, sizes > 1e-6] / np.sqrt(sizes[sizes > 1e-6])).T / scale
    if not len(whiten):
        return Stability(math.nan)
    outers = whiten @ outers @ whiten.T
    sizes, axes = np.linalg.eigh(outers)
    roots = axes * np.sqrt(np.maximum(sizes, 0))[:, None] @ axes.transpose(0, 2, 1)
    noise = np.random.default_rng(0).standard_normal((*sizes.shape, _N_BRIDGES))
    paths = np.cumsum(
        np.concatenate([(sums @ whiten.T)[:, :, None], roots @ noise], axis=2), axis=0
    )
    clocks = np.cumsum(outers, axis=0)[:-1]
    bridges = paths[:-1] - clocks @ paths[-1]
    variances = clocks - clocks @ clocks + _RIDGE * np.eye(len(whiten))
    distances = (bridges * np.linalg.solve(variances, bridges)).sum(axis=1)
    observed, *simulated = distances.max(axis=0)
    pvalue = (1 + np.count_nonzero(simulated >= observed)) / (1 + _N_BRIDGES)
    return Stability(float(pvalue), float(observed), int(bounds[1 + distances[:, 0].argmax()]))


def _is_testable(fitted: Rule, space: Space, point: Floats, slopes: Floats) -> Array:
    """Flag the parameters that are clear of their ends.

    Near one, as for a share of almost 0, a few events hold all the information, and the sum is far
    from Gaussian.
    """
    room = np.minimum(point - space.low, space.high - point)
    flags: Array = room * np.sqrt(np.einsum("ij,ij->i", slopes, slopes)) > _CLEARANCE
    if isinstance(fitted, Mixture):  # its largest share follows from the others, so repeats them
        flags[space.names.index(max(fitted.share_names, key=fitted.values().__getitem__))] = False
    return flags
