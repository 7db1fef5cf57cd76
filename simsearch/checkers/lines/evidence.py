"""The features from which the network judges an option: the slip, the words, both models and the line."""

import math

import numpy as np

from simsearch import _slips
from simsearch._tokens import GUARDED, HYPHENATED, QUOTED
from simsearch.checkers.forms import LOWER
from simsearch.checkers.lines.options import Options, Reading, typed_ids
from simsearch.ngrams.model import CLASS_FIT, MIXED_FIT, ORDER, WORD_FIT
from simsearch.ngrams.tables import UNKNOWN, Array

DETAILS = (_slips.AT_START, _slips.AT_END, _slips.DOUBLED, _slips.VOWEL, _slips.VARIANT)
GENERAL_COLUMNS = 9  # the last ones, which are zero for a language without a context model


def features(reading: Reading, options: Options) -> Array:
    columns = [
        *_slip(reading, options),
        *_words(reading, options),
        *_context(reading, options),
        *_line(reading, options),
        *_general(reading, options),
    ]
    rows = np.empty((len(columns), len(options.firsts)), np.float32)
    for row, column in zip(rows, columns, strict=True):
        row[:] = column
    return rows.T


def _slip(reading: Reading, options: Options) -> list[Array]:
    passage, firsts = reading.passage, options.firsts
    kinds, details = (reading.types.entries[name][options.entries] for name in ("kind", "detail"))
    shapes, flags = passage.column("shape"), passage.flags[firsts]
    glued = (passage.starts[firsts] == passage.ends[firsts - 1]) & (reading.places[firsts] > 0)
    return [
        *(kinds == kind for kind in range(_slips.KINDS)),
        *(details & bit > 0 for bit in DETAILS),
        *(shapes[firsts] == shape for shape in range(4)),
        *(reading.places[firsts] == place for place in range(2)),
        shapes[firsts + options.widths - 1] != LOWER,
        flags & HYPHENATED > 0,
        flags & GUARDED > 0,
        flags & QUOTED > 0,
        glued,
        glued & ((options.widths > 1) | (kinds == _slips.EXTRA) & (details & _slips.AT_START > 0)),
    ]


def _words(reading: Reading, options: Options) -> list[Array]:
    passage, domain = reading.passage, reading.domain
    firsts, lasts = options.firsts, options.firsts + options.widths - 1
    lengths, zipfs, spelt = passage.column("length"), passage.column("zipf"), reading.column("spelt")
    counts = np.log1p(domain.model.frequencies * domain.tokens)
    counts[UNKNOWN] = 0
    words = reading.types.entries["words"][options.entries]
    ends = words[:, 0], np.where(words[:, 1] < 0, words[:, 0], words[:, 1])
    meant_counts = np.minimum(*(counts[reading.types.model_ids(end)] for end in ends))
    typed_counts = np.minimum(counts[reading.ids[firsts]], counts[reading.ids[lasts]])
    typed_zipfs = np.minimum(zipfs[firsts], zipfs[lasts])
    shortest = np.minimum(lengths[firsts], lengths[lasts])
    capital = passage.column("shape")[firsts] != LOWER
    usual_capital = domain.style.capitals[np.minimum(ends[0], domain.size), reading.places[firsts]]
    typed_rows = np.where(typed_counts > 0, reading.ids[firsts], -1)
    typed_capital = domain.style.capitals[typed_rows, reading.places[firsts]]
    return [
        typed_counts > 0,
        typed_counts,
        typed_zipfs > 0,
        typed_zipfs,
        reading.known[firsts] & reading.known[lasts],
        reading.known[firsts] | reading.known[lasts],
        reading.column("derived")[firsts],
        np.minimum(shortest, 14),
        1 / shortest,
        np.minimum(*(spelt[site, 0] / (lengths[site] + 1) for site in (firsts, lasts))),
        np.minimum(spelt[firsts, 1], spelt[lasts, 1]),
        meant_counts > 0,
        meant_counts,
        np.minimum(*(domain.lexicon.zipfs[end] for end in ends)),
        usual_capital & ~capital,
        ~usual_capital & capital,
        typed_capital != capital,
        np.array(np.clip(math.log(domain.tokens), 6, 13)),
    ]


def _context(reading: Reading, options: Options) -> list[Array]:
    firsts, widths, entries, _ = options
    typed, meant = reading.fits(firsts, widths, entries)
    ids, logs = reading.ids, reading.domain.logs
    typed_offsets = reading.offsets[firsts] + reading.offsets[firsts + 1] * (widths > 1)
    gain = (meant - typed).sum(axis=1)
    odds = gain[:, MIXED_FIT] + reading.types.entries["prior"][entries] - typed_offsets
    after = logs[ids[firsts + widths]]
    best = np.maximum.reduceat(odds, np.flatnonzero(np.diff(options.groups, prepend=-1)))[options.groups]
    return [
        odds.clip(-12, 25),
        odds.clip(-3, 3),
        (odds - best).clip(-12),
        (gain[:, CLASS_FIT] - gain[:, WORD_FIT]).clip(-8, 8),
        (typed[:, 0, MIXED_FIT] + typed_offsets).clip(-40),
        meant[:, 0, MIXED_FIT],
        *(fit[:, 1, MIXED_FIT] - after for fit in (typed, meant)),
        (meant - typed)[:, 2, MIXED_FIT],
        *(fit[:, i, ORDER] > order for fit in (typed, meant) for i in (0, 1) for order in (1, 2)),
    ]


def _line(reading: Reading, options: Options) -> list[Array]:
    """How much the rest of the line looks like the domain's."""
    firsts, widths, checked = options.firsts, options.widths, reading.checked

    def elsewhere(marks: Array, beyond: int = 0) -> Array:
        sums = np.append(0, np.cumsum(marks))
        total = np.bincount(reading.lines, marks)[reading.lines[firsts]]
        return np.asarray(total - sums[firsts + widths + beyond] + sums[firsts])

    words = elsewhere(checked)
    foreign = checked & (reading.ids == UNKNOWN)
    parts = reading.types.model_ids(reading.types.entries["words"][options.entries])
    remembered = reading.hashes.known_with(reading.domain.style.lines, firsts, widths, parts)
    return [
        remembered,
        remembered & (words > 0),
        np.log1p(words).clip(max=3),
        (elsewhere(foreign) + 0.1) / (words + 1),
        elsewhere(~reading.known).clip(max=2),
        (elsewhere(checked & reading.usual, 1) + 0.5) / (words + 1),
        *(
            marks[site]
            for marks in (checked, foreign, ~reading.known)
            for site in (firsts - 1, firsts + widths)
        ),
    ]


def _general(reading: Reading, options: Options) -> list[Array]:
    passage, (firsts, widths, entries, _) = reading.passage, options
    model = passage.model
    if model.is_empty:
        return [np.array(0)] * GENERAL_COLUMNS
    ids, listed = passage.column("id"), passage.column("listed")
    words = reading.types.entries["words"][entries]
    spellings, look_up = reading.domain.lexicon.words, model.ids.get
    parts = words.copy()
    parts[words >= 0] = [look_up(spellings[word], UNKNOWN) for word in words[words >= 0].tolist()]
    columns = [np.array(1), listed[firsts] & listed[firsts + widths - 1], (parts != UNKNOWN).all(axis=1)]
    for row in (typed_ids(ids, firsts, widths), parts):
        fit = model.scorer.fits(ids, firsts, widths, row)
        alone = (np.log(model.frequencies[row]) * (row >= 0)).sum(axis=1)
        after = np.log(model.frequencies[ids[firsts + widths]]) * (fit[:, 1, ORDER] > 0)
        columns += [
            alone,
            (fit[:, 0, MIXED_FIT] - alone).clip(-8, 8),
            (fit[:, 1, MIXED_FIT] - after).clip(-8, 8),
        ]
    return columns
