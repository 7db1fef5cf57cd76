"""What is known about each distinct spelling in the text, worked out once and kept in arrays."""

import math
import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from simsearch.languages.casing import style_of
from simsearch.languages.frequencies import PER_ZIPF, known_priors
from simsearch.ngrams.model import ContextModel
from simsearch.ngrams.tables import Array
from simsearch.suggester import Suggester
from simsearch.text.tokens import key_of, stand_in

SKIPPED, KNOWN, UNKNOWN = range(3)  # a form's status
LOWER, CAPITALIZED, UPPER, MIXED = range(4)  # its shape
LONGEST_ACRONYM = 5


class Columns:
    """Parallel arrays that grow together."""

    def __init__(self, **dtypes: Any) -> None:
        self._arrays = {name: np.zeros(64, dtype) for name, dtype in dtypes.items()}
        self._size = 0

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, name: str) -> Array:
        return self._arrays[name][: self._size]

    def extend(self, count: int, values: Mapping[str, Any]) -> None:
        """Add `count` rows. Columns that `values` lacks are zero."""
        if not count:
            return
        end = self._size + count
        for name, array in self._arrays.items():
            if end > len(array):
                self._arrays[name] = np.zeros((2 * end, *array.shape[1:]), array.dtype)
                self._arrays[name][: self._size] = array[: self._size]
            if name in values:
                self._arrays[name][self._size : end] = values[name]
        self._size = end

    def truncate(self, size: int) -> None:
        for array in self._arrays.values():
            array[size : self._size] = 0
        self._size = size


class Forms:
    """A cache for one thread. The tokenizer adds to `numbers` and `spellings`; `update` fills in the rest."""

    def __init__(self, suggester: Suggester, model: ContextModel, personal: Iterable[str]) -> None:
        self.suggester = suggester
        self.model = model
        self.capitalizes_nouns = suggester.language == "de"
        self.numbers: dict[str, int] = {}
        self.spellings: list[str] = []
        self.keys: list[str] = []
        self.columns = Columns(
            id=np.int32,  # in the model, or that of its stand-in
            listed=bool,  # whether the model has the word itself
            status=np.uint8,
            shape=np.uint8,
            length=np.int16,
            zipf=np.float32,
            frequency=np.float32,  # natural log of its share of text
            offset=np.float32,  # log probability of the word, given its id
        )
        self._personal = frozenset(map(key_of, personal))
        # The parts of a listed compound, such as scikit-learn, arrive as tokens of their own.
        compounds = (re.split(r"[-‐‑/\s]", key) for key in self._personal)
        self._parts = {part for parts in compounds if len(parts) > 1 for part in parts}

    def update(self) -> None:
        fresh = self.spellings[len(self.keys) :]
        if not fresh:
            return
        keys = list(map(key_of, fresh))
        shapes = list(map(shape_of, fresh))
        statuses = list(map(self._status, fresh, keys, shapes))
        zipfs = self.zipfs(keys)
        values = {"status": statuses, "shape": shapes, "length": list(map(len, keys)), "zipf": zipfs}
        self.columns.extend(len(fresh), values | self.look_up(keys))
        self.keys += keys

    def is_personal(self, key: str) -> bool:
        return key.removesuffix("'s") in self._personal or key in self._parts

    def zipfs(self, keys: list[str]) -> Array:
        """How common words are in the language at large, even those that the lexicon lacks."""
        zipfs: Array = np.array(known_priors(keys, self.suggester.language)) / PER_ZIPF
        for i in np.flatnonzero(zipfs == 0).tolist():
            zipfs[i] = self.suggester.frequency(keys[i])
        return zipfs

    def look_up(self, keys: list[str]) -> dict[str, Array]:
        """The columns that come from the model. A word that it lacks takes a share of its stand-in."""
        known = self.model.ids
        ids = np.array([known.get(key, -1) for key in keys], np.int32)
        listed = ids >= 0
        missing = [keys[i] for i in np.flatnonzero(~listed).tolist()]
        ids[~listed] = [known.get(stand_in(key), 0) for key in missing]
        modelled = np.log(self.model.frequencies[ids])
        frequencies = modelled.copy()
        frequencies[~listed] = (np.maximum(self.zipfs(missing), 0.5) - 9) * math.log(10)
        return {
            "id": ids,
            "listed": listed,
            "frequency": frequencies,
            "offset": np.minimum(frequencies - modelled, 0),
        }

    def _status(self, spelling: str, key: str, shape: int) -> int:
        if shape == MIXED or not spelling[0].isalpha():
            return SKIPPED
        if spelling in self.suggester:
            return SKIPPED if key.removesuffix("'s") in self._personal else KNOWN
        if key in self._parts or key.endswith("'s") and spelling[:-2] in self.suggester:
            return SKIPPED
        if len(key) == 1 and key.isascii() or shape == UPPER and len(key) <= LONGEST_ACRONYM:
            return SKIPPED
        return UNKNOWN if key.isascii() or not self._is_foreign(spelling) else SKIPPED

    def _is_foreign(self, spelling: str) -> bool:
        """Whether a word is in another script, or is a known word with accents that the language lacks."""
        language = self.suggester.language
        if language == "ko":
            return False
        letters = unicodedata.normalize("NFD", spelling.replace("’", "'").replace("ʼ", "'"))
        own = "\u0308" if language == "de" else ""
        bare = "".join([letter for letter in letters if letter in own or not unicodedata.combining(letter)])
        if language is not None and max(bare.replace("\u0308", "")) > "\u024f":
            return True
        return language is not None and unicodedata.normalize("NFC", bare) in self.suggester


def shape_of(spelling: str) -> int:
    if spelling.islower() or spelling == spelling.lower():
        return LOWER
    if spelling[1:] == spelling[1:].lower():
        return CAPITALIZED
    return UPPER if spelling.isupper() else MIXED


def recase(word: str, typed: str) -> str:
    """A lexicon word or phrase in the case, and with the apostrophe, of what was typed."""
    for apostrophe in "’ʼ":
        if apostrophe in typed:
            word = word.replace("'", apostrophe)
    style = None if typed.islower() else style_of(typed)
    return style(word) if style else word
