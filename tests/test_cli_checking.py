import json
import os

import pytest
from commands import DRAFT, RIGHT, TYPO, fixed

from simsearch.checkers.finding import Finding
from simsearch.cli import reports
from simsearch.cli.running import Piece
from simsearch.text.blocks import BLOCK

pytest_plugins = ["commands"]

FIXED = fixed(DRAFT)


def places(out):
    return [line.split()[0] for line in out.decode().splitlines()]


def test_check_prints_places_and_sets_the_status(run):
    status, out, _ = run("check", "draft.txt")
    assert (status, places(out)) == (1, ["draft.txt:1:4:", "draft.txt:3:7:"])
    assert b"recieved -> received" in out and b"\033" not in out
    assert run("check", stdin=b"All is well.") == (0, b"", "")
    status, out, err = run("check", "missing.txt", "draft.txt")
    assert (status, len(places(out))) == (2, 2) and "missing.txt" in err
    assert "UTF-16" in run("check", stdin="text".encode("utf-16"))[2]


def test_check_json_counts_lines_across_blocks(run):
    lines = BLOCK // 4
    text = "All is well.\r\n" * lines + "All is well. " * lines + "We recieved it."
    found = json.loads(run("check", "--json", stdin=text.encode())[1])
    assert (found["file"], found["line"], found["column"]) == ("<stdin>", lines + 1, 13 * lines + 4)
    assert text[found["start"] : found["end"]] == found["text"] == "recieved"


@pytest.mark.parametrize("end", ["\r\n", "\r", "\n"])
def test_a_block_that_ends_at_a_blank_line_adds_no_line(run, end):
    paragraphs = BLOCK // 8
    text = f"All is well.{end}{end}" * paragraphs + "We recieved it."
    assert places(run("check", stdin=text.encode())[1]) == [f"<stdin>:{2 * paragraphs + 1}:4:"]


def test_colour_shows_the_line_without_its_control_codes(run):
    out = run("check", "--color", "always", stdin=b"First.\n\033[2J We recieved it.\nLast.")[1]
    assert out.endswith(b"[2J We \033[1;4;31mrecieved\033[0m it.\n") and b"\033[2J" not in out


def test_folders_give_their_prose_files(run, tmp_path):
    for name in ("d/b.MD", "d/a/README", "d/.git/c.txt", "d/code.py", "d/requirements.txt"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("We recieved it.")
    (tmp_path / "d/link.txt").symlink_to(tmp_path / "draft.txt")
    assert places(run("check", "d")[1]) == ["d/b.MD:1:4:", "d/a/README:1:4:"]


def test_personal_words(run, tmp_path):
    (tmp_path / "mine.txt").write_text("recieved\ndefinately\n")
    assert run("check", "--words", "mine.txt", "draft.txt")[0] == 0


def test_correct_keeps_every_other_byte(run, tmp_path):
    assert run("correct", "draft.txt") == run("correct", stdin=DRAFT) == (0, FIXED, "")
    assert (tmp_path / "draft.txt").read_bytes() == DRAFT


def test_correct_in_place(run, tmp_path):
    path = tmp_path / "draft.txt"
    path.chmod(0o640)
    assert run("correct", "--in-place", "draft.txt") == (0, b"", "")
    before = path.stat()
    assert (path.read_bytes(), before.st_mode & 0o777) == (FIXED, 0o640)
    run("correct", "--in-place", "draft.txt")
    assert path.stat().st_ino == before.st_ino
    assert run("correct", "--in-place")[0] == 2


def test_a_failure_part_way_leaves_the_file_whole(run, tmp_path):
    data = DRAFT + b"\nAll is well." * (BLOCK // 4) + b"\0"
    (tmp_path / "draft.txt").write_bytes(data)
    assert run("correct", "-i", "draft.txt")[0] == 2
    assert (tmp_path / "draft.txt").read_bytes() == data and os.listdir(tmp_path) == ["draft.txt"]


@pytest.mark.parametrize("content", [b"", b"\n", b"\xef\xbb\xbf", b"# none yet\n", b"personal_ws-1.1 en 0\n"])
def test_a_personal_list_may_be_empty(run, tmp_path, content):
    (tmp_path / "mine.txt").write_bytes(content)
    assert run("correct", "--words", "mine.txt", stdin=TYPO) == (0, RIGHT, "")
    assert run("correct", "--words", "missing.txt", stdin=TYPO)[0] == 2


@pytest.mark.parametrize(
    ("text", "suggestions", "shown"),
    [
        (" the", [""], "the -> (delete)"),
        ("pidfle", [], "pidfle"),
        ("infro\xadmation", ["information"], r"infro\xadmation -> information"),
        ("some\nthing", ["something"], r"some\nthing -> something"),
    ],
)
def test_every_finding_reads_on_one_line(text, suggestions, shown):
    finding = Finding(0, len(text), text, suggestions, 0.9, "nonword", "nonword")
    [found] = reports.located("a", [Piece(text, 0, [[finding]])])
    assert reports.as_line(found) == f"a:1:1: {shown} (nonword, 0.90)"
    assert reports.in_colour(found).count("\n") == 1


def test_the_syntax_comes_from_the_name_or_the_option(run, tmp_path):
    text = b".. toctree::\n\n   We recieved it.\n"
    for name in ("a.rst", "a.unknown"):
        (tmp_path / name).write_bytes(text + b"\n" + TYPO)
    assert places(run("check", "a.rst")[1]) == ["a.rst:5:4:"]
    assert "a.unknown:5:4:" in places(run("check", "a.unknown")[1])
    assert places(run("check", "--syntax", "rst", "a.unknown")[1]) == ["a.unknown:5:4:"]
    assert run("correct", "--syntax", "rst", stdin=text + b"\n" + TYPO)[1] == text + b"\n" + RIGHT


@pytest.mark.parametrize("name", ["a.yaml", "a.json", "a.lock", "dev-requirements.txt"])
@pytest.mark.parametrize("lines", [1, BLOCK // 8])
def test_correct_changes_no_data_unless_told_its_syntax(run, tmp_path, name, lines):
    path, text = tmp_path / name, TYPO + b"All is well.\n" * lines
    path.write_bytes(text)
    (tmp_path / "link.txt").symlink_to(path)
    for options, out in (([], text), (["--diff"], b""), (["-i"], b"")):
        for given in (name, "link.txt"):
            status, printed, err = run("correct", *options, given)
            assert (status, printed, path.read_bytes()) == (0, out, text) and "--syntax" in err
    assert run("correct", "-i", "--syntax", "plain", name) == (0, b"", "")
    assert path.read_bytes() == fixed(text)
    assert run("correct", "-i", "missing.py")[0] == 2


@pytest.mark.parametrize("command", ["check", "correct"])
def test_a_run_that_read_no_file_says_so(run, tmp_path, command):
    (tmp_path / "d").mkdir()
    (tmp_path / "d/a.json").write_bytes(TYPO)
    (tmp_path / "a.py").write_bytes(TYPO)
    for arguments in (["d"], ["--prose-only", "a.py"]):
        status, out, err = run(command, *arguments)
        assert (status, out) == (0, b"") and "no file was read" in err


def test_prose_is_not_skipped_for_how_its_name_begins(run, tmp_path):
    (tmp_path / "d").mkdir()
    prose = ["constraints.rst", "requirements-analysis.md", "robotshop.txt"]
    for name in prose:
        (tmp_path / "d" / name).write_bytes(TYPO)
    assert places(run("check", "d")[1]) == [f"d/{name}:1:4:" for name in prose]


def test_train_through_arpa_then_check(run, tmp_path):
    (tmp_path / "own.txt").write_text("We grill the lamb slowly.\nThey light the lamp quickly.\n" * 30)
    assert run("train", "own.txt", "-o", "own.model", "--write-arpa", "own.arpa")[0] == 0
    assert run("train", "--read-arpa", "own.arpa", "-o", "copy.model")[0] == 0
    for model in ("own.model", "copy.model"):
        out = run("check", "--model", model, "--json", stdin=b"We grill the lamx slowly.")[1]
        assert json.loads(out)["suggestions"][0] == "lamb"
    assert "overwritten" in run("train", "own.txt", "-o", "own.txt")[2]
    assert "not UTF-8" in run("train", "draft.txt", "-o", "own.model")[2]


def test_induce_then_score(run, tmp_path):
    (tmp_path / "nouns.txt").write_text("time\n")
    text = b"It happened at the same time as the war.\n" * 5
    (tmp_path / "s.jsonl").write_bytes(run("induce", "--every", "1", "--nouns", "nouns.txt", stdin=text)[1])
    ours = json.loads(run("score", "s.jsonl", "--json", "--reliability")[1])
    assert ours["errors"] == 5 and ours["correction"]["recall"] >= 0.8 and ours["reliability"]
    (tmp_path / "f.jsonl").write_text('[{"start": 24, "end": 26}]\n' + "[]\n" * 4)
    assert b"detection       1.000   0.200  0.333" in run("score", "s.jsonl", "--findings", "f.jsonl")[1]
    pytest.importorskip("matplotlib")
    run("score", "s.jsonl", "--plot", "curve.svg")
    assert "Precision" in (tmp_path / "curve.svg").read_text()
