"""The words of a line that an editor sends, each of which must be echoed as it is written."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from simsearch.languages.base import normal_form

# What ispell and Aspell call each syntax. Their other modes are read as plain text.
SYNTAXES = {"tex": "latex", "latex": "latex", "html": "html", "sgml": "html", "markdown": "markdown"}

_ADDRESS = re.compile(r"(?<![\w+.-])(?:[\w+.-]+(?:://|@)|www\.)[^\s<>{}]+")
_RUN = re.compile(r"[a0]+(?:'[a0]+)*")
_UNDECODABLE = re.compile("[\ud800-\udfff\ufffd]")
# A reply cannot echo a space, and replacing a word that holds half of a tag or group would break the markup.
_IRREPLACEABLE = re.compile(r"[\s<{}\[\]*_]")


class Word(NamedTuple):
    written: str
    spelling: str  # café, where caf&eacute; is written
    offset: int


def find_words(text: str, mode: str) -> Iterator[Word]:
    return _in_markup(text, SYNTAXES[mode]) if mode in SYNTAXES else _in_plain_text(text)


def _in_markup(text: str, syntax: str) -> Iterator[Word]:
    from simsearch.text.tokens import words_of  # most editors never ask for markup, and all wait for start-up

    # With a digit in place of a bad byte, the letters around it are no word.
    for start, end, spelling in words_of(_UNDECODABLE.sub("0", text), syntax):
        if not _IRREPLACEABLE.search(text, start, end):
            yield Word(text[start:end], spelling, start)


def _in_plain_text(text: str) -> Iterator[Word]:
    """The tokenizer passes over what looks like code, but here the editor has chosen what to check."""
    prose = _ADDRESS.sub(lambda match: " " * len(match[0]), text)
    for run in _RUN.finditer(prose.translate(_SHAPES)):
        if "0" not in run[0]:
            word = text[run.start() : run.end()]
            yield Word(word, word, run.start())


class _Shapes(dict[int, str]):
    """For str.translate: a letter becomes a, and what makes a run of letters no word becomes 0."""

    def __missing__(self, code: int) -> str:
        char = chr(code)
        category = unicodedata.category(char)
        if normal_form(char) == "'":
            shape = "'"
        elif category[0] in "LM":
            shape = "a"
        else:
            # Besides digits: undecodable bytes, soft hyphens and joiners.
            shape = "0" if category in ("Nd", "Cs") or char in "\u00ad\u200c\u200d\ufffd" else " "
        self[code] = shape
        return shape


_SHAPES = _Shapes()
