"""What every word-list reader returns."""

from typing import NamedTuple


class WordList(NamedTuple):
    words: list[str]  # as written, in file order; a word may repeat
    counts: list[float] | None  # parallel to words; None when the source has none
    unoffered: set[str]  # those of the words that are never to be suggested
