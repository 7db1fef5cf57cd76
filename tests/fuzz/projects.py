"""Targets for what a repository or an editor supplies: texts in each syntax, settings, and the protocol."""

import asyncio
import functools
import io
import json
import re

from simsearch.projects import words
from simsearch.projects.checker import ProjectChecker
from simsearch.projects.tree import Tree
from simsearch.text.blocks import blocks
from simsearch.text.syntax import SYNTAXES, asciidoc, latex, mdx, plain, rst, source  # noqa: F401

APART = b"\n%%\n"
NAMES = [*SYNTAXES, "python", "go", "javascript", "c", "rust", "bash", "ruby", "php", "sql", "lua", "yaml"]
TEXTS = {
    "plain": "We recieve it. simsearch: ignore\n\n```\na\n```\ncspell:words teh\nteh the the end",
    "markdown": "# 😀 recieved\r\n<!-- cspell:disable -->\n| a |\n|---|\n<!-- cspell:enable --> *b*",
    "mdx": "import a from 'b'\n\n{/* simsearch: ignore-next-line */}\n<A b={c}>We recieved it.</A>",
    "rst": "A\n=\n\n.. simsearch: ignore-next-paragraph\n\nb::\n\n  c\n\n.. note:: We recieved :a:`it`.",
    "html": "<p title='a b c'>We recieved &amp; it <!-- codespell:ignore it --><pre>a</pre>",
    "latex": "\\emph{We} recieved $it$ % simsearch: ignore-start\n\\begin{a}b\\end{a}",
    "asciidoc": "= A\n\n// typos: ignore\n----\na\n----\n\nWe recieved _it_.",
    "python": 'def f(a):\n    """We recieved.\n\n    >>> f(1)\n\n    :param a: b c\n    """\n    # a = 1\n',
    "go": "// F has recieved it.\n//\n//\tf(x)\n//go:build a\nfunc F() { /* a b c */ }\n",
    "javascript": "/**\n * We recieved {@link a}.\n * @param {b} c d\n * @example\n * f()\n */\n`${a}` // b",
}
SETTINGS = b"""language = "en"
words = ["kubectl"]
word-files = ["words.txt"]
exclude = ["a/**", "!*.md", "[a-c]?"]
threshold = 0.5
methods = ["join(nonword, trigram)"]
forbidden = { whitelist = "allowlist", "e mail" = "" }
[[overrides]]
paths = ["docs/"]
syntax = "rst"
forbidden = ["simply"]
"""
_TEXT_SEEDS = [bytes([NAMES.index(name)]) + text.encode() for name, text in TEXTS.items()]
SEEDS = {
    "syntax": _TEXT_SEEDS,
    "settings": [
        APART.join([b"\0" + SETTINGS, b"pidfile\n*utilize\n", b"build/\n!a\n"]),
        APART.join([b'\1[tool.simsearch]\nwords = ["a"] # b\n', b"", b"*.md"]),
    ],
    "server": _TEXT_SEEDS,
}


def _text(data, errors):
    return NAMES[data[0] % len(NAMES) if data else 0], data[1:].decode(errors=errors)


def syntax(data, folder):
    name, text = _text(data, "surrogateescape")
    for block in blocks([text], name):
        for spans in block.markup.marks, block.markup.frozen:
            edges = [0, *(edge for span in spans for edge in span[:2]), len(block.text)]
            assert edges == sorted(edges)


def settings(data, folder):
    """A settings file, a word file and a .gitignore."""
    root = folder / "project"
    (root / "docs").mkdir(parents=True, exist_ok=True)
    (root / ".git").mkdir(exist_ok=True)
    page, names = root / "docs/a.md", ["simsearch.toml", "pyproject.toml"]
    page.touch()
    name = names.pop(data[0] % 2 if data else 0)
    (root / names[0]).unlink(missing_ok=True)
    for file, content in zip(
        [name, "words.txt", ".gitignore"], [*data[1:].split(APART), b"", b""], strict=False
    ):
        (root / file).write_bytes(content)
    tree = Tree()
    list(tree.walk(str(root), print))
    found = tree.settings_for(str(page))
    assert all(file.startswith(str(root.resolve())) for file in found.word_files)
    for block in blocks(["We simply whitelist teh e mail."], found.syntax):
        _checker(found).correct_block(block)
    words.add_word('z"ork', str(page), str(root))
    assert 'z"ork' in Tree().settings_for(str(page)).words


_checker = functools.lru_cache(maxsize=4)(ProjectChecker)


class Client:
    """Talks to a server in this process, in the protocol's own JSON."""

    def __init__(self, encoding="utf-16"):
        from simsearch.editors.server import create

        self.protocol, self.output = create().protocol, io.BytesIO()
        self.protocol.set_writer(self.output)
        self.ask("initialize", processId=None, capabilities={"general": {"positionEncodings": [encoding]}})

    def tell(self, method, extra=None, **params):
        """The messages that come back."""

        async def deliver():
            message = {"jsonrpc": "2.0", "method": method, "params": params, **(extra or {})}
            self.protocol.handle_message(self.protocol.structure_message(message))
            while others := asyncio.all_tasks() - {asyncio.current_task()}:
                await asyncio.gather(*others)

        self.output.seek(0)
        self.output.truncate()
        asyncio.run(deliver())
        return list(map(json.loads, re.split(rb"Content-Length: [^{]*", self.output.getvalue())[1:]))

    def ask(self, method, **params):
        return self.tell(method, {"id": 1}, **params)

    def open(self, uri, text, language="plaintext"):
        document = {"uri": uri, "languageId": language, "version": 1, "text": text}
        return self.tell("textDocument/didOpen", textDocument=document)

    def change(self, uri, text):
        document = {"uri": uri, "version": 2}
        [reply] = self.tell("textDocument/didChange", textDocument=document, contentChanges=[{"text": text}])
        return reply["params"]["diagnostics"]

    def actions(self, uri, where):
        context = {"diagnostics": []}
        [reply] = self.ask("textDocument/codeAction", textDocument={"uri": uri}, range=where, context=context)
        return reply["result"]


def cut(text, where):
    """The text before, in and after a range of UTF-16 positions."""
    lines = [line.encode("utf-16-le") for line in re.findall(r"[^\r\n]*(?:\r\n?|\n|\Z)", text)]
    start, end = (
        sum(map(len, lines[: at["line"]])) + 2 * at["character"] for at in (where["start"], where["end"])
    )
    whole = b"".join(lines)
    return [part.decode("utf-16-le") for part in (whole[:start], whole[start:end], whole[end:])]


_client = functools.cache(Client)


def server(data, folder):
    (name, text), client, uri = _text(data, "replace"), _client(), "untitled:a"
    client.open(uri, "", name)
    for diagnostic in client.change(uri, text)[:2]:
        assert diagnostic["message"].startswith(" ".join(cut(text, diagnostic["range"])[1].split()))
        for action in client.actions(uri, diagnostic["range"]):
            cut(text, action["edit"]["changes"][uri][0]["range"])
