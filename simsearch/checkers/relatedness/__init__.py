"""Measures of how closely two words are related in meaning, for the "cohesion" method."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from simsearch.checkers.relatedness.esa import Esa
from simsearch.checkers.relatedness.synsets import load_synsets
from simsearch.checkers.relatedness.wordnet import JiangConrath, Lesk, Lin
from simsearch.errors import InputError
from simsearch.ngrams.tables import Array

__all__ = ["MEASURES", "Esa", "Measure", "measure"]

MEASURES = ("esa", "lesk", "lin", "jiang-conrath")


@runtime_checkable
class Measure(Protocol):
    name: str

    def compare(self, words: Sequence[str], others: Sequence[str]) -> Array:
        """A row for each of `words` and a column for each of `others`, all in lower case.

        Higher is closer, on any scale. A word that the measure does not know scores 0.
        """


def measure(name: str) -> Measure:
    """One of MEASURES, over WordNet."""
    if name not in MEASURES:
        raise InputError(f"unknown measure {name!r}; choose from {', '.join(MEASURES)}")
    synsets = load_synsets()
    if name == "esa":
        return Esa(synsets.terms, synsets.concepts)
    if name == "lesk":
        return Lesk(synsets)
    return Lin(synsets) if name == "lin" else JiangConrath(synsets)
