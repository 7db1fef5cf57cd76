"""Comments that turn checking off: ours, and those that a project has from codespell, typos or cspell."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from operator import itemgetter

from simsearch.text.markup import BREAK, CODE, Mark, Span
from simsearch.text.patterns import later

# Starting at the colon lets the search skip ahead.
_ORDER = later(r": ?(?i:((?:ignore|disable|enable|off|on|words?)(?:-[a-z]++)*+))(?![\w(])")
_TOOL = later(r"(?i)(?<![\w-])(simsearch|codespell|typos|cspell|spell-?checker):?\Z")
_LONGEST_TOOL = len("spell-checker:")
_SCOPES = {
    order: scope
    for scope, orders in {
        "line": "ignore ignore-line disable-line",
        "next line": "ignore-next-line ignore-next disable-next-line disable-next",
        "next paragraph": "ignore-next-paragraph",
        "start": "ignore-start ignore-begin disable off",
        "end": "ignore-end enable on",
        "words": "words word ignore-words ignore-word",
    }.items()
    for order in orders.split()
}
_NEXT = {
    "next line": re.compile(r"\s*+[^\n]++"),
    "next paragraph": re.compile(r"\s*+[^\n]++(?:\n[ \t]*+\S[^\n]*+)*+"),
}
_WORD = later(r"[^\W\d_]++(?:['’][^\W\d_]++)*+")


class Ignores:
    """The orders of one text. What is still in force is kept, since plain text comes a block at a time."""

    def __init__(self) -> None:
        self._is_off = False
        self._pending: str | None = None  # a scope that lies in the next block
        self._words: set[str] = set()

    @property
    def in_force(self) -> bool:
        return bool(self._is_off or self._pending or self._words)

    def marks(self, text: str, comments: Sequence[Span]) -> list[Mark]:
        """What to leave unchecked in a Marker's text. Only orders inside `comments` count."""
        spans: list[Span] = []
        marks: list[Mark] = []
        off_from = 0
        if self._pending:
            spans += self._following(text, 0, self._pending)
        for scope, line, order in _orders(text, comments):
            spans.append(line if scope == "line" else order)
            if scope in _NEXT:
                spans += self._following(text, line[1], scope)
            elif scope == "start" and not self._is_off:
                self._is_off, off_from = True, order[0]
            elif scope == "end" and self._is_off:
                self._is_off = False
                spans.append((off_from, order[1]))
            elif scope == "words":
                self._words |= _listed(text, order)
            elif scope == "words of the line":
                marks += _occurrences(text, line, _listed(text, order))
        if self._is_off:
            spans.append((off_from, len(text)))
        if self._words:
            marks += _occurrences(text, (0, len(text)), self._words)
        return [(*span, BREAK) for span in spans] + marks

    def _following(self, text: str, start: int, scope: str) -> list[Span]:
        found = _NEXT[scope].match(text, start)
        self._pending = None if found else scope
        return [found.span()] if found else []


def _orders(text: str, comments: Sequence[Span]) -> Iterator[tuple[str, Span, Span]]:
    """Each order's scope, its line, and its own span up to the end of its line or comment."""
    done, comments = 0, sorted(comments)
    for found in _ORDER.finditer(text) if comments else ():
        at = found.start()
        comment = comments[bisect_right(comments, at, key=itemgetter(0)) - 1]
        tool = _TOOL.search(text, max(0, at - _LONGEST_TOOL), at)
        scope = _SCOPES.get(found[1].lower())
        if at < done or not tool or not scope or not comment[0] <= at < comment[1]:
            continue
        line = text.rfind("\n", 0, at) + 1, text.find("\n", at)
        done = min(line[1], comment[1])
        if found[1].lower() == "ignore" and _WORD.search(text, found.end(), done):
            if tool[1].lower() == "codespell":
                scope = "words of the line"
            elif "spell" in tool[1].lower():
                scope = "words"
        yield scope, line, (tool.start(), done)


def _listed(text: str, order: Span) -> set[str]:
    verb = _ORDER.search(text, *order)
    return set(_WORD.findall(text[verb.end() : order[1]].lower())) if verb else set()


def _occurrences(text: str, span: Span, words: set[str]) -> list[Mark]:
    return [(*word.span(), CODE) for word in _WORD.finditer(text, *span) if word[0].lower() in words]
