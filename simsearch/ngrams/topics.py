"""Small word vectors, which say whether a word suits the subject of the text beyond a trigram's reach."""

from typing import NamedTuple

import numpy as np

from simsearch import _topics
from simsearch.ngrams.counts import Counts
from simsearch.ngrams.tables import Array

LEAST_TOKENS = 2_000_000  # vectors from less text are noise
LEAST_COUNT = 10
MOST_VECTORS = 30_000
PASSES = 8
RATE = 0.06
COMMON = 1e-4  # words more frequent than this say less about the subject


class Topics(NamedTuple):
    """Quantised vectors for the words with the lowest ids. A product of two, times `unit`, is in nats."""

    vectors: Array
    unit: float

    @classmethod
    def none(cls) -> Topics:
        return cls(np.zeros((0, 2, _topics.SIZE), np.int8), 0.0)

    @classmethod
    def train(cls, counts: Counts) -> Topics:
        total = counts.counts.sum()
        if total < LEAST_TOKENS:
            return cls.none()
        size = min(MOST_VECTORS, int((counts.counts >= LEAST_COUNT).sum()))
        chances = weights((counts.counts + 1) / total) * (np.arange(len(counts.words)) < size)
        rng = np.random.default_rng(0)
        vectors = rng.normal(0, 0.01, (size, 2, _topics.SIZE)).astype(np.float32)
        done = 0
        for _ in range(PASSES):
            for chunk in counts.tokens("Learning subjects"):
                for ids in np.array_split(chunk, 8):
                    kept = ids[rng.random(len(ids)) < chances[ids]].astype(np.int32)
                    _topics.learn(vectors, kept, RATE * (1 - done / (PASSES * total)), done)
                    done += len(ids)
        steps = np.quantile(np.abs(vectors), 0.9995, axis=(0, 2)) / 127
        return cls((vectors / steps[:, None]).round().clip(-127, 127).astype(np.int8), float(steps.prod()))


def weights(frequencies: Array) -> Array:
    """How much each word counts as context."""
    counted: Array = np.minimum(np.sqrt(COMMON / frequencies), 1).astype(np.float32)
    return counted
