"""Any script. Letters are compared without accents, and the letters with their marks stand in for a code.

So a wrong accent lowers only S, and costs far less than a wrong letter.
"""

import unicodedata
import zlib

from simsearch.languages.base import Encoder, Language

PRIVATE_USE = range(0xF0000, 0x10FFFE)
# Letters whose stroke or ligature Unicode does not decompose.
UNDECOMPOSED = {"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "ß": "ss", "ς": "σ"}


def marked(word: str) -> str:
    """One character for each letter with its combining marks."""
    if word.isascii() or word.isalpha():
        return word
    clusters: list[str] = []
    for character in word:
        if clusters and unicodedata.category(character).startswith("M"):
            clusters[-1] += character
        else:
            clusters.append(character)
    return "".join(cluster if len(cluster) == 1 else _stand_in(cluster) for cluster in clusters)


def unaccented(word: str) -> str:
    """Without accents and points. The vowel signs of scripts such as Devanagari are letters, and stay."""
    return word if word.isascii() else word.translate(_BASES)


def _stand_in(cluster: str) -> str:
    return chr(PRIVATE_USE[zlib.crc32(cluster.encode()) % len(PRIVATE_USE)])


class _Bases(dict[int, str]):
    """A translation table that fills itself as characters are met."""

    def __missing__(self, point: int) -> str:
        parts = unicodedata.normalize("NFKD", chr(point)).lower()
        self[point] = "".join(
            UNDECOMPOSED.get(part, part) for part in parts if not unicodedata.combining(part)
        )
        return self[point]


_BASES = _Bases()

LANGUAGE = Language(None, unaccented, Encoder("marks", marked))
