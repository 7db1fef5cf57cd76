"""Running text with the machine's own Hunspell dictionaries. Each case skips without its dictionary."""

import pytest

import simsearch
from simsearch.dictionaries import choosing, finding

pytest.importorskip("hunspell")

CASES = {
    "de": (
        "Die Reperatur der Terasse ist die Vorraussetzung für das Ergebniss.",
        ["Reperatur", "Terasse", "Vorraussetzung", "Ergebniss"],
    ),
    "ko": ("저는 오늘 학교에 갔습니다. 컴퓨터를 샀어요.", []),
    "fr": ("Il n'est pas d'accord avec l'équipe.", []),
    "nl": ("Wij zijn altijd blij en hij krijgt vrijdag tijd voor mij.", []),
    "tr": ("İyi bir insan. IŞIK ve KAPI.", []),
}


@pytest.mark.parametrize("code", CASES)
def test_a_sentence(code, monkeypatch, tmp_path):
    try:
        dictionary = finding.find(code)
    except simsearch.NotInstalledError:
        pytest.skip(f"needs Hunspell's dictionary for {code}")
    monkeypatch.setenv("SIMSEARCH_HOME", str(tmp_path))
    # An index of the stems alone is quick to make, and leaves the most to Hunspell's verdict.
    monkeypatch.setattr(choosing, "counted", lambda code: {})
    monkeypatch.setattr(choosing, "MOST_WORDS", 0)
    simsearch.install(code, dictionary=dictionary)
    checker, (text, wrong) = simsearch.Checker(code), CASES[code]
    assert [found.text for found in checker.check(text)] == wrong
    assert wrong or checker.correct(text) == text
