"""Phonetic codes that are written as rules, for languages whose spelling gives the sound."""

import re

from simsearch.languages.generic import unaccented

_REPEATS = re.compile(r"(.)(?=\1)")


class Respelling:
    """Applies rules `pattern>sound` in order, and then writes a doubled sound once.

    Accents are dropped first, except from the `marked` letters, which become what they map to. Sounds are
    written in capitals where later rules must leave them alone.
    """

    def __init__(self, rules: str, marked: dict[str, str] | None = None) -> None:
        parts = (rule.split(">") for rule in rules.split())
        self._rules = [(re.compile(pattern).sub, sound) for pattern, sound in parts]
        self._marked = list((marked or {}).items())

    def __call__(self, word: str) -> str:
        if not word.isascii():
            for letter, sound in self._marked:
                word = word.replace(letter, sound)
            word = unaccented(word)
        for replace, sound in self._rules:
            word = replace(sound, word)
        return _REPEATS.sub("", word)
