"""Makes a Checker or a Suggester into a PySpark pandas UDF."""

import functools
import pickle
from typing import Any

import xxhash

from simsearch.checkers.checker import Checker
from simsearch.errors import InputError, InputTypeError
from simsearch.files.arguments import expect
from simsearch.files.columns import texts_of
from simsearch.files.resources import require
from simsearch.languages.base import LONGEST_WORD
from simsearch.suggester import Suggester

MATCHES = "array<struct<entry:string,id:int,probability:double>>"


def udf(
    model: Checker | Suggester,
    k: int = 10,
    *,
    match: bool = False,
    threshold: float | None = None,
    spark: Any = None,
) -> Any:
    """A function of a string column: the corrected text, or for a Suggester an array of `k` suggestions.

    With `match`, a Suggester gives its `k` matches for each name, as structs with the fields of `Match`.
    The model is broadcast, so each executor fetches it once, and each Python worker opens it once.
    Nulls stay null. `spark` is the active session unless given.
    """
    if not isinstance(model, Checker | Suggester):
        raise InputTypeError(f"expected a Checker or a Suggester, not {type(model).__name__}")
    if expect(match, bool, "match", "True or False") and not isinstance(model, Suggester):
        raise InputError("match=True needs a Suggester, not a Checker")
    pandas, sql = require("pandas", "spark"), require("pyspark.sql", "spark")
    require("pyarrow", "spark")
    session = spark or sql.SparkSession.getActiveSession()
    if session is None:
        raise InputError("start a SparkSession first, or pass one as spark=")
    _answers(model, ["a"], k, threshold, False)  # bad arguments fail here, and not on the cluster
    data = pickle.dumps(model)
    shipped, digest = session.sparkContext.broadcast(data), xxhash.xxh3_128_hexdigest(data)

    def answer(column: Any) -> Any:
        slot = _slot(digest)
        if not slot:
            slot.append(pickle.loads(shipped.value))
        texts = [text if isinstance(text, str) else None for text in texts_of(column)]
        return column.__class__(_answers(slot[0], texts, k, threshold, match), dtype=object)

    answer.__annotations__ = {"column": pandas.Series, "return": pandas.Series}
    result = "string" if isinstance(model, Checker) else MATCHES if match else "array<string>"
    return require("pyspark.sql.functions", "spark").pandas_udf(answer, result)


@functools.lru_cache(4)
def _slot(digest: str) -> list[Checker | Suggester]:
    """Where a worker keeps an opened model, with its caches, from one task to the next."""
    return []


def _answers(
    model: Checker | Suggester, texts: list[Any], k: int, threshold: float | None, match: bool
) -> list[Any]:
    if isinstance(model, Checker):
        return model.correct_many(texts, threshold)
    # One overlong cell must not fail a whole job. Spark gives each task one core.
    words = [word for word in dict.fromkeys(texts) if word is not None and len(word) <= LONGEST_WORD]
    if match:
        lists = [[one._asdict() for one in row] for row in model.match_many(words, k, workers=1)]
    else:
        lists = [[word for word, _ in row] for row in model.suggest_many(words, k, workers=1)]
    found = dict(zip(words, lists, strict=True))
    return [None if text is None else found.get(text, []) for text in texts]
