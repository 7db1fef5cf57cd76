import random

import pytest

import simsearch
from simsearch import Product
from simsearch.evaluation.accuracy import evaluate
from simsearch.evaluation.study import EDIT_DISTANCE, all_settings, study

SCANNED = {"e": "c", "h": "li", "d": "cl", "o": "0", "t": "f", "m": "rn", "s": "5"}


def mistakes(en, misspell, count, seed):
    rng, common = random.Random(seed), [word for word in en if word.islower() and en.frequency(word) > 3.5]
    pairs = [(misspell(word, rng), word) for word in rng.sample(common, count) if len(word) > 3]
    return [(wrong, right) for wrong, right in pairs if wrong not in en]


def scan(word, rng):
    return "".join(SCANNED.get(letter, letter) if rng.random() < 0.6 else letter for letter in word)


def slip(word, rng):
    i = rng.randrange(len(word))
    return word[:i] + rng.choice(["", "a", "e", "r", word[i] * 2]) + word[i + 1 :]


def test_a_few_hundred_pairs_adapt_the_ranker_and_do_not_wreck_it(en, tmp_path):
    en.fit(mistakes(en, scan, 400, 1)).save(tmp_path / "scans")
    fitted = simsearch.load(tmp_path / "scans")
    scans, slips = mistakes(en, scan, 800, 2), mistakes(en, slip, 1500, 3)
    assert evaluate(fitted, scans).accuracy(1) > evaluate(en, scans).accuracy(1) + 0.15
    assert evaluate(fitted, slips).accuracy(1) > evaluate(en, slips).accuracy(1) - 0.03
    assert evaluate(fitted, slips).accuracy(10) > evaluate(en, slips).accuracy(10) - 0.01


def test_fitting_is_repeatable_in_any_script():
    words = [a + b + c for a in "бвгдж" for b in "аоуие" for c in "клмнп"]
    pairs = [(word.replace("о", "ы"), word) for word in words if "о" in word]
    built = simsearch.build(words, None)
    fitted = built.fit(pairs[:20])
    assert evaluate(fitted, pairs[20:]).accuracy(1) == 1 > evaluate(built, pairs[20:]).accuracy(1)
    assert bytes(fitted.to_bytes()) == bytes(built.fit(pairs[:20]).to_bytes())


@pytest.mark.parametrize(
    ("pairs", "message"),
    [([], "no pairs"), ([("a", 1)], "pair of strings"), ([("the", "teh")], "none of the 1")],
)
def test_useless_pairs_are_refused(en, pairs, message):
    with pytest.raises(simsearch.Error, match=message):
        en.fit(pairs)


def test_evaluate_counts_ranks_and_lacking_words():
    suggester = simsearch.build({"cat": 1000, "cot": 1, "Paris": 1})
    pairs = [("cqt", "cat"), ("cqt", "cot"), ("cqt", ["dog", "CAT"]), ("dgo", "dog"), ("cot", "cat")]
    report = evaluate(suggester, pairs)
    assert [outcome.rank for outcome in report.outcomes] == [1, 2, 1, None, 1]
    assert (report.accuracy(1), report.accuracy(10)) == pytest.approx((0.6, 0.8))
    assert report.lacking == [("dgo", ("dog",))]
    assert report.interval(10) == pytest.approx((0.3755, 0.9638), abs=1e-4)


def test_the_study_agrees_with_evaluate(en):
    pairs = [*mistakes(en, scan, 60, 4), ("form", "from"), ("qqq", "unlistedword")]
    trials = study(en, pairs, [EDIT_DISTANCE, Product(), Product(2, 3, 0, 1, 4, 4)])
    assert trials[0].accuracy > trials[-1].accuracy
    for settings, accuracy in trials:
        assert accuracy == pytest.approx(evaluate(en, pairs, settings).accuracy(10))
    assert len(set(all_settings())) == 16 * 10 * 7 - 1
