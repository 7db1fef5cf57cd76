"""The forms in which names and entries are compared."""

import unicodedata

from simsearch._names import LONGEST_KEY
from simsearch.languages.generic import unaccented

APOSTROPHES = "'`´‘ʻʽʾʿ"  # they join the parts of a word, where other marks part them

# The key, the text, a bit for each accented letter, and hashes of the text without case, and bare.
Forms = tuple[str, str, int, int, int]


class _Separators(dict[int, str | None]):
    """A translation table that fills itself as characters are met."""

    def __missing__(self, point: int) -> str | None:
        character = chr(point)
        kind = unicodedata.category(character)
        joins = character in APOSTROPHES or kind == "Cf"
        self[point] = None if joins else character if kind[0] in "LMN" else " "
        return self[point]


_SEPARATORS = _Separators()


def forms_of(text: str) -> Forms:
    """Those of a text in normal form."""
    caseless = bare = text.casefold()
    accents = 0
    if not text.isascii():
        bare = unaccented(caseless.replace("´", "'"))  # alone, this accent decomposes to a space
        for letter in set(caseless).difference(bare):
            accents |= 1 << ord(letter) % 64
    # A name that is all punctuation keeps it, so that it can still be found.
    words = bare.translate(_SEPARATORS).split() or bare.replace("\0", " ").split()
    if text and not words:  # it is nothing but accents
        words = ["\N{REPLACEMENT CHARACTER}"]
    return " ".join(words)[:LONGEST_KEY].rstrip(), text, accents, hash(caseless), hash(bare)
