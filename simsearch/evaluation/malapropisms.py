"""Induces malapropisms as Hirst and St-Onge did: a noun becomes another word one edit away."""

import functools
import random
from collections.abc import Callable, Container, Iterable, Iterator

from simsearch.errors import InputError, InputTypeError
from simsearch.evaluation.samples import Sample
from simsearch.files.storage import StrPath
from simsearch.lexicon import wordnet
from simsearch.suggester import Suggester
from simsearch.text.tokens import words_of
from simsearch.text.typos import edits

SHORTEST = 3
# WordNet has nouns spelled like these (an "are" is 100 square metres), but the paper changed none.
CLOSED_CLASS = {
    "are", "being", "can", "does", "down", "has", "have", "his", "its", "less", "like", "may", "might",
    "more", "much", "must", "nothing", "now", "one", "out", "over", "past", "then", "there", "was",
    "while", "who", "why", "will", "yes",
}  # fmt: skip


def wordnet_nouns(folder: StrPath | None = None) -> frozenset[str]:
    """The nouns in a WordNet database folder, with their plurals."""
    return frozenset(wordnet.nouns(folder) - CLOSED_CLASS)


def variations(suggester: Suggester) -> Callable[[str], list[str]]:
    """A cached function from a word to the lexicon words, in the same case, that are one edit away."""
    letters = suggester.engine.language.alphabet

    @functools.lru_cache(1 << 16)
    def near(word: str) -> list[str]:
        found = edits(word.lower(), letters)
        found = [edit.capitalize() for edit in found] if word[0].isupper() else found
        return [edit for edit in found if len(edit) >= SHORTEST and edit != word and edit in suggester]

    return near


def induce(
    texts: Iterable[str],
    suggester: Suggester,
    nouns: Container[str] | None = None,
    *,
    every: int = 200,
    seed: int = 0,
) -> Iterator[Sample]:
    """Each text with about one word in `every` replaced. The same seed gives the same samples.

    `nouns` holds the words that may be replaced, as the text spells them; by default, WordNet's.
    """
    if isinstance(texts, str):
        raise InputTypeError("texts must be an iterable of str, not one str")
    if every < 1:
        raise InputError(f"every must be at least 1, not {every}")
    if nouns is None and suggester.language and not suggester.engine.language.has_wordnet:
        raise InputError("WordNet's nouns are English: give a list of nouns for this language")
    return _induced(texts, suggester, wordnet_nouns() if nouns is None else nouns, every, random.Random(seed))


def _induced(
    texts: Iterable[str], suggester: Suggester, nouns: Container[str], every: int, rng: random.Random
) -> Iterator[Sample]:
    near = variations(suggester)
    due = 0  # each word may call for a malapropism, which goes to the next word that can take one
    for text in texts:
        changes = []
        for start, end, word in words_of(text):
            due += rng.random() * every < 1
            if due and len(word) >= SHORTEST and word in nouns and word in suggester and near(word):
                changes.append((start, end, rng.choice(near(word))))
                due -= 1
        yield Sample.spoiled(text, changes)
