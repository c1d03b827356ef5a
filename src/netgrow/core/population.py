"""Objects that are born, grow exponentially and may die."""

import dataclasses

import numpy as np

from netgrow.core.arrays import Flags, Floats
from netgrow.core.parameters import Parameter
from netgrow.core.provenance import Provenance


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class Population:
    """Every object born up to a horizon. One aged t has size ``x0 * exp(mu * t)``.

    Attributes
    ----------
    births
        In ascending order.
    deaths
        Infinite for an object that never dies.
    """

    births: Floats
    deaths: Floats
    horizon: float
    x0: float
    mu: float
    provenance: Provenance

    def __post_init__(self) -> None:
        self.births.flags.writeable = self.deaths.flags.writeable = False

    def is_alive(self, time: float | None = None) -> Flags:
        """Return whether each object is alive at a time, by default the horizon."""
        time = self._time(time)
        return (self.births <= time) & (self.deaths > time)

    def ages(self, time: float | None = None) -> Floats:
        """Return the ages of the living, oldest first."""
        return self._time(time) - self.births[self.is_alive(time)]

    def sizes(self, time: float | None = None) -> Floats:
        """Return the sizes of the living, oldest first; infinite if too large for a float."""
        with np.errstate(over="ignore"):
            return self.x0 * np.exp(self.mu * self.ages(time))

    def until(self, time: float) -> "Population":
        """Return the population with an earlier horizon."""
        time = self._time(time)
        born = slice(np.searchsorted(self.births, time, side="right"))
        return dataclasses.replace(
            self, births=self.births[born], deaths=self.deaths[born], horizon=time
        )

    def _time(self, time: float | None) -> float:
        declared = Parameter("", None, low=0, high=self.horizon)
        return self.horizon if time is None else float(declared.validate("time", {"time": time}))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Population):
            return NotImplemented
        names = "births", "deaths", "horizon", "x0", "mu"
        return all(np.array_equal(getattr(self, name), getattr(other, name)) for name in names)

    def __hash__(self) -> int:
        return hash((len(self.births), self.horizon))

    def __repr__(self) -> str:
        return f"<Population: {len(self.births):,} objects born by time {self.horizon:g}>"
