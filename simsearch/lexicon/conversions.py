"""ICONV and OCONV: a Hunspell dictionary may spell its entries in characters of its own, such as ĳ for ij."""

import re
import unicodedata
from collections.abc import Callable


class Conversions:
    def __init__(self, inward: dict[str, str], outward: dict[str, str]) -> None:
        self._inward = _converter(inward)
        # Without OCONV, a character that only the dictionary uses is written as what ICONV makes it from.
        implied = {new: old for old, new in inward.items() if _is_plain(old) and not _is_plain(new)}
        self._outward = _converter(implied | outward)

    def written(self, form: str) -> str | None:
        """How a form is written in text, or None if no text is converted to it."""
        text = self._outward(form)
        if self._inward(text) == form:
            return text
        return form if self._inward(form) == form else None


def _is_plain(text: str) -> bool:
    return unicodedata.is_normalized("NFKC", text)


def _converter(table: dict[str, str]) -> Callable[[str], str]:
    """The longest match wins. An underscore ties a pattern to an end of the word."""
    if not table:
        return str
    if all(len(old) == 1 for old in table):
        characters = str.maketrans(table)
        return lambda word: word.translate(characters)
    # A table may have thousands of rows, so only the first characters go into the pattern.
    starts = "".join({old.strip("_")[:1] or "_" for old in table})
    first = re.compile(f"[{re.escape(starts)}]")
    sizes = sorted({len(old.strip("_")) or 1 for old in table}, reverse=True)

    def match_at(word: str, start: int) -> tuple[str, int]:
        for size in sizes:
            old = word[start : start + size]
            before, after = "_" * (start == 0), "_" * (start + size >= len(word))
            for key in (before + old + after, before + old, old + after, old):
                if key in table:
                    return table[key].replace("_", " "), len(old)
        return word[start], 1

    def convert(word: str) -> str:
        done, end = "", 0
        while found := first.search(word, end):
            new, size = match_at(word, found.start())
            done, end = done + word[end : found.start()] + new, found.start() + size
        return done + word[end:]

    return convert
