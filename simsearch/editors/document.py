"""An editor's open text, with its findings and the edits that answer them."""

import functools
import re
from collections.abc import Iterator
from typing import NamedTuple

from simsearch.checkers.finding import Finding
from simsearch.projects.checker import ProjectChecker
from simsearch.projects.settings import Settings
from simsearch.projects.tree import Tree
from simsearch.text.blocks import blocks
from simsearch.text.syntax import SYNTAXES, is_code, language_of, syntax_of
from simsearch.text.syntax.names import is_language
from simsearch.text.syntax.remarks import CLOSER
from simsearch.text.tokens import words_of

# Editors' names for what we and Pygments call otherwise.
_EDITORS_NAMES = {
    **dict.fromkeys(["plaintext", "text", "gitcommit", "git-commit", "mail"], "plain"),
    **{"restructuredtext": "rst", "tex": "latex", "plaintex": "latex", "shellscript": "bash"},
    **{"javascriptreact": "jsx", "typescriptreact": "tsx"},
}
_AFTER = {"markdown": "<!-- {} -->", "html": "<!-- {} -->", "mdx": "{{/* {} */}}"}
_ABOVE = {"latex": "% {}-next-line\n", "asciidoc": "// {}-next-line\n", "rst": ".. {}-next-paragraph\n\n"}
_ORDER = "simsearch: ignore"
_LINE = re.compile(r"([ \t]*)([^\r\n]*)(\r\n?|\n)?")
_CLOSER = re.compile(rf"[ \t]*(?:{CLOSER})")

_checker = functools.lru_cache(maxsize=8)(ProjectChecker)


class Edit(NamedTuple):
    start: int
    end: int
    new: str


class Document:
    """The settings are read anew for each version of a text, so a change to them needs no restart."""

    def __init__(self, text: str, path: str | None, language_id: str | None) -> None:
        self.text, tree = text, Tree()
        settings = tree.settings_for(path) if path else Settings()
        self.syntax = settings.syntax_for(_syntax(path, language_id or ""))
        self.findings: list[Finding] = []
        if self.syntax and not (path and (tree.is_excluded(path) or settings.lists_words(path))):
            checker = _checker(settings)
            self.findings = [
                found for block in blocks([text], self.syntax) for found in checker.check_block(block)
            ]

    def replacement(self, finding: Finding, new: str) -> Edit:
        """A word that is taken out takes a space with it."""
        return Edit(finding.start, finding.end + (not new and self.text.startswith(" ", finding.end)), new)

    def ignoring(self, finding: Finding) -> Edit | None:
        """A comment that dismisses the finding, if there is a place where it would."""
        for edit in self._comments(finding):
            text = self.text[: edit.start] + edit.new + self.text[edit.end :]
            at = finding.start + len(edit.new) * (edit.start <= finding.start)
            if not any(
                start < at + len(finding.text) and at < end for start, end, _ in words_of(text, self.syntax)
            ):
                return edit
        return None

    def _comments(self, finding: Finding) -> Iterator[Edit]:
        lines = [line for line in _LINE.finditer(self.text) if line.start() <= finding.start]
        line, syntax = lines[-1], self.syntax or ""
        if syntax in _ABOVE:
            while syntax == "rst" and len(lines) > 1 and lines[-2][2]:
                lines.pop()
            start = lines[-1].start() + self.text.startswith("\ufeff", lines[-1].start())
            indent = lines[-1][1] if syntax == "rst" else ""
            yield Edit(
                start, start, indent + _ABOVE[syntax].format(_ORDER).replace("\n", lines[0][3] or "\n")
            )
            return
        # A table's last bar and a hard line break must stay at the end.
        end = max(line.start() + len(line[0].rstrip("\r\n \t|\\")), min(finding.end, line.end(2)))
        if syntax in _AFTER:
            yield Edit(end, end, " " + _AFTER[syntax].format(_ORDER))
        else:
            closer = None if syntax == "plain" else _CLOSER.search(self.text, finding.end, end)
            end = closer.start() if closer else end
            yield Edit(end, end, f" ({_ORDER})")


def _syntax(path: str | None, language_id: str) -> str | None:
    """By the file's name, as the commands go. The editor's word counts where that says nothing."""
    if path and ((syntax := syntax_of(path) or language_of(path)) or is_code(path)):
        return syntax
    name = _EDITORS_NAMES.get(language_id, language_id) or "plain"
    return name if name in SYNTAXES or is_language(name) else None
