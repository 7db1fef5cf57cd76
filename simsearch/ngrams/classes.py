"""Groups words by their neighbours, and estimates a trigram model over the groups.

Most word trigrams are never seen, but their classes are: "these sourced indicate" fits badly because
a past participle seldom stands there.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from simsearch._ngrams import CLASS_UNIT
from simsearch.files.progress import track
from simsearch.ngrams.tables import BITS, MASK, START, Array, Tables

MOST_CLASSES = 160
ROUNDS = 14


class Classes(NamedTuple):
    """Each word's class and log probability in it, and the quantised log p(class | two classes)."""

    classes: Array
    emissions: Array
    table: Array


def classify(tables: Tables, trigrams: Iterable[tuple[Array, Array]], progress: bool = False) -> Classes:
    """Cluster the words of `tables`, and model the `trigrams` (batches of keys and counts) by class."""
    if len(tables.words) <= MOST_CLASSES:
        # So few words would make one or two clusters, which know no context and only dilute the word model.
        size, classes = len(tables.words), np.arange(len(tables.words))
    else:
        size = int(np.clip(len(tables.orders[1].keys) ** 0.4 / 2, 1, MOST_CLASSES))
        classes = _cluster(tables, size, progress)
    counts = np.zeros(size**3)
    for keys, seen in trigrams:
        first, second, third = (classes[keys >> shift & MASK] for shift in (2 * BITS, BITS, 0))
        counts += np.bincount((first * size + second) * size + third, seen, size**3)
    cube = counts.reshape(size, size, size)
    frequencies = np.where(np.arange(len(classes)) == START, 1e-12, tables.frequencies)
    totals = np.bincount(classes, frequencies, size) + 1e-12
    table = _smooth(cube, _smooth(cube.sum(axis=0), totals / totals.sum()))
    return Classes(
        classes.astype(np.uint8),
        np.log(frequencies / totals[classes]).astype(np.float32),
        np.clip(np.rint(np.log(table) / CLASS_UNIT), 0, 255).astype(np.uint8).ravel(),
    )


def _smooth(counts: Array, lower: Array) -> Array:
    """Absolute discounting along the last axis."""
    kept = np.maximum(counts - 0.8, 0)
    totals = counts.sum(axis=-1, keepdims=True) + 1
    smoothed: Array = (kept + (totals - kept.sum(axis=-1, keepdims=True)) * lower) / totals
    return smoothed


def _cluster(tables: Tables, size: int, progress: bool) -> Array:
    """K-means under KL divergence, over the classes of each word's left and right neighbours."""
    count = len(tables.words)
    left, right = tables.orders[1].keys >> BITS, tables.orders[1].keys & MASK
    # Damping keeps a few set phrases from deciding a word's class.
    weights = tables.shares(2) ** 0.75
    by_rank = np.argsort(-tables.frequencies, kind="stable")
    classes = np.empty(count, int)
    classes[by_rank] = np.minimum(np.arange(count), size - 1)
    alone = size // 4  # the commonest words each keep a class to themselves
    seeds = by_rank[np.linspace(alone, min(count - 1, 20 * size), size - alone).astype(int)]
    for step in track(range(ROUNDS), "Clustering", progress):
        neighbours = np.empty((count, 2, size), np.float32)
        for side, (word, other) in enumerate([(left, right), (right, left)]):
            cells = word * size + classes[other]
            neighbours[:, side] = np.bincount(cells, weights, count * size).reshape(count, size)
        rows = neighbours.reshape(count, -1)
        centres = np.stack([rows[classes == group].sum(axis=0) for group in range(alone, size)])
        if step == 0:
            centres = rows[seeds]
        centres = centres / (centres.sum(axis=1, keepdims=True) + 1e-20) + 0.01 / size
        classes = alone + (rows @ np.log(centres).T).argmax(axis=1)
        classes[by_rank[:alone]] = np.arange(alone)
    return classes
