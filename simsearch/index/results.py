"""What a Suggester returns."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Suggestion(NamedTuple):
    word: str
    score: float  # up to 1, which a word of the lexicon scores in its own list


class Explanation(NamedTuple):
    """A score, and the five factors that multiply to it."""

    score: float
    letters: float  # C
    ngrams: float  # N
    edits: float  # E
    sound: float  # S
    prior: float


class Candidates(NamedTuple):
    """The best k entries for each of n words. Short rows are padded with id -1 and zeros."""

    ids: NDArray[np.int32]  # [n, k]; Suggester.word gives their text
    scores: NDArray[np.float64]  # [n, k]
    factors: NDArray[np.float64]  # [n, k, 5], in the order of Explanation
