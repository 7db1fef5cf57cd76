"""A personal word list that editors add to: Aspell's, which has a header, or Hunspell's, one word a line."""

import codecs
import contextlib
import os
import re
from collections.abc import Iterable
from typing import NamedTuple

from simsearch.errors import FileError
from simsearch.files import storage, textfiles
from simsearch.files.storage import StrPath
from simsearch.languages.base import LONGEST_WORD, normal_form
from simsearch.lexicon import aspell

PATIENCE = 20  # seconds to wait for another process's save


class Personal(NamedTuple):
    words: list[str]
    forbidden: list[str]  # Hunspell writes these as *word


def is_storable(word: str) -> bool:
    """Whether a list gives this word back as it was written."""
    return 0 < len(word) <= LONGEST_WORD and word.isprintable() and not re.search(r"^[*#]|/|^ | $", word)


def read(path: StrPath) -> Personal:
    """The words in normal form. A list that does not exist yet is empty."""
    return _parse(path, _bytes(path))


def add(path: StrPath, words: Iterable[str]) -> None:
    """Append the words that the file lacks now, keeping its format and whatever others have saved."""
    import filelock

    target = os.path.realpath(path)
    with storage.reporting(path):
        os.makedirs(os.path.dirname(target), exist_ok=True)
        try:
            # The list itself cannot be the lock, since each save replaces it.
            with filelock.FileLock(target + ".lock", timeout=PATIENCE):
                data = _bytes(path)
                listed = set(_parse(path, data).words)
                if new := [word for word in dict.fromkeys(words) if word not in listed]:
                    storage.write(path, _extended(path, data, new))
        except filelock.Timeout as error:
            raise FileError(f"{path}: not saved, because another process holds {error.lock_file}") from error


def _bytes(path: StrPath) -> bytes:
    with storage.reporting(path), contextlib.suppress(FileNotFoundError), open(path, "rb") as file:
        return file.read()
    return b""


def _parse(path: StrPath, data: bytes) -> Personal:
    text = aspell.body(path, data) if aspell.HEADER.match(data) else textfiles.decode(path, data)
    # After a slash, Hunspell names affixes or a word to inflect like.
    stems = [line.partition("/")[0].strip() for line in text.split("\n")]
    entries = [normal_form(stem) for stem in stems if len(stem) <= LONGEST_WORD]
    forbidden = [entry[1:] for entry in entries if entry.startswith("*")]
    return Personal(list(filter(is_storable, entries)), forbidden)


def _extended(path: StrPath, data: bytes, words: list[str]) -> bytes:
    line_end = match[0] if (match := re.search(rb"\r\n?|\n", data)) else b"\n"
    if data.removeprefix(codecs.BOM_UTF8) and not data.endswith((b"\r", b"\n")):
        data += line_end
    if aspell.HEADER.match(data):
        return aspell.extended(path, data, words, line_end)
    # A word that is added is no longer forbidden.
    lines = data.splitlines(keepends=True)
    kept = [line for line in lines if b"*" not in line or set(_parse(path, line).forbidden).isdisjoint(words)]
    return b"".join([*kept, *(word.encode() + line_end for word in words)])
