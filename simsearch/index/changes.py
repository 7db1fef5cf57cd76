"""Which entries come and go when words are added or removed. The Engine puts them in place.

Spellings that differ only in case share a prior, and one of them is offered. So they change together.
"""

import math
import sys
from collections.abc import Sequence
from typing import NamedTuple

from simsearch._core import Speller
from simsearch.index.vocabulary import HIGHEST_PRIOR, Entry, tally
from simsearch.languages import casing, frequencies
from simsearch.languages.frequencies import PER_ZIPF

ADDED_PRIOR = 4 * PER_ZIPF  # someone who adds a word uses it: it counts as common
ONCE_A_MILLION = 3 * PER_ZIPF


class Change(NamedTuple):
    gone: list[int]
    new: list[Entry]


def adding(
    engine: Speller,
    words: Sequence[str],
    counts: Sequence[float] | None,
    language: str | None,
    once: float | None,
) -> Change:
    """`once` is the prior of a count of 1, if the index was built from counts."""
    groups: dict[str, dict[str, float]] = {}
    for word, count in tally(words, counts).items():
        groups.setdefault(word.lower(), {})[word] = count
    steps = {lower: _steps(sum(group.values())) for lower, group in groups.items()}
    # Without the index's counts to keep in step with, large ones are lowered together and stay in order.
    guessed_once = min(ONCE_A_MILLION, HIGHEST_PRIOR - max(steps.values(), default=0))
    known_prior = frequencies.prior_finder(language)
    change = Change([], [])
    for lower, group in groups.items():
        numbers = engine.spellings(lower)
        listed = list(map(engine.searcher.entry, numbers))
        if counts is None:
            prior = max(ADDED_PRIOR, known_prior(lower), *(prior for _, prior, _ in listed))
        elif once is None:
            prior = round(max(guessed_once + steps[lower], known_prior(lower)))
        else:
            prior = round(max(once + steps[lower], 0))
        _, offered = max((count, word) for word, count in group.items())
        for word, _, was_offered in listed:
            # Adding Rust must not turn every suggested rust into a name.
            if was_offered and word not in group and casing.spells(offered, word):
                offered = word
        spellings = {*group, *(word for word, _, _ in listed)}
        change.gone.extend(numbers)
        change.new.extend((word, min(prior, HIGHEST_PRIOR), word == offered) for word in spellings)
    return change


def removing(engine: Speller, words: Sequence[str]) -> Change:
    unwanted, change = tally(words, None), Change([], [])
    for lower in set(map(str.lower, unwanted)):
        listed = {engine.searcher.entry(number): number for number in engine.spellings(lower)}
        kept = [entry for entry in listed if entry[0] not in unwanted]
        gone = [entry for entry in listed if entry[0] in unwanted]
        if kept and any(was_offered for _, _, was_offered in gone):
            # Without polish, Polish is offered.
            word, prior, _ = heir = max(kept)
            gone.append(heir)
            change.new.append((word, prior, True))
        change.gone.extend(listed[entry] for entry in gone)
    return change


def _steps(count: float) -> float:
    return PER_ZIPF * math.log10(min(count, sys.float_info.max)) if count else -math.inf
