"""Output for machines and for a terminal, and correct --interactive."""

import json
import os
import sys
from pathlib import Path

import pytest
from commands import RIGHT, TYPO

pytest_plugins = ["commands"]

NAME = "a,b:%\n::error::é {0}.md"


def test_json_has_two_names(run):
    assert run("check", "--output-format", "json", "draft.txt") == run("check", "--json", "draft.txt")


def test_a_name_cannot_add_a_workflow_command(run, tmp_path):
    (tmp_path / NAME).write_bytes(TYPO)
    status, out, _ = run("check", "--output-format", "github", f"./{NAME}")
    [line] = out.decode().splitlines()
    file = "a%2Cb%3A%25%0A%3A%3Aerror%3A%3Aé {0}.md"
    place = "line=1,endLine=1,col=4,endColumn=11"
    assert status == 1 and line.startswith(
        f"::warning file={file},{place},title=simsearch::recieved -> received"
    )


@pytest.fixture
def logs(run, tmp_path):
    (tmp_path / NAME).write_bytes("😀 ".encode() + TYPO)
    runs = [
        run("check", "--output-format", "sarif", *paths) for paths in ([NAME, "draft.txt"], [], ["missing"])
    ]
    assert [status for status, _, _ in runs] == [1, 0, 2]
    return [json.loads(out) for _, out, _ in runs]


def test_sarif(logs):
    found, clean, failed = (log["runs"][0] for log in logs)
    place = found["results"][0]["locations"][0]["physicalLocation"]
    assert place["artifactLocation"]["uri"] == "a%2Cb%3A%25%0A%3A%3Aerror%3A%3A%C3%A9%20%7B0%7D.md"
    assert place["region"] == {"startLine": 1, "startColumn": 6, "endLine": 1, "endColumn": 14}
    assert clean["results"] == [] and not failed["invocations"][0]["executionSuccessful"]


@pytest.mark.skipif("SARIF_SCHEMA" not in os.environ, reason="set SARIF_SCHEMA to the file of SARIF 2.1.0's")
def test_sarif_fits_its_schema(logs):
    import jsonschema

    schema = json.loads(Path(os.environ["SARIF_SCHEMA"]).read_bytes())
    for log in logs:
        jsonschema.validate(log, schema, format_checker=jsonschema.FormatChecker())


def test_only_a_terminal_gets_the_closing_line(run, tmp_path, monkeypatch):
    (tmp_path / "a.md").write_bytes(RIGHT)
    assert run("check", ".")[2] == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert run("check", ".")[2] == "Checked 2 files: 2 findings in 1 file.\n"
    assert run("check", "a.md")[2] == "Checked 1 file: 0 findings.\n"


@pytest.mark.parametrize(
    ("answers", "first", "second"),
    [
        ("1\n\n", "received", "recieved"),
        ("?\ne\ngot\n1\n", "got", "received"),
        ("i\n1\n", "recieved", "recieved"),
        ("a\n1\n", "recieved", "recieved"),
        ("1\nq\n1\n", "received", "recieved"),
        ("1\n", "received", "recieved"),
    ],
)
def test_interactive(run, tmp_path, answers, first, second):
    # A link's label is frozen, so its findings are never sure.
    text = "It is {} here.\n\n[We {} it] \033[2J\n\n[We {} that]\n"
    (tmp_path / "a.md").write_text(text.format("definately", "recieved", "recieved"))
    status, out, err = run("correct", "--interactive", "a.md", stdin=answers.encode())
    assert (status, out) == (0, b"") and "[1] received" in err and "\033" not in err
    assert (tmp_path / "a.md").read_text() == text.format("definitely", first, second)
    assert (tmp_path / "simsearch.toml").exists() == answers.startswith("a")


def test_interactive_needs_files_and_can_print_a_diff(run, tmp_path):
    assert run("correct", "--interactive", stdin=TYPO)[0] == 2
    (tmp_path / "a.md").write_bytes(TYPO)
    assert b"+" + RIGHT in run("correct", "--interactive", "--diff", "a.md")[1]
    assert (tmp_path / "a.md").read_bytes() == TYPO
