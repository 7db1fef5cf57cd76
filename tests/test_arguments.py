"""An argument of the wrong type raises simsearch.Error, which is a TypeError too."""

import functools

import pandas as pd
import pytest

import simsearch
from simsearch import Finding, Product, Suggester
from simsearch.errors import InputTypeError
from simsearch.evaluation.accuracy import evaluate
from simsearch.evaluation.detection import Judgement, score
from simsearch.evaluation.hoo import error_class, hoo_score
from simsearch.evaluation.samples import Mistake, Sample, read_findings, read_samples
from simsearch.evaluation.study import all_settings, study
from simsearch.lexicon.pairs import read_pairs
from simsearch.lexicon.wordlists import read_words

PAIRS = [("aple", "apple")]
SAMPLES = [Sample("teh", [Mistake(0, 3, "the")])]
FINDINGS = [[Finding(0, 3, "teh", ["the"], 1.0, "", "")]]
TABLE = {"layout": None, "skip": None, "columns": None}
SEARCH = {"k": 5, "ranker": None}


@functools.cache
def fruit():
    return simsearch.build(["apple", "mango"])


def method(name):
    return lambda **arguments: getattr(fruit(), name)(**arguments)


# Each call, with arguments of the right types. FRUIT stands for a Suggester.
FRUIT = object()
CALLS = {
    "build": (simsearch.build, {"source": "w.txt", "language": "en", "encoder": None, **TABLE}),
    "load": (simsearch.load, {"name": "en", "encoder": None}),
    "install": (simsearch.install, {"language": "de"}),
    "Suggester": (Suggester, {"engine": None}),
    "from_bytes": (Suggester.from_bytes, {"data": b"", "encoder": None}),
    "suggest": (method("suggest"), {"word": "aple", **SEARCH}),
    "suggest_many": (method("suggest_many"), {"words": ["aple"], "workers": 1, **SEARCH}),
    "candidates": (method("candidates"), {"words": ["aple"], "workers": 1, **SEARCH}),
    "explain": (method("explain"), {"word": "aple", "candidate": "apple", "ranker": None}),
    "with_words": (method("with_words"), {"words": ["kiwi"]}),
    "fit": (method("fit"), {"pairs": PAIRS}),
    "word": (method("word"), {"id": 0}),
    "frequency": (method("frequency"), {"word": "apple"}),
    "save": (method("save"), {"path": "fruit.simsearch"}),
    "Product": (lambda **given: fruit().suggest("aple", ranker=Product(**given)), Product()._asdict()),
    "evaluate": (evaluate, {"suggester": FRUIT, "pairs": "p.txt", "ranker": None, **TABLE}),
    "accuracy": (lambda k: evaluate(fruit(), PAIRS).accuracy(k), {"k": 1}),
    "study": (study, {"suggester": FRUIT, "pairs": PAIRS, "settings": [Product()]}),
    "all_settings": (all_settings, {"code_lengths": [4]}),
    "read_words": (read_words, {"path": "w.txt", **TABLE}),
    "read_pairs": (read_pairs, {"path": "p.txt", **TABLE}),
    "read_samples": (read_samples, {"path": "s.jsonl"}),
    "read_findings": (read_findings, {"path": "f.jsonl"}),
    "score": (score, {"samples": SAMPLES, "findings": FINDINGS}),
    "scores": (Judgement(SAMPLES, FINDINGS).scores, {"threshold": 0.5}),
    "reliability": (Judgement(SAMPLES, FINDINGS).reliability, {"bins": 5}),
    "hoo_score": (hoo_score, {"samples": SAMPLES, "findings": FINDINGS, "group": str}),
    "error_class": (error_class, {"code": "MD"}),
}
WRONG = {"object": object(), "complex": 1j, "list": [object()], "table": pd.DataFrame({"a": [1, 2]})}


@pytest.mark.parametrize("wrong", WRONG)
@pytest.mark.parametrize(("call", "name"), [(call, name) for call in CALLS for name in CALLS[call][1]])
def test_a_wrong_type_is_our_error(call, name, wrong, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "w.txt").write_text("apple\n")
    (tmp_path / "p.txt").write_text("aple\tapple\n")
    function, arguments = CALLS[call]
    arguments = {key: fruit() if value is FRUIT else value for key, value in arguments.items()}
    with pytest.raises(InputTypeError):
        function(**arguments | {name: WRONG[wrong]})


def test_a_huge_number_in_a_column_is_a_wrong_type(en):
    with pytest.raises(simsearch.Error, match="not int"):
        en.suggest_many(["teh", 10**400])
