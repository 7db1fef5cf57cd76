"""German: umlauts and ß are letters, Cologne phonetics is the code, and nouns form compounds freely."""

import re
from collections.abc import Callable

from simsearch.languages import generic, german_words
from simsearch.languages.base import Encoder, Language

# Postel's rules (1969) that depend on a neighbour. Each group is named for the digits that it gives.
IN_CONTEXT = re.compile(
    r"(?P<_3>p(?=h))|(?P<_8>[dt](?=[csz])|(?<=[ckq])x|(?<=[sz])c)|(?P<_4>^c(?=[lr])|c(?=[ahkoqux]))"
)
DIGITS = str.maketrans("aeijouybpdtfvwgkqlmnrszc", "000000011223334445667888", "h") | {ord("x"): "48"}
NOT_LETTERS = re.compile("[^a-z]+")
REPEATS = re.compile(r"(.)(?=\1)")

LINKS = ("", "s", "es", "n", "en", "er", "e")
# After these endings a first part always takes an s: Zeitungsartikel.
NEEDS_S = ("ung", "heit", "keit", "schaft", "ion", "tät", "ling", "tum")
ADJECTIVE = re.compile(r"(ig|lich|isch|bar|los|frei|voll|reich|arm|haft|fest|nah|weit)(er|e?st)?(e[mnrs]?)?$")
# These are listed as nouns, but after another word they are suffixes, and a misspelt stem would pass.
SUFFIXES = ("schaft", "schaften", "ende", "enden", "innen", "ionen", "ion", "ern", "ers", "ens", "ein")
MOST_PARTS = 4
LONGEST_PART = 30


def cologne(word: str) -> str:
    plain = NOT_LETTERS.sub("", generic.unaccented(word))
    code = IN_CONTEXT.sub(lambda match: str(match.lastgroup)[1:], plain).translate(DIGITS)
    code = REPEATS.sub("", code)
    return code[:1] + code[1:].replace("0", "")


def is_compound(word: str, zipf: Callable[[str], float | None]) -> bool:
    """Known first parts, each with a link, then a noun (or, in lower case, an adjective)."""
    lower = word.lower()
    noun, adjective = word[:1].isupper(), ADJECTIVE.search(lower)
    if not ((noun or adjective) and word.isalpha() and (word.isupper() or word[1:].islower())):
        return False

    def usable(part: str) -> bool:
        # Short rare words would make a compound of many a misspelling.
        frequency = zipf(part)
        return frequency is not None and (len(part) > 4 or frequency >= (3, 4)[len(part) < 4])

    def is_first_part(part: str) -> bool:
        for link in filter(part.endswith, LINKS):
            stem = part.removesuffix(link)
            linked = link in ("s", "en") or not stem.endswith(NEEDS_S)
            if len(stem) > 2 and linked and usable(stem.capitalize()):
                return True
        # A noun may lose its e (Schulhof), a verb its en (Waschraum), and an adjective stands bare.
        return len(part) > 3 and any(map(usable, (part.capitalize() + "e", part + "en", part + "e")))

    def is_last_part(part: str) -> bool:
        if noun and part not in SUFFIXES and usable(part.capitalize()):
            return True
        return bool(adjective and len(part) > 4 and usable(part) and ADJECTIVE.search(part))

    tried: set[tuple[int, int]] = set()

    def is_modifier(end: int, parts: int) -> bool:
        """Whether the word up to `end` is at most this many first parts. One yes ends the whole search."""
        if (end, parts) in tried:
            return False
        tried.add((end, parts))
        starts = range(max(end - LONGEST_PART, 3), end - 2) if parts > 1 else ()
        return is_first_part(lower[:end]) or any(
            is_first_part(lower[start:end]) and is_modifier(start, parts - 1) for start in starts
        )

    return any(is_last_part(lower[i:]) and is_modifier(i, MOST_PARTS - 1) for i in range(3, len(lower) - 2))


LANGUAGE = Language(
    "de",
    generic.marked,
    Encoder("cologne", cologne),
    is_compound,
    source=german_words.read,
    capitalizes_nouns=True,
    titles=("Prof",),
    plural="s",
    alphabet="abcdefghijklmnopqrstuvwxyzäöüß",
    vowels="aeiouyäöü",
    accents="\u0308",
)
