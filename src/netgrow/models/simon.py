"""Simon's model of a text."""

import dataclasses
from typing import Any

import numpy as np

from netgrow.core import labels, progress
from netgrow.core.arrays import Floats
from netgrow.core.data_summary import SampleSummary
from netgrow.core.errors import InputError
from netgrow.core.likelihood import Likelihood
from netgrow.core.limits import MAX_NODES, require_room
from netgrow.core.parameters import parameter, whole_number
from netgrow.core.seeds import Rng, seeding
from netgrow.core.tokens import Tokens
from netgrow.kernels.degree_trace import earlier_copies
from netgrow.kernels.philox import uniforms_by_step
from netgrow.kernels.words import add_tokens, advance_counts
from netgrow.models.base.model import Model, binomial


@dataclasses.dataclass(frozen=True)
class Simon(Model):
    """Each token is a new word with probability rho, or else copies a uniform earlier token.

    The sequence starts as one token. The uses of a word tend to the Yule–Simon law with
    exponent 1 + 1 / (1 - rho). Growth and the likelihood take constant time per token. After
    Simon (1955).

    Examples
    --------
    >>> " ".join(Simon(0.01).grow(6, start=["to", "be"], rng=1))
    'to be be be be be'
    """

    rho: float = parameter("probability of a new word", low=0, high=1, excluded=(0, 1))

    def grow(
        self,
        n_tokens: int | None = None,
        *,
        steps: int | None = None,
        start: Any = None,
        rng: Rng = None,
    ) -> Tokens:
        """Grow a sequence, from any words if given a start. See `NetworkModel.grow`."""
        if (n_tokens is None) == (steps is None):
            raise InputError("give either the number of tokens or the number of steps")
        start, seeds = _tokens([0] if start is None else start), seeding(rng)
        if steps is not None:
            n_tokens = len(start) + whole_number("steps", steps)
        n_tokens = whole_number("n_tokens", n_tokens, low=len(start), high=MAX_NODES)
        require_room(0, 12 * n_tokens)
        words, n_words = np.empty(n_tokens, np.int32), start.n_words
        words[: len(start)] = start.words
        for first, last in progress.chunks(n_tokens - len(start), 2**15, "Growing"):
            uniforms = uniforms_by_step(seeds.key, len(start) + first, last - first, 0)
            n_words = add_tokens(words, len(start) + first, uniforms, self.rho, n_words)
        return Tokens(words, labels.extend(start.labels, n_words), self.provenance(seeds))

    def step_log_likelihoods(self, data: Any, *, given: Any = None, **options: Any) -> Floats:
        """Return each token's log-probability, after the first ``given`` of them: by default 1."""
        tokens = _tokens(data)
        n_given = _n_given(tokens, given)
        n_uses = earlier_copies(tokens.words)[n_given:]
        shares = n_uses / np.arange(n_given, len(tokens))
        return np.log(np.where(n_uses, (1 - self.rho) * shares, self.rho))

    @classmethod
    def likelihood(cls, data: Any, *, given: Any = None, **settings: Any) -> Likelihood:
        """Return the likelihood to fit."""
        tokens = _tokens(data)
        n_given = _n_given(tokens, given)
        if n_given == len(tokens):
            raise InputError("nothing can be fitted: no token follows the start; give more words")
        n_new, n_scored = tokens.n_words - tokens.select(n_given).n_words, len(tokens) - n_given
        return Likelihood.of(
            cls.interior(**settings),
            SampleSummary("token", n_scored, n_given, tokens.provenance),
            lambda model: model.log_likelihood(tokens, given=n_given),
            profiles={"rho": binomial(n_new, n_scored)},
        )

    def count_law(self) -> Any:
        """Return the limit law of a word's uses: YuleSimon(1 / (1 - rho))."""
        from netgrow import laws

        return laws.YuleSimon(1 / (1 - self.rho))

    @property
    def exponent(self) -> float:
        """The exponent of `count_law`."""
        return 1 + 1 / (1 - self.rho)

    def expected_counts(self, n_tokens: int, largest: int = 100) -> Floats:
        """Return the exact expected number of words used k times, for k from 0 to ``largest``."""
        n_tokens = whole_number("n_tokens", n_tokens, low=1, high=MAX_NODES)
        counts = np.zeros(whole_number("largest", largest, low=1, high=10**8) + 1)
        counts[1], flows = 1, np.empty(len(counts))
        for first, last in progress.chunks(n_tokens - 1, 2**26 // len(counts) + 1, "Counting"):
            advance_counts(counts, flows, self.rho, (first + 1, last + 1))
        return counts


def _tokens(words: Any) -> Tokens:
    if not len(tokens := Tokens.of(words)):
        raise InputError("the sequence has no words")
    return tokens


def _n_given(tokens: Tokens, given: Any) -> int:
    if isinstance(given, str) and given.isdecimal():
        given = int(given)
    if isinstance(given, str) or not hasattr(given, "__len__"):
        return whole_number("given", 1 if given is None else given, low=1, high=len(tokens))
    if len(given) > len(tokens) or tokens.select(len(given)) != _tokens(given):
        raise InputError("given must be a number of tokens, or the words that come first")
    return len(given)
