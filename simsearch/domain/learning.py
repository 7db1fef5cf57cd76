"""Learns a domain's words, their contexts, their case and its whole lines."""

import itertools
from array import array
from collections.abc import Callable, Iterable

import numpy as np

from simsearch._checking import PLACES, REPLACED, SWAPPED, slip_between
from simsearch.checkers.checker import Checker
from simsearch.checkers.habits import Domain, Style
from simsearch.checkers.queries import BESIDE_DIGIT, DIGIT
from simsearch.checkers.words import is_word
from simsearch.errors import InputError
from simsearch.languages.frequencies import PER_ZIPF, prior_finder
from simsearch.loading import build, load
from simsearch.ngrams.model import ContextModel
from simsearch.ngrams.tables import Array
from simsearch.suggester import Suggester
from simsearch.text.tokens import batches

# An unlisted word is a stray typo if one a slip away is this many times as common. If it occurs more than
# once, that goes by its length, since a short word is near a common one by chance.
STRAY_ONCE, STRAY_OFTEN = 3, (150, 150, 150, 150, 40, 15, 6)
COMMON = 3.3  # the Zipf frequency from which an unlisted word is plainly in use
ORDINARY = 2.5  # and that from which a listed one counts as seen STRAY_ONCE times

Lines = Callable[[], Iterable[str]]


def learn(lines: Lines, source: str | Suggester, clean: bool = True, progress: bool = False) -> Domain:
    """A domain without thresholds. Unless the lines are `clean`, their stray typos are kept out of it."""
    lexicon = source if isinstance(source, Suggester) else load(source)
    left_out: list[str] = []

    def trusted(keys: list[str], counts: Array) -> Array:
        words = {key: count for key, count in zip(keys, counts.tolist(), strict=True) if is_word(key)}
        if not words:
            raise InputError("there are no words to train on")
        left_out.extend(() if clean else sorted(_strays(words, lexicon)))
        return ~np.fromiter(map(set(left_out).__contains__, keys), bool)

    model = ContextModel.train(
        lines(), progress=progress, language=lexicon.language, vectors=False, keep=trusted
    )
    # The letters of python3 are a word, since a query may have a slip in them.
    stems = {stem.lower() for line in lines() if DIGIT.search(line) for stem in BESIDE_DIGIT.findall(line)}
    words = dict.fromkeys([*filter(is_word, model.words), *sorted(stems)])
    new_words = [word for word in words if not lexicon.engine.spellings(word)]
    return Domain(model, _style(lines(), source, model), new_words, left_out)


def _style(lines: Iterable[str], source: str | Suggester, model: ContextModel) -> Style:
    cells = np.zeros((PLACES * (len(model.words) + 1), 2), np.float32)
    checker = Checker(source, ["nonword"], domain=Domain(model, Style(bytes(len(cells)), 0, b""), []))
    hashes, commas, tight = array("Q"), 0, 0
    for block in itertools.chain.from_iterable(batches(lines)):
        passage = checker.read(block)
        found = passage.observe(cells, hashes)
        commas, tight = commas + found[0], tight + found[1]
        checker.release(passage)
    seen, capital = (column.reshape(-1, PLACES) for column in cells.T)
    capitals = capital + capital.sum(axis=0) / (seen.sum(axis=0) + 1) > (seen + 1) / 2
    return Style(
        capitals.tobytes(), (tight + 0.5) / (commas + 1), np.unique(hashes).astype(np.uint64).tobytes()
    )


def _strays(counts: dict[str, int], lexicon: Suggester) -> Iterable[str]:
    """The likely typos: unknown to the language, and a slip away from far commoner words.

    One that was right after all is then merely unfamiliar, and changes only where its context says so.
    """
    prior, total = prior_finder(lexicon.language), sum(counts.values())
    own = build(counts, lexicon.language)

    def weight(word: str) -> int:
        return max(
            counts.get(word, 0), STRAY_ONCE * (word in lexicon and lexicon.frequency(word) >= ORDINARY)
        )

    for key, count in counts.items():
        if prior(key) >= COMMON * PER_ZIPF or lexicon.engine.spellings(key) or key.capitalize() in lexicon:
            continue
        near = [word.lower() for source in (own, lexicon) for word, _ in source.suggest(key, 6)]
        rivals = [
            weight(word) for word in near if REPLACED <= slip_between(key, word) <= SWAPPED and "'" not in key
        ]
        # Compounds such as babyfood are rarer than their parts, so only a rare one is doubted.
        if count <= 2 + total / 200_000:
            rivals += [min(weight(key[:i]), weight(key[i:])) for i in range(2, len(key) - 1)]
        needed = STRAY_OFTEN[min(len(key), len(STRAY_OFTEN) - 1)] * count if count > 1 else STRAY_ONCE
        if max(rivals, default=0) >= needed:
            yield key
