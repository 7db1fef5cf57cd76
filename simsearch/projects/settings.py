"""Reads one settings file. It may come with a stranger's repository, so it can name no model, no method that
downloads or loads one, and no file outside that repository. Start at `read`.
"""

import os
import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from simsearch import languages
from simsearch.errors import FileError, InputError
from simsearch.files import storage, textfiles
from simsearch.languages.base import LONGEST_WORD
from simsearch.projects.patterns import Patterns
from simsearch.text.syntax import SYNTAXES, check_syntax

OWN, SHARED = "simsearch.toml", "pyproject.toml"
LARGEST = 1 << 24  # bytes in a settings file or a word file
SAFE_METHODS = ("nonword", "trigram", "cohesion", "join", "intersect")

_KEYS = ("language", "words", "word-files", "forbidden", "threshold", "methods", "syntax")
_TOP_KEYS = (*_KEYS, "exclude", "overrides")


class Settings(NamedTuple):
    """What holds for one file. None leaves the choice to the Checker, or to the file's name."""

    language: str | None = None
    methods: tuple[str, ...] | None = None
    threshold: float | None = None
    syntax: str | None = None
    words: frozenset[str] = frozenset()
    forbidden: frozenset[tuple[str, str]] = frozenset()  # each with what to write instead, or ""
    word_files: tuple[str, ...] = ()

    def updated(self, other: Settings) -> Settings:
        """The other's choices replace these, and its words add to them or lift a ban."""
        accepted = {word.lower() for word in other.words} if self.forbidden else set()
        return Settings(
            other.language or self.language,
            other.methods or self.methods,
            self.threshold if other.threshold is None else other.threshold,
            other.syntax or self.syntax,
            self.words | other.words if other.words else self.words,
            other.forbidden | {pair for pair in self.forbidden if pair[0].lower() not in accepted},
            self.word_files + other.word_files,
        )

    def syntax_for(self, by_name: str | None) -> str | None:
        """A setting meant for a folder's documents must not make prose of the code beside them."""
        is_same_kind = (by_name in SYNTAXES) == (self.syntax in SYNTAXES)
        return self.syntax if self.syntax and by_name and is_same_kind else by_name

    def lists_words(self, path: str) -> bool:
        return bool(self.word_files) and os.path.realpath(path) in self.word_files


class Project(NamedTuple):
    """One settings file."""

    path: str
    settings: Settings
    exclude: Patterns
    overrides: list[tuple[Patterns, Settings]]

    def settings_for(self, path: str) -> Settings:
        settings = self.settings
        for patterns, override in self.overrides:
            if patterns.verdict(path):
                settings = settings.updated(override)
        return settings


def read(path: str, root: str) -> Project | None:
    """The settings in a file of the repository at `root`. None if it is a pyproject.toml that has none."""
    try:
        data = _bytes(path, root)
        is_shared = os.path.basename(path) == SHARED
        # Another tool's broken file, such as a test's fixture, is not ours to refuse.
        if is_shared and not re.search(
            rb"\btool\b[^\n]*simsearch|\n\s*simsearch[\s.]", data.replace(b"\0", b"")
        ):
            return None
        table = _parsed(textfiles.decode(path, data))
        if is_shared:
            tools = table.get("tool")
            if not isinstance(tools, dict) or "simsearch" not in tools:
                return None
            table = tools["simsearch"]
        return _project(path, root, table)
    except InputError as error:
        raise FileError(f"{path}: {error}") from None


def _parsed(text: str) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"is not valid TOML: {error}") from None


def _project(path: str, root: str, table: Any) -> Project:
    folder = os.path.dirname(path)
    _check_keys(table, _TOP_KEYS)
    overrides = []
    if not isinstance(table.get("overrides", []), list):
        raise InputError("overrides must be a list of tables: write [[overrides]] with double brackets")
    for override in table.get("overrides", []):
        _check_keys(override, ("paths", *_KEYS))
        if not (paths := _strings(override, "paths")):
            raise InputError("each of the overrides needs paths")
        overrides.append((Patterns(folder, paths), _settings(override, folder, root)))
    exclude = Patterns(folder, _strings(table, "exclude"))
    return Project(path, _settings(table, folder, root), exclude, overrides)


def _check_keys(table: Any, known: tuple[str, ...]) -> None:
    if not isinstance(table, dict):
        raise InputError(f"settings must be a table, not {type(table).__name__}")
    for key in table:
        if key not in known:
            hint = f"in {OWN}, keys need no [tool.simsearch]" if key == "tool" else f"use {', '.join(known)}"
            raise InputError(f"unknown key {key!r}; {hint}")


def _settings(table: dict[str, Any], folder: str, root: str) -> Settings:
    check_syntax(table.get("syntax"))
    words, forbidden = _words(_strings(table, "words")), _forbidden(table)
    files = tuple(os.path.realpath(os.path.join(folder, name)) for name in _strings(table, "word-files"))
    for file in files:
        from simsearch.lexicon import personal

        _check_readable(file, root)
        listed = personal.read(file)
        words += listed.words
        forbidden |= dict.fromkeys(filter(None, listed.forbidden), "")
    threshold = _value(table, "threshold", _is_probability, "a number from 0 to 1")
    language = _value(table, "language", languages.is_code, "a language's code, such as en, and not a file")
    return Settings(
        language, _methods(table), threshold, table.get("syntax"),
        frozenset(words), frozenset(forbidden.items()), files,
    )  # fmt: skip


def _value(table: dict[str, Any], key: str, is_valid: Callable[[Any], bool], wanted: str) -> Any:
    if key in table and not is_valid(table[key]):
        raise InputError(f"{key} must be {wanted}, not {table[key]!r:.80}")
    return table.get(key)


def _is_probability(value: Any) -> bool:
    return type(value) in (int, float) and 0 <= value <= 1


def _are_strings(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) and "\0" not in item for item in value)


def _strings(table: dict[str, Any], key: str) -> list[str]:
    return _value(table, key, _are_strings, "a list of strings") or []


def _words(words: Iterable[Any]) -> list[str]:
    for word in words:
        if not (isinstance(word, str) and word.isprintable() and 0 < len(word.strip()) <= LONGEST_WORD):
            raise InputError(f"{word!r:.80} is not a word of 1 to {LONGEST_WORD} printable characters")
    return [word.strip() for word in words]


def _forbidden(table: dict[str, Any]) -> dict[str, str]:
    if isinstance(given := table.get("forbidden"), dict):
        return {_words([word])[0]: "" if new == "" else _words([new])[0] for word, new in given.items()}
    return dict.fromkeys(_words(_strings(table, "forbidden")), "")


def _methods(table: dict[str, Any]) -> tuple[str, ...] | None:
    methods = _strings(table, "methods")
    for method in methods:
        if not set(re.split(r"[(), ]+", method.rstrip(") "))) <= set(SAFE_METHODS):
            raise InputError(f"methods may use {', '.join(SAFE_METHODS)}; give {method!r:.80} with --method")
    return tuple(methods) or None


def _bytes(path: str, root: str) -> bytes:
    _check_readable(path, root)
    with storage.reporting(path), open(path, "rb") as file:
        return file.read()


def _check_readable(path: str, root: str) -> None:
    """A list's words come back as suggestions, so a link or a `..` could put any file into a public log."""
    real, root = os.path.realpath(path), os.path.join(os.path.realpath(root), "")
    if not real.startswith(root) or ".git" in real[len(root) :].lower().split(os.sep):
        raise InputError(f"{path} lies outside the project; give such a list with --words")
    if not os.path.isfile(real):
        raise InputError(f"{path}: there is no such file")
    if os.path.getsize(real) > LARGEST:
        raise InputError(f"{path} has more than the limit of {LARGEST:,} bytes")
