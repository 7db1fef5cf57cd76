"""A write keeps all that the user had, or does not happen."""

import csv
import io
import os
import struct
import subprocess
import sys

import pytest
from commands import DRAFT, RIGHT, TYPO, fixed

import simsearch
from simsearch.checkers.checker import Checker
from simsearch.checkers.finding import Finding, apply
from simsearch.domain import review

pytest_plugins = ["commands"]
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's owners and attributes")

# In the kernel's form: the owner, user 1234, the group, the mask and others.
ACL = struct.pack("<I" + "HHi" * 5, 2, 1, 6, -1, 2, 6, 1234, 4, 4, -1, 16, 6, -1, 32, 0, -1)
TEXT = b"name\n" + TYPO


@pytest.fixture(params=[[], ["--column", "name"]], ids=["text", "table"])
def in_place(request, run, tmp_path):
    """Corrects a.txt. A refusal must leave it whole, and nothing beside it."""
    (tmp_path / "a.txt").write_bytes(TEXT)

    def correct(refusal=None, left=TEXT):
        listed = sorted(os.listdir())
        status, _, err = run("correct", "-i", "a.txt", *request.param)
        assert status == (2 if refusal else 0) and (refusal or "") in err
        assert (tmp_path / "a.txt").read_bytes() == (left if refusal else fixed(TEXT))
        assert sorted(os.listdir()) == listed

    return correct


def set_attribute(path, name, value):
    try:
        os.setxattr(path, name, value)
    except OSError:
        pytest.skip(f"this file system has no {name}")


def deny(*_):
    raise PermissionError


def test_the_owner_and_mode_are_kept_or_the_write_is_refused(in_place, monkeypatch):
    if os.geteuid():
        pytest.skip("only root can give a file away")
    os.chown("a.txt", 1234, 2345)
    os.chmod("a.txt", 0o6750)
    with monkeypatch.context() as patch:
        patch.setattr(os, "chown", deny)
        in_place("owner or group")
    in_place()
    status = os.stat("a.txt")
    assert (status.st_uid, status.st_gid, status.st_mode & 0o7777) == (1234, 2345, 0o6750)


@pytest.mark.parametrize(("name", "value"), [("user.note", b"mine"), ("system.posix_acl_access", ACL)])
def test_attributes_are_kept_or_the_write_is_refused(in_place, monkeypatch, name, value):
    set_attribute("a.txt", name, value)
    with monkeypatch.context() as patch:
        patch.setattr(os, "setxattr", deny)
        in_place("extended attributes")
    in_place()
    assert os.getxattr("a.txt", name) == value


def test_the_folder_s_access_list_is_not_taken_on(in_place):
    set_attribute(".", "system.posix_acl_default", ACL)
    in_place()
    assert "system.posix_acl_access" not in os.listxattr("a.txt")


def test_hard_links_are_not_split(in_place):
    os.link("a.txt", "b.txt")
    in_place("2 hard links")


def test_a_symbolic_link_stays_one(in_place):
    os.rename("a.txt", "b.txt")
    os.symlink("b.txt", "a.txt")
    in_place()
    assert os.path.islink("a.txt")


def test_a_read_only_file_is_refused_only_if_it_needs_a_change(in_place, run, tmp_path):
    os.chmod("a.txt", 0o444)
    in_place("read-only")
    assert "read-only" in run("correct", "-c", "name", "-o", "a.txt", stdin=TEXT)[2]
    (tmp_path / "right.txt").write_bytes(RIGHT)
    os.chmod("right.txt", 0o444)
    assert run("correct", "-i", "right.txt") == (0, b"", "")


@pytest.mark.parametrize("edited", [TEXT + b"More.\n", TEXT.replace(b"it", b"us"), b""])
@pytest.mark.parametrize("by_renaming", [False, True])
def test_an_edit_during_the_run_is_not_lost(in_place, monkeypatch, tmp_path, edited, by_renaming):
    def editing(method):
        def edit(*arguments, **options):
            old, path = os.stat("a.txt"), tmp_path / ("new" if by_renaming else "a.txt")
            path.write_bytes(edited)
            os.utime(path, ns=(old.st_atime_ns, old.st_mtime_ns))
            path.replace("a.txt")
            return method(*arguments, **options)

        return edit

    for name in ("correct_block", "changes"):
        monkeypatch.setattr(Checker, name, editing(getattr(Checker, name)))
    in_place("changed during the run", edited)


def test_a_late_change_keeps_all_before_it(run, tmp_path):
    text = "All is well at the café.\n".encode() * 30_000 + TYPO
    (tmp_path / "a.txt").write_bytes(text)
    assert run("correct", "-i", "a.txt", "./a.txt") == (0, b"", "")
    assert (tmp_path / "a.txt").read_bytes() == fixed(text)


def test_a_word_list_in_use_is_not_corrected(run, tmp_path):
    (tmp_path / "mine.txt").write_bytes(b"kubectl\n")
    status, _, err = run("correct", "-i", "--words", "mine.txt", ".")
    assert status == 0 and "mine.txt: left unchanged" in err
    assert (tmp_path / "draft.txt").read_bytes() == fixed(DRAFT)


def shell(line, folder):
    script = f'simsearch() {{ "$0" -m simsearch "$@"; }}; simsearch {line}'
    return subprocess.run(["sh", "-c", script, sys.executable], cwd=folder, capture_output=True, timeout=120)


@pytest.mark.parametrize(
    "line",
    [
        "correct a.txt >> a.txt",
        "correct < a.txt >> a.txt",
        "correct --diff . >> a.txt",
        "check soft >> hard",
        "check -w a.txt < /dev/null >> a.txt",
        "correct -c name a.txt >> a.txt",
        "correct -c name a.txt -o soft",
        "correct -c name a.txt --review hard",
        "correct -c name -o a.txt < a.txt",
        "correct -c name a.txt --review r.csv > r.csv",
        "suggest < a.txt >> a.txt",
        "induce a.txt >> a.txt",
        "evaluate a.txt >> a.txt",
        "study a.txt >> a.txt",
        "mine a.txt >> a.txt",
        "score s.jsonl -w a.txt --plot a.txt",
        "train - -o a.txt < a.txt",
        "build a.txt -o hard",
        "build a.dic -o a.aff",
        "fit pairs.tsv -l a.txt -o a.txt",
    ],
)
def test_no_output_lands_on_an_input(tmp_path, line):
    path = tmp_path / "a.txt"
    path.write_bytes(TEXT)
    for name in ("soft", "a.aff"):
        (tmp_path / name).symlink_to(path)
    os.link(path, tmp_path / "hard")
    done = shell(line, tmp_path)
    assert done.returncode == 2 and path.read_bytes() == TEXT
    assert b"would be overwritten" in done.stderr or b"both an input and stdout" in done.stderr


def test_a_new_report_may_go_in_the_folder_that_is_checked(en, tmp_path):
    (tmp_path / "a.txt").write_bytes(TYPO)
    assert shell("check . > report.txt", tmp_path).returncode == 1
    assert (tmp_path / "report.txt").read_text().count("\n") == 1


def test_a_new_file_gets_the_usual_mode(tmp_path):
    simsearch.build(["word"]).save(tmp_path / "new")
    (tmp_path / "usual").touch()
    assert (tmp_path / "new").stat().st_mode == (tmp_path / "usual").stat().st_mode


def test_the_review_grows_with_the_changes():
    def rows(count):
        cell = "".join(f"{number:04} untill " for number in range(count))
        changes = [Finding(at, at + 6, "untill", ["until"], 1, "", "") for at in range(5, len(cell), 12)]
        return review.rows(1, cell, apply(cell, changes), changes)

    assert len(rows(2000)) < 2.1 * len(rows(1000))
    _, before, after, *_ = list(csv.reader(io.StringIO(rows(1000).decode())))[500]
    assert "0500 untill 0501" in before and "0500 until 0501" in after and before[0] == after[-1] == "…"
