"""What every word-list reader returns, and what an entry may hold."""

from typing import NamedTuple

from simsearch.files.storage import StrPath
from simsearch.files.textfiles import line_error
from simsearch.languages.base import LONGEST_WORD


class WordList(NamedTuple):
    words: list[str]  # as written, in file order; a word may repeat
    counts: list[float] | None  # parallel to words; None when the source has none
    unoffered: set[str]  # those of the words that are never to be suggested


def check_length(path: StrPath, number: int, entry: str) -> None:
    if len(entry) > LONGEST_WORD:
        raise line_error(path, number, f"the entry is longer than the limit of {LONGEST_WORD} characters")


def check_entry(path: StrPath, number: int, entry: str) -> None:
    check_length(path, number, entry)
    if "\t" in entry or "\n" in entry:
        raise line_error(path, number, "the entry holds a tab or a line break; after a tab must come a count")
