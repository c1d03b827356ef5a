"""How the data were read, and what became of every row."""

import dataclasses
from typing import Any

from netgrow.core import text
from netgrow.core.provenance import Provenance


@dataclasses.dataclass(frozen=True)
class DataSummary:
    """What a likelihood made of its input. The kinds of row add up to `n_rows`."""

    n_nodes: int
    directed: bool
    n_scored: int
    n_conditioned: int
    n_loops: int
    n_repeats: int
    n_times: int  # at which an edge was scored
    provenance: Provenance
    by_model: bool = False

    @property
    def n_rows(self) -> int:
        """The number of input rows."""
        return sum(count for count, _ in self._kinds().values())

    @property
    def is_coarse(self) -> bool:
        """Whether so many edges share each time that the state stays frozen for long."""
        return self.n_times < 100 and self.n_scored > 10 * self.n_times

    def _kinds(self) -> dict[str, tuple[int, str]]:
        scored, given = "chose a vertex that was already there", "no earlier vertex was chosen"
        if self.by_model:
            scored, given = "belong to a step, loops and repeats included", "the start graph"
        return {
            "scored": (self.n_scored, scored),
            "conditioned": (self.n_conditioned, f"taken as given: {given}"),
            "loops": (self.n_loops, "left out: they join a vertex to itself"),
            "repeats": (self.n_repeats, "left out: the edge was already there"),
            "undated": (self.provenance.n_undated, "left out: they have no time"),
            "declarations": (self.provenance.n_declarations, "name a vertex and no edge"),
        }

    def _node_kinds(self) -> dict[str, tuple[int, str]]:
        source = self.provenance
        return {
            "undated_nodes": (source.n_undated_nodes, "with no time, left out"),
            "backdated_nodes": (
                source.n_backdated_nodes,
                "dated after the first edge, taken to arrive with that edge",
            ),
            "conflicting_nodes": (
                source.n_conflicting_nodes,
                "with several times, taken to arrive at the earliest",
            ),
        }

    def to_dict(self) -> dict[str, Any]:
        """Return the counts, and how the input was read or grown."""
        counts = {name: n for name, (n, _) in (self._kinds() | self._node_kinds()).items()}
        return {
            "nodes": self.n_nodes,
            "directed": self.directed,
            "rows": self.n_rows,
            **counts,
            "source": self.provenance.settings,
            "description": list(self.provenance.description),
        }

    def summary(self) -> str:
        """Return the same as text."""
        kind = "A directed" if self.directed else "An undirected"
        sentences = [
            *self.provenance.description,
            f"{kind} network of {text.counted(self.n_nodes, 'vertex', 'vertices')}, "
            f"from {text.counted(self.n_rows, 'row')}:",
        ]
        rows = [
            (f"{count:,}", name, meaning)
            for name, (count, meaning) in self._kinds().items()
            if count or name != "declarations"
        ]
        notes = [
            f"{text.counted(count, 'vertex', 'vertices')} {fate}."
            for count, fate in self._node_kinds().values()
            if count
        ]
        return text.section(
            "Data", text.paragraphs(sentences), text.table(rows, "><<"), text.paragraphs(notes)
        )


@dataclasses.dataclass(frozen=True)
class SampleSummary:
    """What a likelihood made of a list of words or sizes."""

    noun: str
    n_scored: int
    n_conditioned: int
    provenance: Provenance

    def to_dict(self) -> dict[str, Any]:
        """Return the counts, and how the input was read or grown."""
        return {
            "rows": self.n_scored + self.n_conditioned,
            "scored": self.n_scored,
            "conditioned": self.n_conditioned,
            "source": self.provenance.settings,
            "description": list(self.provenance.description),
        }

    def summary(self) -> str:
        """Return the same as text."""
        given = f", given the first {self.n_conditioned:,}" if self.n_conditioned else ""
        count = f"Scored {text.counted(self.n_scored, self.noun)}{given}."
        return text.section("Data", text.paragraphs([*self.provenance.description, count]))


Summary = DataSummary | SampleSummary
