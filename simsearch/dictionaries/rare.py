"""Right words that the index lacks: rare forms, compounds, and words with an elided article or a particle.

Each function proposes words by correcting a part of the query, and the dictionary then judges them. A proposal
scores what its corrected part does, times the function's share. Start at `RareForms.find`.
"""

import itertools
from collections.abc import Callable, Iterable, Iterator
from operator import itemgetter

import jellyfish

from simsearch.dictionaries.judges import Dictionary
from simsearch.index.results import Suggestion
from simsearch.suggester import Suggester

Proposals = Iterator[tuple[str, float]]

GOOD_ENOUGH = 2e-4  # a listed word that scores this much is seldom beaten by an unlisted one
COMPOUND, PARTICLE, GRAFT = 0.02, 0.5, 0.1  # shares
MOST_JUDGED = 6
SHORTEST_PART = 3
SHORTEST_COMPOUND = 8


class RareForms:
    def __init__(self, listed: Suggester, judge: Dictionary) -> None:
        """`listed` searches the index alone."""
        self._listed, self._engine, self._judge = listed, listed.engine, judge
        self._language = listed.engine.language

    def find(self, word: str, found: list[Suggestion], k: int) -> list[Suggestion]:
        """The words to set beside `found`, which are the listed ones for this word."""
        rare = [*self._with_particle(word, k)]
        proposals = [*self._joined(word, k)] if "'" in word or "-" in word else []
        if not rare and (not found or found[0].score < GOOD_ENOUGH):
            proposals += self._grafted(word, found)
            if self._judge.compounds and len(word) >= SHORTEST_COMPOUND:
                proposals += self._compounds(word)
        known = {word, *map(itemgetter(0), found)}
        best = dict(sorted(proposals, key=itemgetter(1)))
        new = (text for text in sorted(best, key=best.__getitem__, reverse=True) if text not in known)
        rare += [(text, best[text]) for text in itertools.islice(new, MOST_JUDGED) if self._accepts(text)]
        return list(itertools.starmap(Suggestion, rare))

    def _accepts(self, word: str) -> bool:
        return self._judge.accepts(word, self._engine)

    def _corrections(self, part: str, k: int) -> list[Suggestion]:
        return [found for found in self._listed.suggest(part, k + 1) if found.word != part][:k]

    def _with_particle(self, word: str, k: int) -> Proposals:
        """Any listed noun takes one, so the dictionary, which may lack the noun, is not asked."""
        if particles := self._language.particles:
            for stem, ending in particles.split(word)[:2]:
                for text, score in self._corrections(stem, k) if len(stem) > 1 else ():
                    yield particles.attach(text, ending), score * PARTICLE

    def _joined(self, word: str, k: int) -> Proposals:
        """Of parts that an apostrophe or a hyphen joins, one is wrong: l'équpe, Istanbol'da, peut-ètre."""
        for joint in "'-":
            head, _, tail = word.rpartition(joint)
            if not head or not tail:
                continue
            if len(tail) > len(head) if joint == "'" else not self._accepts(tail):
                yield from ((head + joint + text, score) for text, score in self._corrections(tail, k))
            elif not self._accepts(head):
                yield from ((text + joint + tail, score) for text, score in self._corrections(head, k))

    def _grafted(self, word: str, found: list[Suggestion]) -> Proposals:
        """The stem of a listed word, with the ending that was typed."""
        for listed, _ in found[:3]:
            cut = _last_shared(word, listed)
            if cut and word[cut[0] :] != listed[cut[1] :]:
                stem, typed = listed[: cut[1]], word[: cut[0]] + listed[cut[1] :]
                if typed != listed and jellyfish.damerau_levenshtein_distance(typed, listed) <= 2:
                    score = dict(self._listed.suggest(typed, 3)).get(listed, 0)
                    if score:
                        yield stem + word[cut[0] :], score * GRAFT

    def _compounds(self, word: str) -> Proposals:
        """The longest listed word at either end is taken as right, and what is left is corrected."""
        cuts = range(SHORTEST_PART, len(word) - SHORTEST_PART + 1)
        for cut in self._two(reversed(cuts), lambda cut: word[:cut]):
            for text, score in self._corrections(word[cut:], 3):
                yield word[:cut] + text.lower(), score * COMPOUND
        for cut in self._two(cuts, lambda cut: word[cut:]):
            for text, score in self._corrections(word[:cut], 3):
                yield text + word[cut:], score * COMPOUND

    def _two(self, cuts: Iterable[int], part: Callable[[int], str]) -> Iterator[int]:
        return itertools.islice((cut for cut in cuts if self._engine.spellings(part(cut))), 2)


def _last_shared(word: str, listed: str) -> tuple[int, int] | None:
    """Where the last three letters in a row that two words share end, in each."""
    for start in range(len(word) - 3, len(word) // 3, -1):
        at = listed.find(word[start : start + 3], max(start - 2, 0), start + 5)
        if at >= 0:
            return start + 3, at + 3
    return None
