"""The diffs of `correct`, applied by the real programs."""

import io
import os
import shutil
import subprocess

import pytest
from commands import DRAFT, RIGHT, TYPO, fixed
from hypothesis import given
from hypothesis import strategies as st

from simsearch.files.diffs import Diff

pytest_plugins = ["commands"]

FINE = b"All is well.\n"
NAMES = ["a b.txt", "a.txt ", 'say "hi".txt', "it's.txt", "a\\b.txt", "a\tb.txt", "a\nb.txt", "-a.txt"]
NAMES += ["café 단어.txt", "café.txt", "a/b.txt", "work/a.txt", "work/work/a.txt", "d e/f.txt"]


@pytest.fixture(params=["patch", "git", "git in a repository", "git below a repository's top"])
def apply(request, run, tmp_path, monkeypatch):
    """Applies a diff. The current folder is work/."""
    command = ["patch", "-p0", "--batch", "--fuzz=0"] if request.param == "patch" else ["git", "apply"]
    if not shutil.which(command[0]):
        pytest.skip(f"needs {command[0]}")
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    if "repository" in request.param:
        subprocess.run(["git", "init", "-q", ".." if "below" in request.param else "."], check=True)

    def apply(diff, folder="."):
        done = subprocess.run(command, input=diff, cwd=folder, capture_output=True)
        assert done.returncode == 0, done

    return apply


def write(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


@pytest.mark.parametrize("name", NAMES)
def test_any_name(run, apply, tmp_path, name):
    path = write(tmp_path / "work" / name, TYPO)
    apply(run("correct", "--diff", "--", name)[1])
    assert path.read_bytes() == RIGHT


@pytest.mark.parametrize(
    "way", ["./d/a.txt", "{}/work/d/a.txt", "../work/d//a.txt", "link.txt", ".", "d d/a.txt"]
)
def test_any_way_to_a_file(run, apply, tmp_path, way):
    path = write(tmp_path / "work/d/a.txt", TYPO)
    os.symlink(path, "link.txt")
    status, diff, err = run("correct", "--diff", *(part.format(tmp_path) for part in way.split()))
    apply(diff)
    assert (status, err, path.read_bytes()) == (0, "", RIGHT)


@pytest.mark.parametrize("way", ["../other/a.txt", "{}/other/a.txt"])
def test_a_file_outside_is_named_from_the_folder_that_holds_both(run, apply, tmp_path, way):
    paths = [write(tmp_path / name, TYPO) for name in ("other/a.txt", "work/b.txt")]
    _, diff, err = run("correct", "--diff", way.format(tmp_path), "b.txt")
    assert err.endswith(f"apply the diff in {tmp_path}\n")
    apply(diff, tmp_path)
    assert [path.read_bytes() for path in paths] == [RIGHT, RIGHT]


def test_any_content(run, apply, tmp_path):
    texts = [
        DRAFT,
        TYPO + FINE[:-1],
        (FINE + TYPO).replace(b"\n", b"\r"),
        (TYPO + FINE).replace(b"\n", b"\r\n"),
    ]
    texts += [b"\n" * 5 + TYPO + FINE * gap + TYPO + b"\n" * 9 for gap in (0, 5, 6, 7, 8)]
    paths = [write(tmp_path / f"work/{number}.txt", text) for number, text in enumerate(texts)]
    apply(run("correct", "--diff", ".")[1])
    assert [path.read_bytes() for path in paths] == list(map(fixed, texts))


@pytest.mark.parametrize("codec", ["utf-16-le", "utf-16-be"])
def test_utf_16(run, apply, tmp_path, codec):
    text = "\ufeffAll is well.\r\nWe recieved it.\r\n"
    path = write(tmp_path / "work/a.txt", text.encode(codec))
    apply(run("correct", "--diff", "--encoding", "utf-16", "a.txt")[1])
    assert path.read_bytes() == text.replace("recieved", "received").encode(codec)


def test_a_hunk_has_three_lines_of_context(run, tmp_path):
    text = FINE * 5 + TYPO + FINE * 5
    path = write(tmp_path / "a.txt", text)
    context = (b" " + FINE) * 3
    diff = b"--- ./a.txt\n+++ ./a.txt\n@@ -3,7 +3,7 @@\n" + context + b"-" + TYPO + b"+" + RIGHT + context
    assert run("correct", "--diff", "a.txt") == run("correct", "--diff", "-i", "a.txt") == (0, diff, "")
    assert path.read_bytes() == fixed(text) and run("correct", "--diff", "a.txt") == (0, b"", "")


@given(st.lists(st.text("ax\n", max_size=8).map(str.encode), max_size=12))
def test_where_the_pieces_end_does_not_matter(pieces):
    def diff(pieces):
        output = io.BytesIO()
        list(Diff("a", b"", output).passing((piece, piece.replace(b"x", b"yy")) for piece in pieces))
        return output.getvalue()

    assert diff(pieces) == diff([b"".join(pieces)])
