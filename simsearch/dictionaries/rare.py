"""Right words that the index lacks: rare forms, compounds, and words with an elided word or a particle.

Each kind is proposed by correcting one part of the query, and the dictionary judges the result. Start at
`RareForms.find`.
"""

import functools
import itertools
from collections.abc import Iterator

from jellyfish import damerau_levenshtein_distance as distance

from simsearch.dictionaries.judges import Dictionary
from simsearch.index.results import Suggestion
from simsearch.suggester import Suggester

Proposals = Iterator[tuple[str, float]]

# Of the score of its corrected part, what a whole word keeps. These were chosen on the train pairs.
COMPOUND, PARTICLE = 3e-4, 0.02
# Against the usual score of a rare word one edit away: that of an unlisted one, and of each further edit.
UNLISTED, FURTHER = 0.3, 0.02
GOOD_ENOUGH = 1.0  # and that of a listed word which is seldom beaten, so that the slow search is spared
SHORTEST_PART, LONGEST_PART, LONGEST_PREFIX = 3, 30, 5
SHORTEST_COMPOUND, MOST_CUTS = 8, 4
SHARED, SHIFT = 3, 4  # two words line up at this many letters in a row, at most this far apart


class RareForms:
    def __init__(self, listed: Suggester, judge: Dictionary) -> None:
        """`listed` searches the index alone."""
        self._listed, self._engine, self._judge = listed, listed.engine, judge

    def find(self, word: str, found: list[Suggestion], k: int) -> list[Suggestion]:
        """The words to set beside `found`, which are the listed ones for this word."""
        if particles := self._engine.language.particles:
            # Any listed noun takes one, so the dictionary, which may lack the noun, is not asked.
            readings = [(stem, ending) for stem, ending in particles.split(word)[:2] if len(stem) > 1]
            if readings:
                return [
                    Suggestion(particles.attach(text, ending), score * PARTICLE)
                    for stem, ending in readings
                    for text, score in self._corrections(stem, k)
                ]
        rare = self._accepted(self._joined(word, k), word, found) if "'" in word or "-" in word else []
        if rare or (found and self._is_good_enough(word, found[0])):
            return rare
        rare = self._accepted(self._grafted(word, found), word, found)
        if len(word) >= SHORTEST_COMPOUND:
            for proposals in self._compounds(word, MOST_CUTS if self._judge.compounds else 1):
                if any(distance(word, text) == 1 for text, _ in rare):
                    break
                rare += self._accepted(proposals, word, found + rare)
        return rare

    def _is_good_enough(self, word: str, best: Suggestion) -> bool:
        if best.score >= GOOD_ENOUGH * self._usual_score:
            return True
        return distance(word.lower(), best.word.lower()) < 2

    @functools.cached_property
    def _usual_score(self) -> float:
        """What an average entry, so a rare one, scores when a letter is lost. Rankers differ in scale."""
        import statistics

        size, scores = len(self._engine.index.segment), []
        for word in map(self._listed.word, range(0, size, size // 25 + 1)):
            middle = len(word) // 2
            found = dict(self._listed.suggest(word[:middle] + word[middle + 1 :], 3))
            scores += [found[word]] if word in found else []
        return statistics.median(scores or [1.0])

    def _accepted(self, proposals: Proposals, word: str, found: list[Suggestion]) -> list[Suggestion]:
        new = dict(proposals)
        if new:
            for text in (word, *(other.word for other in found)):
                new.pop(text, None)
        return [Suggestion(text, new[text]) for text in new if self._judge.accepts(text, self._engine)]

    def _corrections(self, part: str, k: int) -> list[Suggestion]:
        return [found for found in self._listed.suggest(part, k + 1) if found.word != part][:k]

    def _joined(self, word: str, k: int) -> Proposals:
        """Of parts that an apostrophe or a hyphen joins, one is wrong: l'équpe, Istanbol'da, peut-ètre."""
        for joint in "'-":
            head, _, tail = word.rpartition(joint)
            if not head or not tail:
                continue
            if len(tail) > len(head) if joint == "'" else not self._judge.accepts(tail, self._engine):
                yield from ((head + joint + text, score) for text, score in self._corrections(tail, k))
            elif not self._judge.accepts(head, self._engine):
                yield from ((text + joint + tail, score) for text, score in self._corrections(head, k))

    def _grafted(self, word: str, found: list[Suggestion]) -> Proposals:
        """A listed word's stem with the ending that was typed, and the typed stem with its ending."""
        grafts = {
            text: None
            for listed, _ in found[:3]
            for typed, own in _joints(word, listed)
            for text in (listed[:own] + word[typed:], word[:typed] + listed[own:])
        }
        for text in grafts:
            if (edits := distance(word, text)) <= 2:
                yield text, self._usual_score * UNLISTED * FURTHER ** (edits - 1)

    def _compounds(self, word: str, most: int) -> Iterator[Proposals]:
        """A listed word at either end is taken as right, the longest first, and what is left is corrected."""
        for part, is_last in itertools.islice(self._listed_ends(word), most):
            yield self._beside(part, word[: -len(part)] if is_last else word[len(part) :], is_last)

    def _beside(self, part: str, rest: str, is_last: bool) -> Proposals:
        """The letter at the joint may be a link, which belongs to neither part: Arbeit-s-zimmer."""
        joint = rest[-1] if is_last else rest[0]
        for link in (joint, "") if self._judge.compounds and joint in self._engine.language.links else ("",):
            if is_last:
                yield from (
                    (text + link + part, score) for text, score in self._mended(rest.removesuffix(link))
                )
            else:
                mended = self._mended(rest.removeprefix(link))
                yield from ((part + link + text.lower(), score) for text, score in mended)

    def _listed_ends(self, word: str) -> Iterator[tuple[str, bool]]:
        """Each with whether it is the last part. Without compounds, only what may be a prefix."""
        compounds = self._judge.compounds
        longest = (
            len(word) - SHORTEST_PART if compounds else min(len(word) - SHORTEST_COMPOUND, LONGEST_PREFIX)
        )
        for size in range(min(longest, LONGEST_PART), SHORTEST_PART - 1, -1):
            if self._engine.spellings(word[:size]):
                yield word[:size], False
            if compounds and self._engine.spellings(word[-size:]):
                yield word[-size:], True

    def _mended(self, rest: str) -> Proposals:
        """What is near a part of a compound, which may be a compound itself."""
        lower, most = rest.lower(), 1 + len(rest) // 6
        near = [found for found in self._corrections(rest, 3) if distance(lower, found.word.lower()) <= most]
        yield from ((text, score * COMPOUND) for text, score in near)
        if not near and self._judge.compounds:
            yield from itertools.chain.from_iterable(self._compounds(rest, 1))


def _joints(word: str, listed: str) -> Iterator[tuple[int, int]]:
    """Where each stretch that two words share ends, in the one and in the other."""
    for start in range(len(word) - SHARED + 1):
        at = listed.find(word[start : start + SHARED], max(start - SHIFT, 0), start + SHARED + SHIFT)
        if at >= 0 and word[start + SHARED : start + SHARED + 1] != listed[at + SHARED : at + SHARED + 1]:
            yield start + SHARED, at + SHARED
