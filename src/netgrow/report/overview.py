"""What a network holds, before anything is fitted."""

import dataclasses
from typing import Any, Literal

import numpy as np

from netgrow.core import text
from netgrow.core.arrays import Array
from netgrow.core.data_summary import DataSummary
from netgrow.core.history import History
from netgrow.core.result import Result
from netgrow.core.times import distinct_times
from netgrow.files import NetworkLike
from netgrow.rules.base.events import Events
from netgrow.theory.paths import GrowthPath, growth_path

_N_POINTS = 8


@dataclasses.dataclass(frozen=True, repr=False, eq=False)
class Overview(Result):
    """How a network was read, its counts, its span of time, its growth and its degrees.

    Attributes
    ----------
    n_edges, n_isolated, density, degrees
        Of the simple graph, which has no loops or repeats. ``degrees`` summarizes each kind.
    span
        The first time and the last; None if there are no vertices.
    growth
        Of the simple graph; None for a snapshot.
    """

    data: DataSummary
    n_edges: int
    n_isolated: int
    density: float
    span: tuple[Any, Any] | None
    n_times: int
    degrees: dict[str, dict[str, Any]]
    growth: GrowthPath | None

    def fields(self) -> dict[str, Any]:
        """Return what `to_dict` holds besides the version."""
        growth = self.growth.fields() if self.growth else {}
        return {
            "data": self.data.to_dict(),
            "edges": self.n_edges,
            "isolated": self.n_isolated,
            "density": self.density,
            "span": self.span,
            "times": self.n_times,
            "degrees": self.degrees,
            "growth": {name: value for name, value in growth.items() if name != "degree_laws"},
        }

    def summary(self) -> str:
        """Return the same as text."""
        facts = [
            f"Without loops and repeats it has {text.counted(self.n_edges, 'edge')} and density "
            f"{text.number(self.density)}, and "
            f"{text.counted(self.n_isolated, 'vertex has', 'vertices have')} no edge."
        ]
        if self.span and self.growth:
            first, last = map(text.moment, self.span)
            facts += [f"It has {self.n_times:,} distinct times, from {first} to {last}."]
        else:
            facts += ["It is a snapshot: nothing says in what order it grew."]
        rows = [
            (
                kind,
                *(text.number(s[name]) for name in ("mean", "std", "median")),
                *(f"{s[name]:,}" for name in ("smallest", "largest")),
                text.printable(str(s["hub"])[:30]),
            )
            for kind, s in self.degrees.items()
        ]
        header = "degree", "mean", "std. dev.", "median", "smallest", "largest", "at vertex"
        degrees = text.table([header, *rows], "<>>>>><") if rows else ""
        network = text.section("Network", text.paragraphs(facts), degrees)
        return "\n\n".join(filter(None, [self.data.summary(), network, str(self.growth or "")]))


def info(history: NetworkLike) -> Overview:
    """Say how a network was read, and what it holds.

    Examples
    --------
    >>> import netgrow as ng
    >>> ng.info(ng.BarabasiAlbert(2).grow(100, rng=1)).degrees["total"]["smallest"]
    2
    """
    events = Events.of(history)
    simple = events.simple_history()
    times = distinct_times(*events.history.timeline)
    kinds: list[Literal["total", "in", "out"]] = ["total", "in", "out"]
    kinds = kinds[: 3 if simple.directed else 1] if simple.n_nodes else []
    has_path = simple.n_nodes and simple.last_time != times[0]
    return Overview(
        data=events.summary(),
        n_edges=simple.n_edges,
        n_isolated=int(np.count_nonzero(simple.degrees() == 0)),
        density=simple.density(),
        span=(times[0], times[-1]) if len(times) else None,
        n_times=len(times),
        degrees={kind: _summarize(simple, simple.degrees(kind)) for kind in kinds},
        growth=growth_path(simple, n_points=_N_POINTS) if has_path else None,
    )


def _summarize(history: History, degrees: Array) -> dict[str, Any]:
    return {
        "mean": float(degrees.mean()),
        "std": float(degrees.std()),
        "median": float(np.median(degrees)),
        "smallest": int(degrees.min()),
        "largest": int(degrees.max()),
        "hub": history.labels[degrees.argmax()],
    }
