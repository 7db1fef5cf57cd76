"""The parameter study of Lee, Kim and Lee: the 10-best accuracy of every setting of the product ranker."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from simsearch.evaluation.accuracy import DEPTH
from simsearch.files.arguments import expect, expect_each
from simsearch.files.progress import track
from simsearch.index.engine import clean
from simsearch.index.threads import in_threads
from simsearch.lexicon.pairs import PairSource, as_pairs
from simsearch.ranking import measures, product
from simsearch.ranking.product import NGRAM_SIZES, VARIANTS, Product
from simsearch.suggester import Suggester, thread_count

EDIT_DISTANCE = Product(c=0, n=0, e=2, s=0)
NONE = -2  # matches no id, not even the padding


class Trial(NamedTuple):
    settings: Product
    accuracy: float  # 10-best


def all_settings(code_lengths: Sequence[int | None] = (4, None)) -> list[Product]:
    """Every distinct setting. The size and the cut mean nothing when their factor is off."""
    code_lengths = expect_each(code_lengths, int | None, "code lengths", "a whole number or None")
    return [
        Product(c, n, e, s, size, cut)
        for c, n, e, s in itertools.product(VARIANTS, repeat=4)
        for size in (NGRAM_SIZES if n else NGRAM_SIZES[:1])
        for cut in (code_lengths if s else [None])
        if c or n or e or s
    ]


def study(
    suggester: Suggester,
    pairs: PairSource,
    settings: Sequence[Product] | None = None,
    progress: bool = False,
) -> list[Trial]:
    """Try each of the settings (by default, all), and return them best first."""
    engine, pairs = expect(suggester, Suggester, "suggester", "a Suggester").engine, as_pairs(pairs)
    settings = all_settings() if settings is None else expect_each(settings, Product, "settings", "a Product")
    queries = tuple(engine.query(clean(pair.wrong)) for pair in pairs)

    def number(word: str) -> int:
        return NONE if (found := engine.offered(clean(word))) is None else found

    itself = np.array([[number(pair.wrong)] for pair in pairs])
    # One row for each pair's first answer, one for its second, and so on.
    rights = [map(number, pair.right) for pair in pairs]
    answers = np.array(list(itertools.zip_longest(*rights, fillvalue=NONE)))

    def trial(one: Product) -> Trial:
        ids, _ = measures.choose(engine.searcher, product.ranker(one), queries, DEPTH + 1)
        # As in `evaluate`, a misspelling that the lexicon lists takes up no place.
        within = np.cumsum(ids != itself, axis=1) <= DEPTH
        return Trial(one, float(((ids == answers[..., None]) & within).any(axis=(0, 2)).mean()))

    trials = track(in_threads(trial, settings, thread_count(None)), "settings", progress, len(settings))
    return sorted(trials, key=lambda trial: -trial.accuracy)
