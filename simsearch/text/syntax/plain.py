"""Finds the code in Markdown and reStructuredText, which is not to be checked. Start at `code_spans`."""

import re
from collections.abc import Iterator

Span = tuple[int, int]

# A text in which this finds nothing has no code.
may_have_code = re.compile(r"[`~<\]\n]").search

_FENCE = re.compile(r"^[\ufeff \t>]*(?:(?:[-*+]|\d+\.) +)?(`{3,}(?=[^`\n]*$)|~{3,})(.*)", re.MULTILINE)
_INLINE = re.compile(
    r"`(?<!``)(`{0,2})(?!`)(?:[^\n]|\n(?!\r?\n)){1,500}?(?<!`)`\1(?!`)"  # a code span
    r"|<(code|pre|script|style)\b(?s:(?!<\2\b).)*?</\2>"  # an HTML element that holds code
    r"|</?[A-Za-z][^<>\n]{0,500}>"  # an HTML tag
    r"|\]\([^\s()]{1,2000}\)"  # a link's target
)
_INDENTED = re.compile(r"\n\r?\n((?:(?: {4}|\t)[^\n]*\n?)+)")
# Plain text indents paragraphs, quotations and lists too. They start or end as prose does.
_PROSE = re.compile(r"\s*(?:[-*+] |\d+\. |[\"“]?[A-Z][a-z']*,? [^=\n]*$)|[^=]*[a-z][.?!]\s*\Z", re.MULTILINE)
_LITERAL = re.compile(
    r"^(?P<indent>[ \t]*+)"
    r"(?:\.\. (?:code|code-block|sourcecode|math|raw)::.*"  # a directive that holds code
    r"|(?!\.\. ).*::\r?)\n"  # or a paragraph that ends in two colons
    r"(?P<body>(?:[ \t\r]*\n|(?P=indent)[ \t].*\n?)+)",  # and then whatever is indented further
    re.MULTILINE,
)


def code_spans(text: str, fence: str) -> tuple[list[Span], str]:
    """The spans of code in order, given the fence that is open before `text`, and the one open after."""
    spans: list[Span] = []
    opened = 0
    if "```" in text or "~~~" in text:
        for match in _FENCE.finditer(text):
            if not fence:
                spans += _unfenced(text, opened, match.start())
                fence, opened = match[1], match.start()
            elif match[1].startswith(fence) and not match[2].strip():
                spans.append((opened, match.end()))
                fence, opened = "", match.end()
    spans += [(opened, len(text))] if fence else _unfenced(text, opened, len(text))
    return spans, fence


def _unfenced(text: str, start: int, end: int) -> Iterator[Span]:
    if text.find("::", start, end) >= 0:
        for match in _LITERAL.finditer(text, start, end):
            if match["body"].strip():
                yield from _indented(text, start, match.start("body"))
                yield match.span("body")
                start = match.end()
    yield from _indented(text, start, end)


def _indented(text: str, start: int, end: int) -> Iterator[Span]:
    for match in _INDENTED.finditer(text, start, end):
        if not _PROSE.match(match[1]):
            yield from _inline(text, start, match.start(1))
            yield match.span(1)
            start = match.end()
    yield from _inline(text, start, end)


def _inline(text: str, start: int, end: int) -> list[Span]:
    return [match.span() for match in _INLINE.finditer(text, start, end)]
