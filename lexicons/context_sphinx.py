"""Reads the trigram model in the pocketsphinx package, whose own ARPA writers crash on it.

The file is a bit-packed trie from the last word of an n-gram back to its first, with 16-bit codes
for probabilities and back-off weights, in logarithms to the base 1.0001.
"""

import math
from importlib.resources import files

import numpy as np

from simsearch.ngrams.tables import BITS, NEVER, Order, Tables

MAGIC = b"Trie Language Model\x03"
UNIT = math.log(1.0001)


class Sphinx:
    def __init__(self):
        self.data = (files("pocketsphinx") / "model/en-us/en-us.lm.bin").read_bytes()
        if not self.data.startswith(MAGIC):
            raise SystemExit("pocketsphinx's model is not a trigram trie")
        self.at = len(MAGIC)
        size, bigrams, trigrams, _ = self.take("<u4", 4).tolist()
        self.codes = self.take("<f4", 3 << 16).reshape(3, -1) * UNIT
        self.unigrams = self.take([("log", "<f4"), ("backoff", "<f4"), ("next", "<u4")], size + 1)
        self.bigrams = self.fields(bigrams, [size.bit_length(), 16, 16, trigrams.bit_length()])
        self.trigrams = self.fields(trigrams, [size.bit_length(), 16])
        self.words = self.data[self.at + 4 :].decode().split("\0")[:size]

    def take(self, dtype, count):
        array = np.frombuffer(self.data, dtype, count, self.at)
        self.at += array.nbytes
        return array

    def fields(self, count, widths):
        packed = self.take("u1", ((count + 1) * sum(widths) + 7) // 8 + 8)
        words = np.ndarray(len(packed) - 7, "<i8", packed, strides=(1,))
        columns, starts = [], np.arange(count + 1) * sum(widths)
        for width in widths:
            columns.append(words[starts >> 3] >> (starts & 7) & (1 << width) - 1)
            starts = starts + width
        return columns

    def tables(self, words):
        """The model over a larger vocabulary, whose other words it never predicts."""
        places = {word: i for i, word in enumerate(words)}
        ids = np.array([places[word] for word in self.words])
        logs, backoffs = np.full(len(words), NEVER), np.zeros(len(words))
        logs[ids], backoffs[ids] = self.unigrams["log"][:-1] * UNIT, self.unigrams["backoff"][:-1] * UNIT

        last = np.repeat(ids, np.diff(self.unigrams["next"]))
        first, backoff, log, _ = (column[: len(last)] for column in self.bigrams)
        pairs = ids[first] << BITS | last
        bigrams = Order.of(pairs, self.codes[0][log], self.codes[1][backoff])

        ending = np.repeat(pairs, np.diff(self.bigrams[3][: len(pairs) + 1]))
        first, log = (column[: len(ending)] for column in self.trigrams)
        trigrams = Order.of(ids[first] << 2 * BITS | ending, self.codes[2][log])
        unigrams = Order.of(np.arange(len(words)), logs, backoffs)
        return Tables(words, np.exp(logs), [unigrams, bigrams, trigrams])
