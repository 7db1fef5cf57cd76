"""What the pass asks, answered for a lexicon that a Hunspell dictionary judges."""

import functools
import math
import threading
from typing import Any

import jellyfish

from simsearch.checkers import recasing
from simsearch.checkers.sources import Source
from simsearch.checkers.words import Words
from simsearch.dictionaries.judged import JudgedSuggester, dictionary_of
from simsearch.index.results import Suggestion
from simsearch.languages import casing, frequencies
from simsearch.languages.base import cores, normal_form
from simsearch.languages.frequencies import PER_ZIPF
from simsearch.suggester import Suggester

# Bits of a background's lists, as in ext/check/structs.pxi.
RARE_LIST, ACCEPTED = 1, 32
EDIT_COST, RARE_PRIOR = 40, -6.0  # what the core would measure for one edit, and for a rare word's frequency


class JudgedWords(Words):
    judges_joined = True

    def __init__(self, base: Suggester, suggester: Suggester, *others: Any) -> None:
        super().__init__(base, suggester, *others)
        assert isinstance(suggester, JudgedSuggester)
        self.lexicon, self._dictionary = WithRareForms(suggester), dictionary_of(suggester)
        self._in_case = suggester.in_case

    def recase(self, word: str, typed: str) -> str:
        cased = word if typed.islower() else self._in_case(word, normal_form(typed))
        return recasing.recase(cased, typed.lower())  # for the apostrophe

    def background(self, key: str) -> tuple[float, int]:
        """A word that the dictionary refuses may still be in use, or be a loan or a name from abroad."""
        is_listed, inner = self.suggester.engine.spellings, cores(key, self.language)
        key = next(filter(is_listed, [key, *inner]), inner[0] if inner else key)
        listed = self.lexicon.zipf(key)
        attested = self._dictionary.prior(key) / PER_ZIPF if self._dictionary else 0
        prior, entry = frequencies.as_loan(key)
        lists, manuals, code, foreign = entry
        lists = lists & ~(ACCEPTED | RARE_LIST) | RARE_LIST * bool(is_listed(key))
        return listed or attested, int.from_bytes([lists, manuals, code, max(foreign, prior)], "little")


class WithRareForms(Source):
    """A word outside the index has a negative id, which holds until the same thread searches again."""

    def __init__(self, suggester: JudgedSuggester) -> None:
        super().__init__(suggester.engine, suggester.engine.searcher)
        self._suggester, self._last = suggester, threading.local()
        self.word = self._word  # type: ignore[assignment]

    def best(self, word: str, k: int) -> bytes:
        import numpy as np

        from simsearch.ranking.measures import MEASURES

        word = normal_form(word)
        query = self._suggester.query(word)
        listed = np.frombuffer(super().best(query, k), MEASURES)
        scores = zip(listed["id"].tolist(), listed["score"].tolist(), strict=True)
        found = [Suggestion(self._word(number), math.exp(score)) for number, score in scores]
        rare = self._suggester.rare_forms(query, found, k)
        if not rare:
            return listed.tobytes()
        self._last.words = [self._as_listed(text) for text, _ in rare]
        records = np.zeros(len(rare), MEASURES)
        records["id"] = ~np.arange(len(rare))
        records["score"] = np.log([max(score, 1e-30) for _, score in rare])
        records["factors"][:, -2:] = -1, RARE_PRIOR
        letters = self._engine.language.letters
        distance = functools.partial(jellyfish.damerau_levenshtein_distance, letters(query.lower()))
        edits = np.array([distance(letters(text.lower())) for text, _ in rare])
        records["counts"][:, 0], records["counts"][:, 1] = (
            (EDIT_COST * edits).clip(max=255),
            edits.clip(max=255),
        )
        both = np.concatenate([listed, records])
        return both[np.argsort(-both["score"], kind="stable")[:k]].tobytes()

    def _word(self, number: int) -> str:
        return self._searcher.word(number) if number >= 0 else str(self._last.words[~number])

    def _as_listed(self, text: str) -> str:
        lower = casing.lowered(text, self._engine.language.capitals)
        return lower if lower != text and lower in self._suggester else text
