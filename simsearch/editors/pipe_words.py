"""The words of a line that an editor sends, each of which must be echoed as it is written."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from simsearch.text.blocks import Block
from simsearch.text.tokens import NO_MARKUP, tokens_in, words_of

# What ispell and Aspell call each syntax. Their other modes are read as plain text.
SYNTAXES = {"tex": "latex", "latex": "latex", "html": "html", "sgml": "html", "markdown": "markdown"}

_ADDRESS = re.compile(r"(?<![\w+.-])(?:[\w+.-]+(?:://|@)|www\.)[^\s<>{}]+")
_SEPARATORS = {code: " " for code in range(128) if not chr(code).isalnum() and chr(code) != "'"}
_UNDECODABLE = re.compile("[\ud800-\udfff\ufffd]")
# A reply cannot echo a space, and replacing a word that holds half of a tag or group would break the markup.
_IRREPLACEABLE = re.compile(r"[\s<{}\[\]*_]")


class Word(NamedTuple):
    written: str
    spelling: str  # café, where caf&eacute; is written
    offset: int


def find_words(text: str, mode: str) -> Iterator[Word]:
    # With a digit in place of a bad byte, the letters around it are no word.
    prose = _UNDECODABLE.sub("0", text)
    found = words_of(prose, SYNTAXES[mode]) if mode in SYNTAXES else _in_plain_text(prose)
    for start, end, spelling in found:
        if not _IRREPLACEABLE.search(text, start, end):
            yield Word(text[start:end], spelling, start)


def _in_plain_text(text: str) -> Iterator[tuple[int, int, str]]:
    """The tokenizer passes over what looks like code, but here the editor has chosen what to check."""
    prose = _ADDRESS.sub(lambda match: " " * len(match[0]), text).translate(_SEPARATORS)
    for start, end, spelling in tokens_in([Block(prose, 0, NO_MARKUP)]):
        if spelling[0].isalpha():
            yield start, end, spelling
        elif spelling == "<unk>" and not any(map(str.isnumeric, prose[start:end])):
            yield start, end, prose[start:end]  # too long to be a token, and so wrong
