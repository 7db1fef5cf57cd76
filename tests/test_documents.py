"""Right text is never harmed, and the errors that people notice are found."""

import json
from pathlib import Path

import pytest

from simsearch import Checker
from simsearch.cli import main

CASES = [
    json.loads(line) for line in (Path(__file__).parent / "documents.jsonl").read_text("utf-8").splitlines()
]
FILLER = "The server reads each request, checks it, and then writes a short reply to the log. "


@pytest.fixture(scope="module")
def checker():
    return Checker("en")


@pytest.mark.parametrize(
    "case", [case for case in CASES if case["language"] == "en"], ids=lambda case: case["kind"]
)
def test_reported_documents(case, tmp_path, capsys):
    path = tmp_path / case["file"]
    path.write_bytes(case["text"].encode())
    if case["want"] != "unchanged":
        main(["check", "--json", str(path)])
        flagged = [json.loads(line)["text"] for line in capsys.readouterr().out.splitlines()]
        assert flagged == ([] if case["want"] == "no findings" else case["want"])
    if isinstance(case["want"], str):
        assert main(["correct", "--in-place", str(path)]) == 0
        assert path.read_bytes() == case["text"].encode()


@pytest.mark.parametrize(
    ("text", "syntax", "want"),
    [
        ("It is the most **im**protant part.", "markdown", "It is the most **im**portant part."),
        ("<p>Read the <b>i</b>nfromation first.</p>", "html", "<p>Read the <b>i</b>nformation first.</p>"),
        ("We sent the infro\u00admation today.", None, "We sent the infor\u00admation today."),
        ("<p>We recie&shy;ved it.</p>", "html", "<p>We recei&shy;ved it.</p>"),
    ],
)
def test_a_correction_keeps_the_markup_inside_its_word(checker, text, syntax, want):
    assert checker.correct(text, syntax=syntax) == want


def test_frozen_prose_is_reported_but_never_changed(checker):
    text = "See [the seperate guide].\n\n[the seperate guide]: https://example.org\n"
    assert [finding.text for finding in checker.check(text, syntax="markdown")] == ["seperate"]
    assert checker.correct(text, 0, syntax="markdown").count("seperate") == 2


@pytest.mark.parametrize(
    "text",
    [
        "He was walkin' home.",
        "It is the manual du langage here.",
        ".. |becaus| unicode:: U+2235",
        "Thnaks Example <someone@example.org>",
        "Set the lenght.\n\n```\nlenght = lenght + 1\n```",
    ],
)
def test_clipped_words_signatures_and_names_of_code_are_never_changed(checker, text):
    assert checker.correct(text, 0.01) == text


def test_a_technical_term_is_offered_for_a_slip_in_it(checker):
    assert checker.check("The file is kept on the local filesytem.")[0].suggestions[0] == "filesystem"


def test_a_word_that_the_text_coined_is_right_and_is_offered(checker):
    uses = [
        "We ask the frobulator first.",
        "A frobulator has a queue.",
        "Each frobulator stops.",
        "No frobulator waits.",
    ]
    [finding] = checker.check(" ".join([*uses, "Then the frobluator replies."]))
    assert (finding.text, finding.suggestions[0]) == ("frobluator", "frobulator")


def test_confidence_follows_the_rate_of_errors_in_the_text(checker):
    def confidence(rest):
        [found] = [
            f for f in checker.check(f"Then it makes a stran of the names. {rest}", 0) if f.text == "stran"
        ]
        return found.confidence

    sloppy = FILLER.replace("request", "reqeust").replace("writes", "wirtes") + FILLER.replace(
        "checks", "chekcs"
    )
    assert confidence(FILLER * 100) < confidence(FILLER * 2) < confidence(sloppy)


@pytest.mark.parametrize(
    ("text", "want"),
    [("We saw the the cat.", "We saw the cat."), ("We saw the\nthe cat.", "We saw the\ncat.")],
)
def test_a_doubled_word_goes_with_its_space(checker, text, want):
    [finding] = checker.check(text, syntax="markdown")
    assert (finding.kind, finding.suggestions) == ("repeated", ("",))
    assert checker.correct(text, 0.5, syntax="markdown") == want


@pytest.mark.parametrize(
    ("text", "typed", "meant"),
    [
        ("This is an very old file.", "an", "a"),
        ("It raises a error at once.", "a", "an"),
        ("I think their going to be late.", "their", "they're"),
        ("The list keeps it's order.", "it's", "its"),
    ],
)
def test_small_words(checker, text, typed, meant):
    assert [(finding.text, finding.suggestions[0]) for finding in checker.check(text)] == [(typed, meant)]


@pytest.mark.parametrize(
    "text", ["He said that that was all.", "It took an hour for a user to get an SQL error."]
)
def test_small_words_that_are_right(checker, text):
    assert checker.check(text) == []
