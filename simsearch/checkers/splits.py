"""Finds the words in a run of letters whose spaces were lost."""

import functools

from simsearch.languages.frequencies import unoffered
from simsearch.ngrams.model import ContextModel
from simsearch.suggester import Suggester

MOST_PARTS = 8
LONGEST_PART = 24
PATHS = 2
# Lexicons list letters and abbreviations, so a short part must be a common word (Zipf values).
LEAST_ZIPF = {1: 6.7, 2: 4.8, 3: 3.0}

Phrase = tuple[str, ...]


class Splitter:
    def __init__(self, suggester: Suggester, model: ContextModel) -> None:
        self._model = model
        obscene = unoffered(suggester.language)

        @functools.lru_cache(1 << 15)
        def word(part: str) -> tuple[str, float] | None:
            """The lexicon's spelling of a word that may be offered, and its cost."""
            if part in obscene:
                return None
            zipf = suggester.frequency(part)
            if part == "i" and suggester.language == "en":
                part = "I"
            return (part, 9 - zipf) if zipf >= LEAST_ZIPF.get(len(part), 0) and part in suggester else None

        self.word = word

    def likeliest(self, key: str) -> list[Phrase]:
        """The best ways to read an unknown word as several, by their frequencies."""
        # The model's vocabulary rules out most substrings faster than the lexicon does.
        ids, anything = self._model.ids, self._model.is_empty
        paths: list[list[tuple[float, Phrase]]] = [[] for _ in range(len(key) + 1)]
        paths[0].append((0.0, ()))
        for start in range(len(key)):
            if not paths[start]:
                continue
            before = sorted(paths[start])[:PATHS]
            for end in range(start + 1, min(start + LONGEST_PART, len(key) - (start == 0)) + 1):
                if (anything or key[start:end] in ids) and (word := self.word(key[start:end])):
                    paths[end] += [(cost + word[1], (*parts, word[0])) for cost, parts in before]
        # Almost any word can be cut into enough short ones.
        most = min(MOST_PARTS, max(2, (len(key) + 2) * 2 // 5))
        return [parts for _, parts in sorted(paths[-1])[:PATHS] if len(parts) <= most]

    def in_two(self, key: str) -> list[Phrase]:
        """The ways to read a known word as two that the model has seen together."""
        ids, seen = self._model.ids, self._model.scorer.has_bigram
        return [
            (first[0], second[0])
            for i in range(1, len(key) - 1)
            if key[i:] in ids
            and seen(ids.get(key[:i], -1), ids[key[i:]])
            and (first := self.word(key[:i]))
            and (second := self.word(key[i:]))
        ]
