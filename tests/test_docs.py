"""Every example in the manual runs as it is written, a page at a time, in a folder of small files."""

import bz2
import doctest
import json
import os
import re
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from foods import LINES
from test_mining import RIGHT, WRONG, export, page

from simsearch.errors import NotInstalledError
from simsearch.lexicon import wordnet

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FILES = {
    "notes.txt": "They left there coats in the hall. The old house stood by the river for a long time.\n",
    "docs/guide.md": "It is quick and relaible.\n",
    "mine.txt": "kubectl\n",
    "names.txt": "New York\nFrankfurt am Main\nthe\n",
    "pairs.tsv": "teh\tthe\nrecieve\treceive\n",
    "foods.txt": "\n".join(LINES),
    "new.csv": "id,name\n1,Hoisin Prok Tenderloin\n",
}
# What a page needs beyond the test extra.
NEEDS = {
    "checkers.md": ["wordnet", "matplotlib"],
    "methods.md": ["wordnet", "nltk", "scipy", "Stemmer"],
    "mining.md": ["wordnet", "nltk", "mwparserfromhell", "simplemma"],
    "recipes.md": ["spacy"],
}


def blocks(path, language):
    return re.findall(rf"^```{language}\n(.*?)^```", path.read_text("utf-8"), re.DOTALL | re.MULTILINE)


def commands(path):
    """Those that are neither an installation nor a benchmark."""
    lines = [line for block in blocks(path, "sh") for line in block.splitlines()]
    return [
        line for line in lines if line.startswith("simsearch ") and not line.startswith("simsearch install")
    ]


@pytest.mark.parametrize(
    "path", [path for path in PAGES if commands(path) or blocks(path, "pycon")], ids=lambda path: path.name
)
def test_examples(path, tmp_path, monkeypatch):
    for need in NEEDS.get(path.name, ()):
        try:
            wordnet.locate() if need == "wordnet" else pytest.importorskip(need)
        except NotInstalledError as error:
            pytest.skip(str(error))
    monkeypatch.chdir(tmp_path)
    Path("docs").mkdir()
    for name, text in FILES.items():
        Path(name).write_text(text, "utf-8")
    Path("history.xml.bz2").write_bytes(bz2.compress(export(page(WRONG, RIGHT)).encode()))
    for line in commands(path):
        script = f"{shlex.quote(sys.executable)} -m {line}"
        done = subprocess.run(script, shell=True, capture_output=True, text=True, env=os.environ)
        assert done.returncode in ((0, 1) if line.startswith("simsearch check") else (0,)), done.stderr
        assert "Traceback" not in done.stderr
    test = doctest.DocTestParser().get_doctest("\n".join(blocks(path, "pycon")), {}, path.name, path.name, 0)
    assert not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test).failed


def test_no_example_escapes_the_tests():
    assert [path.name for path in PAGES if blocks(path, "python")] == []


def test_examples_of_settings_are_read(command, tmp_path):
    for path in PAGES:
        assert all(map(json.loads, blocks(path, "json"))) and all(map(tomllib.loads, blocks(path, "toml")))
    [settings] = blocks(ROOT / "docs/projects.md", "toml")
    (tmp_path / "pyproject.toml").write_text(settings)
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/words.txt").write_text("relaible\n")
    (tmp_path / "a.md").write_text("The whitelist is relaible.\n")
    status, out, _ = command("check", "a.md")
    assert status == 1 and [line.split()[1:4] for line in out.splitlines()] == [
        ["whitelist", "->", "allowlist"]
    ]


def test_the_readme_s_first_command(command):
    [arguments] = re.findall(r"^python3 .*bin/simsearch (.*)$", PAGES[0].read_text("utf-8"), re.MULTILINE)
    status, out, _ = command(*shlex.split(arguments))
    assert status == 0 and "queen" in out


def test_every_link_leads_somewhere():
    for path in PAGES:
        for target, anchor in re.findall(r"\]\((?!https?:)([^)#]+)#?([^)]*)\)", path.read_text("utf-8")):
            assert (path.parent / target).exists(), f"{path.name} links to {target}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", (path.parent / target).read_text("utf-8"), re.MULTILINE)
                assert anchor in [
                    re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in headings
                ]
