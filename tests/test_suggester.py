import importlib.metadata
import math
import multiprocessing
import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import simsearch
from simsearch import Product, languages
from simsearch.index import identity

WRONG = [
    "kween",
    "Wotld",
    "RECIEVE",
    "dosen’t",
    "teh",
    "the",
    "US",
    "london",
    "",
    "24/7",
    " spaced ",
    "naïv",
    "a",
]


def words(found):
    return [word for word, _ in found]


@pytest.mark.parametrize(
    ("word", "want", "within"),
    [
        ("kween", "queen", 3),
        ("laff", "laugh", 5),
        ("skool", "school", 1),
        ("finaly", "finally", 1),
        ("realy", "really", 1),
        ("peice", "piece", 1),
        ("teh", "the", 1),
        ("tryd", "tried", 3),
        ("lieing", "lying", 3),
        ("selackted", "selected", 1),
        ("diabet", "diabetes", 5),
        ("mformation", "information", 3),
        ("Wotld", "World", 1),
        ("RECIEVE", "RECEIVE", 1),
        ("londn", "London", 1),
        ("dosen’t", "doesn’t", 1),
        ("dosen't", "doesn't", 1),
        ("Iphoen", "iPhone", 1),
        ("bame", "game", 10),
    ],
)
def test_kinds_of_misspelling(word, want, within):
    assert want in words(simsearch.suggest(word, within))


@pytest.mark.parametrize("ranker", ["default", "product"])
@pytest.mark.parametrize(
    "word", ["queen", "Queen", "QUEEN", "London", "don’t", "ween", "colour", "color", "Polish"]
)
def test_a_word_comes_first_in_its_own_list(en, word, ranker):
    found = en.suggest(word, ranker=ranker)
    assert found[0] == (word, 1)
    assert len(set(words(found))) == 10


@pytest.mark.parametrize("ranker", ["default", "product"])
def test_a_short_list_starts_a_longer_one(en, ranker):
    for word in WRONG:
        longest = en.suggest(word, 20, ranker)
        assert [score for _, score in longest] == sorted((score for _, score in longest), reverse=True)
        assert all(en.suggest(word, k, ranker) == longest[:k] for k in range(1, 20))


def test_a_large_k(en):
    assert len(en.suggest("kween", 1000)) == 1000
    assert words(simsearch.build(["cat", "cart"]).suggest("cst", 10**30)) == ["cat", "cart"]


def test_membership_follows_case_rules(en):
    assert all(
        word in en for word in ["queen", "Queen", "QUEEN", "London", "LONDON", "IPHONE", "isn't", "isn’t"]
    )
    assert not any(word in en for word in ["london", "qUeen", "kween", "", "x" * 500, None, "\ud800"])


@pytest.mark.parametrize("word", ["", "  ", "123", "?!", "’"])
def test_letterless_input_has_no_suggestions(en, word):
    assert en.suggest(word) == []


def test_a_word_with_nothing_in_common_has_none(en):
    assert en.suggest("汉字") == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("x" * 201,), "201 characters; the limit is 200"),
        ((b"word",), "must be a str"),
        (("a\ud800",), "not valid Unicode"),
        (("word", 0), "k must be 1 or more"),
        (("word", -1), "k must be 1 or more"),
        (("word", 2.5), "whole number"),
        (("word", True), "whole number"),
        (("word", 5, "best"), "ranker must be"),
        (("word", 5, Product(c=4)), "0, 1, 2 or 3"),
        (("word", 5, Product(ngram_size=5)), "2, 3 or 4"),
        (("word", 5, Product(code_length=0)), "code_length"),
    ],
)
def test_bad_arguments(en, arguments, message):
    with pytest.raises(simsearch.Error, match=message):
        en.suggest(*arguments)
    with pytest.raises(simsearch.Error, match=message):
        en.suggest_many([arguments[0]], *arguments[1:])


def test_one_string_is_not_a_list_of_words(en):
    for call in (en.suggest_many, en.with_words, en.candidates):
        with pytest.raises(simsearch.Error, match="list of words"):
            call("word")


def test_obscenities_are_words_but_are_not_offered(en):
    assert "shit" in en and words(en.suggest("Shit"))[0] == "Shit"
    for ranker in ("default", "product"):
        assert "shit" not in words(en.suggest("shitt", 500, ranker))
    assert words(simsearch.build(["shit", "shirt"]).suggest("shitt")) == ["shirt"]


def test_explain_gives_the_factors_of_each_score(en):
    for ranker in ("default", "product"):
        for word in ("kween", "Wotld", "nex", "queen"):
            for text, score in en.suggest(word, ranker=ranker):
                explanation = en.explain(word, text, ranker)
                assert explanation.score == pytest.approx(score, rel=1e-5)
                assert math.prod(explanation[1:]) == pytest.approx(score, rel=1e-4)
    assert 0 < en.explain("kubctl", "kubectl").score < 1


@pytest.mark.parametrize("workers", [1, 2, None])
def test_a_batch_equals_single_calls(en, workers):
    batch = WRONG * 50
    assert en.suggest_many(iter(batch), 7, workers=workers) == [en.suggest(word, 7) for word in batch]
    assert en.suggest_many([]) == []


def test_candidates_are_the_suggestions_as_arrays(en):
    batch = ["kween", "queen", "", "nex"]
    ids, scores, factors = en.candidates(batch, 5)
    assert factors.shape == (4, 5, 5) and np.allclose(factors.prod(axis=2), scores, rtol=1e-4, atol=0)
    for row, word in enumerate(batch):
        found = en.suggest(word, 5)
        assert [en.word(number) for number in ids[row] if number >= 0] == words(found)
        assert scores[row, : len(found)] == pytest.approx([score for _, score in found])
    assert en.candidates([], 5).ids.shape == (0, 5)
    with pytest.raises(simsearch.Error, match="no entry"):
        en.word(-1)


def test_added_words_are_suggested(en):
    more = en.with_words(["kubectl"]).with_words(["ween", "Zażółć"])
    assert words(more.suggest("kubctl"))[0] == "kubectl"
    assert words(more.suggest("zazolc"))[0] == "Zażółć"
    assert words(more.suggest("kween", 20)).count("ween") == 1
    assert more.explain("kween", "ween").prior > en.explain("kween", "ween").prior
    assert "kubectl" in more and "kubectl" not in en
    assert len(more) == len(list(more)) == len(en) + 2
    assert more.engine.index is en.engine.index
    assert en.with_words([]).suggest("teh") == en.suggest("teh")


def test_adding_a_name_keeps_the_ordinary_word(en):
    more = en.with_words(["Rust"])
    assert "rust" in more and words(more.suggest("rustt"))[0] == "rust"


def test_counts_decide_and_a_bare_list_borrows_them():
    assert words(simsearch.build({"thee": 10**12, "the": 1}).suggest("thw"))[0] == "thee"
    assert words(simsearch.build(["thy", "the", "tho"]).suggest("thq"))[0] == "the"


def test_the_order_of_a_list_does_not_matter():
    entries = [f"w{a}{b}" for a in "abcdef" for b in "ghijkl"] + ["Wag"]
    shuffled = random.Random(0).sample(entries, len(entries))
    assert bytes(simsearch.build(entries).to_bytes()) == bytes(simsearch.build(shuffled + entries).to_bytes())


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ([], "no words"),
        (["", " "], "no words"),
        (["a", 1], "must be strings"),
        (["x" * 201], "limit is 200"),
        (["two\nlines"], "line break"),
        ({"a": -1}, "zero or more"),
        ({"a": math.nan}, "zero or more"),
        ({"a": "many"}, "must be numbers"),
        (5, "expected a path"),
    ],
)
def test_bad_sources(source, message):
    with pytest.raises(simsearch.Error, match=message):
        simsearch.build(source)


def test_threads_share_a_suggester(en):
    batch = [word[::-1] for word in list(en)[::60]]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(en.suggest, batch)) == list(map(en.suggest, batch))


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_forked_workers_agree(en):
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map(simsearch.suggest, WRONG) == en.suggest_many(WRONG)


def test_pickling(en):
    more = en.with_words(["kubectl"])
    assert pickle.loads(pickle.dumps(more)).suggest_many([*WRONG, "kubctl"]) == more.suggest_many(
        [*WRONG, "kubctl"]
    )


def test_suggest_many_takes_a_column_and_keeps_missing_values(en):
    import pandas as pd
    import pyarrow as pa

    the = en.suggest("teh")
    assert en.suggest_many(iter([None, "teh", math.nan])) == [None, the, math.nan]
    assert en.suggest_many(pa.chunked_array([["teh"], [None]])) == [the, None]
    first, missing = en.suggest_many(pd.Series(["teh", None], dtype="string"))
    assert first == the and missing is pd.NA


def test_build_takes_a_series_of_counts_or_of_words():
    import pandas as pd

    counts = {"apple": 900, "ample": 3}
    assert simsearch.build(pd.Series(counts)).to_bytes() == simsearch.build(counts).to_bytes()
    assert simsearch.build(pd.Series(list(counts))).to_bytes() == simsearch.build(list(counts)).to_bytes()
    with pytest.raises(simsearch.Error, match="must be strings"):
        simsearch.build(pd.Series([900, 3]))


def test_loading_from_the_cache_imports_nothing_slow(en):
    slow = {"numpy", "importlib.metadata"}
    code = f"import simsearch, sys; simsearch.load('en'); print({slow} & set(sys.modules))"
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)  # fills the cache
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_files_record_the_release_of_the_encoder(en):
    assert identity.release(en.engine.encoder) == importlib.metadata.version("jellyfish")


def test_a_language_without_words_says_how_to_get_them(monkeypatch, tmp_path):
    monkeypatch.setenv("SIMSEARCH_HOME", str(tmp_path))
    monkeypatch.setitem(languages.MODULES, "xx", "generic")
    with pytest.raises(simsearch.NotInstalledError, match="simsearch build WORDS -l xx"):
        simsearch.load("xx")
    simsearch.build(["kiwi"], "xx").save(tmp_path / "xx.simsearch")
    assert list(simsearch.load("xx")) == ["kiwi"]
