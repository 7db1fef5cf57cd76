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


CODES = [
    "aan",
    "aat",
    "adg",
    "aen",
    "agn",
    "akl",
    "aog",
    "aqn",
    "auy",
    "bbe",
    "bgi",
    "bqx",
    "bzo",
    "ccn",
    "ctu",
    "dta",
    "eky",
    "enw",
    "gdo",
    "htu",
]
NAMES = [
    "Anambe",
    "Arvanitika",
    "Andegerebinha",
    "Agutaynen",
    "Aklanon",
    "Angoram",
    "Alta",
    "Awiyaana",
    "Bangba",
    "Bagobo",
] * 2
NOT_ENGLISH_PROSE = {
    "Czech": "Tento program zobrazí dokumentaci a uloží objekt do bufferu, pokud je makro zapnuto.",
    "Dutch": "Selecteer het bestand en klik op de knop om de nieuwe funktie te activeren.",
    "Norwegian": "Gå til neste linje og skriv inn tekst som er merket med en pil, slik at det starter.",
    "word list": "glad glamor glamorous glamourous glance gland glare glass glaze".replace(" ", "\t3\n"),
    "firms": "North Steel Works\nDelta Marine Supply\nSoftwire Corporation\nZirtual Inc\nBlue River Trading",
    "registry": "".join(
        f"Type: language\nCode: {code}\nDescription: {name}\n\n"
        for code, name in zip(CODES, NAMES, strict=True)
    ),
}


@pytest.mark.parametrize("kind", NOT_ENGLISH_PROSE)
def test_other_languages_and_lists_are_left_alone(kind):
    text = NOT_ENGLISH_PROSE[kind]
    assert Checker("en", ["nonword"]).correct(text, 0.01) == text


def test_english_beside_another_language_is_still_corrected(checker):
    text = f"We recieved the letter. {FILLER * 3}\n\n{NOT_ENGLISH_PROSE['Czech']}\n\n{FILLER * 3}"
    assert checker.correct(text) == text.replace("recieved", "received")


def test_many_typos_are_not_taken_for_another_language(checker):
    assert (
        checker.correct("Definately recieved seperate enviroment")
        == "Definitely received separate environment"
    )


def test_a_change_of_over_two_edits_needs_a_lower_threshold(checker):
    text = "Use the flag to include the full sigstore bundle, and then verify each signature in the output."
    assert checker.correct(text) == text
    text = "It was a big improvement to the profermace of the server."
    assert checker.correct(text) == text
    assert checker.correct(text, 0.8) == text.replace("profermace", "performance")


def test_the_rest_of_a_word_after_an_escaped_space_is_not_checked(checker):
    text = 'def solve():\n    r"""It uses an interior point **m**\\ ethod, and is the defualt choice."""\n'
    assert checker.correct(text, syntax="python") == text.replace("defualt", "default")


@pytest.mark.parametrize(
    "line",
    [
        'It mends a typo such as "teh" as you write.',
        "The list then has two more items, and error5 come last.",
        "Thankyouverymuch is the name of the band.",
    ],
)
def test_what_looks_like_a_typo_stays_even_in_a_sloppy_document(checker, line):
    sloppy = "We recieved teh letter, and definately agree with it. " + FILLER
    assert checker.correct(f"{sloppy * 6}{line}", 0.92) == f"{checker.correct(sloppy * 6, 0.92)}{line}"


def test_a_name_with_one_letter_before_a_word_stays_in_a_technical_text(checker):
    text = f"{FILLER * 8}Call set_axis or `get_axis`. It is checked against the current zrange of the plot."
    [found] = [found for found in checker.check(text, 0.1) if found.text == "zrange"]
    assert (found.suggestions[0], found.share) == ("range", 0.9)


def test_the_optional_end_of_a_command_is_not_changed(checker):
    text = "Type :b[uffer] to go to the next one."
    assert checker.correct(text, 0.01) == text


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
