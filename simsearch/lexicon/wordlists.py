"""Read a word list in whichever form its owner keeps it. Start at read_words; counted.py reads the tables."""

import json
import math
import re

from simsearch.errors import FileError, InputError
from simsearch.files import tables, textfiles
from simsearch.files.storage import StrPath
from simsearch.files.tables import Table
from simsearch.files.textfiles import line_error
from simsearch.languages.base import LONGEST_WORD
from simsearch.lexicon import aspell, counted, hunspell
from simsearch.lexicon.entries import WordList, check_entry

__all__ = ["LAYOUTS", "WordList", "read_words"]

LAYOUTS = ("words", *tables.SEPARATORS, "json", "aspell", "hunspell")

_JSON_START = re.compile(r'\s*(?:\{\s*["}]|\[\s*["\]{\[])')
_UNPRINTABLE = re.compile("[\0-\x1f\ud800-\udfff]")


def read_words(
    path: StrPath, layout: str | None = None, *, skip: int | None = None, columns: str | None = None
) -> WordList:
    """Read a plain or compressed word list. `layout`, one of LAYOUTS, overrides what the file looks like.

    `skip` counts the lines above the header or the words. `columns` is their order, such as "count,word".
    """
    return read_with_case(path, layout, skip, columns)[0]


def read_with_case(
    path: StrPath, layout: str | None, skip: int | None, columns: str | None
) -> tuple[WordList, set[str]]:
    """The words, and those of them that are right only in the case that they are listed in."""
    tables.check_options(layout, LAYOUTS, skip)
    if columns is not None and layout not in (None, *tables.SEPARATORS):
        raise InputError(f"the layout {layout!r} has no columns")
    data = textfiles.read_bytes(path)
    by_look = layout is None and columns is None
    kept: set[str] = set()
    if layout == "hunspell" or (by_look and hunspell.is_dictionary(path, data)):
        found, kept = hunspell.read_dictionary(path)
    elif layout == "aspell" or (by_look and aspell.HEADER.match(data)):
        found = _one_a_line(path, tables.clean_lines(aspell.body(path, data)))
    else:
        found = _from_text(path, textfiles.decode(path, data), layout, skip, columns)
    if not found.words:
        raise FileError(f"{path}: holds no words")
    return found, kept


def _from_text(
    path: StrPath, text: str, layout: str | None, skip: int | None, columns: str | None
) -> WordList:
    text = tables.body(path, text, layout, skip)
    looks_like_json = textfiles.suffix(path) == ".json" or _JSON_START.match(text)
    if layout == "json" or (layout is None and columns is None and looks_like_json):
        return _json(path, text)
    table = Table(path, text, skip, columns, counted.ROLES)
    if layout != "words" and (
        separator := counted.find_separator(table, tables.SEPARATORS.get(layout or ""))
    ):
        return counted.read_table(table, separator)
    return _one_a_line(path, table.lines)


def _one_a_line(path: StrPath, lines: list[str]) -> WordList:
    entries = list(map(str.strip, lines))
    words = list(filter(None, entries))
    if "\t" in "".join(words) or max(map(len, words), default=0) > LONGEST_WORD:
        for number, entry in enumerate(entries, 1):
            check_entry(path, number, entry)
    return WordList(words, None, set())


def _json(path: StrPath, text: str) -> WordList:
    """An object from word to count, as pyspellchecker keeps, or an array of words."""
    try:
        content = json.loads(text, parse_int=float)
    except json.JSONDecodeError as error:
        raise line_error(path, error.lineno, f"is not valid JSON: {error.msg}") from error
    except RecursionError:
        content = None
    if not isinstance(content, dict | list) or not all(isinstance(word, str) for word in content):
        raise FileError(f"{path}: JSON must be an object from word to count, or an array of words")

    def error_at(word: str, cause: str) -> FileError:
        spellings = (json.dumps(word, ensure_ascii=escaped) for escaped in (True, False))
        return line_error(path, text.count("\n", 0, max(0, *map(text.find, spellings))) + 1, cause)

    for word in content:
        if not 0 < len(word.strip()) <= LONGEST_WORD or _UNPRINTABLE.search(word):
            raise error_at(word, f"{word[:40]!r} is not an entry of 1 to {LONGEST_WORD} printable characters")
    if isinstance(content, list):
        return WordList(content, None, set())
    for word, count in content.items():
        if not isinstance(count, float) or not 0 <= count < math.inf:
            raise error_at(word, f"the count of {word!r} is not a number of 0 or more")
    return WordList(list(content), list(content.values()), set())
