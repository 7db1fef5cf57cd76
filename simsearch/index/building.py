"""Laying a vocabulary out as the sections of an index. docs/internals.md gives the reasons."""

import functools
import operator
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simsearch import _core, _indexing
from simsearch.errors import InputError
from simsearch.files.progress import track
from simsearch.index import bitmaps, identity
from simsearch.index.index import keeps_ascii
from simsearch.index.threads import in_threads
from simsearch.index.vocabulary import Counted, Vocabulary, wounding
from simsearch.languages.base import Encoder, Language
from simsearch.ranking.schemes import Design

OWN_COSTS = _core.COST_SHAPE[1] - 2  # letters that can have edit costs of their own
MOST_LETTERS = 65_535
MOST_BYTES = 2**32 - 1
CHUNK = 20_000
PIECE = 1 << 19
# Words are sorted by these bands of the prior first, so that a block of rare words has a low bias, and then
# by these bands of length. A long list has words enough for one more band.
TIERS, MORE_TIERS, LONG = (112,), (64, 112), 1 << 18
LENGTHS = (5, 7, 9, 12, 15, 19, 24)

Convert = Callable[[Sequence[str]], list[str]]


class Strings(NamedTuple):
    """Many strings end to end, as code points or as symbols."""

    values: NDArray[Any]
    starts: NDArray[np.int64]
    lengths: NDArray[np.uint8]


def index(
    vocabulary: Vocabulary,
    language: Language,
    encoder: Encoder,
    design: Design,
    add_letters: bool = True,
    progress: bool = False,
    scanned: bool = True,
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The header fields and sections of an index whose alphabets start with those of `design`.

    One that is not `scanned` has no bitmaps: it is quick to make, and all its words are rescored.
    """
    words, priors, offered = vocabulary
    lower = list(map(str.lower, words))
    marks = (
        np.fromiter(map(operator.ne, words, lower, strict=True), np.uint8, len(words))
        * _indexing.CAPITAL_MARK
    )
    if add_letters and (guarded := wounding(language.name)):  # words that a user adds are wanted
        marks |= np.fromiter(map(guarded.__contains__, lower), np.uint8, len(words)) * _indexing.WOUNDING_MARK
    spelt = _convert(lower, _letters_of(language), "letters", progress)
    codes = _convert(lower, functools.partial(_each, encoder.encode), "codes", progress)
    del lower
    letters, sounds = _alphabet(design.letters, spelt, add_letters), _alphabet(design.sounds, codes, True)
    spelt, codes = _as_symbols(spelt, letters), _as_symbols(codes, sounds)
    width = _core.symbol_width(max(len(letters), len(sounds)))
    if scanned:
        # Words that are alike lie together, so that a group's score is close to its best word's.
        tiers = ~np.digitize(priors, MORE_TIERS if len(words) > LONG else TIERS).astype(np.uint8)
        lengths = np.digitize(spelt.lengths, LENGTHS).astype(np.uint8)
        order = np.lexsort((_beginnings(spelt), _beginnings(codes), lengths, tiers, ~offered))
    else:
        order = np.lexsort((~offered,))
    priors, count = priors[order], int(offered.sum())
    pair = [
        _indexing.Strings(part.values, part.starts[order], part.lengths[order]) for part in (spelt, codes)
    ]

    text, text_starts, text_lengths = _texts(words, spelt, letters, width)
    starts = np.cumsum((text_lengths + (spelt.lengths.astype(np.int64) + codes.lengths) * width)[order])
    size = int(starts.max(initial=0))
    if size > MOST_BYTES:
        raise InputError(f"the words need {size} bytes; an index holds {MOST_BYTES} at most")
    entries = np.zeros(len(words) + 1, _indexing.ENTRY)
    entries["start"][1:] = starts
    entries["letters"][:-1], entries["code"][:-1] = spelt.lengths[order], codes.lengths[order]
    entries["prior"][:-1], entries["marks"][:-1] = priors, marks[order]

    makers: dict[str, Callable[[], Any]] = {
        "entries": lambda: entries.view(np.uint8),
        "records": lambda: _indexing.make_records(
            pair[0], pair[1], text, text_starts[order], text_lengths[order], width, size
        ),
        "tagged": lambda: _indexing.make_table(pair[0]),
    }
    threads = 2 if len(words) > CHUNK else 1
    sections = dict(zip(makers, in_threads(operator.call, list(makers.values()), threads), strict=True))
    meta: dict[str, Any] = {
        "language": language.name,
        "letters": letters,
        "sounds": sounds,
        "size": len(words),
        "offered": count,
    }
    if scanned:
        sections |= bitmaps.sections(pair[0], pair[1], entries[:count], design, progress)
        meta["encoder"] = identity.of(encoder, lambda i: words[order[i]], len(words))
    if isinstance(vocabulary, Counted):
        meta["once"] = vocabulary.once
    return meta, sections


def _each(convert: Callable[[str], str], words: Sequence[str]) -> list[str]:
    return list(map(convert, words))


def _letters_of(language: Language) -> Convert:
    letters = language.letters
    if not keeps_ascii(language):
        return functools.partial(_each, letters)
    return lambda words: [word if word.isascii() else letters(word) for word in words]


def _texts(
    words: Sequence[str], spelt: Strings, letters: str, width: int
) -> tuple[NDArray[np.uint8], NDArray[np.int64], NDArray[np.int64]]:
    """The words in UTF-8, where each starts, and how much of each is stored: none, if it is its letters."""
    text = np.frombuffer(("\0".join(words) + "\0").encode(), np.uint8)
    ends = np.flatnonzero(text == 0)[: len(words)]
    lengths = np.diff(ends, prepend=-1) - 1
    starts = ends - lengths
    if width == 1:
        alphabet = np.array([0, *map(ord, letters)], np.uint32)
        lengths[_indexing.spell_themselves(_indexing.Strings(*spelt), text, starts, lengths, alphabet)] = 0
    return text, starts, lengths


def _convert(words: Sequence[str], convert: Convert, label: str, progress: bool) -> Strings:
    texts, sizes = [], [np.zeros(0, np.int64)]
    for start in track(range(0, len(words), CHUNK), label, progress):
        converted = convert(words[start : start + CHUNK])
        texts.append("".join(converted))
        sizes.append(np.fromiter(map(len, converted), np.int64))
    lengths = np.concatenate(sizes)
    points = np.frombuffer("".join([*texts, "\0"]).encode("utf-32-le", "surrogatepass"), "<u4")
    return Strings(
        points, np.cumsum(lengths) - lengths, lengths.clip(max=_core.MOST_SYMBOLS).astype(np.uint8)
    )


def _alphabet(known: str, strings: Strings, add_letters: bool) -> str:
    """The ranker's letters, then the strings' other letters, commonest first."""
    # In pieces, since bincount first copies what it counts into 64-bit numbers.
    size, pieces = (
        int(strings.values.max()) + 1,
        np.array_split(strings.values, len(strings.values) // PIECE + 1),
    )
    uses = np.zeros(size, np.int64)
    for piece in pieces:
        uses += np.bincount(piece, minlength=size)
    uses[0] = 0
    commonest = "".join(map(chr, np.argsort(-uses, kind="stable")[: np.count_nonzero(uses)]))
    alphabet = "".join(dict.fromkeys(known + commonest))
    if not add_letters:
        # NUL holds the classes that the ranker has given to no letter.
        alphabet = known.ljust(OWN_COSTS, "\0") + alphabet[len(known) :]
    if len(alphabet) > MOST_LETTERS:
        raise InputError(f"the words use {len(alphabet)} different letters; the limit is {MOST_LETTERS}")
    return alphabet


def _as_symbols(strings: Strings, alphabet: str) -> Strings:
    symbols = np.zeros(ord(max(alphabet, default="\0")) + 1, np.uint16)
    symbols[list(map(ord, alphabet))] = np.arange(1, len(alphabet) + 1)
    return strings._replace(values=symbols[strings.values])


def _beginnings(strings: Strings) -> NDArray[np.uint64]:
    """A number that sorts strings by their first eight symbols."""
    keys = np.zeros(len(strings.starts), np.uint64)
    for i in range(8):
        symbols = strings.values.take(strings.starts + i, mode="clip").astype(np.uint8)
        keys = keys << np.uint64(8) | symbols * (strings.lengths > i)
    return keys
