"""Other readings of a query: words that it may stand for, however little it looks like them."""

import itertools
from collections.abc import Iterable, Iterator

from simsearch import _core
from simsearch.languages.base import Language

MOST_GUESSES = 64  # of which letters a word's digits stand for
NONE: tuple[str, ...] = ()


def of(language: Language, phrases: Iterable[str]) -> _core.Readings:
    letters: dict[str, str] = {}
    for pair in language.lookalikes:
        letters[pair[0]] = letters.get(pair[0], "") + pair[1]

    def without_digits(word: str) -> Iterator[str]:
        choices = itertools.product(*(letters.get(character, character) for character in word))
        return map("".join, itertools.islice(choices, MOST_GUESSES))

    regularised = language.regularised() if language.regularised else {}
    known = {phrase.replace(" ", ""): (NONE, phrase.index(" ")) for phrase in phrases}
    return _core.Readings(known | {typed: (forms, 0) for typed, forms in regularised.items()}, without_digits)
