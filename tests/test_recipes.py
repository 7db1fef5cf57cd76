"""Each section of docs/recipes.md runs as it is written, after the page's opening lines alone."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
OPENING, *SECTIONS = (ROOT / "docs/recipes.md").read_text("utf-8").split("\n## ")
RECIPES = {section.partition("\n")[0]: section for section in SECTIONS if "```pycon" in section}


@pytest.mark.parametrize("title", RECIPES)
def test_recipe(title, tmp_path, monkeypatch):
    if "import spacy" in RECIPES[title]:
        pytest.importorskip("spacy")
    monkeypatch.chdir(tmp_path)
    source = "\n".join(re.findall(r"```pycon\n(.*?)```", OPENING + RECIPES[title], re.DOTALL))
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(source, {}, title, title, 0))
    assert result.attempted > 2 and not result.failed


def test_the_hook_reports_only_what_is_sure(command, tmp_path):
    [entry] = re.findall(r"entry: simsearch (.*)", (ROOT / ".pre-commit-hooks.yaml").read_text())
    (tmp_path / "sure.md").write_text("It is quick and relaible.\n")
    (tmp_path / "jargon.md").write_text("Then run kubectl on the server.\n")
    status, out, _ = command(*shlex.split(entry), "sure.md", "jargon.md")
    assert status == 1 and out.startswith("sure.md:1:17: relaible -> reliable") and "jargon" not in out
    assert command("check", "--threshold", "0", "jargon.md")[0] == 1
