"""Remembers whole lines, since tables repeat themselves.

A line's hash is a sum over its pairs of tokens, so a corrected line's follows from the few pairs that change.
"""

import numpy as np

from simsearch.ngrams.tables import END, UNKNOWN, Array

_MIXERS = np.array([0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9], np.uint64)


class LineHashes:
    """The hash of each line in a stream of model ids, which starts and ends with END."""

    def __init__(self, ids: Array) -> None:
        self._ids = ids
        self._sums = np.cumsum(_pairs(np.roll(ids, 1), ids))
        ends = ids == END
        self.lines = np.maximum(np.cumsum(ends) - ends - 1, 0)  # of each token
        self.hashes = np.diff(self._sums[ends])
        self._whole = np.bincount(self.lines, ids == UNKNOWN)[: len(self.hashes)] == 0

    def worth_keeping(self) -> Array:
        """Not those of lines with an unknown word, which could be a stray typo."""
        kept: Array = self.hashes[self._whole]
        return kept

    def known(self, memory: Array) -> Array:
        """Whether each token is in a remembered line."""
        known: Array = np.append(_among(self.hashes, memory), False)[self.lines]
        return known

    def known_with(self, memory: Array, firsts: Array, widths: Array, parts: Array) -> Array:
        """Whether the line would be remembered, with `parts` (padded with -1) in place of some tokens."""
        hashes = self.hashes[self.lines[firsts]] - (self._sums[firsts + widths] - self._sums[firsts - 1])
        before = self._ids[firsts - 1]
        for part in parts.T:
            hashes += _pairs(before, part) * (part >= 0)
            before = np.where(part >= 0, part, before)
        return _among(hashes + _pairs(before, self._ids[firsts + widths]), memory)


def _pairs(firsts: Array, seconds: Array) -> Array:
    mixed: Array = (firsts.astype(np.uint64) << np.uint64(32) | seconds.astype(np.uint64)) * _MIXERS[0]
    mixed = (mixed ^ mixed >> np.uint64(31)) * _MIXERS[1]
    return np.asarray(mixed ^ mixed >> np.uint64(29))


def _among(hashes: Array, memory: Array) -> Array:
    if not len(memory):
        return np.zeros(len(hashes), bool)
    found: Array = memory.take(memory.searchsorted(hashes), mode="clip") == hashes
    return found
