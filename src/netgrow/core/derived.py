"""Work on data that no parameter changes, done once for a whole fit."""

import dataclasses
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")


@dataclasses.dataclass(frozen=True, eq=False)
class Deriving:
    """Data that keep what has been derived from them."""

    _derived: dict[Any, Any] = dataclasses.field(default_factory=dict, init=False, repr=False)

    def derived(self, prepare: Callable[..., T], *arguments: Any) -> T:
        """Return ``prepare(self, *arguments)``, computing it only the first time."""
        if (key := (prepare, *arguments)) not in self._derived:
            self._derived[key] = prepare(self, *arguments)
        prepared: T = self._derived[key]
        return prepared
