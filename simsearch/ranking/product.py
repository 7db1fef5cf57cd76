"""The untrained measure of Lee, Kim and Lee: C × N × E × S, each in numbered variants."""

import functools
from typing import NamedTuple

from simsearch import _core
from simsearch.errors import InputError, InputTypeError
from simsearch.ranking import schemes

# A variant is a ratio of two sums. Each gives the multipliers of (count, longer length, shorter length, 1).
# The 1 on both sides keeps a single poor factor from wiping out a good candidate.
OFF = ((0, 0, 0, 1), (0, 0, 0, 1))
OVERLAPS = (  # for C and N; the count is what the words have in common
    OFF,
    ((2, 0, 0, 1), (0, 1, 1, 1)),  # Dice
    ((1, 0, 0, 1), (-1, 1, 1, 1)),  # Jaccard
    ((2, 1, 1, 2), (0, 2, 2, 2)),  # halfway between Dice and 1
)
DISTANCES = (  # for E and S; the count is the edit distance
    OFF,
    ((-1, 1, 0, 1), (0, 1, 0, 1)),  # 1 - d / (longer + 1)
    ((0, 0, 0, 1), (1, 0, 0, 1)),  # 1 / (d + 1)
    ((-1, 1, 1, 1), (0, 1, 1, 1)),  # 1 - d / (both lengths + 1)
)
VARIANTS = range(len(OVERLAPS))
NGRAM_SIZES = (2, 3, 4)

# With no prior, many more words come close to the best, so the shortlist is long.
SHORTLIST = {"sizes": [256, 256], "short": 0, "blocks": 112}
SCHEME = schemes.Scheme.by_kind(
    weights=(4, 4, 2, 2, 1, 2, 2, 1, 1), charges=(0, 0, 0, 0, 0, 0, 0, 0, 3), prior=0
)


class Product(NamedTuple):
    """Settings of the product ranker. Each factor is a variant from 1 to 3, or 0 for off."""

    c: int = 2
    n: int = 3
    e: int = 1
    s: int = 3
    ngram_size: int = 2
    code_length: int | None = None  # phonetic codes are cut to this


def ratios(settings: Product) -> list[tuple[tuple[int, ...], tuple[int, ...]]]:
    return [OVERLAPS[settings.c], OVERLAPS[settings.n], DISTANCES[settings.e], DISTANCES[settings.s]]


def ranker(settings: Product) -> _core.Ranker:
    if not all(type(value) is int for value in settings[:5]) or type(settings[5]) not in (int, type(None)):
        raise InputTypeError(f"the settings must be whole numbers: {settings}")
    if not all(variant in VARIANTS for variant in settings[:4]):
        raise InputError(f"c, n, e and s must each be 0, 1, 2 or 3: {settings}")
    if settings.ngram_size not in NGRAM_SIZES:
        raise InputError(f"ngram_size must be 2, 3 or 4, not {settings.ngram_size!r}")
    cut = settings.code_length
    if cut is not None and cut < 1:
        raise InputError(f"code_length must be None or a whole number above 0, not {cut!r}")
    return _compiled(settings)


@functools.lru_cache(maxsize=64)
def _compiled(settings: Product) -> _core.Ranker:
    return _core.Ranker(
        scheme=schemes.PLAIN,
        shortlist=SHORTLIST,
        ratios=ratios(settings),
        bands=[{"shortest": 0, "exponents": [1, 1, 1, 1], "capital": 0}],
        ngram=settings.ngram_size,
        code_length=min(settings.code_length or _core.MOST_SYMBOLS, _core.MOST_SYMBOLS),
    )
