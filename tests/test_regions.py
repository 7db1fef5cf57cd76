"""en-US and en-GB, and the limits of a bare word list in running text."""

import pickle
import sys
import types

import pytest

import simsearch
from simsearch import Checker, languages
from simsearch.languages import generic
from simsearch.languages.base import Encoder, Language
from simsearch.languages.respelling import Respelling

PAIRS = [("color", "colour"), ("center", "centre"), ("gray", "grey"), ("traveling", "travelling")]


@pytest.mark.parametrize("american, british", PAIRS)
def test_a_region_neither_accepts_nor_offers_the_other_s_spelling(en, american, british):
    assert american in en and british in en
    for code, own, other in (("en_US", american, british), ("en-GB", british, american)):
        lexicon = simsearch.load(code)
        assert own in lexicon and other not in lexicon
        assert other not in [word for typed in (other, other + "r") for word, _ in lexicon.suggest(typed)]
        [finding] = Checker(code).check(f"They wrote the word {other} there.")
        assert (finding.text, finding.suggestions[0]) == (other, own)


def test_a_region_checks_as_english_does(tmp_path):
    Checker("en_GB", words=["honor"]).save(tmp_path / "saved")
    for checker in (Checker(tmp_path / "saved"), pickle.loads(pickle.dumps(Checker(tmp_path / "saved")))):
        assert checker.correct("We recieve the color with honor.") == "We receive the colour with honor."
        assert checker.correct("It is Labor Day in Asheville.") == "It is Labor Day in Asheville."
        assert not checker.model.is_empty


@pytest.mark.parametrize(
    "code, words, text",
    [
        ("fr", "il est pas accord avec équipe", "Il n'est pas d'accord avec l'équipe."),
        ("ko", "저 오늘 학교 컴퓨터", "저는 오늘 학교에 컴퓨터를"),
    ],
)
def test_a_word_list_knows_elisions_and_particles(code, words, text):
    assert Checker(simsearch.build(words.split(), code)).check(text) == []


@pytest.mark.parametrize(
    "code, words, text",
    [
        ("fr", "les grande maison", "les grandes maisons"),
        ("pl", "nowy komputer", "nowym komputerem"),
        ("ko", "학교 가다", "학교에 갔다"),
        (None, "il est pas accord", "Il n'est pas d'accord."),
        ("en", "il est pas accord", "Il n'est pas d'accord."),
    ],
)
def test_correct_leaves_what_a_word_list_cannot_judge(code, words, text):
    assert Checker(simsearch.build(words.split(), code)).correct(text, 0) == text


def test_adding_a_language_by_the_docs(monkeypatch, tmp_path):
    module = types.ModuleType("simsearch.languages.bulgarian")
    module.LANGUAGE = Language("bg", generic.marked, Encoder("bulgarian", Respelling("ъ>а о>у д$>т")))
    monkeypatch.setitem(sys.modules, module.__name__, module)
    monkeypatch.setitem(languages.MODULES, "bg", "bulgarian")
    monkeypatch.setenv("SIMSEARCH_HOME", str(tmp_path))
    simsearch.build(["това", "е", "моят", "нов", "компютър"], "bg").save(tmp_path / "bg.simsearch")
    [finding] = Checker("bg").check("Това е моят нов кумпютар Lenovo.")
    assert (finding.text, finding.suggestions[0]) == ("кумпютар", "компютър")


@pytest.mark.parametrize(
    "code, words",
    [
        ("fr", "photographie fotografi"),
        ("es", "hervir erbir"),
        ("it", "acquisto aquisto"),
        ("pt", "exceção eceção"),
        ("nl", "tijd teit"),
        ("ru", "солнце сонце"),
    ],
)
def test_words_that_sound_alike_share_a_code(code, words):
    assert len(set(map(languages.get(code).encoder.encode, words.split()))) == 1
