"""Running text with the machine's own Hunspell dictionaries. Each case skips without its dictionary."""

import json
from importlib.util import find_spec
from pathlib import Path

import pytest

import simsearch
from simsearch.dictionaries import choosing, finding

# Importing hunspell here would bind it to its own copy of the library.
if not (find_spec("hunspell") and find_spec("wordfreq")):
    pytest.skip("the languages extra is not installed", allow_module_level=True)

LINES = (Path(__file__).parent / "documents.jsonl").read_text("utf-8").splitlines()
CASES = [case for case in map(json.loads, LINES) if case["language"] != "en"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_reported_documents(case, monkeypatch, tmp_path):
    code, text, wrong = case["language"], case["text"], [] if case["want"] == "no findings" else case["want"]
    try:
        dictionary = finding.find(code)
    except simsearch.NotInstalledError:
        pytest.skip(f"needs Hunspell's dictionary for {code}")
    monkeypatch.setenv("SIMSEARCH_HOME", str(tmp_path))
    # An index of the stems alone is quick to make, and leaves the most to Hunspell's verdict.
    monkeypatch.setattr(choosing, "counted", lambda code: {})
    monkeypatch.setattr(choosing, "MOST_WORDS", 0)
    simsearch.install(code, dictionary=dictionary)
    checker = simsearch.Checker(code)
    assert [found.text for found in checker.check(text)] == wrong
    assert wrong or checker.correct(text) == text
