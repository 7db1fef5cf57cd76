"""A tokenized block of text: all that a method sees."""

from typing import TYPE_CHECKING

from simsearch._checking import Pass
from simsearch.checkers.habits import Domain
from simsearch.checkers.words import Words

if TYPE_CHECKING:
    from simsearch.ngrams.tables import Array


class Passage(Pass):
    """Valid only during `find`. Arrays have one item a token, and a site is an index into them.

    `text`, `word(site)` and `alternatives(site)` come from the core.
    """

    def __init__(self, words: Words, domain: Domain | None = None) -> None:
        self.words, self.suggester, self.model = words, words.suggester, words.models[0]

    @property
    def starts(self) -> Array:
        """Offsets in `text`."""
        return self._arrays()[0]

    @property
    def ends(self) -> Array:
        return self._arrays()[1]

    @property
    def known_sites(self) -> Array:
        """The lexicon's words that could be real-word errors."""
        return self._arrays()[2]

    @property
    def unknown_sites(self) -> Array:
        """The words outside the lexicon, but for parts of paths."""
        return self._arrays()[3]

    def _arrays(self) -> tuple[Array, ...]:
        if self.memo is None:
            import numpy as np

            starts, ends, known, unknown = np.array(self.token_rows(), np.int32).reshape(-1, 4).T
            self.memo = starts, ends, np.flatnonzero(known), np.flatnonzero(unknown)
        arrays: tuple[Array, ...] = self.memo
        return arrays
