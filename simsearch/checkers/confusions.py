"""What each spelling might have been meant as: the Suggester's ranked list, and the word split in two."""

from collections.abc import Sequence

import numpy as np
from jellyfish import damerau_levenshtein_distance

from simsearch._confusions import ONE_EDIT, SAME, relations
from simsearch.checkers.forms import KNOWN, Columns, Forms
from simsearch.checkers.splits import MOST_PARTS, Splitter
from simsearch.ngrams.tables import Array
from simsearch.text.tokens import key_of

FOR_UNKNOWN = 10  # candidates asked for
FOR_KNOWN = np.array([48, 48, 48, 48, 48, 32, 20, 12, 8, 6])  # by length: long words have few neighbours
FAR_FOR_KNOWN = 6  # further down a known word's list, only sound-alikes and single edits are kept
FAR_PRIOR = -2.0
SOUND = 3  # that factor's place among the Suggester's five
SAME_SOUND = 128  # the bit that `relations` leaves free
NOTHING = 0  # the entry of a word with no candidates


class Confusions:
    """A cache for one thread. `ranges` gives a form's `entries`, and each of those names one of `targets`."""

    def __init__(self, forms: Forms) -> None:
        self.forms = forms
        self.texts: list[str] = []  # of the targets, as the lexicon spells them
        self.targets = Columns(
            key=object, parts=(np.int32, MOST_PARTS), count=np.uint8, length=np.int16, name=bool,
            listed=bool, frequency=np.float32, offset=np.float32,
        )  # fmt: skip
        self.entries = Columns(
            target=np.int32, pair=(np.int32, 2), prior=np.float32,
            relation=np.uint8, rank=np.uint8, measures=(np.float16, 3),
        )  # fmt: skip
        self._ranges = Columns(range=(np.int32, 2))
        self._words = Columns(target=np.int32)  # by the Suggester's id
        self.splitter = Splitter(forms.suggester, forms.model)
        self._joins: dict[str, int] = {}
        self._add_phrases([("",)])

    def ranges(self, numbers: Array) -> Array:
        """The start and end of the entries of each form, best first."""
        self._ranges.extend(len(self.forms.keys) - len(self._ranges), {})
        ranges = self._ranges["range"]
        fresh = numbers[ranges[numbers, 1] == 0]
        if len(fresh):
            fresh = np.array(sorted(set(fresh.tolist())))
            known = self.forms.columns["status"][fresh] == KNOWN
            sizes = known * FOR_KNOWN.take(self.forms.columns["length"][fresh], mode="clip")
            for size in sorted(set(sizes.tolist())):
                ranges[fresh[sizes == size]] = self._add(fresh[sizes == size], size > 0, size or FOR_UNKNOWN)
        found: Array = ranges[numbers]
        return found

    def join(self, word: str) -> int:
        """The entry for two tokens that were meant as `word`."""
        if word not in self._joins:
            self._joins[word] = self._add_phrases([(word,)])
        return self._joins[word]

    def _add(self, numbers: Array, known: bool, size: int) -> Array:
        forms = self.forms
        spellings = [forms.spellings[number] for number in numbers.tolist()]
        keys = [forms.keys[number] for number in numbers.tolist()]
        found = forms.suggester.candidates(spellings, size, workers=1)
        owners, ranks = np.nonzero(found.ids >= 0)
        targets = self._targets_of(found.ids[owners, ranks])
        typed = np.array(keys, object)
        bits: Array = relations(typed[owners].tolist(), self.targets["key"][targets].tolist())
        bits[found.factors[owners, ranks, SOUND] > 0.999] |= SAME_SOUND
        if known:
            near = (bits & (ONE_EDIT | SAME_SOUND) > 0) | (ranks <= FAR_FOR_KNOWN)
            usable = self.targets["listed"][targets] & (bits & SAME == 0)
            if not forms.capitalizes_nouns:
                usable &= ~self.targets["name"][targets]
            owners, ranks, targets, bits = (array[near & usable] for array in (owners, ranks, targets, bits))
        measures = _measures(found.factors[owners, ranks], owners, len(keys))
        far = np.flatnonzero(bits & ONE_EDIT == 0)
        typed, meant = typed[owners[far]], self.targets["key"][targets[far]]
        # A known word's confusions are all close, and too many to measure.
        measures[far, 2] = 2 if known else list(map(damerau_levenshtein_distance, typed, meant))

        split = self.splitter.in_two if known else self.splitter.likeliest
        phrases = [(i, parts) for i, key in enumerate(keys) for parts in split(key)]
        first = self._add_targets([parts for _, parts in phrases])
        owners = np.concatenate([owners, np.array([i for i, _ in phrases], int)])
        order = np.argsort(owners, kind="stable")
        targets = np.concatenate([targets, np.arange(first, first + len(phrases))])[order]
        bits, ranks, measures = (
            np.concatenate([array, np.zeros((len(phrases), *array.shape[1:]), array.dtype)])[order]
            for array in (bits, ranks, measures)
        )
        pairs = self.targets["parts"][targets, :2]
        priors = np.where((bits & (ONE_EDIT | SAME_SOUND) > 0) | (pairs[:, 1] >= 0), 0, FAR_PRIOR)
        bounds = len(self.entries) + np.searchsorted(owners[order], np.arange(len(numbers) + 1))
        values = {"target": targets, "pair": pairs, "prior": priors}
        self.entries.extend(len(targets), values | {"relation": bits, "rank": ranks, "measures": measures})
        return np.column_stack([bounds[:-1], bounds[1:]])

    def _targets_of(self, ids: Array) -> Array:
        self._words.extend(max(0, int(ids.max(initial=0)) + 1 - len(self._words)), {})
        targets = self._words["target"]
        fresh = list(set(ids[targets[ids] == 0].tolist()))
        first = self._add_targets([(self.forms.suggester.word(i),) for i in fresh])
        targets[fresh] = np.arange(first, first + len(fresh))
        found: Array = targets[ids]
        return found

    def _add_phrases(self, phrases: Sequence[tuple[str, ...]]) -> int:
        first = self._add_targets(phrases)
        self.entries.extend(len(phrases), {"target": np.arange(first, first + len(phrases))})
        return len(self.entries) - len(phrases)

    def _add_targets(self, phrases: Sequence[tuple[str, ...]]) -> int:
        """Add words or runs of words, and return the number of the first."""
        first = len(self.texts)
        if not phrases:
            return first
        keys = [key_of(word) for phrase in phrases for word in phrase]
        found = self.forms.look_up(keys)
        counts = np.array(list(map(len, phrases)))
        starts = np.cumsum(counts) - counts
        parts = np.full((len(phrases), MOST_PARTS), -1)
        parts[np.arange(MOST_PARTS) < counts[:, None]] = found["id"]
        texts = list(map(" ".join, phrases))
        values = {
            "key": keys if len(keys) == len(texts) else list(map(key_of, texts)),
            "parts": parts,
            "count": counts,
            "length": list(map(len, texts)),
            "name": [text != text.lower() for text in texts],
            "listed": np.logical_and.reduceat(found["listed"], starts),
            "frequency": np.add.reduceat(found["frequency"], starts),
            "offset": np.add.reduceat(found["offset"], starts),
        }
        self.targets.extend(len(phrases), values)
        self.texts += texts
        return first


def _measures(factors: Array, owners: Array, count: int) -> Array:
    """Log score with and without the prior, and a column of ones for the edit distance.

    Scores count from the best of each word's list, since only differences carry over between rankers.
    """
    logs = np.log(np.maximum(factors, 1e-20))
    scores = np.column_stack([logs.sum(axis=1), logs[:, :-1].sum(axis=1)])
    best = np.full((count, 2), -np.inf)
    np.maximum.at(best, owners, scores)
    return np.column_stack([np.maximum(scores - best[owners], -12), np.ones(len(owners))])
