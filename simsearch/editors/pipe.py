"""One conversation in the ispell pipe protocol. docs/editors.md lists its lines.

Editors send a word or a line at a time and wait, so there is no context model here, and numpy is not
imported until a personal word has to be offered.
"""

import os
from collections.abc import Collection, Mapping, Sequence
from itertools import chain, zip_longest

from simsearch.editors.pipe_words import SYNTAXES, Word, find_words
from simsearch.errors import InputError
from simsearch.files.storage import StrPath
from simsearch.index.engine import clean
from simsearch.languages import casing
from simsearch.languages.base import normal_form
from simsearch.lexicon import personal
from simsearch.suggester import Suggester

OFFERED = 10

# Aspell's options that `$$cr` knows from the start. Only `ignore` and `suggest` have an effect.
_DEFAULTS = {
    "encoding": "utf-8",
    "ignore": "1",
    "ignore-case": "false",
    "run-together": "false",
    "save-repl": "false",
    "sug-mode": "normal",
    "suggest": "true",
}


class Session:
    def __init__(
        self,
        suggester: Suggester,
        personal_path: StrPath,
        others: Sequence[Suggester] = (),
        options: Mapping[str, str] | None = None,
    ) -> None:
        """The words of `others` are right too. `options` go by Aspell's names, such as mode."""
        self._lexicons = [suggester, *others]
        self._offering = suggester
        self._path, self._terse = personal_path, False
        self._options = {
            **_DEFAULTS,
            "lang": suggester.language or "",
            "mode": "none",
            **dict.fromkeys(("personal", "personal-path"), os.fspath(personal_path)),
        }
        for name, value in (options or {}).items():
            self._set(name, value)
        self._mode = self._options["mode"]
        words, forbidden = personal.read(personal_path)
        self._personal, self._passing = set(words), set[str]()
        self._forbidden = set(forbidden)
        self._accepted: dict[str, set[str]] = {}  # by their upper case
        self._replacements: dict[str, str] = {}  # by the wrong word's lower case
        self._unsaved: list[str] = []
        self._not_yet_offered = words
        for word in words:
            self._accept(word)

    def reply(self, line: str) -> str:
        """What to write for one line of input. Most commands get nothing."""
        command, rest = line[:1], line[1:]
        match command:
            case "!" | "%":
                self._terse = command == "!"
            case "+":
                self._mode = rest.strip() or "tex"
            case "-":
                self._mode = "none"
            case "*" | "&" | "@":
                word = _normal(rest)
                self._add(word.lower() if command == "&" else word, keep=command != "@")
            case "#":
                if self._unsaved:
                    personal.add(self._path, self._unsaved)
                    self._unsaved = []
            case "~":
                pass
            case "$" if rest.startswith("$"):
                return self._aspell_reply(rest[1:])
            case _:
                # Offsets count the caret, but it is no part of the text.
                words = find_words(f" {rest}" if command == "^" else line, self._mode)
                return "".join(map(self._verdict, words)) + "\n"
        return ""

    @property
    def reads_markup(self) -> bool:
        return self._mode in SYNTAXES

    def wrong_words(self, text: str) -> list[str]:
        return [word.written for word in find_words(text, self._mode) if not self._is_right(word.spelling)]

    def _aspell_reply(self, command: str) -> str:
        """Clients count lines, so each reply has as many as Aspell's, and a bad command has none."""
        first, comma, second = map(str.strip, command[2:].partition(","))
        match command[:2].strip():
            case "cs" if comma:
                self._set(first, second)
            case "ra":
                wrong, right = _normal(first), _normal(second)
                if wrong and right and right.isprintable():
                    self._replacements[wrong.lower()] = right
            case "cr":
                return self._options.get(first, "") + "\n"
            case "l":
                return self._options["lang"] + "\n"
            case "pp":
                return _listing(self._personal)
            case "ps":
                return _listing(self._passing)
        return ""

    def _set(self, name: str, value: str) -> None:
        if name != "ignore" or (value.isdecimal() and len(value) < 10):
            self._options[name] = value

    def _verdict(self, word: Word) -> str:
        if self._is_right(word.spelling):
            return "" if self._terse else "*\n"
        if offers := self._suggestions(word.spelling):
            return f"& {word.written} {len(offers)} {word.offset}: {', '.join(offers)}\n"
        return f"# {word.written} {word.offset}\n"

    def _is_right(self, spelling: str) -> bool:
        word = _normal(spelling)
        if not word or self._is_forbidden(word):
            return False
        if len(word) <= int(self._options["ignore"]) or any(word in lexicon for lexicon in self._lexicons):
            return True
        stems = {word, word.removesuffix("'s").removesuffix("'S")}
        return any(
            casing.spells(stem, entry) for stem in stems for entry in self._accepted.get(stem.upper(), ())
        )

    def _is_forbidden(self, word: str) -> bool:
        return word in self._forbidden or word.lower() in self._forbidden

    def _suggestions(self, word: str) -> list[str]:
        if not _normal(word) or self._options["suggest"] == "false":
            return []
        if self._not_yet_offered:
            self._offering = self._offering.with_words(self._not_yet_offered)
            self._not_yet_offered = []
        # The scores of two lexicons cannot be compared, so they take turns.
        ranked = [lexicon.suggest(word, OFFERED) for lexicon in (self._offering, *self._lexicons[1:])]
        found = [offer[0] for offer in chain.from_iterable(zip_longest(*ranked)) if offer]
        if chosen := self._replacements.get(_normal(word).lower()):
            found.insert(0, casing.written_like(word, chosen, self._offering.engine.language.capitals))
        # A comma and a space would split one suggestion into two.
        usable = [text for text in found if ", " not in text and not self._is_forbidden(normal_form(text))]
        return list(dict.fromkeys(usable))[:OFFERED]

    def _add(self, word: str, keep: bool) -> None:
        if not personal.is_storable(word):
            return
        self._accept(word)
        self._forbidden.discard(word)
        if not keep:
            self._passing.add(word)
            return
        self._unsaved.append(word)
        if word not in self._personal:
            self._personal.add(word)
            self._not_yet_offered.append(word)

    def _accept(self, word: str) -> None:
        self._accepted.setdefault(word.upper(), set()).add(word)


def _listing(words: Collection[str]) -> str:
    return f"{len(words)}: {', '.join(sorted(words))}\n"


def _normal(text: str) -> str:
    """A word in normal form, or nothing for text that cannot be one."""
    try:
        return clean(text)
    except InputError:
        return ""
