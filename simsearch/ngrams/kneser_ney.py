"""Interpolated modified Kneser-Ney estimates (Chen and Goodman, 1998), pruned to a size."""

import numpy as np

from simsearch.ngrams.counts import Counts
from simsearch.ngrams.tables import BITS, MASK, NEVER, START, Array, Order, Tables, best, runs, tails


class _Best:
    """The n-grams that are worth most, of all that have been offered."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._columns: list[Array] = [np.empty(0, np.int64), np.empty(0, np.float32), np.empty(0, np.float32)]

    def offer(self, keys: Array, probabilities: Array, backed_off: Array, counts: Array) -> None:
        gains = (counts - 0.5) * np.log(probabilities / backed_off)
        new = [keys, np.log(probabilities).astype(np.float32), gains.astype(np.float32)]
        columns = [np.concatenate(pair) for pair in zip(self._columns, new, strict=True)]
        kept = best(columns[2], self._count)
        self._columns = [column[kept] for column in columns]

    def order(self) -> Order:
        return Order.of(self._columns[0], self._columns[1])


def estimate(counts: Counts, most_bigrams: int, most_trigrams: int) -> Tables:
    """Keep the n-grams that add most to the likelihood of the text, and renormalise."""
    size = len(counts.words)
    followers = np.zeros(size)
    bigram_tally, trigram_tally = np.zeros((2, 6))
    for keys, seen in counts.shards("Smoothing"):
        pairs, _, adjusted = _bigrams(keys, seen)
        followers += np.bincount(pairs & MASK, minlength=size)
        bigram_tally += _tally(adjusted)
        trigram_tally += _tally(seen[(keys >> BITS & MASK) != START])
    unigram, _ = _interpolate(np.zeros(size, int), followers.astype(int), _tally(followers), 1 / (size - 1))

    bigrams, trigrams = _Best(most_bigrams), _Best(most_trigrams)
    for keys, seen in counts.shards("Estimating"):
        pairs, pair_of, adjusted = _bigrams(keys, seen)
        bigram, backed_off = _interpolate(pairs >> BITS, adjusted, bigram_tally, unigram[pairs & MASK])
        bigrams.offer(pairs, bigram, backed_off, np.bincount(pair_of, seen))
        real = (keys >> BITS & MASK) != START
        keys, seen = keys[real], seen[real]
        trigrams.offer(keys, *_interpolate(keys >> BITS, seen, trigram_tally, bigram[pair_of[real]]), seen)

    logs = np.log(unigram)
    logs[START] = NEVER
    frequencies = (counts.counts + 0.5) / counts.counts.sum()
    orders = [Order.of(np.arange(size), logs), bigrams.order(), trigrams.order()]
    tables = Tables(counts.words, frequencies, orders)
    tables.normalize()
    return tables


def _bigrams(keys: Array, counts: Array) -> tuple[Array, Array, Array]:
    """The trigrams' distinct endings, each trigram's ending, and how many words precede each ending."""
    pairs, pair_of = np.unique(tails(keys, 3), return_inverse=True)
    # Nothing precedes the start of a sentence, so those bigrams keep their plain counts.
    weights = np.where((keys >> BITS & MASK) == START, counts, 1)
    return pairs, pair_of, np.bincount(pair_of, weights).astype(int)


def _tally(counts: Array) -> Array:
    return np.bincount(np.minimum(counts, 5).astype(int), minlength=6)


def _discounts(tally: Array) -> Array:
    """What is taken from counts of 0, 1, 2 and more."""
    if tally[1:5].all():
        counts = np.arange(1, 4)
        discounts = counts - (counts + 1) * tally[1] / (tally[1] + 2 * tally[2]) * tally[2:5] / tally[1:4]
        if (discounts > 0).all():
            return np.concatenate([[0], discounts])
    return np.array([0, 0.5, 1, 1.5])  # too little or too repetitive a text to estimate them


def _interpolate(contexts: Array, counts: Array, tally: Array, lower: Array | float) -> tuple[Array, Array]:
    """Each n-gram's probability, and the part of it that comes from the lower order."""
    context_of = runs(contexts)[1]
    taken = _discounts(tally)[np.minimum(counts, 3)]
    totals = np.bincount(context_of, counts)[context_of]
    backed_off = np.bincount(context_of, taken)[context_of] / totals * lower
    return (counts - taken) / totals + backed_off, backed_off
