"""The measures that use WordNet's senses: Jiang and Conrath's, Lin's, and Lesk's."""

import abc
from collections.abc import Sequence

import numpy as np

from simsearch.checkers.relatedness import matrices
from simsearch.checkers.relatedness.matrices import Matrix
from simsearch.checkers.relatedness.synsets import Synsets
from simsearch.ngrams.tables import Array, spread


class Senses:
    language = "en"

    def __init__(self, synsets: Synsets) -> None:
        self.synsets = synsets
        self._numbers = {form: number for number, form in enumerate(synsets.forms)}

    def senses(self, words: Sequence[str]) -> Matrix:
        return matrices.rows_of(self.synsets.senses, self._numbers, words)


class Lesk(Senses):
    """The overlap of glosses, extended with those of neighbouring synsets (Banerjee and Pedersen, 2003).

    A word's senses are pooled, and the overlap is a cosine, so long glosses have no advantage.
    """

    name = "lesk"

    def compare(self, words: Sequence[str], others: Sequence[str]) -> Array:
        return matrices.products(self._vectors(words), self._vectors(others))

    def _vectors(self, words: Sequence[str]) -> Matrix:
        return matrices.unit_rows(self.senses(words) @ self.synsets.glosses)


class Taxonomic(Senses, abc.ABC):
    """The best score of any two senses, by their information content and that of a hypernym of both."""

    def __init__(self, synsets: Synsets) -> None:
        super().__init__(synsets)
        self.information: Array = synsets.ancestors.diagonal()

    @abc.abstractmethod
    def score(self, both: Array, shared: Array) -> Array:
        """From the summed information of two senses, and that of their hypernym."""

    def compare(self, words: Sequence[str], others: Sequence[str]) -> Array:
        (hypernyms, rows, own), (theirs, columns, other) = self._paths(words), self._paths(others)
        starts = np.searchsorted(theirs, hypernyms)
        counts = np.searchsorted(theirs, hypernyms, "right") - starts
        right = spread(starts, counts)
        scores = self.score(
            np.repeat(own, counts) + other[right], np.repeat(self.information[hypernyms], counts)
        )
        best = np.zeros(len(words) * len(others), np.float32)
        np.maximum.at(best, np.repeat(rows * len(others), counts) + columns[right], scores)
        return best.reshape(len(words), len(others))

    def _paths(self, words: Sequence[str]) -> tuple[Array, Array, Array]:
        """Each hypernym in order, a word under it, and the least information of that word's senses there."""
        senses = self.senses(words).tocoo()
        above = self.synsets.ancestors[senses.col].tocoo()
        keys = above.col.astype(np.int64) * len(words) + senses.row[above.row]
        own = self.information[senses.col[above.row]]
        order = np.lexsort((own, keys))
        order = order[np.diff(keys[order], prepend=-1) > 0]
        return above.col[order], senses.row[above.row[order]].astype(np.int64), own[order]


class JiangConrath(Taxonomic):
    """One over one plus the distance of Jiang and Conrath (1997)."""

    name = "jiang-conrath"

    def score(self, both: Array, shared: Array) -> Array:
        scores: Array = 1 / (1 + both - 2 * shared)
        return scores


class Lin(Taxonomic):
    """The share of their information that two senses have in common (Lin, 1998)."""

    name = "lin"

    def score(self, both: Array, shared: Array) -> Array:
        scores: Array = 2 * shared / both
        return scores
