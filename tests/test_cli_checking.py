import io
import json
import os
import sys

import pytest

from simsearch.cli import main
from simsearch.text.tokens import BLOCK

DRAFT = b"\xef\xbb\xbfWe recieved it.\r\nAll is well in the caf\xe9.\r\nIt is definately here."
FIXED = DRAFT.replace(b"recieved", b"received").replace(b"definately", b"definitely")


@pytest.fixture
def run(capsysbinary, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "draft.txt").write_bytes(DRAFT)

    def run(*args, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        status = main(args)
        out, err = capsysbinary.readouterr()
        return status, out, err.decode()

    return run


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


def test_diff(run):
    assert run("correct", "--diff", "draft.txt")[1] == (
        b"--- draft.txt\n+++ draft.txt\n"
        b"@@ -1 +1 @@\n-\xef\xbb\xbfWe recieved it.\r\n+\xef\xbb\xbfWe received it.\r\n"
        b"@@ -3 +3 @@\n-It is definately here.\n\\ No newline at end of file\n"
        b"+It is definitely here.\n\\ No newline at end of file\n"
    )
    assert run("correct", "--diff", stdin=FIXED)[1] == b""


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
