"""A sequence of words, as Simon's process grows it."""

import dataclasses
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from netgrow.core import labels as labelling
from netgrow.core.arrays import Array, Vertices
from netgrow.core.errors import InputError
from netgrow.core.parameters import whole_number
from netgrow.core.provenance import Provenance


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class Tokens:
    """An immutable sequence of words. Iterating gives each token's label.

    Attributes
    ----------
    words
        Each token's word. Words are numbered from 0 by first use.
    labels
        Each word's label: all integers or all strings.
    """

    words: Vertices
    labels: Array
    provenance: Provenance = dataclasses.field(default_factory=Provenance)

    def __post_init__(self) -> None:
        self.words.flags.writeable = self.labels.flags.writeable = False

    @classmethod
    def of(cls, sequence: Iterable[Any]) -> "Tokens":
        """Return a sequence of strings or integers as tokens.

        Examples
        --------
        >>> Tokens.of("to be or not to be".split()).counts().tolist()
        [2, 2, 1, 1]
        """
        if isinstance(sequence, cls):
            return sequence
        if isinstance(sequence, str) or not isinstance(sequence, Iterable):
            kind = type(sequence).__name__
            raise InputError(f"expected a sequence of words, such as text.split(); got a {kind}")
        items = sequence if isinstance(sequence, np.ndarray) else list(sequence)
        labels, (codes,) = labelling.index(items)
        by_first_use = np.argsort(np.unique(codes, return_index=True)[1])
        return cls(np.argsort(by_first_use).astype(np.int32)[codes], labels[by_first_use])

    @property
    def n_words(self) -> int:
        """The number of distinct words."""
        return len(self.labels)

    def counts(self) -> Array:
        """Return how often each word is used."""
        return np.bincount(self.words)

    def select(self, n_tokens: int) -> "Tokens":
        """Return the first tokens."""
        words = self.words[: whole_number("n_tokens", n_tokens, high=len(self))]
        return Tokens(words, self.labels[: words.max(initial=-1) + 1], self.provenance)

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[Any]:
        yield from self.labels[self.words].tolist()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tokens):
            return NotImplemented
        return np.array_equal(self.words, other.words) and np.array_equal(self.labels, other.labels)

    def __hash__(self) -> int:
        return hash((len(self), self.n_words))

    def __repr__(self) -> str:
        return f"<Tokens: {len(self):,} uses of {self.n_words:,} words>"
