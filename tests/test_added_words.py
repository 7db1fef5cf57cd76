"""with_words and without_words."""

import pickle
import random

import pandas as pd
import pytest

import simsearch
from simsearch.errors import InputError, InputTypeError


def words(found):
    return [suggestion.word for suggestion in found]


def entries(suggester):
    return sorted(map(suggester.word, suggester.engine.ids()))


@pytest.mark.parametrize("kind", [dict, pd.Series])
@pytest.mark.parametrize("scale", [1, 10**9])
def test_counts_order_the_added_words(en, kind, scale):
    for common, rare in [("zorkab", "zorkad"), ("zorkad", "zorkab")]:
        more = en.with_words(kind({common: 5000 * scale, rare: scale}))
        assert words(more.suggest("zorka", 2)) == [common, rare]


def test_counts_are_in_a_million_words_if_the_index_had_none(en):
    more = en.with_words({"kubectl": 100, "the": 1, "zorkmid": 0})
    assert (more.frequency("kubectl"), more.frequency("the")) == (5, en.frequency("the"))
    assert "zorkmid" in more
    assert more.with_words({"kubectl": 1}).frequency("kubectl") == 3


@pytest.mark.parametrize("encoder", [None, "nysiis"])
def test_counts_compare_with_those_of_the_index(encoder):
    built = simsearch.build({"apple": 70_000, "mango": 300, "lime": 4})
    fruit = simsearch.Suggester.from_bytes(built.to_bytes(), encoder)
    more = fruit.with_words({"kiwi": 300, "apple": 4})
    assert more.frequency("kiwi") == fruit.frequency("mango")
    assert more.frequency("apple") == fruit.frequency("lime")


def test_wrong_arguments(en):
    for count, error in [(-1, InputError), (float("nan"), InputError), ("many", InputTypeError)]:
        with pytest.raises(error):
            en.with_words({"kiwi": count})
    for wrong in ("kiwi", [None], [object()], 3):
        with pytest.raises(InputTypeError):
            en.without_words(wrong)


def test_a_removed_word_is_gone_until_it_is_added_back(en):
    fewer = en.without_words(["queen", "Queen", "zorkmid"])
    assert "queen" not in fewer and "QUEEN" not in fewer and "queen" in en
    assert len(fewer) == len(set(en) - {"queen", "Queen"})
    assert not {"queen", "queen bee"} & {*words(fewer.suggest("kween", 50) + fewer.suggest("queenbee"))}
    assert fewer.frequency("queen") == 0
    assert (fewer.candidates(["teh"]).ids == en.candidates(["teh"]).ids).all()
    assert words(fewer.with_words(["queen"]).suggest("queeen"))[0] == "queen"


def test_a_removed_word_is_not_iterated():
    assert list(simsearch.build(["apple", "mango"]).without_words(["apple"])) == ["mango"]


def test_a_removed_entry_is_not_matched():
    cities = simsearch.build(["New York", "Newark", "York"]).without_words(["New York"])
    assert {found.entry for found in cities.match("New York")} == {"Newark", "York"}
    assert [found.entry for found in cities.with_words(["New York"]).match("york new")].count("New York") == 1


def test_another_spelling_takes_the_place_of_a_removed_one():
    fewer = simsearch.build(["polish", "Polish"]).without_words(["polish"])
    assert "polish" not in fewer and words(fewer.suggest("polsh")) == ["Polish"]


def test_a_removed_compound_is_not_accepted_by_its_parts():
    german = simsearch.build(["Garten", "Fenster", "Gartenfenster"], "de")
    assert "Fenstergarten" in german and "Gartenfenster" not in german.without_words(["Gartenfenster"])


def test_most_or_all_of_a_lexicon_can_go():
    listed = [f"word{a}{b}" for a in "abcdefghijklmnopqrstuvwxyz" for b in "abcdefghijklmnopqrstuvwxyz"]
    fewer = simsearch.build([*listed, "ward"]).without_words(listed)
    assert words(fewer.suggest("wordaa")) == ["ward"]
    assert fewer.without_words(["ward"]).suggest("wordaa") == []


def test_many_changes_agree_with_a_set_and_survive_saving(tmp_path):
    rng = random.Random(0)
    pool = ["".join(rng.choices("abcdefgé", k=7)) for _ in range(900)]
    pool += [word.capitalize() for word in pool[::9]]
    suggester, expected, history = simsearch.build(pool[:100], None), set(pool[:100]), []
    for step in range(900):
        some = rng.sample(pool, rng.choice([1, 1, 1, 2, 40 if step % 50 == 0 else 1]))
        if rng.random() < 0.7:
            suggester, expected = suggester.with_words(some), expected | set(some)
        else:
            suggester, expected = suggester.without_words(some), expected - set(some)
        assert len(suggester) == len(expected) and len(suggester.engine.added) <= 5
        if step % 150 == 0:
            history.append((suggester, expected))
    suggester.save(tmp_path / "index")
    for copy in (simsearch.load(tmp_path / "index"), pickle.loads(pickle.dumps(suggester))):
        assert (copy.candidates(pool).ids == suggester.candidates(pool).ids).all()
        history.append((copy, expected))
    history.append((simsearch.load(tmp_path / "index", encoder="nysiis"), expected))
    for version, listed in history:
        assert entries(version) == sorted(listed) and len(version) == len(listed)
        assert {word for word in pool if word.islower() and word in version} == set(
            filter(str.islower, listed)
        )
        for word in sorted(listed)[::10]:
            found = words(version.suggest(word.lower() + "a", 20))
            assert set(found) <= listed and [other.lower() for other in found].count(word.lower()) == 1


def test_a_checker_honours_the_changes(en):
    checker = simsearch.Checker(en.with_words({"zorkmid": 50}).without_words(["received"]))
    assert checker.check("We paid one zorkmid for it.") == []
    assert checker.check("We paid one zorkmd for it.")[0].suggestions[0] == "zorkmid"
    assert all("received" not in found.suggestions for found in checker.check("We recieved the letter."))
    assert [found.text for found in checker.check("We received the letter.")] == ["received"]
