"""Where a history came from."""

import dataclasses
from typing import Any

from netgrow.core.errors import InputError


@dataclasses.dataclass(frozen=True)
class Provenance:
    """How a history was read or grown, and what the input held that it does not.

    Attributes
    ----------
    description
        Sentences that say how it was read or grown.
    settings
        The same for programs: the file and its columns, or the model and its parameters.
    seed
        The seed of a simulation, unless it was given a generator.
    n_undated
        Rows left out because they have no time.
    n_declarations
        Rows that name a vertex and no edge.
    n_undated_nodes
        Vertices left out because nothing dates them.
    n_backdated_nodes
        Vertices dated after their first edge, which arrive with that edge.
    n_conflicting_nodes
        Vertices given several different times, which arrive at the earliest.
    objection
        Why nothing should be fitted until the user has said how to read the data.
    """

    description: tuple[str, ...] = ()
    settings: dict[str, Any] = dataclasses.field(default_factory=dict)
    seed: int | None = None
    n_undated: int = 0
    n_declarations: int = 0
    n_undated_nodes: int = 0
    n_backdated_nodes: int = 0
    n_conflicting_nodes: int = 0
    objection: str = ""

    def require_no_objection(self) -> None:
        """Raise if the data were probably read the wrong way."""
        if self.objection:
            raise InputError(self.objection)
