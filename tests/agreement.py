"""Whether simulated frequencies agree with a law."""

import collections

import numpy as np
from scipy import stats

LEVEL = 1e-4  # seeds are fixed, so this only says how surprising a failure is


def pvalue(outcomes, law):
    """Pearson's test against a dict of probabilities, with rare outcomes pooled."""
    counts = collections.Counter(outcomes)
    if any(not law.get(outcome) for outcome in counts):
        return 0.0
    cells = np.array([(counts[key], float(p) * counts.total()) for key, p in law.items() if p])
    common = cells[:, 1] >= 5
    observed, expected = np.vstack([cells[common], cells[~common].sum(axis=0)]).T
    used = expected > 0
    return stats.chisquare(observed[used], expected[used]).pvalue if used.sum() > 1 else 1.0
