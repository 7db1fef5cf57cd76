"""Any script. A letter keeps its marks, and the word without its marks stands in for a phonetic code."""

import unicodedata
import zlib

from simsearch.languages.base import Encoder, Language

PRIVATE_USE = range(0xF0000, 0x10FFFE)
# Letters whose stroke or ligature Unicode does not decompose.
UNDECOMPOSED = {"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "ß": "ss", "ς": "σ"}


def letters(word: str) -> str:
    """One character for each letter with its combining marks."""
    if word.isascii() or word.isalpha():
        return word
    clusters: list[str] = []
    for character in word:
        if clusters and _is_mark(character):
            clusters[-1] += character
        else:
            clusters.append(character)
    return "".join(cluster if len(cluster) == 1 else _stand_in(cluster) for cluster in clusters)


def unaccented(word: str) -> str:
    return word if word.isascii() else word.translate(_BASES)


def _is_mark(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


def _stand_in(cluster: str) -> str:
    return chr(PRIVATE_USE[zlib.crc32(cluster.encode()) % len(PRIVATE_USE)])


class _Bases(dict[int, str]):
    """A translation table that fills itself as characters are met."""

    def __missing__(self, point: int) -> str:
        parts = unicodedata.normalize("NFKD", chr(point)).lower()
        base = self[point] = "".join(UNDECOMPOSED.get(part, part) for part in parts if not _is_mark(part))
        return base


_BASES = _Bases()

LANGUAGE = Language(None, letters, Encoder("unaccented", unaccented))
