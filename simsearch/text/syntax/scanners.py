"""Python and Go, whose strings and comments one pattern can find, ten times as fast as a lexer.

Pygments also takes every triple-quoted string that starts a line for a docstring.
"""

import keyword
import re
from collections.abc import Callable, Iterator

from simsearch.text.patterns import later
from simsearch.text.syntax.lexing import Code, has_space

_NAME = later(r"\b[^\W\d]\w*+")


def _string(quote: str, part: str = "") -> str:
    """A pattern for a string that starts with its quote. One left open ends with its line, or the text."""
    if len(quote) == 1:
        return rf"(?:{part}[^{quote}\\\n{{]++|\\[^{{]|[\\{{])*+{quote}?"
    return rf"(?:{part}[^{quote[0]}\\{{]++|\\[^{{]|(?!{quote}).)*+(?:{quote})?"


# A field of an f-string may hold strings, with the same quotes.
_FIELD = r"\{\{|\{(?:[^{}\"'\n]|\"[^\"\n]{0,200}+\"|'[^'\n]{0,200}+'|\{[^{}\n]{0,200}+\}){0,200}+\}|"
_AFTER_F = r"(?:(?<=\b[fFtT]{0})|(?<=\b[fFtT][rR]{0})|(?<=\b[rR][fFtT]{0}))"
_PYTHON = later(
    "|".join(
        f"{quote}(?:{_AFTER_F.format(quote)}{_string(quote, _FIELD)}|{_string(quote)})"
        for quote in ('"""', "'''", '"', "'")
    )
    + r"|#[^\n]*+",
    re.DOTALL,
)
_GO = later(
    r"""//[^\n]*+|/\*.*?(?:\*/|\Z)|`[^`]*+`?|"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?""", re.DOTALL
)

_STATEMENT_END = later(r"[ \t]*+[\n#]")
_HEADER_PART = later(r"[][(){}:]|\b(?:c?p?def|class)\b")
_LONGEST_HEADER = 400  # pieces of code between the strings and comments of a signature


def go(text: str) -> Code:
    code = Code()
    for _ in _strings(text, _GO, code, []):
        pass
    code.identifiers.add("go")  # the command, as in `go test`
    return code


def python(text: str) -> Code:
    code, depth, counted = Code(), 0, 0
    before: list[str] = []
    for string in _strings(text, _PYTHON, code, before):
        if not string[0].startswith(('"""', "'''")):
            continue
        fresh, counted = "".join(before[counted:]), len(before)
        depth += sum(map(fresh.count, "([{")) - sum(map(fresh.count, ")]}"))
        above, line_end, prefix = before[-1].rpartition("\n")
        starts_line = (
            line_end and prefix.strip().lower() in ("", "r", "u") and not above.rstrip().endswith("\\")
        )
        if depth or not starts_line or not _STATEMENT_END.match(text, string.end()):
            continue
        code.docstrings.append(string.span())
        if not _opens_definition("".join([*before[-_LONGEST_HEADER:-1], above]).rstrip()):
            code.doubtful.append(string.span())
        elif string[0][0] == "'":
            code.doubtful.append(
                (string.end() - 4, string.end())
            )  # an added apostrophe would join the quotes
    return code


def _strings(text: str, pattern: re.Pattern[str], code: Code, before: list[str]) -> Iterator[re.Match[str]]:
    """Fill in all but the docstrings. `before` has the code so far, with a quote for each string."""
    done = 0
    for found in pattern.finditer(text):
        before.append(text[done : found.start()])
        done = found.end()
        if found[0][0] in "#/":
            code.comments.append(found.span())
        else:
            yield found
            before.append("'")
            if not has_space(found[0]):
                code.pieces.add(found[0])
    code.pieces |= (names := set(_NAME.findall(" ".join(set(" ".join([*before, text[done:]]).split())))))
    code.identifiers = names.difference(keyword.kwlist)


def _opens_definition(before: str) -> bool:
    """Whether a string after this code is the first statement of a module, a class or a function."""
    if not before.endswith(":"):
        return not before
    depth = 0
    for part in reversed(_HEADER_PART.findall(before, max(0, len(before) - 4000))[:-1]):
        depth += (part in ")]}") - (part in "([{")
        if not depth and part not in "([{":
            return bool(part != ":")
    return False


SCANNERS: dict[str, Callable[[str], Code]] = {"python": python, "python2": python, "cython": python, "go": go}
