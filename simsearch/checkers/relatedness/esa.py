"""Explicit Semantic Analysis (Gabrilovich and Markovitch, 2007).

A word is a vector of its weight in each article of a collection, and two words are compared by cosine.
"""

from array import array
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from simsearch.checkers.relatedness import matrices
from simsearch.checkers.relatedness.matrices import Matrix
from simsearch.errors import InputError, InputTypeError
from simsearch.files import storage
from simsearch.files.resources import require
from simsearch.ngrams.tables import Array
from simsearch.text.tokens import key_of, words_of

KIND = "relatedness"
MOST_CONCEPTS = 1000  # a word keeps only its strongest articles


class Esa:
    """Make one with `from_articles` or `load`. `concepts` has a row for each of `terms`."""

    name = "esa"

    def __init__(self, terms: Sequence[str], concepts: Matrix, language: str = "en") -> None:
        self.language = language
        self._numbers = {term: number for number, term in enumerate(terms)}
        self._concepts = concepts
        stems([], language)  # a missing extra should show now, not at the first text

    @classmethod
    def from_articles(cls, articles: Iterable[str], language: str = "en") -> Esa:
        """Index texts that each have one subject. They are read once, and not kept."""
        if isinstance(articles, str):
            raise InputTypeError("articles must be an iterable of str, not one str")
        terms, counts = count_terms(articles, language)
        concepts = concepts_of(weighted(counts))
        if not concepts.nnz:
            raise InputError("ESA needs at least two articles that differ in their words")
        return cls(terms, concepts, language)

    @classmethod
    def load(cls, path: storage.StrPath) -> Esa:
        contents = storage.read(path, KIND)
        fields = matrices.unpack(contents)
        with storage.parsing(contents.name):
            if len(fields["terms"]) != fields["concepts"].shape[0]:
                raise ValueError("the words and their vectors differ in number")
            return cls(**fields)

    def save(self, path: storage.StrPath) -> None:
        fields = {"terms": list(self._numbers), "concepts": self._concepts, "language": self.language}
        storage.write(path, matrices.pack(KIND, fields))

    def compare(self, words: Sequence[str], others: Sequence[str]) -> Array:
        return matrices.products(self._vectors(words), self._vectors(others))

    def _vectors(self, words: Sequence[str]) -> Matrix:
        return matrices.rows_of(self._concepts, self._numbers, stems(words, self.language))


def stems(words: Iterable[str], language: str) -> list[str]:
    try:
        stemmer = require("Stemmer", "cohesion").Stemmer(language, 0)  # threads cannot share one
    except KeyError as error:
        raise InputError(f"there is no Snowball stemmer for the language {language!r}") from error
    found: list[str] = stemmer.stemWords(words)
    return found


def count_terms(articles: Iterable[str], language: str) -> tuple[list[str], Matrix]:
    """The stems, after an empty one, and how often each article (a row) has each."""
    numbers = {"": 0}
    columns, counts, bounds = array("i"), array("f"), array("q", [0])
    for article in articles:
        if not isinstance(article, str):
            raise InputTypeError(f"an article must be a str, not {type(article).__name__}")
        counted = Counter(
            stems([key_of(word) for _, _, word in words_of(article) if len(word) > 1], language)
        )
        columns.extend([numbers.setdefault(term, len(numbers)) for term in counted])
        counts.extend(counted.values())
        bounds.append(len(columns))
    return list(numbers), matrices.matrix((counts, columns, bounds), shape=(len(bounds) - 1, len(numbers)))


def weighted(counts: Matrix) -> Matrix:
    """TF-IDF, with each article scaled to length 1."""
    spread = np.bincount(counts.indices, minlength=counts.shape[1])
    weights = counts.log1p() * np.log(max(counts.shape[0], 1) / np.maximum(spread, 1))
    return matrices.unit_rows(matrices.matrix(weights))


def concepts_of(weights: Matrix) -> Matrix:
    """A unit vector for each term, over the articles in which it weighs most."""
    concepts = matrices.matrix(weights.T)
    for term in np.flatnonzero(np.diff(concepts.indptr) > MOST_CONCEPTS):
        row = concepts.data[concepts.indptr[term] : concepts.indptr[term + 1]]
        row[np.argsort(-row, kind="stable")[MOST_CONCEPTS:]] = 0
    concepts.eliminate_zeros()
    return matrices.unit_rows(concepts)
