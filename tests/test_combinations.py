import json
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simsearch import Checker, Finding, InputError
from simsearch.checkers.methods import intersect, join
from simsearch.cli import main
from simsearch.evaluation.hoo import Counts, error_class, hoo_score
from simsearch.evaluation.samples import Labelled, Sample, read_samples

TEXT = "We recieved it. They left there coats in the hall."


class Fixed:
    """Reports the spans that it is given."""

    def __init__(self, name, *spans, threshold=0.5):
        self.name, self.spans, self.threshold = name, spans, threshold

    def find(self, passage, threshold):
        for start, end, confidence, *words in self.spans:
            if confidence >= threshold:
                yield Finding(start, end, passage.text[start:end], words, confidence, "test", self.name)


def spans(method, threshold=None):
    return [finding[:2] for finding in Checker("en", [method]).check(TEXT, threshold)]


def test_a_join_keeps_the_surest_and_pools_suggestions():
    a, b = Fixed("a", (0, 2, 0.6, "He", "Me"), (3, 11, 0.6, "x")), Fixed("b", (0, 2, 0.9, "Me"))
    first, second = Checker("en", [join(a, b)]).check(TEXT)
    assert (first.method, first.confidence, first.suggestions) == ("b", 0.9, ("Me", "He"))
    assert second.method == "a"


def test_a_loser_does_not_take_others_with_it():
    chain = [Fixed("a", (0, 4, 0.6)), Fixed("b", (3, 8, 0.7)), Fixed("c", (7, 11, 0.8))]
    assert spans(join(*chain)) == [(0, 4), (7, 11)]


def test_a_borrowed_suggestion_is_not_applied():
    checker = Checker("en", [join(Fixed("a", (0, 2, 1.0)), Fixed("b", (0, 2, 0.95, "He")))])
    assert checker.check(TEXT)[0].suggestions == ("He",) and checker.correct(TEXT) == TEXT


def test_each_part_keeps_its_threshold_until_one_is_given():
    low, high = Fixed("low", (0, 2, 0.2), threshold=0.1), Fixed("high", (3, 11, 0.6), threshold=0.8)
    nested = join(join(low, high), intersect(high, high))
    assert spans(nested) == [(0, 2)]
    assert spans(nested, 0.1) == [(0, 2), (3, 11)]
    assert spans(nested, 0.5) == [(3, 11)]


def test_an_intersection_needs_every_part():
    a = Fixed("a", (0, 2, 0.9), (3, 11, 0.6), (16, 20, 0.9))
    b = Fixed("b", (2, 3, 0.9), (5, 14, 0.95), (16, 20, 0.4))
    assert spans(intersect(a, b)) == spans(intersect(b, a), 0.9) == [(5, 14)]
    assert spans(intersect(a, b), 0.96) == spans(intersect(a, b, Fixed("c"))) == []
    assert spans(intersect("nonword", a)) == [(3, 11)]


@given(st.lists(st.tuples(st.integers(0, 12), st.integers(1, 4)), min_size=1, max_size=8))
def test_a_join_agrees_with_a_slow_one(places):
    ranked = [(start, start + size, 1 - i / 100) for i, (start, size) in enumerate(places)]
    kept = []
    for start, end, _ in ranked:
        if all(end <= a or b <= start for a, b in kept):
            kept.append((start, end))
    assert spans(join(*(Fixed("part", span) for span in reversed(ranked)))) == sorted(kept)


def test_names_nest_and_are_saved(tmp_path):
    method = join("nonword", intersect("trigram", "trigram"))
    assert method == "join(nonword, intersect(trigram, trigram))"
    checker = Checker("en", method)
    checker.save(tmp_path / "saved")
    assert [finding.text for finding in checker.check(TEXT)] == ["recieved", "there"]
    assert Checker(tmp_path / "saved").check(TEXT) == checker.check(TEXT)


def test_objects_are_pickled_but_not_saved(tmp_path):
    checker = Checker("en", [join("nonword", intersect(Fixed("a", (0, 2, 0.9))))])
    assert len(pickle.loads(pickle.dumps(checker)).check(TEXT)) == 2
    with pytest.raises(InputError, match="pickle"):
        checker.save(tmp_path / "saved")


@pytest.mark.parametrize(
    "name",
    [
        "join()", "join(nonword", "join(nonword, 3)", "join(nonword, other)", "print(nonword)", "trigram:x",
        "join(a=nonword)", "join(nonword\0)", "masked:", "join(" * 300 + "nonword" + ")" * 300,
    ],
    ids=lambda name: ascii(name[:24]),
)  # fmt: skip
def test_bad_names_are_refused(name):
    with pytest.raises(InputError):
        Checker("en", [name])


def test_combinations_on_the_command_line(tmp_path, capsys):
    path = tmp_path / "draft.txt"
    path.write_text(TEXT)
    assert main(["check", str(path), "-m", "intersect(nonword, trigram)"]) == 0
    assert main(["check", str(path), "-m", "intersect(nonword, join(nonword, trigram))"]) == 1
    assert capsys.readouterr().out.count("->") == 1


DOCUMENTS = [
    Sample(
        "a b c d e", [Labelled(0, 1, "x", "RN", ["y"]), Labelled(2, 5, "z", "FN"), Labelled(8, 9, "", "UD")]
    ),
    Sample("a b", [Labelled(0, 1, "x", "S")]),
    Sample("a b", [Labelled(2, 2, "the ", "MD")]),
]
FOUND = [[(0, 1, "y"), (2, 3, "z"), (4, 5, "z"), (6, 7, "z")], [(0, 1, "q")], []]


def test_hoo_scores_average_by_document():
    findings = [[Finding(a, b, "", [word], 1, "", "") for a, b, word in row] for row in FOUND]
    scores = hoo_score(DOCUMENTS, findings, error_class)
    assert scores.detection == pytest.approx((5 / 6, 5 / 9, 2 / 3))
    assert scores.recognition[:2] == pytest.approx((5 / 8, 4 / 9))
    assert scores.correction[:2] == pytest.approx((1 / 8, 1 / 9))
    assert scores.types == {"noun": (2, 2, 1, 1), "article": (2, 0, 0, 0), "spelling": Counts(1, 1, 1, 0)}
    assert hoo_score(DOCUMENTS, [[], [], []]).detection == (0, 0, 0)


def test_hoo_scores_from_the_command(tmp_path, capsys):
    samples, findings = tmp_path / "samples.jsonl", tmp_path / "findings.jsonl"
    samples.write_text("\n".join(sample.to_json() for sample in DOCUMENTS))
    rows = [[{"start": a, "end": b, "suggestions": [word]} for a, b, word in row] for row in FOUND]
    findings.write_text("\n".join(map(json.dumps, rows)))
    assert pickle.loads(pickle.dumps(read_samples(samples)))[0].errors[0].alternatives == ["y"]
    assert main(["score", str(samples), "--findings", str(findings), "--hoo", "--json"]) == 0
    hoo = json.loads(capsys.readouterr().out)["hoo"]
    assert hoo["types"]["RN"]["corrected"] == 1 and hoo["recognition"]["precision"] == 5 / 8
    assert main(["score", str(samples), "--findings", str(findings), "--hoo-classes"]) == 0
    assert "noun 2 2 1 1" in " ".join(capsys.readouterr().out.split())
