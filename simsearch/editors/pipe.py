"""One conversation in the ispell pipe protocol. docs/editors.md lists its lines.

Editors send a word or a line at a time and wait, so there is no context model here, and numpy is not
imported until a personal word has to be offered.
"""

import re
import unicodedata
from collections.abc import Iterator

from simsearch.errors import InputError
from simsearch.files.storage import StrPath
from simsearch.index.engine import clean
from simsearch.languages import casing
from simsearch.languages.base import normal_form
from simsearch.lexicon import personal
from simsearch.suggester import Suggester

OFFERED = 10

_ADDRESS = r"(?<![\w+.-])(?:[\w+.-]+(?:://|@)|www\.)[^\s<>{}]+"
_TEX = (
    r"\\(?:begin|end|label|[a-zA-Z]{0,5}ref|[a-z]{0,5}cite[a-z]{0,6}|usepackage|documentclass|input|include[a-z]{0,8})"
    r"\*?(?:\[[^\]\\]*\])?\{[^}\\]*\}|\\[a-zA-Z@]+|\\."
)
_SKIPPED = {False: re.compile(_ADDRESS), True: re.compile(f"{_TEX}|{_ADDRESS}")}
_RUN = re.compile(r"[a0]+(?:'[a0]+)*")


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


class Session:
    def __init__(self, suggester: Suggester, personal_path: StrPath, tex: bool = False) -> None:
        self._lexicon = self._offering = suggester
        self._path, self._tex, self._terse = personal_path, tex, False
        self._shapes = _Shapes()
        self._accepted: dict[str, list[str]] = {}  # by their upper case
        self._unsaved: list[str] = []
        words, forbidden = personal.read(personal_path)
        self._forbidden = set(forbidden)
        self._not_yet_offered = words
        for word in words:
            self._accept(word)

    def reply(self, line: str) -> str:
        """What to write for one line of input. A command gets nothing."""
        command, word = line[:1], _normal(line[1:])
        match command:
            case "!" | "%":
                self._terse = command == "!"
            case "+" | "-":
                self._tex = command == "+" and word in ("", "tex")
            case "*" | "&" | "@":
                self._add(word.lower() if command == "&" else word, keep=command != "@")
            case "#":
                if self._unsaved:
                    personal.add(self._path, self._unsaved)
                    self._unsaved = []
            case "~":
                pass
            case _:
                return "".join([self._verdict(*found) for found in self._words(line)]) + "\n"
        return ""

    def wrong_words(self, text: str) -> list[str]:
        return [word for word, _ in self._words(text) if not self._is_right(word)]

    def _words(self, text: str) -> Iterator[tuple[str, int]]:
        """Each word as it is written, with its offset."""
        prose = _SKIPPED[self._tex].sub(lambda match: " " * len(match[0]), text)
        for run in _RUN.finditer(prose.translate(self._shapes)):
            if "0" not in run[0]:
                yield text[run.start() : run.end()], run.start()

    def _verdict(self, word: str, offset: int) -> str:
        if self._is_right(word):
            return "" if self._terse else "*\n"
        if offers := self._suggestions(word):
            return f"& {word} {len(offers)} {offset}: {', '.join(offers)}\n"
        return f"# {word} {offset}\n"

    def _is_right(self, written: str) -> bool:
        word = _normal(written)
        if not word or self._is_forbidden(word):
            return False
        if len(word) == 1 or word in self._lexicon:
            return True
        stems = {word, word.removesuffix("'s").removesuffix("'S")}
        return any(
            casing.spells(stem, entry) for stem in stems for entry in self._accepted.get(stem.upper(), ())
        )

    def _is_forbidden(self, word: str) -> bool:
        return word in self._forbidden or word.lower() in self._forbidden

    def _suggestions(self, word: str) -> list[str]:
        if not _normal(word):
            return []
        if self._not_yet_offered:
            self._offering = self._offering.with_words(self._not_yet_offered)
            self._not_yet_offered = []
        found = self._offering.suggest(word, OFFERED)
        # A comma and a space would split one suggestion into two.
        return [text for text, _ in found if ", " not in text and not self._is_forbidden(normal_form(text))]

    def _add(self, word: str, keep: bool) -> None:
        if not personal.is_storable(word):
            return
        self._accept(word)
        self._forbidden.discard(word)
        if keep:
            self._unsaved.append(word)
            self._not_yet_offered.append(word)

    def _accept(self, word: str) -> None:
        self._accepted.setdefault(word.upper(), []).append(word)


def _normal(text: str) -> str:
    """A word in normal form, or nothing for text that cannot be one."""
    try:
        return clean(text)
    except InputError:
        return ""
