"""The context model and its file: a quantised trie that is scored where it is mapped.

`firsts[u]` is where the bigrams that start with word u begin. A bigram entry packs its second word
above its log probability; its entry in `links` packs where its trigrams begin above its back-off
weight. A trigram entry packs its third word and log probability.
"""

import math
import tempfile
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from simsearch._ngrams import Scorer
from simsearch._topics import SIZE
from simsearch.errors import InputError, InputTypeError
from simsearch.files import storage
from simsearch.files.storage import StrPath
from simsearch.ngrams import arpa
from simsearch.ngrams.classes import Classes, classify
from simsearch.ngrams.counts import Counts, Keep
from simsearch.ngrams.kneser_ney import estimate
from simsearch.ngrams.tables import (
    BITS,
    END,
    MASK,
    MOST_NGRAMS,
    SPECIAL,
    START,
    UNKNOWN,
    Array,
    Order,
    Tables,
)
from simsearch.ngrams.topics import Topics

KIND = "context model"
DTYPES = {
    **dict.fromkeys(["logs", "backoffs", "emissions", "frequencies"], np.float32),
    **dict.fromkeys(["firsts", "bigrams", "links", "trigrams"], np.uint32),
    **dict.fromkeys(["classes", "table"], np.uint8),
}
VOCABULARY = 300_000  # the commonest words are kept
DEFAULT_NGRAMS = 6_000_000
LOWEST_LOG = -30.0  # so that ARPA's -99 does not stretch the quantiser
WORD_FIT, CLASS_FIT, MIXED_FIT, ORDER = range(4)  # the last axis of `Scorer.fits`


class ContextModel:
    """A Kneser-Ney trigram model of lower-case tokens, with word classes and vectors beside it. Immutable."""

    def __init__(self, contents: storage.Contents) -> None:
        self._contents = contents
        with storage.parsing(contents.name):
            self._arrays = {name: np.frombuffer(contents.sections[name], DTYPES[name]) for name in DTYPES}
            self.words = str(contents.sections["words"], "utf-8").split("\n")
            self.scorer = Scorer(self._arrays, contents.meta["packings"])
            self.frequencies: Array = self._arrays["frequencies"]
            vectors = np.frombuffer(contents.sections["vectors"], np.int8).reshape(-1, 2, SIZE)
            self.topics = Topics(vectors, float(contents.meta["unit"]))
            if not len(self.words) == len(self.frequencies) == len(self._arrays["logs"]):
                raise ValueError("its vocabulary does not fit its arrays")
        self.ids = dict(zip(self.words, range(len(self.words)), strict=True))

    @classmethod
    def load(cls, path: StrPath) -> "ContextModel":
        return cls(storage.read(path, KIND))

    @classmethod
    def from_bytes(cls, data: bytes | memoryview, name: str = "context model") -> "ContextModel":
        return cls(storage.unpack(data, KIND, name))

    @classmethod
    def train(
        cls,
        texts: Iterable[str],
        max_ngrams: int = DEFAULT_NGRAMS,
        progress: bool = False,
        *,
        vectors: bool = True,
        keep: Keep | None = None,
    ) -> "ContextModel":
        """Train on lines or paragraphs, read once. Memory is bounded; counts go to the temporary folder."""
        if isinstance(texts, str):
            raise InputTypeError("train on an iterable of lines, not on one str")
        if not 1 <= max_ngrams <= MOST_NGRAMS:
            raise InputError(f"max_ngrams must be from 1 to {MOST_NGRAMS}, not {max_ngrams}")
        with (
            storage.reporting("temporary folder"),
            tempfile.TemporaryDirectory(prefix="simsearch-") as folder,
        ):
            counts = Counts(texts, folder, VOCABULARY, progress, keep=keep)
            tables = estimate(counts, max_ngrams * 2 // 5, max_ngrams * 3 // 5)
            classes = classify(tables, counts.shards("Counting classes"), progress)
            return cls.of(tables, classes, Topics.train(counts) if vectors else Topics.none())

    @classmethod
    def read_arpa(cls, path: StrPath) -> "ContextModel":
        """Read a model of order 1 to 3. Its word classes are estimated from the n-grams that it lists."""
        tables = arpa.read(path)
        counts = tables.shares(3) * 10 * len(tables.orders[2].keys)
        return cls.of(tables, classify(tables, [(tables.orders[2].keys, counts)]), Topics.none())

    @classmethod
    def empty(cls) -> "ContextModel":
        """A model that knows no words, and so gives no evidence."""
        none = Order.of(np.empty(0), np.empty(0))
        tables = Tables(list(SPECIAL), np.ones(3), [Order.of(np.arange(3), np.zeros(3)), none, none])
        one_class = Classes(np.zeros(3, np.uint8), np.zeros(3), np.zeros(1, np.uint8))
        return cls.of(tables, one_class, Topics.none())

    @classmethod
    def of(cls, tables: Tables, classes: Classes, topics: Topics) -> "ContextModel":
        unigrams, bigrams, trigrams = tables.orders
        if max(len(bigrams.keys), len(trigrams.keys)) > MOST_NGRAMS:
            raise InputError(f"a model holds at most {MOST_NGRAMS} n-grams of each length")
        links = np.append(np.searchsorted(trigrams.keys >> BITS, bigrams.keys), len(trigrams.keys))
        packed = {
            "bigrams": _pack(bigrams.keys & MASK, bigrams.logs),
            "links": _pack(links, np.append(bigrams.backoffs, np.float64(0))),
            "trigrams": _pack(trigrams.keys & MASK, trigrams.logs),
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
        return cls.from_bytes(storage.pack(KIND, meta, sections))

    @property
    def is_empty(self) -> bool:
        return len(self.words) == len(SPECIAL)

    def score(self, words: Sequence[str]) -> float:
        """The word model's log10 probability of a sentence of tokens, as KenLM's `score` gives it."""
        ids = np.array([START, *(self.ids.get(word, UNKNOWN) for word in words), END], np.int32)
        return float(self.scorer.word_logs(ids).sum(dtype=float)) / math.log(10)

    def tables(self) -> Tables:
        arrays = self._arrays
        with storage.parsing(self._contents.name):
            seconds, bigram_logs = self._unpack("bigrams")
            links, backoffs = self._unpack("links")
            thirds, trigram_logs = self._unpack("trigrams")
            if max(seconds.max(initial=0), thirds.max(initial=0)) >= len(self.words):
                raise ValueError("an n-gram holds an unknown word")
            bigrams = _owners(arrays["firsts"], len(seconds)) << BITS | seconds
            trigrams = bigrams[_owners(links, len(thirds))] << BITS | thirds
            orders = [
                Order.of(np.arange(len(self.words)), arrays["logs"], arrays["backoffs"]),
                Order.of(bigrams, bigram_logs, backoffs),
                Order.of(trigrams, trigram_logs),
            ]
        return Tables(self.words, self.frequencies, orders)

    def write_arpa(self, path: StrPath) -> None:
        arpa.write(self.tables(), path)

    def to_bytes(self) -> memoryview:
        return self._contents.data

    def save(self, path: StrPath) -> None:
        storage.write(path, self.to_bytes())

    def __reduce__(self) -> tuple[Any, ...]:
        return ContextModel.from_bytes, (bytes(self.to_bytes()),)

    def _unpack(self, name: str) -> tuple[Array, Array]:
        entries, packing = self._arrays[name].astype(np.int64), self._contents.meta["packings"][name]
        levels = entries & ((1 << packing["bits"]) - 1)
        return entries >> packing["bits"], packing["low"] + levels * packing["step"]


def _pack(indices: Array, values: Array) -> tuple[Array, dict[str, float]]:
    """Quantise each value into the bits that the indices leave free."""
    bits = min(32 - int(indices.max(initial=0)).bit_length(), 20)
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
