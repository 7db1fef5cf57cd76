"""The kinds of error that edits alone would miss."""

import math

import pytest

import simsearch
from simsearch.editors.pipe import Session
from simsearch.index.vocabulary import wounding
from simsearch.languages.english_forms import regularised

FIRST = {
    "teached": "taught",
    "Buyed": "Bought",
    "childs": "children",
    "feets": "feet",
    "gooder": "better",
    "alot": "a lot",
    "Thankyou": "Thank you",
    "INFACT": "IN FACT",
    "eachother": "each other",
    "bluehouse": "blue house",
    "he11o": "hello",
    "5p3ll1ng": "spelling",
    "C0mpu73r": "Computer",
}


def words(found):
    return [word for word, _ in found]


@pytest.mark.parametrize(("typed", "meant"), FIRST.items())
def test_it_comes_first_and_is_explained(en, typed, meant):
    [(word, score)] = en.suggest(typed, 1)
    explanation = en.explain(typed, word)
    assert word == meant
    assert (explanation.score, math.prod(explanation[1:])) == pytest.approx((score, score), rel=1e-4)


def test_batches_and_short_lists_agree(en):
    longest = [en.suggest(word, 20) for word in FIRST]
    for k in (1, 2, 5, 20):
        assert en.suggest_many(FIRST, k) == [found[:k] for found in longest]


def test_candidates_hold_readings_but_no_pairs(en):
    ids = en.candidates(["teached", "he11o", "alot"], 1).ids
    assert list(map(en.word, ids[:, 0])) == ["taught", "hello", "lot"]


def test_every_irregular_form_is_a_word(en):
    assert [form for forms in regularised().values() for form in forms if form not in en] == []


def test_added_words_take_part(en):
    more = en.with_words(["kubectl"])
    assert words(more.suggest("kub3c7l"))[0] == "kubectl"
    assert "use kubectl" in words(more.suggest("usekubectl"))


def test_only_what_the_lexicon_offers_is_offered(en):
    assert "taught" not in words(simsearch.build(["teach", "reached"]).suggest("teached"))
    assert "shit" not in words(en.suggest("5h17", 100))
    assert not {"holy shit", "you idiot"} & {*words(en.suggest("holyshit") + en.suggest("youidiot"))}


def test_a_right_word_or_a_listed_phrase_is_not_split(en):
    assert "in to" not in words(en.suggest("into", 20))
    assert words(en.with_words(["thank you"]).suggest("thankyou")).count("thank you") == 1


def test_the_product_has_none_of_them(en):
    assert not {"went", "a lot"} & {
        *words(en.suggest("goed", 20, "product") + en.suggest("alot", 20, "product"))
    }


def test_the_pipe_offers_two_words(en, tmp_path):
    assert ": a lot, " in Session(en, tmp_path / "personal").reply("^alot")


def test_a_wounding_word_must_be_very_close(en):
    assert [words(en.suggest(word))[0] for word in ("idiott", "prostitue")] == ["idiot", "prostitute"]
    for word in ("rpae", "nazl", "pennsi", "negor", "morni", "analyz", "asd"):
        close = {"negor": {"negro"}, "rpae": {"rape"}}.get(word, set())  # one swap away
        assert {text.lower() for text in words(en.suggest(word, 100))} & wounding("en") <= close
    assert "moron" in words(en.with_words(["moron"]).suggest("morni", 100))
