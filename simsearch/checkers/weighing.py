"""The pass's options as numpy arrays, for training, and for methods that bring evidence of their own."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from simsearch._checking import Channel, Weights
from simsearch.checkers.passage import Passage
from simsearch.ngrams.tables import Array, runs

# How a candidate is like the typed word, by the Suggester's measures and by the edit between them.
LIKENESS = [
    f"candidate.{name}"
    for name in (
        "score", "likeness", "distance", "same_sound", "swap", "same_end", "same_start", "same", "apostrophe",
        "plural", "one_edit",
    )
]  # fmt: skip


class Evidence(NamedTuple):
    """A row of features for some of the options that a passage listed last."""

    rows: Array  # their numbers, rising
    groups: Array  # options that overlap share one. They rise from 0
    sites: Array
    features: Array
    names: Sequence[str]

    @classmethod
    def listed(cls, passage: Passage, channel: Channel, names: Sequence[str]) -> Evidence:
        """List a method's options, with those of the pass's features."""
        groups, sites = np.array(passage.list_options(channel), np.int32).reshape(-1, 2).T
        features = np.frombuffer(passage.features(names), np.float32).reshape(len(sites), len(names))
        return cls(np.arange(len(sites)), groups, sites, features, names)

    def column(self, name: str) -> Array:
        return self.features[:, self.names.index(name)]

    def take(self, kept: Array) -> Evidence:
        groups = runs(self.groups[kept])[1]
        return Evidence(self.rows[kept], groups, self.sites[kept], self.features[kept], self.names)

    def with_features(self, columns: dict[str, Array]) -> Evidence:
        return self._replace(features=np.array(list(columns.values()), np.float32).T, names=list(columns))


def probabilities(weights: Weights, features: Array, groups: Array, words: int = 0) -> Array:
    """Two for each row: that it is the correction, and that its site is wrong though no row is."""
    rows = np.ascontiguousarray(features, np.float32)
    return as_chances(weights.probabilities(rows, np.ascontiguousarray(groups, np.int32), words))


def as_chances(doubles: bytearray) -> Array:
    return np.frombuffer(doubles, np.float64).reshape(-1, 2)


def confidences(chances: Array, groups: Array) -> Array:
    """Each group's probability of being an error."""
    return np.bincount(groups, chances.sum(axis=1))
