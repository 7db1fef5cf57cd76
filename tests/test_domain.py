import math
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from foods import LINES
from hypothesis import given
from hypothesis import strategies as st

import simsearch
from simsearch import Checker
from simsearch._checking import in_case
from simsearch.checkers.methods import intersect
from simsearch.domain.seq2seq import _edits
from simsearch.domain.threshold import line_scores
from simsearch.domain.training import train
from simsearch.text.typos import Typist

STRAYS = ["Chiken breast, grilled, with rice", "Beef steak, roasted, withrice"]
FIXES = {
    "Grilled chicken breadt": "Grilled chicken breast",
    "Hoisin Prok Tenderloin": "Hoisin Pork Tenderloin",
    "Milk, 1 up": "Milk, 1 cup",
    "low tat milk": "low fat milk",
    "Lemon merengue pie": "Lemon meringue pie",
    "korean bbq shrimpscewers": "korean bbq shrimp skewers",
    "Lamb chop, fried, withrice": "Lamb chop, fried, with rice",
    "Beef steak, gril led": "Beef steak, grilled",
    "Beef steak, gri led": "Beef steak, grilled",
    "Chickenb reast, fried": "Chicken breast, fried",
    "Beef steak,g rilled": "Beef steak, grilled",
    "Beef steak,xgrilled": "Beef steak, grilled",
    "Beef steak,x grilled": "Beef steak, grilled",
    "TURKEY THIHG, SMOKED": "TURKEY THIGH, SMOKED",
    "hCicken breast, baked": "Chicken breast, baked",
    "jurkey thigh, baked": "Turkey thigh, baked",
    "Hoisin Prok Tendrloin": "Hoisin Pork Tenderloin",
    "urkey thigh, baked": "Turkey thigh, baked",
    "Lamb chop, fried, with gochujnag": "Lamb chop, fried, with gochujang",
    "Lamb chop, fried, with aspraagus": "Lamb chop, fried, with asparagus",
}


@pytest.fixture(scope="module")
def foods():
    return train(iter([*LINES * 3, None, "", *STRAYS]), clean=False)


@pytest.mark.parametrize("typed", FIXES)
def test_each_kind_of_error_is_fixed(foods, typed):
    assert foods.correct(typed) == FIXES[typed]


@pytest.mark.parametrize(
    "line",
    [
        "Yoghurt, low fat",
        "Coffee, vanilla flavoured, 1 cup",
        "Beef steaks, grilled",
        "Courgette, steamed, with kecap manis",
        "Kabeljou, smoked",
        "Lamb chop, grilled ,with rice",
        "The lamp stood on a desk in the hall.",
        "She gave up and went home.",
        "Milk, SKU-4471b, https://example.org/chiken",
        "닭가슴살, grilled",
        "",
    ],
)
def test_unfamiliar_words_are_left_alone(foods, line):
    assert foods.correct(line) == line


def test_stray_typos_do_not_become_words(foods):
    assert foods.correct_many(STRAYS) == [
        "Chicken breast, grilled, with rice",
        "Beef steak, roasted, with rice",
    ]
    assert foods.left_out == ["chiken", "withrice"]
    assert "gochujang" in foods.suggester and "chiken" not in foods.suggester


def test_a_personal_word_is_kept(foods, tmp_path):
    foods.save(tmp_path / "foods")
    assert Checker(tmp_path / "foods", words=["breadt"]).correct("chicken breadt") == "chicken breadt"


def test_the_estimate_holds_on_fresh_typos(foods):
    typist = Typist(LINES, seed=7)
    typed = [typist.slip(line) if i % 10 < 3 else line for i, line in enumerate(LINES * 5)]
    precision, recall = line_scores(typed, foods.correct_many(typed), LINES * 5)
    assert precision > 0.97 and recall > 0.8
    assert foods.expected.precision == pytest.approx(precision, abs=0.03)
    assert foods.expected.recall == pytest.approx(recall, abs=0.1)


def test_more_precision_costs_recall():
    loose, strict = (train(LINES, precision=precision).expected for precision in (0.8, 0.999))
    assert loose.threshold < strict.threshold and loose.recall > strict.recall


def test_copies_batches_and_threads_agree(foods, tmp_path):
    foods.save(tmp_path / "foods")
    for copy in (Checker(tmp_path / "foods"), pickle.loads(pickle.dumps(foods))):
        assert copy.correct_many(FIXES) == list(FIXES.values())
        assert copy.expected == foods.expected
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(foods.correct, FIXES)) == list(FIXES.values())


@given(st.lists(st.text("Milk cup,1'é\n(İß", max_size=20), max_size=4))
def test_any_text_is_corrected_alike_alone_and_in_a_column(foods, texts):
    assert foods.correct_many(texts) == list(map(foods.correct, texts))


def test_a_language_without_a_context_model():
    words = ["Brot", "Wurst", "Suppe", "Käse", "mit", "ohne", "Butter", "Zwiebeln", "Senf"]
    lines = [f"{a} {b} {c}" for a in words[:4] for b in words[4:6] for c in words[6:]]
    checker = train(lines * 5, simsearch.build(words, "de"))
    assert checker.correct("Suppe mit Zwiebenl") == "Suppe mit Zwiebeln"


def test_one_line_is_enough():
    checker = train(["grilled chicken breast"] * 20)
    assert checker.correct("grilled chicken breadt") == "grilled chicken breast"
    assert checker.expected.lines == 0 and "too few" in str(checker.expected)


@pytest.mark.parametrize(
    "arguments",
    [("one str",), ([],), (["12 34"],), ([1],), (LINES, "en", 0), (LINES, "en", 98), (LINES, "en", "high")],
)
def test_bad_arguments(arguments):
    with pytest.raises(simsearch.InputError):
        train(*arguments)


def test_methods_say_what_they_lack(foods, monkeypatch):
    with pytest.raises(simsearch.NotInstalledError, match="simsearch train"):
        Checker("en", "domain").check("milk")
    with pytest.raises(simsearch.NotInstalledError, match="--seq2seq"):
        Checker("en", "seq2seq", domain=foods.domain).check("milk")
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(simsearch.NotInstalledError, match=r"\[seq2seq\]"):
        train(LINES, seq2seq=1)


def test_missing_values_pass_through(foods):
    fixed, nothing, nan = foods.correct_many(text for text in ["Milk, 1 up", None, math.nan])
    assert fixed == "Milk, 1 cup" and nothing is None and math.isnan(nan)
    assert foods.correct_many(np.array(["Milk, 1 up"])) == ["Milk, 1 cup"]
    for wrong in ("Milk", [1.5], [b"Milk"], 3):
        with pytest.raises(simsearch.InputError):
            foods.correct_many(wrong)


def test_pandas_columns(foods):
    pandas = pytest.importorskip("pandas")
    for dtype in (object, "string", "category"):
        table = pandas.DataFrame({"name": pandas.Series(["Milk, 1 up", None], [7, 3], dtype)})
        table["name"] = foods.correct_many(table["name"])
        assert table["name"][7] == "Milk, 1 cup" and pandas.isna(table["name"][3])
    with pytest.raises(simsearch.InputError, match="one column"):
        foods.correct_many(table)


def test_arrow_columns(foods):
    arrow = pytest.importorskip("pyarrow")
    column = arrow.array(["Milk, 1 up", None])
    for given_ in (
        column,
        arrow.chunked_array([column[:1], column[1:]]),
        column.dictionary_encode(),
        list(column),
    ):
        assert foods.correct_many(given_) == ["Milk, 1 cup", None]
    with pytest.raises(simsearch.InputError, match="one column"):
        foods.correct_many(arrow.table({"name": column}))


DIAGNOSES = [
    *(
        f"{state} {illness}, {side}"
        for state in ("Acute", "Chronic")
        for illness in ("appendicitis", "urethral stricture", "sinusitis")
        for side in ("left", "right", "unspecified")
    ),
    *(f"Rheumatoid arthritis of {joint}" for joint in ("hip", "knee", "wrist")),
    *(f"Military operations involving {cause}" for cause in ("fires", "explosions", "aircraft")),
    *(f"Karyotype 46, XX, {kind}" for kind in ("mosaic", "other", "unspecified")),
] * 30 + [
    "Acute ureteral stricture, left",
    "Miliary tuberculosis",
    "Karyotype 46, XY, mosaic",
    "Fires,other, left",
]


@pytest.mark.parametrize("language", ["en", None])
def test_training_lines_are_clean_unless_the_user_says_otherwise(language, tmp_path):
    train(DIAGNOSES, language).save(tmp_path / "checker")
    checker = Checker(tmp_path / "checker")
    assert checker.correct_many(DIAGNOSES, 0) == DIAGNOSES and checker.left_out == []
    assert checker.correct_many(["Rumatoid arthritis", "Acute apendisitis"]) == [
        "Rheumatoid arthritis",
        "Acute appendicitis",
    ]


@pytest.mark.parametrize(
    "line", ["Karyotype 46, XY, other", "Karyotype 46, XZ, mosaic", "Acute sinusitis, LEFF"]
)
def test_short_codes_in_capitals_are_never_changed(line):
    assert train(DIAGNOSES).correct(line, 0) == line


@pytest.mark.parametrize(
    "typed, meant",
    [
        ("pChicken", "Chicken"),
        ("Pchicken", "Chicken"),
        ("Hcicken", "Chicken"),
        ("McDonlad's", "McDonald's"),
        ("saltRitz", "salt Ritz"),
        ("MINIuCRISPS", "MINI CRISPS"),
        ("Reduce dFat", "Reduced Fat"),
        ("NF", "NFS"),
    ],
)
def test_case_is_kept(typed, meant):
    assert in_case(meant.lower(), typed, False) == meant


def test_a_rewritten_line_becomes_edits_of_whole_words():
    edits = _edits("beefs teak, gril led, withrice", "beef steak, grilled, with rice")
    assert list(edits) == [
        (0, "beefs teak", "beef steak"),
        (12, "gril led", "grilled"),
        (22, "withrice", "with rice"),
    ]


def test_seq2seq_learns_abstains_and_intersects(tmp_path):
    torch = pytest.importorskip("torch")
    torch.set_num_threads(1)
    train(["pork loin", "wheat bun", "lamb chop"], seq2seq=100).save(tmp_path / "foods")
    alone = Checker(tmp_path / "foods", "seq2seq")
    lines = ["Prok loin", "wheatbun", "lamb chop", "quiz, 12", "pork " * 100]
    assert alone.correct_many(lines, 0.5) == ["Pork loin", "wheat bun", *lines[2:]]
    both = Checker(tmp_path / "foods", [intersect("domain", "seq2seq")])
    assert [finding.text for finding in both.check("Prok loin")] == ["Prok"]
    unseen = "pork loin, aspraagus"
    assert Checker(tmp_path / "foods").check(unseen) and not both.check(unseen)
