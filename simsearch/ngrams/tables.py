"""A back-off trigram model as plain sorted arrays: the form that is estimated, mixed and converted."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

SPECIAL = ("<unk>", "<s>", "</s>")
UNLISTED, START, END = range(3)
BITS = 21  # an n-gram's key holds its word ids, first word highest
MASK = (1 << BITS) - 1
MOST_WORDS = 1 << 20
MOST_NGRAMS = (1 << 24) - 1
NEVER = -99 * float(np.log(10))  # ARPA's log probability of <s>


@dataclass
class Order:
    """The n-grams of one length, sorted by key, with natural logs of probability and back-off weight."""

    keys: Array
    logs: Array
    backoffs: Array

    @classmethod
    def of(cls, keys: Array, logs: Array, backoffs: Array | None = None) -> Order:
        order = np.argsort(keys, kind="stable")
        backoffs = np.zeros(len(keys)) if backoffs is None else backoffs[order]
        return cls(keys[order].astype(np.int64), logs[order].astype(np.float32), backoffs.astype(np.float32))

    def find(self, keys: Array) -> tuple[Array, Array]:
        """Which of `keys` are present, and where those are."""
        places = np.searchsorted(self.keys, keys)
        present = places < len(self.keys)
        present[present] = self.keys[places[present]] == keys[present]
        return present, places[present]


@dataclass
class Tables:
    """`words` starts with SPECIAL. `frequencies` is each word's share of running text."""

    words: list[str]
    frequencies: Array
    orders: list[Order]

    def logs(self, keys: Array, length: int) -> Array:
        """The log probability of each n-gram's last word after its others."""
        present, places = self.orders[length - 1].find(keys)
        logs = np.empty(len(keys), np.float32)
        logs[present] = self.orders[length - 1].logs[places]
        if length > 1:
            logs[~present] = self.backed_off(keys[~present], length)
        return logs

    def backed_off(self, keys: Array, length: int) -> Array:
        """The log probability that the n-grams would have if they were not listed."""
        logs = self.logs(tails(keys, length), length - 1)
        present, places = self.orders[length - 2].find(keys >> BITS)
        logs[present] += self.orders[length - 2].backoffs[places]
        return logs

    def shares(self, length: int) -> Array:
        """Each listed n-gram's estimated share of running text."""
        keys = self.orders[length - 1].keys
        logs = self.orders[length - 1].logs
        if length == 3:
            logs = logs + self.logs(keys >> BITS, 2)
        shares: Array = self.frequencies[keys >> BITS * (length - 1)] * np.exp(logs)
        return shares

    def add_contexts(self) -> None:
        """List the first two words of every trigram as a bigram, which changes no probability."""
        bigrams = self.orders[1]
        contexts = runs(self.orders[2].keys >> BITS)[0]
        missing = contexts[~bigrams.find(contexts)[0]]
        self.orders[1] = Order.of(
            np.concatenate([bigrams.keys, missing]),
            np.concatenate([bigrams.logs, self.backed_off(missing, 2)]),
            np.concatenate([bigrams.backoffs, np.zeros(len(missing))]),
        )

    def normalize(self) -> None:
        """Set the back-off weights so that the probabilities after each context sum to one."""
        for length in (2, 3):
            if length == 3:
                self.add_contexts()
            contexts, order = self.orders[length - 2 : length]
            places = np.searchsorted(contexts.keys, order.keys >> BITS)
            left, lower = (
                1 - np.bincount(places, np.exp(logs, dtype=float), len(contexts.keys))
                for logs in (order.logs, self.logs(tails(order.keys, length), length - 1))
            )
            contexts.backoffs = np.log(np.maximum(left, 1e-6) / np.maximum(lower, 1e-6)).astype(np.float32)


def tails(keys: Array, length: int) -> Array:
    """The keys without their first word."""
    return keys & ((1 << BITS * (length - 1)) - 1)


def runs(keys: Array) -> tuple[Array, Array]:
    """The distinct values of sorted `keys`, and each key's index among them."""
    new = np.ones(len(keys), bool)
    new[1:] = keys[1:] != keys[:-1]
    return keys[new], np.cumsum(new) - 1


def spread(starts: Array, counts: Array) -> Array:
    """The ranges of `counts` numbers from `starts`, one after another."""
    numbers: Array = np.arange(counts.sum()) + np.repeat(starts - np.cumsum(counts) + counts, counts)
    return numbers


def best(gains: Array, count: int) -> Array:
    """The indices of the `count` highest gains, in no order."""
    return np.argpartition(-gains, count)[:count] if count < len(gains) else np.arange(len(gains))
