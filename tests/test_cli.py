import json
import subprocess
import sys

import pytest


def test_suggest(command):
    assert command("suggest", "teh", "Wotld", "-k", 1) == (0, "teh: the\nWotld: World\n", "")


def test_suggest_reads_stdin_as_people_save_it(command):
    assert (
        command("suggest", "-k", 1, stdin="\ufeffteh\r\n\r\n dosen’t".encode())[1]
        == "teh: the\ndosen’t: doesn’t\n"
    )


def test_a_bad_line_does_not_lose_the_others(command):
    status, out, error = command("suggest", "-k", 1, stdin=b"x" * 300 + b"\ncaf\xe9\nteh\n")
    assert (status, out) == (2, "teh: the\n")
    assert "limit is 200" in error and "not valid Unicode" in error


def test_utf_16_on_stdin_is_refused(command):
    status, out, error = command("suggest", stdin="teh\nwrold\n".encode("utf-16"))
    assert (status, out) == (2, "") and "UTF-16" in error


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
def test_closed_streams_print_no_traceback(en):
    script = '"$0" -m simsearch suggest <&- >&-'
    done = subprocess.run(["sh", "-c", script, sys.executable], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


def test_json_and_explain(command, en):
    answer = json.loads(command("suggest", "kween", "--json", "--explain", "--ranker", "product")[1])
    [(word, _), *_] = en.suggest("kween", ranker="product")
    assert answer["word"] == "kween" and len(answer["suggestions"]) == 10
    expected = {"word": word, **en.explain("kween", word, "product")._asdict()}
    assert answer["suggestions"][0] == pytest.approx(expected)
    heading, row = command("suggest", "teh", "--explain", "-k", 1)[1].splitlines()
    assert heading.split() == ["teh:", "score", "C", "N", "E", "S", "prior"] and row.split()[0] == "the"


def test_json_holds_what_the_api_gives(command, en):
    words = ["Wotld", "us", "US", "dosen’t", 'qu"ote\\', "cafè", "123"]
    plain = command("suggest", *words, "-k", 40, "--json")[1]
    explained = command("suggest", *words, "-k", 40, "--json", "--explain")[1]
    for word, line, longer in zip(words, plain.splitlines(), explained.splitlines(), strict=True):
        found = en.suggest(word, 40)
        assert json.loads(line) == {"word": word, "suggestions": [one._asdict() for one in found]}
        expected = [{"word": text, **en.explain(word, text)._asdict()} for text, _ in found]
        assert json.loads(longer)["suggestions"] == list(map(pytest.approx, expected))


def test_long_lists_come_whole_and_in_order(command, en):
    words = [f"{first}{second}ting" for first in "bcdfghjklm" for second in "aeiouyrl"]
    expected = [f"{word}: {', '.join(text for text, _ in en.suggest(word, 1000))}" for word in words]
    assert command("suggest", "-k", 1000, stdin="\n".join(words).encode())[1].splitlines() == expected


def test_options_as_people_type_them(command):
    assert command("suggest", "teh", "-k", 1, "wrold", "--language", "en")[1] == "teh: the\nwrold: world\n"
    assert command("suggest", "-k", 1, "--", "-teh")[1].startswith("-teh: ")
    assert command("--version")[1].startswith("simsearch 0.")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "list the best suggestions"),
        (["suggest", "a", "--bogus"], "usage: simsearch suggest"),
        (["fit", "pairs.tsv", "-o", "nowhere/fitted"], "no such folder"),
        (["mine", "-", "--pairs", "."], "is a folder"),
        (["score", "samples.jsonl", "--plot", "nowhere/curve.png"], "no such folder"),
        (["suggest", "a", "-k", "0"], "above 0"),
        (["suggest", "a", "--lexicon", "nothing"], "no such file"),
        (["suggest", "a", "--lexicon", "ko"], "simsearch install ko"),
        (["build", "nothing.txt"], "nothing.txt"),
        (["evaluate", "nothing.tsv"], "nothing.tsv"),
    ],
)
def test_errors(command, arguments, message):
    status, _, error = command(*arguments)
    assert status == 2 and message in error


def test_build_evaluate_fit_and_study(command, tmp_path):
    (tmp_path / "fruit.csv").write_text("word,count\napple,9\nample,1\nmango,5\n")
    (tmp_path / "pairs.tsv").write_text("aple\tapple\nmngo\tmango\npaer\tpear\nampel\tample\n")
    assert command("build", "fruit.csv")[:2] == (0, "fruit.simsearch: 3 words\n")
    lexicon = ["pairs.tsv", "--lexicon", "fruit.simsearch"]
    report = command("evaluate", *lexicon, "--misses")[1]
    assert "4 pairs; the lexicon lacks the correction of 1" in report
    assert "10-best   75.0%   95% interval 30.1% to 95.4%" in report
    assert "missed paer -> pear (not in the lexicon)" in report
    assert json.loads(command("evaluate", *lexicon, "--json")[1])["accuracy"]["5"] == 0.75
    assert command("fit", *lexicon, "-o", "fitted")[0] == 0
    assert command("suggest", "aple", "-k", 1, "--lexicon", "fitted")[1] == "aple: apple\n"
    table = command("study", *lexicon)[1].splitlines()
    assert len(table) == 9 and table[2].endswith("| 75.00 |") and table[-1] == "Plain edit distance: 75.00"


def test_an_input_is_never_overwritten(command, tmp_path):
    (tmp_path / "words").write_text("apple\n")
    assert command("build", "words", "-o", "words")[0] == 2
    assert (tmp_path / "words").read_text() == "apple\n"


def test_a_closed_pipe_prints_no_traceback(en):
    arguments = [sys.executable, "-m", "simsearch", "suggest", *["kween"] * 5000]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
