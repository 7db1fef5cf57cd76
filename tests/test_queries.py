import math

import pytest
from foods import LINES
from hypothesis import given
from hypothesis import strategies as st

import simsearch

TITLES = [
    "Wireless keyboard",
    "Wireless headphones",
    "Mechanical keyboard, 87 keys",
    "Book on Python3 and sqlite3",
]


@pytest.fixture(scope="module")
def english():
    return simsearch.Checker("en")


@pytest.fixture(scope="module")
def shop():
    return simsearch.train([*TITLES, *LINES])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("wirless keybord", "wireless keyboard"),
        ("mekanical keyboard", "mechanical keyboard"),
        ("wirelesskeyboard", "wireless keyboard"),
        ("wireless keyb oard", "wireless keyboard"),
        ("pyhton3 book", "python3 book"),
        ("thequickbrownfox", "the quick brown fox"),
        ("thequickbrownfoxjumpsoverthelazydogandrunsintotheforestwithoutlookingback", None),
        ("wedding dress", "wedding dress"),
        ("hotels in london", "hotels in london"),
    ],
)
@pytest.mark.parametrize("name", ["english", "shop"])
def test_the_likeliest_reading(request, name, typed, meant):
    meant = (
        meant or "the quick brown fox jumps over the lazy dog and runs into the forest without looking back"
    )
    readings = request.getfixturevalue(name).suggest(typed)
    assert readings[0].word == meant and readings[0].score > 0.5
    assert typed in dict(readings)


def test_a_catalogue_knows_its_words_with_digits(shop):
    assert shop.suggest("sqltie3 book")[0].word == "sqlite3 book"


def test_capitals_follow_what_was_typed(english):
    assert english.suggest("Wirless Keybord", k=1) == english.suggest("Wirless Keybord")[:1]
    assert english.suggest("Wirless Keybord")[0].word == "Wireless Keyboard"


@given(st.text("abeht 3-'é,", max_size=40), st.integers(1, 6))
def test_any_text_gives_distinct_readings_in_order(english, shop, text, k):
    for checker in (english, shop):
        readings = checker.suggest(text, k)
        assert len(dict(readings)) == len(readings) <= k and (k == 1 or text in dict(readings))
        chances = [chance for _, chance in readings]
        assert chances == sorted(chances, reverse=True) and 0 <= chances[-1] <= math.fsum(chances) <= 1 + 1e-9


@pytest.mark.parametrize("arguments", [(None,), (b"a",), ("a", 0), ("a", "1"), ("a " * 600,)])
def test_bad_arguments(english, arguments):
    with pytest.raises(simsearch.InputError):
        english.suggest(*arguments)
