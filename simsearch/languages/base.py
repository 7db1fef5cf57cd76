"""The description of a language, and the normal form that all of them share."""

import unicodedata
from collections.abc import Callable
from typing import NamedTuple

LONGEST_WORD = 200

Query = tuple[str, str, bool]  # a word for the core: letters, phonetic code, and whether it has capitals


class Encoder(NamedTuple):
    """A phonetic code. `encode` takes a word in lower case and normal form."""

    name: str
    encode: Callable[[str], str]
    package: str | None = None  # whose releases may change the codes


class Language(NamedTuple):
    name: str | None
    # From a word in lower case and normal form to the string that is compared, one character a letter.
    letters: Callable[[str], str]
    encoder: Encoder
    # Whether an unlisted word is well formed, given each listed word's Zipf frequency (None if unlisted).
    compound: Callable[[str, Callable[[str], float | None]], bool] | None = None
    source: Callable[[], list[str]] | None = None  # reads its words from a package, for `simsearch.install`


def normal_form(text: str) -> str:
    """Composed characters and straight apostrophes."""
    return unicodedata.normalize("NFC", text).replace("’", "'").replace("ʼ", "'")
