import numpy as np
import pytest
from rapidfuzz.distance import OSA

from simsearch._checking import Weights
from simsearch.checkers.checker import Checker
from simsearch.checkers.finding import Finding
from simsearch.checkers.weighing import Evidence, probabilities
from simsearch.errors import FileError, InputError, NotInstalledError
from simsearch.evaluation.calibration import Examples, examples, fit
from simsearch.evaluation.detection import Judgement, overlapping, score
from simsearch.evaluation.malapropisms import induce, wordnet_nouns
from simsearch.evaluation.samples import Mistake, Sample, read_samples
from simsearch.loading import load


def found(start, end, suggestion, confidence):
    return Finding(start, end, "", [suggestion], confidence, "", "")


def test_scores_by_hand():
    sample = Sample(
        "a new-fasion teh of fro",
        [Mistake(2, 12, "new-fashion"), Mistake(13, 16, "the"), Mistake(20, 23, "for")],
    )
    findings = [
        found(6, 12, "fashion", 0.9),
        found(13, 16, "ten", 0.7),
        found(0, 1, "an", 0.3),
        found(17, 19, "or", 0.3),
    ]
    judgement = Judgement([sample], [findings])
    scores = judgement.scores()
    assert scores.detection == pytest.approx((1 / 2, 2 / 3, 4 / 7))
    assert scores.correction == pytest.approx((1 / 4, 1 / 3, 2 / 7))
    assert scores.false_alarms == 400
    assert judgement.scores(0.8).detection == pytest.approx((1, 1 / 3, 1 / 2))
    assert judgement.reliability(2) == [(0, 0.5, 2, 0.3, 0), (0.5, 1, 2, 0.8, 1)]


def test_an_error_counts_once_and_mismatches_are_refused():
    sample = Sample("teh", [Mistake(0, 3, "the")])
    assert score([sample], [[found(0, 3, "the", 1)] * 2]).correction.recall == 1
    assert score([sample], [[]]).detection == (0, 0, 0)
    for findings in ([], [[found(0, 9, "the", 1)]]):
        with pytest.raises(InputError):
            score([sample], findings)


def test_induced_errors_are_seeded_nouns_one_edit_away():
    english, nouns = load("en"), {"horse", "field", "gates"}
    texts = ["The horse ran to the gates of a field, past `horse` and horse.org."] * 3000
    samples = list(induce(texts, english, nouns, seed=1))
    assert (
        samples == list(induce(texts, english, nouns, seed=1)) != list(induce(texts, english, nouns, seed=2))
    )
    errors = [(sample.text, error) for sample in samples for error in sample.errors]
    assert 130 < len(errors) < 200  # 33,000 words
    for text, (start, end, correction) in errors:
        assert (
            correction in nouns
            and text[start:end] in english
            and OSA.distance(text[start:end], correction) == 1
        )
        assert text.endswith("past `horse` and horse.org.")


def test_wordnet_nouns(tmp_path):
    with pytest.raises(NotInstalledError):
        wordnet_nouns(tmp_path)
    (tmp_path / "index.noun").write_text("  1 licence\nare n 1\ncity n 3\nmouse n 4\n")
    (tmp_path / "noun.exc").write_text("mice mouse\n")
    nouns = wordnet_nouns(tmp_path)
    assert {"city", "cities", "mice"} <= nouns and not {"are", "licence"} & nouns


@pytest.mark.parametrize(
    "line",
    [
        "text",
        "[]",
        '{"text": "a"}',
        '{"text": 1, "errors": []}',
        '{"text": "a", "errors": [{"start": 0, "end": 2}]}',
    ],
)
def test_a_bad_sample_names_its_line(line, tmp_path):
    good = Sample("teh\u2028", [Mistake(0, 3, "the")])
    path = tmp_path / "s.jsonl"
    path.write_bytes(f"\ufeff{good.to_json()}\r\n\r\n".encode())
    assert read_samples(path) == [good]
    path.write_bytes(path.read_bytes() + line.encode())
    with pytest.raises(FileError, match="line 3"):
        read_samples(path)


def test_fitting_recovers_known_probabilities():
    rng = np.random.default_rng(0)
    inputs = rng.normal(5, 2, (20_000, 1))
    wrong = rng.random(len(inputs)) < 1 / (1 + np.exp(6 - inputs[:, 0]))
    network = fit(Examples(inputs, np.arange(len(inputs)), wrong, wrong, ["x"]), epochs=15)
    chances = probabilities(Weights(network, False), np.array([[4.0], [6.0], [8.0]]), np.arange(3))
    assert chances[:, 0] == pytest.approx([0.12, 0.5, 0.88], abs=0.04)


def test_examples_are_labelled():
    checker = Checker("en", ["nonword"])
    samples = [Sample("a blorf here", []), Sample("we recieve it", [Mistake(3, 10, "receive")])]

    def gather(passage):
        return Evidence.listed(passage, checker.methods[0], ["typed.length"])

    data = Examples.joined(part for sample in samples for part in examples(checker, gather, sample))
    assert list(data.wrong) == list(data.groups == 1) and data.right.sum() == 1


def test_errors_may_nest_and_come_in_any_order():
    errors = [Mistake(8, 9, "x"), Mistake(0, 10, "x"), Mistake(4, 4, "x"), Mistake(2, 4, "x")]
    spans = {(4, 6): [1, 2], (10, 12): [], (9, 9): [0, 1], (3, 9): [0, 1, 2, 3]}
    findings = [Finding(start, end, "", (), 1.0, "", "") for start, end in spans]
    assert [met for _, met in overlapping(Sample("a" * 12, errors), findings)] == list(spans.values())
