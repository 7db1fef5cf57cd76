"""The Suggester: ranked spelling suggestions from one lexicon."""

import contextlib
import itertools
import math
import operator
import os
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from simsearch import _core
from simsearch.errors import InputError, InputTypeError
from simsearch.files import storage
from simsearch.files.arguments import expect, expect_path
from simsearch.files.columns import texts_of
from simsearch.index.engine import Engine, clean
from simsearch.index.index import KIND
from simsearch.index.results import Candidates, Explanation, Suggestion
from simsearch.index.threads import in_threads
from simsearch.languages import encoders
from simsearch.matching.results import Match
from simsearch.ranking import product
from simsearch.ranking.product import Product

if TYPE_CHECKING:
    from simsearch.lexicon.pairs import PairSource
    from simsearch.matching.matcher import Matcher

RankerChoice = str | Product | None

CHUNK = 256  # words that a thread takes at a time
SPARE = _core.SPARE
# Subclasses that save sections of their own: the prefix of those, and what makes the subclass from them.
EXTENSIONS: dict[str, Callable[[Engine, dict[str, memoryview]], Suggester]] = {}


class Suggester(_core.Members):
    """Made by `simsearch.load` or `simsearch.build`. It never changes, so threads can share it."""

    engine: Engine

    def __init__(self, engine: Engine) -> None:
        self.engine = expect(engine, Engine, "engine", "made by simsearch.load or simsearch.build")

    @property
    def language(self) -> str | None:
        return self.engine.language.name

    def suggest_many(
        self, words: Iterable[Any], k: int = 10, ranker: RankerChoice = None, workers: int | None = None
    ) -> list[Any]:
        """One list of suggestions for each word of an iterable, or a pandas or Arrow column.

        Missing values stay as they are. It runs on `workers` threads: by default, one a core.
        """
        engine, k, compiled = self.engine, _count(k, "k"), self._ranker(ranker)
        return _for_each(as_list(words), lambda some: engine.suggest_many(compiled, some, k), k, workers)

    def match(self, name: str, k: int = 10) -> list[Match]:
        """The k entries that a name most likely stands for, whatever the order of its words."""
        return _matcher(self.engine).match([name], _count(k, "k"))[0]

    def match_many(self, names: Iterable[Any], k: int = 10, workers: int | None = None) -> list[Any]:
        """One list of matches for each name. Columns, missing values and threads are as in `suggest_many`."""
        values, k, matcher = as_list(names), _count(k, "k"), _matcher(self.engine)
        return _for_each(values, lambda some: matcher.match(some, k), k, workers)

    def candidates(
        self, words: Iterable[str], k: int = 10, ranker: RankerChoice = None, workers: int | None = None
    ) -> Candidates:
        """Entries, scores and factors as numpy arrays, for checkers. No case is followed."""
        import numpy as np

        engine, compiled, words = self.engine, self._ranker(ranker), as_list(words)
        count, k = len(words), min(_count(k, "k"), len(engine.searcher))
        ids, scores, factors = np.empty((count, k), np.int32), np.empty((count, k)), np.empty((count, k, 5))

        def answer(rows: slice) -> None:
            engine.candidates(compiled, words[rows], k, ids[rows], scores[rows], factors[rows])

        _in_chunks(answer, count, k, workers)
        return Candidates(ids, scores, factors)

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
            split = engine.searcher.split(compiled, engine.query(word))
            if split and split[0].lower() == candidate.lower():
                _, score, prior = split
                return Explanation(*map(math.exp, (score, 0, 0, score - prior, 0, prior)))
            engine = engine.with_added(collect([candidate], None, self.language))
        if (number := engine.offered(candidate)) is None:
            number = engine.spellings(candidate)[0]
        queries = (engine.query(word),)
        _, leaders = measures.choose(self.engine.searcher, compiled, queries, 1)
        [[record]] = measures.measure(engine.searcher, compiled, queries, np.array([[number]], "i4"), leaders)
        return Explanation(*map(math.exp, (record["score"], *record["factors"])))

    def with_words(self, words: Iterable[str]) -> Suggester:
        """A Suggester that also knows and offers these words. It shares this one's index.

        A mapping or a pandas Series gives their counts: on the scale of those that the index was built
        from or, if it had none, in a million words.
        """
        from simsearch.files.columns import entries_of

        listed, counts = entries_of(words) if hasattr(words, "items") else (words, None)
        return Suggester(self.engine.with_words(as_list(listed), counts))

    def without_words(self, words: Iterable[str]) -> Suggester:
        """A Suggester that lacks the entries that are spelt exactly so. It shares this one's index."""
        return Suggester(self.engine.without_words(as_list(words)))

    def fit(self, pairs: PairSource, progress: bool = False) -> Suggester:
        """A Suggester whose default ranker is adapted to (wrong, right) pairs, or a file of them."""
        from simsearch.index.adapting import adapt
        from simsearch.lexicon.pairs import as_pairs

        return Suggester(adapt(self.engine, as_pairs(pairs), progress))

    def word(self, id: int) -> str:
        """The entry that an id from `candidates` stands for."""
        try:
            return self.engine.searcher.word(_whole(id, "id"))
        except IndexError, OverflowError:
            raise InputError(f"no entry has the id {id!r}") from None

    def frequency(self, word: str) -> float:
        """How common an entry is, on the Zipf scale (3 is once in a million words).

        If that is unknown it is 0, or for Korean a guess.
        """
        return self.engine.zipf(clean(word))

    def save(self, path: storage.StrPath) -> None:
        """Write the index, added words and ranker as one file, which `simsearch.load` opens."""
        storage.write(expect_path(path), self.engine.pack())

    def to_bytes(self) -> memoryview:
        """The bytes that `save` writes."""
        return self.engine.pack()

    @classmethod
    def from_bytes(cls, data: bytes | bytearray | memoryview, encoder: encoders.Choice = None) -> Suggester:
        expect(data, bytes | bytearray | memoryview, "data", "bytes")
        check_encoder(encoder)
        data = bytes(data) if isinstance(data, bytearray) else data
        return opened(storage.unpack(data, KIND, "the index in memory"), encoder)

    def __iter__(self) -> Iterator[str]:
        return map(self.engine.searcher.word, self.engine.ids())

    def __len__(self) -> int:
        return self.engine.size

    def __reduce__(self) -> tuple[Any, ...]:
        encoder = self.engine.encoder
        own = encoder.encode if encoder.name == encoders.CUSTOM else None
        return self.from_bytes, (bytes(self.to_bytes()), own)

    def __repr__(self) -> str:
        return f"<simsearch.Suggester of {len(self):,} words, language={self.language!r}>"

    def _suggest(self, word: str, k: int, ranker: RankerChoice) -> list[Suggestion]:
        """`suggest` is in the base class, and comes here for all but the usual arguments."""
        return self.engine.suggest(self._ranker(ranker), word, _count(k, "k"))

    def _ranker(self, choice: RankerChoice) -> _core.Ranker:
        if choice is None:
            return self.engine.ranker
        if isinstance(choice, Product):
            return product.ranker(choice)
        expect(choice, str | None, "ranker", '"default", "product" or a simsearch.Product')
        if choice == "default":
            return self.engine.ranker
        if choice == "product":
            return product.ranker(Product())
        raise InputError(f'ranker must be "default", "product" or a simsearch.Product, not {choice!r}')


def opened(contents: storage.Contents, encoder: encoders.Choice) -> Suggester:
    """A saved index, as the kind of Suggester that saved it."""
    for prefix, extend in EXTENSIONS.items():
        rest = dict(contents.sections)
        own = {name.removeprefix(prefix): rest.pop(name) for name in list(rest) if name.startswith(prefix)}
        if own:
            engine = Engine.open(contents._replace(sections=rest), encoder)
            with storage.parsing(contents.name):
                return extend(engine, own)
    return Suggester(Engine.open(contents, encoder))


def _matcher(engine: Engine) -> Matcher:
    from simsearch.matching.matcher import matcher_of  # it imports numpy

    return matcher_of(engine)


def _whole(value: Any, name: str) -> int:
    with contextlib.suppress(TypeError):
        if not isinstance(value, bool):
            return operator.index(value)
    raise InputTypeError(f"{name} must be a whole number, not {value!r}")


def _count(value: Any, name: str) -> int:
    if type(value) is int and 0 < value < 1 << 31:
        return value
    if _whole(value, name) < 1:
        raise InputError(f"{name} must be 1 or more, not {value}")
    return min(operator.index(value), 1 << 31)


def as_list(words: Iterable[Any]) -> list[Any]:
    if type(words) is not list and (isinstance(words, str | bytes) or not isinstance(words, Iterable)):
        raise InputTypeError(f"expected a list of words, not a single {type(words).__name__}")
    return list(texts_of(words))


def check_encoder(encoder: encoders.Choice) -> None:
    if not callable(encoder):
        expect(encoder, str | None, "encoder", "a name or a function")


def thread_count(workers: int | None) -> int:
    return os.cpu_count() or 1 if workers is None else _count(workers, "workers")


def _for_each(
    values: list[Any], answer: Callable[[list[str]], list[Any]], k: int, workers: int | None
) -> list[Any]:
    """An answer in place of each str. Missing values stay."""
    present = [value for value in values if isinstance(value, str)]
    parts = _in_chunks(lambda rows: answer(present[rows]), len(present), k, workers)
    answers = itertools.chain.from_iterable(parts)
    if len(present) == len(values):
        return list(answers)
    return [next(answers) if isinstance(value, str) else value for value in values]


def _in_chunks[T](answer: Callable[[slice], T], count: int, k: int, workers: int | None) -> list[T]:
    """Short chunks keep the threads evenly busy, and let Ctrl-C through."""
    if count == 1 and workers is None:
        return [answer(slice(1))]
    size = max(CHUNK * 32 // max(k, 32), 1)
    chunks = [slice(start, start + size) for start in range(0, count, size)]
    return list(in_threads(answer, chunks, thread_count(workers)))
