"""k-best accuracy: how often a right answer is among the first k suggestions."""

import math
from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import NamedTuple

from simsearch.files.arguments import expect
from simsearch.languages.base import normal_form
from simsearch.lexicon.pairs import Pair, PairSource, as_pairs
from simsearch.suggester import RankerChoice, Suggester

DEPTH = 10
Z = 1.959964  # for 95% confidence


class Outcome(NamedTuple):
    pair: Pair
    suggestions: list[str]
    rank: int | None  # of the first right answer, from 1


class Report(NamedTuple):
    outcomes: list[Outcome]
    lacking: list[Pair]  # those with no right answer in the lexicon; they count as misses

    def accuracy(self, k: int) -> float:
        return 1 - len(self.misses(k)) / len(self.outcomes)

    def interval(self, k: int) -> tuple[float, float]:
        """Wilson's 95% confidence interval for the accuracy."""
        n, share = len(self.outcomes), self.accuracy(k)
        middle = share + Z**2 / (2 * n)
        spread = Z * math.sqrt(share * (1 - share) / n + Z**2 / (4 * n**2))
        scale = 1 + Z**2 / n
        return max((middle - spread) / scale, 0), min((middle + spread) / scale, 1)

    def misses(self, k: int = DEPTH) -> list[Outcome]:
        expect(k, Integral, "k", "a whole number")
        return [outcome for outcome in self.outcomes if outcome.rank is None or outcome.rank > k]


def evaluate(
    suggester: Suggester,
    pairs: PairSource,
    ranker: RankerChoice = None,
    layout: str | None = None,
    *,
    skip: int | None = None,
    columns: str | None = None,
) -> Report:
    """Score a Suggester's ten best on a file of pairs, or on (wrong, right) pairs."""
    expect(suggester, Suggester, "suggester", "a Suggester")
    pairs = as_pairs(pairs, layout, skip, columns)
    found = suggester.suggest_many([pair.wrong for pair in pairs], DEPTH + 1, ranker)
    spellings = suggester.engine.spellings
    lacking = [pair for pair in pairs if not any(spellings(normal_form(right)) for right in pair.right)]
    return Report(judge(pairs, ([word for word, _ in suggestions] for suggestions in found)), lacking)


def judge(pairs: Sequence[Pair], lists: Iterable[Sequence[str]]) -> list[Outcome]:
    """Find the right answers in any tool's lists, without case. The misspelling itself takes up no place."""
    outcomes = []
    for pair, suggestions in zip(pairs, lists, strict=True):
        right = set(map(_fold, pair.right))
        useless = {_fold(pair.wrong)} - right
        kept = [word for word in suggestions if _fold(word) not in useless]
        rank = next((place for place, word in enumerate(kept[:DEPTH], 1) if _fold(word) in right), None)
        outcomes.append(Outcome(pair, kept[:DEPTH], rank))
    return outcomes


def _fold(word: str) -> str:
    return normal_form(word).lower()
