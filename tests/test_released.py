"""Files that release 0.1.0 (format version 1) saved open whole. They are in released/, compressed."""

import lzma
from pathlib import Path

import pytest

import simsearch


@pytest.fixture
def saved(tmp_path):
    def unpacked(name):
        packed = Path(__file__).parent / "released" / f"{name}.xz"
        (tmp_path / name).write_bytes(lzma.decompress(packed.read_bytes()))
        return tmp_path / name

    return unpacked


def test_an_index_with_added_words(saved):
    fruit = simsearch.load(saved("index"))
    assert sorted(fruit) == ["Zürich", "ample", "apple", "kumquat", "mango"]
    assert fruit.suggest("aple")[0] == ("apple", pytest.approx(0.01704024))
    assert fruit.suggest("kumqat")[0].word == "kumquat"


def test_a_context_model(saved):
    model = simsearch.ContextModel.load(saved("model"))
    assert model.score(["we", "grill", "the", "lamb"]) == pytest.approx(-2.8599977)


@pytest.mark.parametrize(
    ("text", "typed", "meant", "confidence"),
    [
        ("They light the lamx quickly, zorkmid.", "lamx", "lamp", 0.99997),
        ("We grill the lamp slowly.", "lamp", "lamb", 0.99220),
        ("We recieved the lamb.", "recieved", "received", 0.97648),
    ],
)
def test_a_checker_with_its_own_model_and_calibration(saved, text, typed, meant, confidence):
    checker = simsearch.Checker(saved("checker"))
    assert (checker.threshold, checker.calibration.sure, checker.calibration.surer) == (0.05, 0.8, 0.95)
    [finding] = checker.check(text)
    assert (finding.text, finding.suggestions[0]) == (typed, meant)
    assert finding.confidence == pytest.approx(confidence, abs=0.005) and finding.share > 0.9
    assert checker.correct(text) == text.replace(typed, meant)


def test_a_domain_checker(saved):
    foods = simsearch.Checker(saved("domain"))
    assert foods.expected == pytest.approx((0.82, 0.99736966, 0.95862069, 29))
    assert "gochujang" in foods.suggester
    assert foods.correct_many(["Hoisin Prok Tenderloin", "low tat milk", "Milk, 1 cup"]) == [
        "Hoisin Pork Tenderloin",
        "low fat milk",
        "Milk, 1 cup",
    ]
