"""What `Suggester.match` returns. It has a module of its own so that importing it does not import numpy."""

from typing import NamedTuple


class Match(NamedTuple):
    entry: str
    id: int  # Suggester.word(id) is the entry
    probability: float  # what those of all entries leave of 1 is the chance that the name is not listed
