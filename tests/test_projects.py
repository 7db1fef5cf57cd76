"""Settings, and the files that they and git leave out."""

import json
import os
import re
import shlex
import tomllib
from pathlib import Path

import pytest
from commands import RIGHT, TYPO

from simsearch.projects.tree import Tree
from simsearch.projects.words import add_word

pytest_plugins = ["commands"]

ROOT = Path(__file__).parent.parent


@pytest.fixture
def lay_out(run, tmp_path):
    (tmp_path / "draft.txt").unlink()

    def lay_out(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)

    return lay_out


@pytest.fixture
def flagged(run):
    def flagged(*arguments):
        status, out, err = run("check", "--json", *arguments)
        assert status < 2, err
        return [os.path.normpath(json.loads(line)["file"]) for line in out.splitlines()]

    return flagged


def test_the_nearest_settings_hold(lay_out, flagged, run):
    lay_out(dict.fromkeys(["a.md", "b/a.md", "c/a.md", "d/a.md", "e/a.md"], TYPO))
    lay_out({"pyproject.toml": '[tool.simsearch]\nwords = ["recieved"]', "b/simsearch.toml": ""})
    lay_out({"c/pyproject.toml": "[tool.other]\nx = 1", "d/pyproject.toml": "broken [", "e/.git": ""})
    assert flagged(".") == ["b/a.md", "e/a.md"]
    assert flagged("--isolated", "a.md") == ["a.md"]
    assert run("correct", stdin=TYPO)[1] == TYPO


def test_overrides_add_words_and_options_outrank_them(lay_out, flagged):
    text = b"We recieved it.\n\nIt is definately here.\n"
    lay_out(dict.fromkeys(["a.md", "old/b.md", "quiet.md"], text))
    overrides = '[[overrides]]\npaths = ["old/"]\nwords = ["definately"]\n'
    overrides += '[[overrides]]\npaths = ["q*"]\nthreshold = 1'
    lay_out(
        {"simsearch.toml": f'word-files = ["w.txt"]\n{overrides}', "w.txt": "# We recieve it.\nrecieved\n"}
    )
    assert flagged(".") == ["a.md"]
    assert flagged("-t", "0.5", "quiet.md") == ["quiet.md"]


def test_a_low_threshold_in_the_settings_never_makes_correct_bolder(lay_out, run):
    text = b"Set the pidfile and the qname.\n"
    lay_out({"simsearch.toml": "threshold = 0"})
    assert run("correct", stdin=text)[1] == run("correct", "--isolated", stdin=text)[1]


def test_a_syntax_for_documents_leaves_code_as_code(lay_out, run):
    lay_out({"simsearch.toml": 'syntax = "rst"', "a.py": TYPO, "a.txt": b".. toctree::\n\n   " + TYPO})
    assert run("check", ".")[0] == run("check", "a.py", "a.txt")[0] == 0


def test_forbidden_words(lay_out, run):
    text = b"Whitelist the `whitelist` on Github or GitHub, at a.b/whitelist/c. We recieved it.\n"
    lay_out(
        {"simsearch.toml": '[forbidden]\nwhitelist = "allow"\nGithub = "GitHub"\nreceived = ""', "a.md": text}
    )
    found = [json.loads(line) for line in run("check", "--json", "a.md")[1].splitlines()]
    banned = [(one["text"], one["suggestions"]) for one in found if one["kind"] == "forbidden"]
    assert banned == [("Whitelist", ["Allow"]), ("Github", ["GitHub"])]
    assert found[-1]["text"] == "recieved" and "received" not in found[-1]["suggestions"]
    assert run("correct", "a.md")[1] == text


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("word = []", "unknown key 'word'"),
        ("[tool.simsearch]", "need no"),
        ('[[overrides]]\npaths = ["a"]\nexclude = []', "unknown key 'exclude'"),
        ("[[overrides]]", "needs paths"),
        ('words = "a"', "list of strings"),
        ('words = ["\\u001b[2J"]', "printable"),
        ("threshold = true", "0 to 1"),
        ("threshold = nan", "0 to 1"),
        ("words = [", "not valid TOML"),
        ('syntax = "md"', "syntax must be"),
        ('language = "model.simsearch"', "not a file"),
        ('methods = ["masked"]', "--method"),
        ("methods = [\"join(nonword, 'masked:a/b')\"]", "--method"),
        ('methods = ["cohesion:../a"]', "--method"),
        ('word-files = ["../outside.txt"]', "outside the project"),
        ('word-files = ["link.txt"]', "outside the project"),
        ('word-files = [".git/config"]', "outside the project"),
        ('word-files = ["missing.txt"]', "no such file"),
    ],
)
def test_bad_settings_are_refused_by_name(lay_out, run, tmp_path, settings, message):
    lay_out({"outside.txt": "a", "p/.git/config": "a", "p/a.md": TYPO, "p/simsearch.toml": settings})
    (tmp_path / "p/link.txt").symlink_to(tmp_path / "outside.txt")
    status, out, err = run("check", "p")
    assert (status, out) == (2, b"") and "simsearch.toml" in err and message in err and "\033" not in err


def test_settings_that_are_a_link_out_of_the_repository_are_refused(lay_out, run, tmp_path):
    lay_out({"outside.toml": "secret = 1", "p/.git": "", "p/a.md": TYPO})
    (tmp_path / "p/simsearch.toml").symlink_to(tmp_path / "outside.toml")
    status, _, err = run("check", "p")
    assert status == 2 and "secret" not in err


def test_gitignore(lay_out, flagged):
    lay_out(dict.fromkeys(["a.md", "b.txt", "build/a.md", "d/b.txt", "d/c.md", "d/e.txt", "own.md"], TYPO))
    lay_out(
        {
            ".gitignore": "\ufeffbuild/\r\n*.txt\r\n!\r\n[z-a]\r\n",
            "d/.gitignore": "!b.txt\n/c.md",
            ".git/info/exclude": "own.md",
        }
    )
    assert flagged(".") == ["a.md", "d/b.txt"]
    assert flagged("d") == ["d/b.txt"]
    assert flagged("build", "b.txt") == ["build/a.md", "b.txt"]


def test_exclude(lay_out, flagged):
    files = ["a.md", "d/a.md", "d/b.md", "old/a.md"]
    lay_out(dict.fromkeys([*files, "a.json", "requirements.txt"], TYPO))
    lay_out({"simsearch.toml": 'exclude = ["./old/"]', "old/simsearch.toml": ""})
    assert flagged(".") == files[:3]
    assert flagged("--exclude", "a.*", ".") == flagged("--exclude", "d/a.md", "d") == ["d/b.md"]
    assert flagged("old/a.md") == ["old/a.md"]
    [hook] = re.findall(r"entry: simsearch check (.*)", (ROOT / ".pre-commit-hooks.yaml").read_text())
    lay_out({"a.py": b"# " + TYPO, ".github/a.md": TYPO})
    named = [*files, "a.json", "requirements.txt", "a.py", ".github/a.md"]
    assert flagged(*shlex.split(hook), *named) == [*files[:3], "a.py", ".github/a.md"]


def test_a_word_file_is_not_corrected(lay_out, run, tmp_path):
    lay_out({"simsearch.toml": 'word-files = ["w.txt"]', "w.txt": b"# " + TYPO, "a.md": TYPO})
    assert run("correct", "-i", ".", "w.txt")[0] == 0
    assert [(tmp_path / name).read_bytes() for name in ("w.txt", "a.md")] == [b"# " + TYPO, RIGHT]


@pytest.mark.parametrize(
    "files",
    [
        {},
        {"pyproject.toml": "# kept\r\n[tool.simsearch]\r\n[[tool.simsearch.overrides]]\r\npaths = ['b']\r\n"},
        {"pyproject.toml": "# kept\n[tool]\nsimsearch.threshold = 0.5\nother.a = 1\n"},
        {"simsearch.toml": "\ufeffwords = ['a'] # kept\n"},
        {"simsearch.toml": "word-files = ['w.txt']", "w.txt": "# kept"},
    ],
)
def test_an_added_word_stays_text_and_all_else_stays(lay_out, tmp_path, files):
    lay_out(files | {".git": "", "d/a.md": ""})
    word = 'é"]\\'
    target = Path(add_word(word, "d/a.md", "d"))
    assert word in Tree().settings_for("d/a.md").words
    assert target.parent == tmp_path and (not files or "# kept" in target.read_text("utf-8"))
    assert set(os.listdir()) == {".git", "d", target.name, *files}


def test_the_manual_s_settings_are_valid(lay_out, flagged):
    [settings] = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/projects.md").read_text("utf-8"), re.DOTALL)
    [words] = tomllib.loads(settings)["tool"]["simsearch"]["word-files"]
    lay_out({"pyproject.toml": settings, words: "", "a.md": TYPO})
    assert flagged(".") == ["a.md"]
