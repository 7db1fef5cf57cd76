"""What an index must know of its rankers: their alphabets, and how they score the shortlist."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from simsearch import _core

FITTED, PLAIN = range(2)  # an index holds one Scheme for the default ranker, and one for the product
SLOTS = sum(_core.SLOTS_BY_KIND)
HEAVIEST = 7
PER_POINT = 32  # charges are in steps of this many to a point
# By kind of feature, for choosing blocks. A group of words has nearly every single letter.
GROUP_WEIGHTS = (0, 4, 2, 2, 0, 2, 2, 1, 2)


class Scheme(NamedTuple):
    """A word scores the weights of the features that it shares with a query, plus a bias of its own.

    The bias is `prior` times the word's prior, less the charges for all its features.
    """

    weights: Any  # uint8 by slot (ext/search/features.pxd), up to HEAVIEST
    charges: Any  # int8 by slot
    prior: float

    @classmethod
    def by_kind(cls, weights: Sequence[int], charges: Sequence[float], prior: float) -> Self:
        """From points for a letter, first letter, bigram and last letter, the code's four, and a length."""
        return cls(spread(weights), spread([round(PER_POINT * charge) for charge in charges]), prior)

    def check(self) -> None:
        if not (len(self.weights) == len(self.charges) == SLOTS and 0 <= self.prior <= 1):
            raise ValueError("bad shortlist weights")


class Design(NamedTuple):
    letters: str
    sounds: str
    schemes: tuple[Scheme, Scheme]
    group_weights: bytes  # by slot, for both


def spread(by_kind: Sequence[int]) -> bytes:
    """A byte for each slot."""
    return b"".join(bytes([value]) * slots for value, slots in zip(by_kind, _core.SLOTS_BY_KIND, strict=True))
