"""The context model. Opening and scoring one need no numpy, which would double a command's start-up."""

import functools
import math
import numbers
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from simsearch import languages
from simsearch._ngrams import Scorer, lay_out
from simsearch.errors import InputError, InputTypeError
from simsearch.files import storage
from simsearch.files.arguments import expect, expect_each, expect_path
from simsearch.files.storage import StrPath
from simsearch.loading import DEFAULT

if TYPE_CHECKING:
    from simsearch.ngrams.classes import Classes
    from simsearch.ngrams.counts import Keep
    from simsearch.ngrams.tables import Tables
    from simsearch.ngrams.topics import Topics

KIND = "context model"
VOCABULARY = 300_000  # the commonest words are kept
DEFAULT_NGRAMS = 6_000_000


class ContextModel:
    """A Kneser-Ney trigram model of lower-case tokens, with word classes and vectors beside it. Immutable."""

    def __init__(self, contents: storage.Contents) -> None:
        self._contents = expect(
            contents, storage.Contents, "the argument", "a file opened by ContextModel.load"
        )
        with storage.parsing(contents.name):
            self.scorer = Scorer(*lay_out(contents.sections, contents.meta))
        self.frequencies = contents.sections["frequencies"].cast("f")  # each word's share of running text

    @classmethod
    def load(cls, path: StrPath) -> ContextModel:
        return cls(storage.read(expect_path(path), KIND))

    @classmethod
    def from_bytes(cls, data: bytes | memoryview, name: str = KIND) -> ContextModel:
        return cls(storage.unpack(expect(data, bytes | memoryview, "data", "bytes"), KIND, name))

    @classmethod
    def train(
        cls,
        texts: Iterable[str],
        max_ngrams: int = DEFAULT_NGRAMS,
        progress: bool = False,
        *,
        language: str | None = DEFAULT,
        vectors: bool = True,
        keep: Keep | None = None,
    ) -> ContextModel:
        """Train on lines or paragraphs, read once. Memory is bounded; counts go to the temporary folder."""
        import tempfile

        from simsearch.ngrams.classes import classify
        from simsearch.ngrams.counts import Counts
        from simsearch.ngrams.kneser_ney import estimate
        from simsearch.ngrams.tables import MOST_NGRAMS, MOST_WORDS
        from simsearch.ngrams.topics import Topics

        if isinstance(texts, str) or not isinstance(texts, Iterable):
            raise InputTypeError(f"train on an iterable of lines, not on one {type(texts).__name__}")
        if not 1 <= expect(max_ngrams, numbers.Integral, "max_ngrams", "a whole number") <= MOST_NGRAMS:
            raise InputError(f"max_ngrams must be from 1 to {MOST_NGRAMS}, not {max_ngrams}")
        most_words, titles = MOST_WORDS - 8 if keep else VOCABULARY, languages.get(language).titles
        with (
            storage.reporting("temporary folder"),
            tempfile.TemporaryDirectory(prefix="simsearch-") as folder,
        ):
            counts = Counts(texts, folder, most_words, progress, keep=keep, titles=titles)
            tables = estimate(counts, max_ngrams * 2 // 5, max_ngrams * 3 // 5)
            classes = classify(tables, counts.shards("Counting classes"), progress)
            return cls.of(tables, classes, Topics.train(counts) if vectors else Topics.none())

    @classmethod
    def read_arpa(cls, path: StrPath) -> ContextModel:
        """Read a model of order 1 to 3. Its word classes are estimated from the n-grams that it lists."""
        from simsearch.ngrams import arpa
        from simsearch.ngrams.classes import classify
        from simsearch.ngrams.topics import Topics

        tables = arpa.read(expect_path(path))
        counts = tables.shares(3) * 10 * len(tables.orders[2].keys)
        return cls.of(tables, classify(tables, [(tables.orders[2].keys, counts)]), Topics.none())

    @classmethod
    def empty(cls) -> ContextModel:
        """A model that knows no words, and so gives no evidence."""
        from simsearch.ngrams import packing

        return cls.from_bytes(storage.pack(KIND, *packing.empty()))

    @classmethod
    def of(cls, tables: Tables, classes: Classes, topics: Topics) -> ContextModel:
        from simsearch.ngrams import packing

        return cls.from_bytes(storage.pack(KIND, *packing.pack(tables, classes, topics)))

    @functools.cached_property
    def words(self) -> list[str]:
        return self.scorer.words.split("\n")

    @functools.cached_property
    def ids(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    @property
    def is_empty(self) -> bool:
        return len(self.scorer) == 3  # the placeholders

    def score(self, words: Sequence[str]) -> float:
        """The word model's log10 probability of a sentence of tokens, as KenLM's `score` gives it."""
        from simsearch.ngrams.tables import END, START, UNLISTED

        ids = [self.ids.get(word, UNLISTED) for word in expect_each(words, str, "words", "a str")]
        return sum(self.scorer.word_logs([START, *ids, END])) / math.log(10)

    def tables(self) -> Tables:
        from simsearch.ngrams import packing

        return packing.unpack(self._contents, self.words)

    def write_arpa(self, path: StrPath) -> None:
        from simsearch.ngrams import arpa

        arpa.write(self.tables(), expect_path(path))

    def to_bytes(self) -> memoryview:
        return self._contents.data

    def save(self, path: StrPath) -> None:
        storage.write(expect_path(path), self.to_bytes())

    def __reduce__(self) -> tuple[Any, ...]:
        return ContextModel.from_bytes, (bytes(self.to_bytes()),)
