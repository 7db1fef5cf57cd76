"""Where the pass gets its candidates: a Suggester's index, or a small one searched with the same ranker."""

import os
from collections.abc import Sequence

from simsearch import _core
from simsearch.files import storage
from simsearch.files.resources import shipped
from simsearch.index import kernels
from simsearch.index.engine import Engine
from simsearch.index.index import KIND, Index
from simsearch.index.results import Suggestion
from simsearch.languages.base import normal_form
from simsearch.languages.frequencies import PER_ZIPF
from simsearch.suggester import Suggester

RARER = 0.5  # powers of ten by which a term is taken to be rarer than it is in manuals


class Source:
    def __init__(self, engine: Engine, searcher: _core.Searcher) -> None:
        self._engine, self._searcher = engine, searcher
        self.word, self.zipf = searcher.word, engine.zipf

    @classmethod
    def of(cls, suggester: Suggester) -> Source:
        return cls(suggester.engine, suggester.engine.searcher)

    def best(self, word: str, k: int) -> bytes:
        """The core's Measures of the best entries."""
        query = self._engine.query(word if word.isascii() else normal_form(word))
        return self._searcher.best(self._engine.ranker, query, k)

    def beside(self, packed: bytes | memoryview) -> Source:
        """The source for what `pack` gave."""
        index = Index.open(storage.unpack(packed, KIND, "a checker's words"))
        return Source(self._engine, _core.Searcher(kernels.kernel(), Suggestion, index.segment))

    def pack(self, words: Sequence[str], counts: Sequence[float], zipfs: bool = False) -> memoryview:
        """An index of other words, whose scores compare with this one's."""
        from simsearch.index import building
        from simsearch.index.vocabulary import collect

        engine = self._engine
        vocabulary = collect(words, counts, None, offer_all=True)
        if zipfs:
            given = dict(zip(words, counts, strict=True))
            vocabulary.priors[:] = [round(PER_ZIPF * given[word]) for word in vocabulary.words]
        design = engine.model.design()
        return storage.pack(KIND, *building.index(vocabulary, engine.language, engine.encoder, design, False))

    def pack_terms(self) -> memoryview | None:
        """The same for the language's technical terms, if it has any."""
        from simsearch.files.textfiles import read_text

        path = shipped(f"{self._engine.language.name}.terms.xz")
        if not os.path.exists(path):
            return None
        rows = [line.split("\t") for line in read_text(path).splitlines()]
        return self.pack([word for word, _ in rows], [float(zipf) - RARER for _, zipf in rows], zipfs=True)
