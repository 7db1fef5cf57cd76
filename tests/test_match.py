"""Suggester.match and match_many."""

import gc
import lzma
import math
import pickle
import weakref
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import OSA, LCSseq

import simsearch
from simsearch._names import FEATURES
from simsearch.index.engine import clean
from simsearch.matching.keys import forms_of
from simsearch.matching.matcher import matcher_of

PLACES = {
    "New York": 8_000_000,
    "York": 200_000,
    "Newark": 300_000,
    "Frankfurt am Main": 650_000,
    "Frankfort": 28_000,
    "São Paulo": 12_000_000,
    "San Pablo": 30_000,
    "Saint-Étienne": 170_000,
    "L'Aquila": 70_000,
    "Los Angeles": 3_900_000,
    "Rio de Janeiro": 6_700_000,
    "Gießen": 90_000,
    "Нижний Новгород": 1_200_000,
    "서울 특별시": 9_000_000,
}


@pytest.fixture(scope="module")
def places():
    return simsearch.build(PLACES, language=None)


def entries(matches):
    return [match.entry for match in matches]


@pytest.mark.parametrize("language", [None, "en", "de", "ko"])
@pytest.mark.parametrize("source", [PLACES, list(PLACES)], ids=["counted", "uncounted"])
def test_the_ways_to_write_a_name(source, language):
    suggester = simsearch.build(source, language)
    for name, entry in {
        "York, New": "New York",
        "NEWYORK": "New York",
        "Frankfurt": "Frankfurt am Main",
        "sao paulo": "São Paulo",
        "St Etienne": "Saint-Étienne",
        "laquila": "L'Aquila",
        "Los Angeles, CA": "Los Angeles",
        "Janiero, Rio de": "Rio de Janeiro",
        "GIESSEN": "Gießen",
        "новгород нижнй": "Нижний Новгород",
        "특별시 서울": "서울 특별시",
    }.items():
        assert suggester.match(name)[0].entry == entry, name


def test_an_unlisted_name_leaves_the_probability_to_none(places):
    assert places.match("Rio de Janiero")[0].probability > 0.9
    for name in "Copenhagen", "Buenos Aires", "xqzzy":
        assert sum(match.probability for match in places.match(name)) < 0.1


def test_the_likest_text_comes_first_whatever_the_counts():
    counts = {"Leon": 1, "LEON": 10, "León": 1000, "Le'on": 10**5, "Lyon": 10**9}
    suggester = simsearch.build(counts, None)
    assert entries(suggester.match("Leon")) == list(counts)
    assert suggester.match("LEON")[0].entry == "LEON"
    assert suggester.match("león")[0].entry == "León"


def test_names_of_punctuation_and_digits():
    names = ["C", "C++", "C#", "+++", "?", "101", "Room 101", "Room 102", "\N{COMBINING ACUTE ACCENT}x"]
    names += ["C" + "!" * n for n in range(1, 100)]  # more with one key than there are candidates
    suggester = simsearch.build(names, None)
    assert [suggester.match(name)[0].entry for name in names] == names
    assert suggester.match("102, room")[0].entry == "Room 102"
    assert suggester.match("") == suggester.match("  ") == []


def test_ids_join_matches_to_the_rows_of_the_list():
    rows = [("L’Aquila", "IT"), (" York", "GB"), ("YORK", "US"), ("Sa\N{COMBINING TILDE}o Paulo", "BR")]
    suggester = simsearch.build([name for name, _ in rows], None)
    own = suggester.match_many([name for name, _ in rows], k=1)
    country = {found.id: row[1] for [found], row in zip(own, rows, strict=True)}
    asked = suggester.match_many(["laquila", "York", "YORK", "Paulo, Sao"], k=1)
    assert [country[found.id] for [found] in asked] == ["IT", "GB", "US", "BR"]
    assert all(found.entry == suggester.word(found.id) == list(suggester)[found.id] for [found] in asked)


def test_added_words_are_matched_once_and_keep_the_ids(places):
    more = places.with_words(["New York", "Cape Town", "YORK"])
    assert more.match("town cape")[0].entry == "Cape Town"
    assert more.match("York, New")[0].id == places.match("York, New")[0].id
    found = more.match("York")
    assert entries(found)[:2] == ["York", "YORK"] and len(set(entries(found))) == len(found)
    assert all(more.word(match.id) == match.entry for match in found)
    assert "Cape Town" not in entries(places.match("Cape Town"))


def test_saved_and_released_files(places):
    assert pickle.loads(pickle.dumps(places)).match("Frankfurt") == places.match("Frankfurt")
    data = lzma.decompress((Path(__file__).parent / "released" / "index.xz").read_bytes())
    fruit = simsearch.Suggester.from_bytes(data)
    assert [fruit.match(name)[0].entry for name in ("zurich", "kumqat")] == ["Zürich", "kumquat"]


def test_a_word_that_is_never_offered_matches_only_itself():
    suggester = simsearch.build(["fucking", "ducking"], "en")
    assert entries(suggester.match("fcking")) == ["ducking"]
    assert suggester.match("Fucking")[0].entry == "fucking"


@pytest.mark.parametrize("workers", [1, 3, None])
def test_many_names(places, workers):
    names = ["York, New", None, "", "Frankfurt", math.nan, "???"] * 200
    expected = [places.match(name, 3) if isinstance(name, str) else name for name in names]
    assert places.match_many(iter(names), 3, workers) == expected
    assert places.match_many([]) == [] and places.match_many([None]) == [None]


def test_columns(places):
    pandas, arrow = pytest.importorskip("pandas"), pytest.importorskip("pyarrow")
    found = places.match("york")
    assert places.match_many(arrow.array(["york", None])) == [found, None]
    assert places.match_many(pandas.Series(["york", None], dtype="string")) == [found, pandas.NA]


def test_a_long_list_reaches_every_holder_of_a_word():
    suggester = simsearch.build([f"Lake {n}" for n in range(3000)], None)
    assert len(suggester.match("Lake", 10**12)) == 3000
    assert suggester.match("2999 lake")[0].entry == "Lake 2999"


@pytest.mark.parametrize("arguments", [(None,), (b"York",), ("x" * 201,), ("\ud800",), ("a", 0), ("a", 1.5)])
def test_bad_arguments(places, arguments):
    with pytest.raises(simsearch.InputError):
        places.match(*arguments)


@pytest.mark.parametrize("arguments", [("York",), ([1],), (["a"], 0), (["a"], 1, 0)])
def test_bad_arguments_for_many(places, arguments):
    with pytest.raises(simsearch.InputError):
        places.match_many(*arguments)


def test_the_second_index_goes_with_its_suggester():
    suggester = simsearch.build(["York"], None)
    matcher = weakref.ref(matcher_of(suggester.engine))
    assert matcher() is matcher_of(suggester.engine)
    del suggester
    gc.collect()
    assert matcher() is None


ODD = st.text("abAé ,'´ßﷺ각1\N{COMBINING ACUTE ACCENT}\N{SOFT HYPHEN}", max_size=200)
ANY = st.text(st.characters(codec="utf-8", exclude_characters="\0\n"), max_size=40)


@settings(deadline=None)
@given(st.lists((ODD | ANY).filter(str.strip), min_size=1, max_size=20), ODD | ANY)
@example(["\N{COMBINING ACUTE ACCENT}"], "")
def test_any_list_and_any_name(listed, other):
    suggester = simsearch.build(listed, None)
    for name in listed:
        assert suggester.match(name)[0].entry == clean(name)
    found = suggester.match(other)
    chances = [match.probability for match in found]
    assert chances == sorted(chances, reverse=True) and 0 <= sum(chances) <= 1.0001
    assert len({match.id for match in found}) == len(found)
    assert suggester.match(other, 2) == found[:2]


@settings(deadline=None)
@given(*[st.text("abcš", min_size=1, max_size=90)] * 2, st.sampled_from([0, 40, 64, 100]))
def test_distances_agree_with_rapidfuzz(name, entry, shared):
    # The word in common makes the entry a candidate, and moves the rest across the blocks of 64 letters.
    name, entry = (f"x{'y' * shared} {text.replace('š', 'ѡ')}" for text in (name, entry))
    catalogue = matcher_of(simsearch.build([entry], None).engine).catalogue
    row = dict(zip(FEATURES, catalogue.evidence([forms_of(name)], 1)[0][0], strict=True))
    found = round(math.expm1(row["edits"])), round(math.expm1(row["added_letters"]))
    expected = OSA.distance(name, entry), len(name) - LCSseq.similarity(name, entry)
    if len(name) - shared - 2 <= 64:
        assert found == expected
    assert found[0] >= expected[0] and found[1] >= expected[1]
