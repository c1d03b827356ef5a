"""From the sums that a process gives to the log weights that score events."""

import numpy as np

from netgrow.kernels.events import LogWeights
from netgrow.kernels.weight_sums import Sums


def log_weights(sums: Sums) -> LogWeights:
    """Return the logs, using up the sums."""
    np.divide(sums.first, sums.first_total, out=sums.first)
    np.divide(sums.second, sums.second_total, out=sums.second)
    with np.errstate(divide="ignore"):
        parts = sums.chosen, sums.rest, sums.first, sums.second
        return LogWeights(*(np.log(part, out=part) for part in parts))
