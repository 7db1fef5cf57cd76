"""Source code, in any language that Pygments knows. This finds the comments, and `remarks` their prose."""

import functools
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from simsearch.text.markup import BREAK, Markup, Span
from simsearch.text.syntax import remarks
from simsearch.text.syntax.marker import Marker
from simsearch.text.syntax.names import DATA_LANGUAGES, LONGEST_SOURCE

if TYPE_CHECKING:
    from pygments.lexer import Lexer
    from pygments.token import _TokenType

MINIFIED = 500  # characters in the average line
SHORT_NAME = 3  # letters. `rt` or `s` is one slip from many words, so such a name is not even reported
HEADER = 2000  # characters in which a generator signs its work

_GENERATED = re.compile(r"(?im)^\W{1,8}(?:(?:code |auto-?)?generated\b.{0,200}\bdo not edit|@generated\b)")
_NAME = re.compile(r"[^\W\d]\w*+")
_SPACE = re.compile(r"\s")
_LINE_GAP = re.compile(r"[ \t]*+\n?[ \t]*+")
_DOCSTRING = re.compile(r"(?<![bB])(?<![bB][rR])(\"\"\"|''')(?s:.*)\1")
_STATEMENT_END = re.compile(r"[ \t]*+[\n#]")
_CGO = re.compile(r'\s*+import "C"')
_PYTHONS = {"python", "python2", "cython"}


def parse(text: str, language: str) -> Markup:
    if _is_machine_made(text):
        return Markup([(0, len(text), BREAK)])
    marker, lexer = Marker(text), _lexer(language)
    code = Code(marker, lexer)
    done = 0
    for start, end, is_docstring in code.runs():
        if not _CGO.match(marker.text, end):  # Go compiles such a comment as C
            marker.mark(done, start, BREAK)
            remarks.mark(marker, start, end, is_docstring, code.names)
            done = end
    marker.mark(done, len(marker.text), BREAK)
    if lexer.aliases[0] in DATA_LANGUAGES:
        marker.freeze(0, len(marker.text))
    return marker.markup(flowed=False)


def _is_machine_made(text: str) -> bool:
    """Nobody edits these, and Pygments would spend most of a run on them."""
    if len(text) > LONGEST_SOURCE or _GENERATED.search(text, 0, HEADER):
        return True
    return len(text) > MINIFIED * (text.count("\n") + text.count("\r") + 10)


@functools.cache
def _lexer(language: str) -> "Lexer":
    from pygments.lexers import get_lexer_by_name

    return get_lexer_by_name(language)


@functools.cache
def _kind(token: "_TokenType") -> str:
    from pygments.token import Comment, Error, Name, String

    if token in Comment.Preproc or token in Comment.PreprocFile or token in Comment.Hashbang:
        return "directive"
    if token is Comment:
        return "bare"
    if token in Name:
        return "name"
    kinds = {Comment: "comment", String.Doc: "doc", String.Affix: "affix", String: "string", Error: "error"}
    return next((kind for parent, kind in kinds.items() if token in parent), "code")


class Code:
    """One pass of a lexer: the comments, the docstrings, and the names that the code uses."""

    def __init__(self, marker: Marker, lexer: "Lexer") -> None:
        self.marker, self.text = marker, marker.text
        self.is_python = lexer.aliases[0] in _PYTHONS
        self.docstrings: list[Span] = []
        self.tokens: list[str] = []  # those of the code itself
        self.identifiers: set[str] = set()
        self.depth = self.counted = 0  # of brackets, after so many tokens
        self._read(lexer)
        words = set(_NAME.findall(" ".join(set(self.tokens)).lower()))
        self.names = remarks.Names(words, {name for name in self.identifiers if len(name) <= SHORT_NAME})

    def runs(self) -> Iterator[tuple[int, int, bool]]:
        """In order, each docstring and each run of comments that have their lines to themselves."""
        runs: list[Span] = []
        is_alone = False
        for start, end in self.marker.comments:
            if is_alone and _LINE_GAP.fullmatch(self.text, runs[-1][1], start):
                runs[-1] = runs[-1][0], end
            else:
                runs.append((start, end))
                is_alone = not self.text[self.text.rfind("\n", 0, start) + 1 : start].strip()
        self.marker.comments += self.docstrings
        yield from sorted([(*run, False) for run in runs] + [(*span, True) for span in self.docstrings])

    def _read(self, lexer: "Lexer") -> None:
        text, comments, keep = self.text, self.marker.comments, self.tokens.append
        done, last = 1, "code"
        # Some lexers look for a shebang or an opening tag at the very start.
        for start, token, value in lexer.get_tokens_unprocessed(text[1:]):
            kind = _kind(token)
            if kind == "code" or kind == "name":
                if kind == "name":
                    self.identifiers.add(value)
                if value and not value.isspace():
                    keep(value)
                    last = kind
                continue
            start += 1
            end = start + len(value)
            # A lexer that hands a part to another may count offsets from there.
            if start < done or not text.startswith(value, start):
                continue
            if kind == "doc" and (self.is_python or not value.lstrip().startswith(("/", "#", "-", "(*"))):
                self._docstring(start, end)
            elif kind == "affix" or (kind == "bare" and last == "directive"):
                continue  # a string's prefix, or what `#if 0` hides
            elif kind in ("comment", "bare", "doc"):
                if comments and start == done and last == "comment" and text[start - 1] != "\n":
                    start = comments.pop()[0]
                elif text[start - 1] == ":":
                    self.marker.freeze(
                        start, end
                    )  # an address, perhaps, in text that the lexer took for code
                comments.append((start, max(start, end - value.endswith("\n"))))
                kind = "comment"
            elif kind == "error":
                self.marker.freeze(start, len(text))  # from here on, a string may pass for a comment
            elif kind == "directive" or not _SPACE.search(value):
                keep(f"'{value}")  # the quote keeps a bracket from counting as one
            done, last = end, kind

    def _docstring(self, start: int, end: int) -> None:
        if not self.is_python:
            if self.docstrings and self.docstrings[-1][1] == start:
                start = self.docstrings.pop()[0]
            self.docstrings.append((start, end))
            self.marker.freeze(start, end)  # the lexer's word is all that says it is no other string
        elif self._is_statement(start, end):
            self.docstrings.append((start, end))
            if not self._opens_definition():
                self.marker.freeze(start, end)
            elif self.text[end - 1] == "'":
                self.marker.freeze(end - 4, end)  # an added apostrophe would join the quotes
        self.tokens.append("'")

    def _is_statement(self, start: int, end: int) -> bool:
        """Pygments takes every triple-quoted string that starts a line for a docstring."""
        fresh, self.counted = self.tokens[self.counted :], len(self.tokens)
        self.depth += sum(map(fresh.count, "([{")) - sum(map(fresh.count, ")]}"))
        is_continued = self.tokens and self.tokens[-1].startswith("\\")
        is_whole = _DOCSTRING.fullmatch(self.text, start, end) and _STATEMENT_END.match(self.text, end)
        return bool(is_whole and not self.depth and not is_continued)

    def _opens_definition(self) -> bool:
        tokens = self.tokens
        if not tokens or (len(tokens) == 1 and tokens[0].startswith("'#!")):
            return True
        depth = 0
        for token in reversed(tokens[-2000:-1] if tokens[-1] == ":" else []):
            depth += (token in (")", "]", "}")) - (token in ("(", "[", "{"))
            if not depth and token in (":", "def", "class", "cdef", "cpdef"):
                return token != ":"
        return False
