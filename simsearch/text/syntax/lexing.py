"""Finds the comments of any language, with Pygments."""

import functools
import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from simsearch.text.markup import Span
from simsearch.text.patterns import later
from simsearch.text.syntax.names import lexer_class

if TYPE_CHECKING:
    from pygments.lexer import Lexer
    from pygments.token import _TokenType

has_space = re.compile(r"\s").search
_UNCLOSED = later(r"(?s)[/(]\*(?!.*?\*[/)])")


@dataclass
class Code:
    """What one pass over a Marker's text finds. The spans of each list are in order."""

    comments: list[Span] = field(default_factory=list)
    docstrings: list[Span] = field(default_factory=list)
    doubtful: list[Span] = field(default_factory=list)  # may be a string that the program uses
    pieces: set[str] = field(default_factory=set)  # of the code, and its strings that could be names
    identifiers: set[str] = field(default_factory=set)


def read(text: str, language: str) -> Code:
    code = Code()
    done, last = 1, "code"
    # Some lexers look for a shebang or an opening tag at the very start.
    for start, token, value in _lexer(language).get_tokens_unprocessed(text[1:]):
        kind = _kind(token)
        if kind == "code" or kind == "name":
            if value and not value.isspace():
                (code.identifiers if kind == "name" else code.pieces).add(value)
                last = kind
            continue
        start += 1
        end = start + len(value)
        # A lexer that hands a part to another may count offsets from there.
        if start < done or not text.startswith(value, start):
            continue
        if kind == "bare" and last == "directive":
            continue  # what `#if 0` hides
        if kind == "doc" and not value.lstrip().startswith(("/", "#", "-", "(*")):
            first = code.docstrings.pop()[0] if code.docstrings and code.docstrings[-1][1] == start else start
            code.docstrings.append((first, end))
            code.doubtful.append((start, end))  # only the lexer's word says that it is no other string
        elif kind in ("comment", "bare", "doc"):
            if start == done and last == "comment" and text[start - 1] != "\n":
                start = code.comments.pop()[0]
            elif text[start - 1] == ":":
                code.doubtful.append((start, end))  # an address, perhaps, in text that was taken for code
            code.comments.append((start, max(start, end - value.endswith("\n"))))
            kind = "comment"
        elif kind == "error":
            code.doubtful.append((start, len(text)))  # from here on, a string may pass for a comment
        elif kind == "directive" or not has_space(value):
            code.pieces.add(value)
        done, last = end, kind
    if code.comments and _UNCLOSED.match(text, code.comments[-1][0]):
        code.doubtful.append(code.comments[-1])  # `lib/*.jar`, perhaps, in text that was taken for code
    return code


@functools.cache
def _lexer(language: str) -> Lexer:
    return lexer_class(language)()


@functools.cache
def _kind(token: _TokenType) -> str:
    from pygments.token import Comment, Error, Name, String

    if token is Comment:
        return "bare"
    kinds = dict.fromkeys([Comment.Preproc, Comment.PreprocFile, Comment.Hashbang], "directive")
    kinds |= {Comment: "comment", Name: "name", String.Doc: "doc", String: "string", Error: "error"}
    return next((kind for parent, kind in kinds.items() if parent in token.split()), "code")
