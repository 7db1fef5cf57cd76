"""Counts the trigrams of any amount of text on disk, in shards that each fit in memory."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator

import numpy as np

from simsearch._tokens import scan
from simsearch.errors import InputError
from simsearch.files.progress import track
from simsearch.ngrams.tables import BITS, END, MASK, SPECIAL, START, UNLISTED, Array, runs
from simsearch.text.tokens import FORM, batches, key_of, stand_in

CHUNK = 1 << 22  # tokens held in memory at once
MOST_KEYS = 1 << 21  # spellings past this many are rare, and count as unknown
SMALL = 200_000  # in a text of fewer tokens, even a word seen once is worth keeping
# Takes the place of words that `keep` rejects. As <unk>, a typo would look at home in its context.
REJECTED = "<rejected>"

Keep = Callable[[list[str], Array], Array]  # given tokens and their counts, which are to be words


class Counts:
    """The vocabulary and trigram counts of `texts`, with scratch files in `folder`.

    Trigrams are sharded by their middle word, since all that Kneser-Ney needs to know about a
    trigram or its last two words then lies in one shard. A sentence starts with two `<s>`.
    """

    def __init__(
        self,
        texts: Iterable[str],
        folder: str,
        most_words: int,
        progress: bool,
        include: Collection[str] = (),
        keep: Keep | None = None,
        titles: tuple[str, ...] = (),
    ) -> None:
        self._folder = folder
        self._progress = progress
        keys, counts = self._read(texts, titles)
        if not counts[len(SPECIAL) :].any():
            raise InputError("there are no words to train on")
        kept = keep(keys, counts) & (counts > 0) if keep else counts >= (1 if counts.sum() < SMALL else 2)
        common = [keys[i] for i in np.argsort(-counts, kind="stable")[:most_words] if kept[i]]
        self.words = list(dict.fromkeys([*SPECIAL, stand_in("'s"), *common, *include]))
        if keep:
            self.words.append(REJECTED)
        ids = {word: i for i, word in enumerate(self.words)}
        if keep:
            ids |= {keys[i]: ids[REJECTED] for i in np.flatnonzero(~kept & (counts > 0)).tolist()}
        self._renumbered = np.array([ids.get(key, ids[stand_in(key)]) for key in keys])
        self.counts = np.bincount(self._renumbered, counts, len(self.words))
        self.counts[START] = self.counts[END]
        self._shards = self._spill()
        for shard in track(self._shards, "Merging", progress):
            self._merge(shard)

    def shards(self, label: str) -> Iterator[tuple[Array, Array]]:
        """Sorted trigram keys and their counts, a shard at a time."""
        for shard in track(self._shards, label, self._progress):
            keys, counts = np.fromfile(shard, np.int64).reshape(2, -1)
            yield keys, counts

    def tokens(self, label: str) -> Iterator[Array]:
        """The text as word ids, a chunk at a time. Commoner words have lower ids."""
        chunks = _chunks(os.path.join(self._folder, "tokens"), np.int32)
        for chunk in track(chunks, label, self._progress, -(-int(self.counts.sum()) // CHUNK)):
            yield self._renumbered[chunk]

    def _read(self, texts: Iterable[str], titles: tuple[str, ...]) -> tuple[list[str], Array]:
        """Write the tokens to disk as numbers, and return what they stand for and their counts."""
        ids = {key: i for i, key in enumerate(SPECIAL)} | {"<s>": END}
        counts = np.zeros(MOST_KEYS, np.int64)
        numbers: dict[str, int] = {}
        forms: list[str] = []
        form_ids = np.empty(0, np.int32)
        with open(os.path.join(self._folder, "tokens"), "wb") as file:
            for batch in batches(track(texts, "Reading", self._progress)):
                if len(forms) > 1 << 17:
                    numbers, forms, form_ids = {}, [], form_ids[:0]
                tokens = np.array(scan(batch, titles, numbers, forms))[FORM::4]
                fresh = [
                    ids.setdefault(key, len(ids)) if len(ids) < MOST_KEYS else ids.get(key, UNLISTED)
                    for key in map(key_of, forms[len(form_ids) :])
                ]
                form_ids = np.concatenate([form_ids, np.array(fresh, np.int32)])
                stream = form_ids[tokens[1:]]
                np.add.at(counts, stream, 1)
                file.write(stream.tobytes())
        return list(ids), counts[: len(ids)]

    def _spill(self) -> list[str]:
        """Count each chunk of tokens, and append its trigrams to their shards."""
        numbers, shard_of = runs((np.cumsum(self.counts) - self.counts) // CHUNK)
        paths = [os.path.join(self._folder, f"shard{i}") for i in range(len(numbers))]
        ids = np.array([END, END])
        for chunk in self.tokens("Counting"):
            ids = np.concatenate([ids[-2:], chunk])
            before = np.where(ids == END, START, ids)
            first = np.where(before[1:-1] == START, START, before[:-2])
            keys, counts = np.unique(first << 2 * BITS | before[1:-1] << BITS | ids[2:], return_counts=True)
            shards = shard_of[keys >> BITS & MASK]
            rows = np.column_stack([keys, counts])[np.argsort(shards, kind="stable")]
            ends = np.cumsum(np.bincount(shards, minlength=len(paths)))
            for path, part in zip(paths, np.split(rows, ends[:-1]), strict=True):
                with open(path, "ab") as file:
                    file.write(part.tobytes())
        return paths

    @staticmethod
    def _merge(path: str) -> None:
        keys = counts = np.empty(0, np.int64)
        for chunk in _chunks(path, np.int64):
            keys, counts = np.concatenate([keys, chunk[::2]]), np.concatenate([counts, chunk[1::2]])
            order = np.argsort(keys, kind="stable")
            keys, places = runs(keys[order])
            counts = np.bincount(places, counts[order]).astype(np.int64)
        np.stack([keys, counts]).tofile(path)


def _chunks(path: str, dtype: type) -> Iterator[Array]:
    with open(path, "rb") as file:
        while data := file.read(CHUNK * np.dtype(dtype).itemsize):
            yield np.frombuffer(data, dtype)
