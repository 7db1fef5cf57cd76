"""Each language's words: how common they are, where they occur, and which are never offered."""

import functools
import itertools
import json
import os
from collections.abc import Callable, Iterable

from simsearch import _lookup
from simsearch.files import cache, storage
from simsearch.files.resources import shipped

PER_ZIPF = 32  # a prior is a byte: this many steps for each power of ten
LENDER = "en"
KIND = "lookup"
MOST_GUESSED = 90  # just below the rarest Korean word whose frequency is known


@functools.cache
def guesser(language: str | None) -> Callable[[str], int] | None:
    """What guesses a prior for a word of unknown frequency, if the language has that."""
    path = shipped(f"{language}.guesses.json")
    if not os.path.exists(path):
        return None
    with open(path, encoding="utf-8") as file:
        steps: dict[str, int] = json.load(file)
    return lambda word: min(max(sum(map(steps.get, clues(word), itertools.repeat(0))), 0), MOST_GUESSED)


def clues(word: str) -> list[str]:
    """What a guess goes by: a word's characters, its last one, and its length."""
    return [*word, f"{word[-1:]}$", f"#{min(len(word), 7)}"]


def known_priors(words: Iterable[str], language: str | None) -> bytearray:
    """The prior of each lower-case word; 0 where none is known."""
    table, words = _table(f"{language}.frequencies"), list(words)
    return table.get_bytes(words, prior_finder(language)) if table else bytearray(len(words))


@functools.cache
def prior_finder(language: str | None) -> Callable[[str], int]:
    look_up = _finder(f"{language}.frequencies")
    if look_up is None:
        return lambda word: 0

    def prior(word: str) -> int:
        if found := look_up(word.casefold()):
            return found
        if " " in word or "-" in word:
            # A phrase is rarer than its rarest word.
            return max(min(map(prior, word.replace("-", " ").split()), default=0) - PER_ZIPF, 0)
        return 0

    return prior


def background_finder(language: str | None) -> Callable[[str], int] | None:
    """What gives a word's four bytes in the wide vocabulary, if there is one: see lexicons/vocabulary.py."""
    return _finder(f"{language}.vocabulary")


def as_loan(key: str) -> tuple[int, bytes]:
    """A word's prior, and its entry in the wide vocabulary, in the language that all others borrow from."""
    look_up = background_finder(LENDER)
    return prior_finder(LENDER)(key), (look_up(key) if look_up else 0).to_bytes(4, "little")


def unoffered(language: str | None) -> frozenset[str]:
    """Slurs and obscenities, in lower case."""
    path = shipped(f"{language}.unoffered.txt")
    if not os.path.exists(path):
        return frozenset()
    with open(path, encoding="utf-8") as file:
        return frozenset(file.read().split())


def _finder(name: str) -> Callable[[str], int] | None:
    return table.get if (table := _table(name)) else None


@functools.cache
def _table(name: str) -> _lookup.Lookup | None:
    """Words ship in a trie, which is small, and are looked up in a cached table, which is quick."""
    path = shipped(name)
    if not os.path.exists(path):
        return None

    def make() -> memoryview:
        import marisa_trie  # type: ignore[import-not-found]

        return storage.pack(KIND, {}, {"slots": _lookup.tabulate(marisa_trie.BytesTrie().mmap(path).items())})

    kept = cache.kept(f"{name}-{cache.digest([path], _lookup.LAYOUT)}.lookup", KIND, make)
    return _lookup.Lookup((kept or storage.unpack(make(), KIND, name)).sections["slots"])
