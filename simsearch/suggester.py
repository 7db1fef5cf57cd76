"""The Suggester: ranked spelling suggestions from one lexicon."""

import contextlib
import itertools
import math
import operator
import os
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar

from simsearch import _core
from simsearch.errors import InputError, InputTypeError
from simsearch.files import storage
from simsearch.files.arguments import expect, expect_path
from simsearch.files.columns import texts_of
from simsearch.index.engine import Engine, clean
from simsearch.index.index import KIND
from simsearch.index.results import Candidates, Explanation, Suggestion
from simsearch.index.threads import in_threads
from simsearch.languages import casing, encoders
from simsearch.languages.base import Query
from simsearch.languages.frequencies import PER_ZIPF
from simsearch.ranking import product
from simsearch.ranking.product import Product

if TYPE_CHECKING:
    from simsearch.lexicon.pairs import PairSource

T = TypeVar("T")
RankerChoice = str | Product | None

CHUNK = 256  # words that a thread takes at a time
SPARE = 4  # suggestions beyond k, since two entries can be written alike once they follow the query's case


class Suggester:
    """Made by `simsearch.load` or `simsearch.build`. It never changes, so threads can share it."""

    def __init__(self, engine: Engine) -> None:
        self.engine = expect(engine, Engine, "engine", "made by simsearch.load or simsearch.build")

    @property
    def language(self) -> str | None:
        return self.engine.language.name

    def suggest(self, word: str, k: int = 10, ranker: RankerChoice = None) -> list[Suggestion]:
        """The k best suggestions, best first, written in the case and apostrophe of `word`.

        `ranker` is "default", "product", or a `Product` with other settings.
        """
        engine = self.engine
        if type(k) is not int or not 0 < k < 1 << 31:
            k = _count(k, "k")
        normal = clean(word)
        query = engine.query(normal)
        compiled = engine.ranker if ranker is None else self._ranker(ranker)
        return self._present(word, normal, query, compiled, k, engine.searcher.suggest(compiled, query, k))

    def suggest_many(
        self, words: Iterable[Any], k: int = 10, ranker: RankerChoice = None, workers: int | None = None
    ) -> list[Any]:
        """One list of suggestions for each word of an iterable, or a pandas or Arrow column.

        Missing values stay as they are. It runs on `workers` threads: by default, one a core.
        """
        engine, k, compiled = self.engine, _count(k, "k"), self._ranker(ranker)

        def answer(chunk: list[str]) -> list[list[Suggestion]]:
            normal = list(map(clean, chunk))
            queries = tuple(map(engine.query, normal))
            lists = engine.searcher.suggest_many(compiled, queries, k)
            return [
                self._present(word, own, query, compiled, k, found)
                for word, own, query, found in zip(chunk, normal, queries, lists, strict=True)
            ]

        values = _column(words)
        present = [value for value in values if isinstance(value, str)]
        lists = itertools.chain.from_iterable(_in_chunks(answer, present, k, workers))
        return [next(lists) if isinstance(value, str) else value for value in values]

    def candidates(
        self, words: Iterable[str], k: int = 10, ranker: RankerChoice = None, workers: int | None = None
    ) -> Candidates:
        """Entries, scores and factors as numpy arrays, for checkers. No case is followed."""
        import numpy as np

        from simsearch.ranking import measures

        engine, compiled = self.engine, self._ranker(ranker)
        k = min(_count(k, "k"), len(engine.searcher))

        def answer(chunk: list[str]) -> Candidates:
            normal = list(map(clean, chunk))
            queries = tuple(map(engine.query, normal))
            ids, leaders = measures.choose(engine.searcher, compiled, queries, k)
            # A right word goes first, in place of the spelling under which it is offered.
            own = {row: number for row, number in enumerate(map(engine.find, normal)) if number is not None}
            rows, offered = list(own), [engine.offered(normal[row]) for row in own]
            ids[rows] = measures.put_first(ids[rows], list(own.values()), offered)
            records = measures.measure(engine.searcher, compiled, queries, ids, leaders)
            records["score"][rows, :1] = records["factors"][rows, :1] = 0
            return Candidates(
                ids, np.exp(records["score"], dtype=float), np.exp(records["factors"], dtype=float)
            )

        parts = _in_chunks(answer, _column(words), k, workers)
        return Candidates(*map(np.concatenate, zip(*parts, strict=True)))

    def explain(self, word: str, candidate: str, ranker: RankerChoice = None) -> Explanation:
        """Each factor of the score that `candidate` gets for `word`. It need not be in the lexicon."""
        import numpy as np

        from simsearch.index.vocabulary import collect
        from simsearch.ranking import measures

        engine, compiled = self.engine, self._ranker(ranker)
        word, candidate = clean(word), clean(candidate)
        if not candidate:
            raise InputError("the candidate is empty")
        if word == candidate and engine.accepts(word):
            return Explanation(*[1.0] * 6)
        if not engine.spellings(candidate):
            engine = engine.with_added(collect([candidate], None, self.language))
        if (number := engine.offered(candidate)) is None:
            number = engine.spellings(candidate)[0]
        queries = (engine.query(word),)
        _, leaders = measures.choose(self.engine.searcher, compiled, queries, 1)
        [[record]] = measures.measure(engine.searcher, compiled, queries, np.array([[number]], "i4"), leaders)
        return Explanation(*map(math.exp, (record["score"], *record["factors"])))

    def with_words(self, words: Iterable[str]) -> "Suggester":
        """A Suggester that also knows and offers these words. It shares this one's index."""
        return Suggester(self.engine.with_words(_column(words)))

    def fit(self, pairs: "PairSource", progress: bool = False) -> "Suggester":
        """A Suggester whose default ranker is adapted to (wrong, right) pairs, or a file of them."""
        from simsearch.index.adapting import adapt
        from simsearch.lexicon.pairs import as_pairs

        return Suggester(adapt(self.engine, as_pairs(pairs), progress))

    def word(self, id: int) -> str:
        """The entry that an id from `candidates` stands for."""
        try:
            return self.engine.searcher.word(_whole(id, "id"))
        except (IndexError, OverflowError):
            raise InputError(f"no entry has the id {id!r}") from None

    def frequency(self, word: str) -> float:
        """How common an entry is, on the Zipf scale (3 is once in a million words).

        If that is unknown it is 0, or for Korean a guess.
        """
        entry = self.engine.searcher.entry
        return max((entry(number)[1] for number in self.engine.spellings(clean(word))), default=0) / PER_ZIPF

    def save(self, path: storage.StrPath) -> None:
        """Write the index, added words and ranker as one file, which `simsearch.load` opens."""
        storage.write(expect_path(path), self.engine.pack())

    def to_bytes(self) -> memoryview:
        """The bytes that `save` writes."""
        return self.engine.pack()

    @classmethod
    def from_bytes(cls, data: bytes | bytearray | memoryview, encoder: encoders.Choice = None) -> "Suggester":
        expect(data, bytes | bytearray | memoryview, "data", "bytes")
        check_encoder(encoder)
        data = bytes(data) if isinstance(data, bytearray) else data
        return cls(Engine.open(storage.unpack(data, KIND, "the index in memory"), encoder))

    def __contains__(self, word: object) -> bool:
        """Whether a word is spelt rightly: London and LONDON are, but london is not."""
        try:
            return self.engine.accepts(clean(word))  # type: ignore[arg-type]
        except InputError:
            return False

    def __iter__(self) -> Iterator[str]:
        words = map(self.engine.searcher.word, range(len(self.engine.searcher)))
        return iter(dict.fromkeys(words)) if self.engine.added else words

    def __len__(self) -> int:
        return self.engine.size

    def __reduce__(self) -> tuple[Any, ...]:
        encoder = self.engine.encoder
        own = encoder.encode if encoder.name == encoders.CUSTOM else None
        return self.from_bytes, (bytes(self.to_bytes()), own)

    def __repr__(self) -> str:
        return f"<simsearch.Suggester of {len(self):,} words, language={self.language!r}>"

    def _ranker(self, choice: RankerChoice) -> _core.Ranker:
        if isinstance(choice, Product):
            return product.ranker(choice)
        expect(choice, str | None, "ranker", '"default", "product" or a simsearch.Product')
        if choice is None or choice == "default":
            return self.engine.ranker
        if choice == "product":
            return product.ranker(Product())
        raise InputError(f'ranker must be "default", "product" or a simsearch.Product, not {choice!r}')

    def _present(
        self, word: str, normal: str, query: Query, ranker: _core.Ranker, k: int, found: list[Suggestion]
    ) -> list[Suggestion]:
        """Put a right word first in the core's list, and write the rest as the query is written."""
        engine = self.engine
        searcher, (letters, _, capitals) = engine.searcher, query
        if capitals and (style := casing.style_of(normal)):
            wanted, found = len(found), searcher.restyle(found, style)
            if len(found) < wanted:  # two entries came out alike, as Maße and Masse do in capitals
                found = searcher.restyle(searcher.suggest(ranker, query, k + SPARE), style)[:k]
        # A quick test rules most misspellings out. In capitals, SS may stand for other letters.
        possible = searcher.find(letters) or engine.language.compound or (capitals and normal.isupper())
        if possible and engine.accepts(normal) and any(map(str.isalpha, normal)):
            found = [Suggestion(normal, 1.0), *[other for other in found if other[0] != normal]][:k]
        if word != normal and (apostrophe := "’" if "’" in word else "ʼ" if "ʼ" in word else None):
            found = searcher.restyle(found, lambda text: text.replace("'", apostrophe))
        return found


def _whole(value: Any, name: str) -> int:
    with contextlib.suppress(TypeError):
        if not isinstance(value, bool):
            return operator.index(value)
    raise InputTypeError(f"{name} must be a whole number, not {value!r}")


def _count(value: Any, name: str) -> int:
    if _whole(value, name) < 1:
        raise InputError(f"{name} must be 1 or more, not {value}")
    return min(operator.index(value), 1 << 31)


def _column(words: Iterable[Any]) -> list[Any]:
    if isinstance(words, str | bytes) or not isinstance(words, Iterable):
        raise InputTypeError(f"expected a list of words, not a single {type(words).__name__}")
    return list(texts_of(words))


def check_encoder(encoder: encoders.Choice) -> None:
    if not callable(encoder):
        expect(encoder, str | None, "encoder", "a name or a function")


def thread_count(workers: int | None) -> int:
    return os.cpu_count() or 1 if workers is None else _count(workers, "workers")


def _in_chunks(answer: Callable[[list[str]], T], words: list[str], k: int, workers: int | None) -> list[T]:
    """Short chunks keep the threads evenly busy, and let Ctrl-C through."""
    size = max(CHUNK * 32 // max(k, 32), 1)
    chunks = [words[start : start + size] for start in range(0, len(words) or 1, size)]
    return list(in_threads(answer, chunks, thread_count(workers)))
