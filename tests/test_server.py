# ruff: noqa: E501
"""The language server: by its protocol, and in Neovim with the manual's settings."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytest.importorskip("pygls")
sys.path.insert(0, str(Path(__file__).parent / "fuzz"))

from projects import Client, cut  # noqa: E402

ROOT = Path(__file__).parent.parent


def diagnostics(replies):
    return replies[-1]["params"]["diagnostics"]


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 14), ("utf-16", 9), ("utf-32", 8)])
def test_positions_are_in_the_client_s_units(encoding, column):
    [found] = diagnostics(Client(encoding).open("untitled:a", "One\f.\r\n😀\u2028   We recieved it."))
    assert found["range"]["start"] == {"line": 1, "character": column - (encoding == "utf-8")}


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.md", "| A |\n|-|\n| We recieved it. |", "| A |\n|-|\n| We recieved it. <!-- simsearch: ignore --> |"),
        ("a.mdx", "We recieved it.", "We recieved it. {/* simsearch: ignore */}"),
        ("a.rst", " One.\r\n We recieved it.", " .. simsearch: ignore-next-paragraph\r\n\r\n One.\r\n We recieved it."),
        ("a.tex", "We recieved it.", "% simsearch: ignore-next-line\nWe recieved it."),
        ("a.adoc", "We recieved it.", "// simsearch: ignore-next-line\nWe recieved it."),
        ("a b é.txt", "We recieved it.", "We recieved it. (simsearch: ignore)"),
        ("a.c", "/* We recieved it. */ f();", "/* We recieved it. (simsearch: ignore) */ f();"),
        ("a.py", '"""We recieved it."""', '"""We recieved it. (simsearch: ignore)"""'),
    ],
)  # fmt: skip
def test_ignore_here(tmp_path, name, before, after):
    client, uri = Client(), (tmp_path / name).as_uri()
    [found] = diagnostics(client.open(uri, before))
    [edit] = client.actions(uri, found["range"])[-1]["edit"]["changes"][uri]
    start, _, end = cut(before, edit["range"])
    assert start + edit["newText"] + end == after and client.change(uri, after) == []


def test_settings_are_followed_as_they_change(tmp_path):
    client, uri, settings = Client(), (tmp_path / "a.md").as_uri(), tmp_path / "simsearch.toml"
    settings.write_text("wrods = []")
    told, cleared = client.open(uri, "We recieved it.")
    assert "unknown key" in told["params"]["message"] and diagnostics([cleared]) == []
    assert client.change(uri, "We recieved that.") == []
    for text, count in ("", 1), ("exclude = ['a.md']", 0):
        settings.write_text(text)
        assert len(diagnostics(client.tell("textDocument/didSave", textDocument={"uri": uri}))) == count
    assert diagnostics(client.tell("textDocument/didClose", textDocument={"uri": uri})) == []


def test_data_is_not_checked_and_only_an_open_file_gets_words(tmp_path):
    client = Client()
    assert diagnostics(client.open((tmp_path / "requirements.txt").as_uri(), "We recieved it.")) == []
    client.ask(
        "workspace/executeCommand", command="simsearch.addWord", arguments=[(tmp_path / "a").as_uri(), "b"]
    )
    assert os.listdir(tmp_path) == []


SESSION = """
vim.cmd("edit a.md")
local function wait_for(count)
  assert(vim.wait(120000, function() return #vim.diagnostic.get(0) == count end), vim.inspect(vim.diagnostic.get(0)))
end
local function act(title, left)
  local first = vim.diagnostic.get(0)[1]
  vim.api.nvim_win_set_cursor(0, { first.lnum + 1, first.col })
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title == title end })
  wait_for(left)
end
wait_for(2)
vim.api.nvim_buf_set_lines(0, -1, -1, false, { "", "It is quick and relaible." })
wait_for(3)
act('Change to "received"', 2)
act([[Add "definately" to the project's words]], 1)
act('Ignore "relaible" here', 0)
vim.cmd("wq")
"""


@pytest.mark.skipif(not shutil.which("nvim"), reason="needs Neovim")
def test_in_neovim(tmp_path):
    version = subprocess.run(["nvim", "--version"], capture_output=True, text=True).stdout
    if tuple(map(int, re.findall(r"\d+", version)[:2])) < (0, 11):
        pytest.skip("needs Neovim 0.11")
    [settings] = re.findall(r"```lua\n(.*?)```", (ROOT / "docs/editors.md").read_text("utf-8"), re.DOTALL)
    command = json.dumps([sys.executable, "-m", "simsearch", "lsp"])[1:-1]
    (tmp_path / "init.lua").write_text(settings.replace('"simsearch", "lsp"', command))
    (tmp_path / "session.lua").write_text(SESSION)
    (tmp_path / ".git").mkdir()
    (tmp_path / "a.md").write_text("😀😀 We recieved it.\n\nIt is definately here.\n", "utf-8")
    homes = {f"XDG_{name}_HOME": str(tmp_path / name) for name in ("CONFIG", "DATA", "STATE", "CACHE")}
    done = subprocess.run(
        ["nvim", "--headless", "-u", "init.lua", "-l", "session.lua"],
        cwd=tmp_path, env=os.environ | homes, capture_output=True, text=True, timeout=300,
    )  # fmt: skip
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "a.md").read_text("utf-8") == (
        "😀😀 We received it.\n\nIt is definately here.\n\nIt is quick and relaible. <!-- simsearch: ignore -->\n"
    )
    assert '"definately"' in (tmp_path / "simsearch.toml").read_text()
