"""The features from which a candidate correction's probability is judged."""

from typing import NamedTuple

import numpy as np

from simsearch._tokens import HYPHENATED, INITIAL, QUOTED
from simsearch._topics import affinities
from simsearch.checkers.confusions import NOTHING
from simsearch.checkers.forms import LOWER, SKIPPED, UNKNOWN, UPPER, recase
from simsearch.checkers.passage import Passage
from simsearch.ngrams.model import MIXED_FIT, ORDER
from simsearch.ngrams.tables import END, START, Array
from simsearch.ngrams.topics import weights

MOST_REPEATS = 4  # more would let a habitual error pass for a word
REACHES = (3, 10, 40)  # tokens on each side
SUBJECT_COLUMNS = 3 + 2 * len(REACHES)  # the last ones


class Options(NamedTuple):
    """Candidate corrections, sorted by site. Each puts an entry in place of `widths` tokens from `firsts`."""

    sites: Array
    firsts: Array
    widths: Array
    entries: Array

    @classmethod
    def of(cls, sites: Array, firsts: Array, width: int, entries: Array) -> "Options":
        widths = np.full(len(sites), width)
        return cls(*(column.astype(np.int32) for column in (sites, firsts, widths, entries)))

    def take(self, rows: Array) -> "Options":
        return Options(*(column[rows] for column in self))

    def merged(self, others: "Options") -> "Options":
        if not len(others.sites):
            return self
        both = Options(*map(np.concatenate, zip(self, others, strict=True)))
        return both.take(np.argsort(both.sites, kind="stable"))

    def spans(self, passage: Passage) -> tuple[Array, Array]:
        return passage.starts[self.firsts], passage.ends[self.firsts + self.widths - 1]

    def replacement(self, passage: Passage, row: int) -> str:
        return self.replacements(passage, np.array([row]))[0]

    def replacements(self, passage: Passage, rows: Array) -> list[str]:
        """The new text of each of those options, in the case of what was typed."""
        confusions = passage.confusions
        targets = confusions.entries["target"][self.entries[rows]].tolist()
        return [
            recase(confusions.texts[target], passage.word(first))
            for target, first in zip(targets, self.firsts[rows].tolist(), strict=True)
        ]


NO_OPTIONS = Options(*np.empty((4, 0), np.int32))


def fits(passage: Passage, options: Options) -> tuple[Array, Array]:
    """How well what was typed, and each candidate, fit their context. See `Scorer.fits`."""
    _, firsts, widths, entries = options
    targets = passage.confusions.targets
    target = passage.confusions.entries["target"][entries]
    spanned = passage.numbers[np.column_stack([firsts, firsts + 1])]
    inside = np.arange(2) < widths[:, None]
    columns = passage.forms.columns
    typed_ids = np.where(inside, columns["id"][spanned], -1)
    typed = passage.model.scorer.fits(passage.ids, firsts, widths, typed_ids)
    meant = passage.model.scorer.fits(passage.ids, firsts, widths, targets["parts"][target])
    typed[:, 0, :ORDER] += (columns["offset"][spanned] * inside).sum(axis=1, keepdims=True)
    meant[:, 0, :ORDER] += targets["offset"][target, None]
    return typed, meant


def features(passage: Passage, options: Options) -> Array:
    """One row an option. After changing these, fit the calibration again."""
    typed, meant = fits(passage, options)
    columns = [
        *_context(passage, options, typed, meant),
        *_candidate(passage, options),
        *_typed_word(passage, options.sites),
        *_subject(passage, options),
    ]
    return np.array(columns, np.float32).T


def _context(passage: Passage, options: Options, typed: Array, meant: Array) -> list[Array]:
    sites = options.sites
    gains = (meant - typed)[:, :, :ORDER]
    gain = gains[:, :, MIXED_FIT].sum(axis=1)
    # An error makes its neighbours fit badly too, but changing them gains less.
    best = np.zeros(len(passage.numbers) + 2, np.float32)
    np.maximum.at(best, sites, gain)
    breaks = (passage.ids == START) | (passage.ids == END)
    return [
        *gains.reshape(len(sites), -1).T,
        *typed[:, :, MIXED_FIT].T,
        *(typed[:, :, ORDER].T >= 2),
        *(typed[:, :, ORDER].T == 3),
        *(meant[:, :, ORDER].T >= 2),
        *(meant[:, :, ORDER].T == 3),
        typed[:, 1, ORDER] == 0,
        best[sites] - gain,
        np.maximum(best[sites - 1], best[sites + 1]),
        np.maximum(best[sites - 2] * ~breaks[sites - 1], best[sites + 2] * ~breaks[sites + 1]),
    ]


def _candidate(passage: Passage, options: Options) -> list[Array]:
    entries, targets = passage.confusions.entries, passage.confusions.targets
    rows = options.entries
    target = entries["target"][rows]
    count = targets["count"][target]
    single = targets["listed"][target] & (count == 1)
    nearby = np.minimum(passage.nearby(options.sites, targets["parts"][target, 0]) * single, MOST_REPEATS)
    frequency = targets["frequency"][target]
    first, last = passage.window(options.sites)
    longer = targets["length"][target] - passage.column("length")[options.sites]
    # A split or join has to be weighed against the nearest single word.
    distances = entries["measures"][rows, 2].astype(np.float32)
    nearest = np.full(len(passage.numbers), 3, np.float32)
    np.minimum.at(nearest, options.sites[distances > 0], distances[distances > 0])
    return [
        nearest[options.sites],
        (count > 1) & (nearest[options.sites] == 1),
        *entries["measures"][rows].T,
        entries["measures"][rows, 2] / passage.column("length")[options.sites],
        *np.unpackbits(entries["relation"][rows][None], axis=0),
        np.log1p(entries["rank"][rows], dtype=np.float32),
        rows == NOTHING,
        count == 2,
        count > 2,
        options.widths == 2,
        longer > 0,
        longer < 0,
        targets["name"][target],
        targets["listed"][target],
        frequency,
        np.log1p(nearby),
        _surprise(nearby, frequency, last - first),
        np.log(last - first),
    ]


def _typed_word(passage: Passage, sites: Array) -> list[Array]:
    columns, numbers, flags = passage.forms.columns, passage.numbers[sites], passage.flags[sites]
    nearby = np.minimum(passage.nearby(sites, passage.identities[sites]) - 1, MOST_REPEATS)
    first, last = passage.window(sites)
    capital = passage.column("shape") != LOWER
    strange = (passage.status == UNKNOWN) | (passage.status == SKIPPED) & ~passage.column("listed")
    strangers = np.concatenate([[0], np.cumsum(strange)])
    return [
        columns["zipf"][numbers],
        columns["frequency"][numbers],
        columns["listed"][numbers],
        np.log(columns["length"][numbers]),
        columns["shape"][numbers] == UPPER,
        capital[sites],
        passage.namelike[sites],
        *(flags & bit > 0 for bit in (INITIAL, HYPHENATED, QUOTED)),
        np.log1p(nearby),
        _surprise(nearby, columns["frequency"][numbers], last - first),
        *(values[sites + step] for values in (passage.namelike, strange) for step in (-1, 1)),
        strangers[np.minimum(sites + 4, last)] - strangers[np.maximum(sites - 3, first)],
    ]


def _subject(passage: Passage, options: Options) -> list[Array]:
    """How well the typed word and the candidate suit the words around, near and far. Zero without vectors."""
    (vectors, unit), ids, sites = passage.model.topics, passage.ids, options.sites
    confusions = passage.confusions
    meant = confusions.targets["parts"][confusions.entries["target"][options.entries], 0]
    words = np.column_stack([passage.column("id")[sites], meant])
    counted = weights(passage.model.frequencies[ids])
    first, last = passage.window(sites)
    columns = [np.full(len(sites), len(vectors) > 0), *(len(vectors) > words.T)]
    for reach in REACHES:
        starts, ends = np.maximum(sites - reach, first), np.minimum(sites + reach + 1, last)
        windows = np.column_stack([starts, sites, ends])
        columns += [*unit * affinities(vectors, ids, counted, windows.astype(np.int32), words).T]
    return columns


def _surprise(count: Array, frequency: Array, size: Array) -> Array:
    """How much likelier a word becomes when nearby words are mixed into the model as a cache."""
    ratio: Array = np.log1p(0.1 * count / (size + 50) / np.exp(np.maximum(frequency, -16)))
    return ratio
