"""From words as users give them to distinct entries, each with a prior and a flag for being offered."""

import itertools
import operator
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simsearch.errors import InputError, InputTypeError
from simsearch.files.resources import shipped
from simsearch.languages import frequencies
from simsearch.languages.base import LONGEST_WORD, normal_form

HIGHEST_PRIOR = 255

Entry = tuple[str, int, bool]  # its text, its prior, and whether it is offered


class Vocabulary(NamedTuple):
    words: list[str]  # distinct, and in normal form
    priors: NDArray[np.uint8]
    offered: NDArray[np.bool_]

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> Vocabulary:
        words, priors, offered = list(zip(*sorted(entries), strict=True)) or [(), (), ()]
        return cls(list(words), np.array(priors, np.uint8), np.array(offered, bool))


class Counted(Vocabulary):
    """A vocabulary whose priors come from counts."""

    once: float  # the prior that a count of 1 stands for


def collect(
    words: Sequence[str],
    counts: Sequence[float] | None,
    language: str | None,
    unoffered: Collection[str] = (),
    offer_all: bool = False,
) -> Vocabulary:
    """Merge repeats. Spellings that differ only in case share a prior, and the commonest is offered."""
    given = _clean(words)
    # Sorting makes the index the same whatever order the words came in.
    ordered = sorted(given)
    entries = list(
        itertools.compress(ordered, map(operator.ne, ordered, itertools.chain([""], ordered), strict=False))
    )
    lower = list(map(str.lower, entries))
    groups = _case_groups(entries, lower)
    once = None
    if counts is None:
        totals: NDArray[Any] = np.zeros(len(entries))
        priors = np.array(frequencies.known_priors(lower, language), np.uint8)
    else:
        numbers = _number(itertools.chain(entries, [""], given))[len(entries) + 1 :]
        values = _checked(counts, words)
        unit = values.max(initial=0) or 1  # so that no sum overflows
        totals = np.bincount(numbers, values / unit, len(entries) + 1)[:-1]
        priors, once = _priors(np.bincount(groups, totals, len(entries)), unit)
        priors = priors[groups]
    if entries and (guess := frequencies.guesser(language)):
        # A guess only parts the rarest words. It never lifts one to a word that the user counted more often.
        rarest = priors == priors.min()
        ceiling = HIGHEST_PRIOR if counts is None else priors[~rarest].min(initial=HIGHEST_PRIOR) - 1
        guesses = np.fromiter(map(guess, itertools.compress(lower, rarest)), np.uint8)
        priors[rarest] = np.maximum(priors[rarest], guesses.clip(max=ceiling))

    barred = np.zeros(len(entries), bool)
    if not offer_all:
        barred |= np.fromiter(map(frequencies.unoffered(language).__contains__, lower), bool)
    if unoffered:
        barred |= np.fromiter(map(set(_clean(list(unoffered))).__contains__, entries), bool)
    # On a tie the later spelling wins, which is the one with fewer capitals.
    order = np.lexsort((-np.arange(len(entries)), -totals, barred, groups))
    offered = np.zeros(len(entries), bool)
    offered[order[np.diff(groups[order], prepend=-1) != 0]] = True
    if once is None:
        return Vocabulary(entries, priors, offered & ~barred)
    counted = Counted(entries, priors, offered & ~barred)
    counted.once = once
    return counted


def tally(words: Sequence[str], counts: Sequence[float] | None) -> dict[str, float]:
    """Each distinct word in normal form, with the sum of its counts; 0 if there are none."""
    cleaned, totals = _clean(words), dict[str, float]()
    values = [0.0] * len(words) if counts is None else _checked(counts, words).tolist()
    for word, count in zip(cleaned, values, strict=True):
        if word:
            totals[word] = totals.get(word, 0) + count
    return totals


def wounding(language: str | None) -> frozenset[str]:
    """Words, in lower case, that are offered only when they are very close to the query."""
    path = Path(shipped(f"{language}.wounding.txt"))
    return frozenset(path.read_text("utf-8").split() if path.exists() else ())


def _clean(words: Sequence[str]) -> list[str]:
    try:
        text = "\0".join(words)
        text.encode()
    except TypeError:
        wrong = next(word for word in words if not isinstance(word, str))
        raise InputTypeError(f"words must be strings, not {wrong!r}") from None
    except UnicodeEncodeError as error:
        raise InputError(
            f"a word is not valid Unicode: {words[text.count(chr(0), 0, error.start)]!r}"
        ) from None
    cleaned = list(map(str.strip, normal_form(text).split("\0"))) if words else []
    if len(cleaned) != len(words) or "\n" in "".join(cleaned):
        wrong = next(word for word in words if "\0" in word or "\n" in word.strip())
        raise InputError(f"a word holds a line break or a NUL: {wrong[:40]!r}")
    longest = max(cleaned, key=len, default="")
    if len(longest) > LONGEST_WORD:
        raise InputError(
            f"a word has {len(longest)} characters; the limit is {LONGEST_WORD}: {longest[:40]!r}…"
        )
    return cleaned


def _case_groups(entries: list[str], lower: list[str]) -> NDArray[np.int64]:
    """For each entry, the position of one that stands for all with its lower case."""
    capitalised = np.flatnonzero(np.fromiter(map(operator.ne, entries, lower, strict=True), bool)).tolist()
    places = dict(zip(map(lower.__getitem__, capitalised), capitalised, strict=True))
    return np.fromiter(map(places.get, lower, itertools.count()), np.int64, len(entries))


def _number(words: Iterable[str]) -> NDArray[np.int64]:
    """For each word, the position of its first occurrence."""
    first: dict[str, int] = {}
    return np.fromiter(map(first.setdefault, words, itertools.count()), np.int64)


def _checked(counts: Sequence[float], words: Sequence[str]) -> NDArray[np.float64]:
    try:
        values = np.array(counts, np.float64).reshape(len(words))
    except (OverflowError, TypeError, ValueError) as error:
        raise InputTypeError(f"counts must be numbers: {error}") from None
    for i in np.flatnonzero(~(np.isfinite(values) & (values >= 0)))[:1].tolist():
        raise InputError(f"the count of {words[i]!r} must be zero or more, not {counts[i]!r}")
    return values


def _priors(counts: NDArray[Any], unit: float) -> tuple[NDArray[np.uint8], float | None]:
    """Zipf frequencies (log10 of uses in a billion words), lowered together if the highest would not fit.

    The counts are in multiples of `unit`. The second result is the prior of one use.
    """
    priors = np.zeros(len(counts), np.uint8)
    seen = counts > 0
    if not seen.any():
        return priors, None
    steps = frequencies.PER_ZIPF * (np.log10(counts[seen] / counts.sum()) + 9)
    excess = max(steps.max() - HIGHEST_PRIOR, 0)
    priors[seen] = np.rint(steps - excess).clip(1)
    return priors, float(frequencies.PER_ZIPF * (9 - np.log10(counts.sum()) - np.log10(unit)) - excess)
