"""Laws: the distributions that growth models tend to, used like SciPy's frozen ones."""

from netgrow.laws.aging import AgingLaw
from netgrow.laws.base import DiscreteLaw, Law
from netgrow.laws.fitness import FitnessLaw
from netgrow.laws.mixture import Mixture
from netgrow.laws.nonlinear import NonlinearLaw
from netgrow.laws.pareto import Pareto
from netgrow.laws.random_out_degree import RandomOutDegreeLaw
from netgrow.laws.waring import Waring, YuleSimon

__all__ = [
    "AgingLaw",
    "DiscreteLaw",
    "FitnessLaw",
    "Law",
    "Mixture",
    "NonlinearLaw",
    "Pareto",
    "RandomOutDegreeLaw",
    "Waring",
    "YuleSimon",
]
