"""The fitted ranker: the product with exponents, learned edit costs and a frequency prior."""

import collections
import math
import os
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from simsearch import _core
from simsearch.files import storage
from simsearch.files.resources import shipped
from simsearch.languages.base import Language
from simsearch.ranking import product, readings, schemes

KIND = "ranker"
TABLES, CLASSES = _core.COST_SHAPE
COMMON = 110  # a word with this prior (3 uses in a million) and one edit from the query is not crowded out
BASE = product.Product(1, 1, 1, 1)  # the variants that the exponents apply to
BUFFERS = ("weights", "charges", "curves", "rows", "contexts")


class Model(NamedTuple):
    letters: str  # letter i has class i + 1; class 0 is the word's edge, and the last is any other letter
    sounds: str  # the same for the phonetic code
    digraphs: list[str]  # the word's letter pairs that have costs of their own, numbered from 1
    # For each range of query lengths: its "shortest", the "exponents" of C, N, E and S, and the log factor
    # for a word with a "capital" when the query has none. A word one edit away scores at least "slip".
    bands: list[dict[str, Any]]
    # The "sizes" of the shortlist for queries of up to "short" letters and for the rest, the number of
    # "blocks" that are scanned, the "prior" of its Scheme, and perhaps its own "group_weights".
    shortlist: dict[str, Any]
    weights: Any  # of that Scheme
    charges: Any
    curves: Any  # float64 [band][5][256]: added to the log score; see simsearch.ranking.measures
    rows: Any  # int8 [row][TABLES][CLASSES]: edit costs, in eighths of a nat
    contexts: Any  # uint16: the row to add in each context of a typed letter
    # Log scores before the prior: of another "reading" of the query, of two words without their "space", and
    # of the same for a "phrase". A kind that is absent is not offered.
    kinds: dict[str, float] = {}
    phrases: Sequence[str] = ()  # pairs of words that belong together

    @classmethod
    def shipped(cls, language: str | None) -> Self:
        """A language's model. One that has none gets the model for any script."""
        path = shipped(f"{language}.ranker")
        return cls.open(storage.read(path if os.path.exists(path) else shipped("any.ranker"), KIND))

    @classmethod
    def open(cls, contents: storage.Contents) -> Self:
        fields: dict[str, Any] = {**contents.meta, **contents.sections}
        model = cls(**fields)
        if "groups" in model.shortlist:  # release 0.1.0 scanned the blocks of its best groups
            model.shortlist["blocks"] = -(-model.shortlist.pop("groups") * 7 // 16)
        for letters in (model.letters, model.sounds):
            if not isinstance(letters, str) or not len(set(letters)) == len(letters) <= CLASSES - 2:
                raise ValueError("the ranker's letters are no alphabet")
        if not isinstance(model.kinds, dict) or not all(isinstance(text, str) for text in model.phrases):
            raise ValueError("bad kinds or phrases")
        model.design().schemes[schemes.FITTED].check()
        return model

    def pack(self) -> memoryview:
        fields = self._asdict()
        buffers = {name: fields.pop(name) for name in BUFFERS}
        return storage.pack(KIND, fields, buffers)

    def scheme(self) -> schemes.Scheme:
        return schemes.Scheme(self.weights, self.charges, self.shortlist["prior"])

    def design(self) -> schemes.Design:
        weights = schemes.spread(self.shortlist.get("group_weights", schemes.GROUP_WEIGHTS))
        return schemes.Design(self.letters, self.sounds, (self.scheme(), product.SCHEME), weights)

    def class_of(self, letter: str) -> int:
        return self.letters.find(letter) + 1 or CLASSES - 1

    def ranker(self, language: Language | None = None) -> _core.Ranker:
        """Without a language, a query has no other readings."""
        return _core.Ranker(
            scheme=schemes.FITTED,
            shortlist=self.shortlist,
            ratios=product.ratios(BASE),
            bands=self.bands,
            ngram=2,
            code_length=_core.MOST_SYMBOLS,
            curves=self.curves,
            common=COMMON,
            readings=readings.of(language, self.phrases) if language and self.kinds else None,
            reading=self.kinds.get("reading", -math.inf),
            phrase=self.kinds.get("phrase", -math.inf),
            space=self.kinds.get("space", -math.inf),
            costs=(self.rows, self.contexts, self._digraph_table()),
        )

    def _digraph_table(self) -> bytes:
        table = bytearray((b"\xff" * CLASSES + b"\0" * CLASSES) * _core.DIGRAPHS_A_LETTER)
        rounds: collections.Counter[str] = collections.Counter()
        for number, digraph in enumerate(self.digraphs, 1):
            first, second = digraph[0], digraph[1]
            at = 2 * CLASSES * rounds[second] + self.class_of(second)
            table[at], table[at + CLASSES] = self.class_of(first), number
            rounds[second] += 1
        return bytes(table)
