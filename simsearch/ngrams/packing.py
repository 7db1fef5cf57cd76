"""Between a model's plain tables and its file: a quantised trie that is scored where it is mapped.

`firsts[u]` is where the bigrams that start with word u begin. A bigram entry packs its second word
above its log probability; its entry in `links` packs where its trigrams begin above its back-off
weight. A trigram entry packs its third word and log probability.
"""

from typing import Any

import numpy as np

from simsearch.errors import InputError
from simsearch.files import storage
from simsearch.ngrams.classes import Classes
from simsearch.ngrams.tables import BITS, MASK, MOST_NGRAMS, SPECIAL, Array, Order, Tables
from simsearch.ngrams.topics import Topics

DTYPES = {
    **dict.fromkeys(["logs", "backoffs", "emissions", "frequencies"], np.float32),
    **dict.fromkeys(["firsts", "bigrams", "links", "trigrams"], np.uint32),
    **dict.fromkeys(["classes", "table"], np.uint8),
}
LOWEST_LOG = -30.0  # so that ARPA's -99 does not stretch the quantiser

Packed = tuple[dict[str, Any], dict[str, Any]]  # a file's header fields and its sections


def empty() -> Packed:
    none = Order.of(np.empty(0), np.empty(0))
    tables = Tables(list(SPECIAL), np.ones(3), [Order.of(np.arange(3), np.zeros(3)), none, none])
    return pack(tables, Classes(np.zeros(3, np.uint8), np.zeros(3), np.zeros(1, np.uint8)), Topics.none())


def pack(tables: Tables, classes: Classes, topics: Topics) -> Packed:
    unigrams, bigrams, trigrams = tables.orders
    if max(len(bigrams.keys), len(trigrams.keys)) > MOST_NGRAMS:
        raise InputError(f"a model holds at most {MOST_NGRAMS} n-grams of each length")
    links = np.append(np.searchsorted(trigrams.keys >> BITS, bigrams.keys), len(trigrams.keys))
    # A bigram is scored fastest if its two values fit in 31 bits.
    packed = {
        "bigrams": _pack(bigrams.keys & MASK, bigrams.logs, 16),
        "links": _pack(links, np.append(bigrams.backoffs, np.float64(0)), 15),
        "trigrams": _pack(trigrams.keys & MASK, trigrams.logs, 20),
    }
    arrays = {
        "logs": unigrams.logs,
        "backoffs": unigrams.backoffs,
        "frequencies": tables.frequencies,
        "firsts": np.searchsorted(bigrams.keys >> BITS, np.arange(len(tables.words) + 1)),
        **{name: entries for name, (entries, _) in packed.items()},
        **classes._asdict(),
    }
    sections: dict[str, Any] = {name: array.astype(DTYPES[name]) for name, array in arrays.items()}
    sections["words"] = "\n".join(tables.words).encode()
    sections["vectors"] = topics.vectors
    meta = {"unit": topics.unit, "packings": {name: packing for name, (_, packing) in packed.items()}}
    return meta, sections


def unpack(contents: storage.Contents, words: list[str]) -> Tables:
    arrays: dict[str, Array] = {name: np.frombuffer(contents.sections[name], DTYPES[name]) for name in DTYPES}
    with storage.parsing(contents.name):
        seconds, bigram_logs = _unpack(contents, "bigrams")
        links, backoffs = _unpack(contents, "links")
        thirds, trigram_logs = _unpack(contents, "trigrams")
        if max(seconds.max(initial=0), thirds.max(initial=0)) >= len(words):
            raise ValueError("an n-gram holds an unknown word")
        bigrams = _owners(arrays["firsts"], len(seconds)) << BITS | seconds
        trigrams = bigrams[_owners(links, len(thirds))] << BITS | thirds
        orders = [
            Order.of(np.arange(len(words)), arrays["logs"], arrays["backoffs"]),
            Order.of(bigrams, bigram_logs, backoffs),
            Order.of(trigrams, trigram_logs),
        ]
    return Tables(words, arrays["frequencies"], orders)


def _unpack(contents: storage.Contents, name: str) -> tuple[Array, Array]:
    entries = np.frombuffer(contents.sections[name], np.uint32).astype(np.int64)
    packing = contents.meta["packings"][name]
    levels = entries & ((1 << packing["bits"]) - 1)
    return entries >> packing["bits"], packing["low"] + levels * packing["step"]


def _pack(indices: Array, values: Array, most: int) -> tuple[Array, dict[str, float]]:
    """Quantise each value into the bits that the indices leave free."""
    bits = min(32 - int(indices.max(initial=0)).bit_length(), most)
    values = np.clip(values.astype(float), LOWEST_LOG, -LOWEST_LOG)
    low, high = float(values.min(initial=0)), float(values.max(initial=0))
    step = (high - low) / ((1 << bits) - 1) or 1.0
    levels = np.rint((values - low) / step).astype(np.int64)
    return indices << bits | levels, {"bits": bits, "low": low, "step": step}


def _owners(starts: Array, count: int) -> Array:
    """For each of `count` entries, the index of the range that holds it."""
    if starts[0] or starts[-1] != count or (starts[1:] < starts[:-1]).any():
        raise ValueError("its n-grams are out of order")
    return np.searchsorted(starts, np.arange(count), side="right") - 1
